package jsscan

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

const (
	temporalUUID = temporalPackage + ".uuid4"

	httpPackages  = "axios got ky node-fetch cross-fetch undici superagent ofetch"
	otherPackages = "inngest uuid nanoid ulid ulidx cuid @paralleldrive/cuid2 shortid seedrandom dayjs moment luxon date-fns"
	// These hold nothing that a replay would see differently.
	safePackages = "@temporalio/common " + dbosPackage + " zod immer decimal.js big.js bignumber.js"
)

// splitPackage divides "@scope/name/sub/path" after the package's name.
func splitPackage(specifier string) (name, subpath string) {
	name, subpath, _ = strings.Cut(specifier, "/")
	if strings.HasPrefix(name, "@") {
		second, rest, _ := strings.Cut(subpath, "/")
		return name + "/" + second, rest
	}
	return name, subpath
}

// knownPackage gives the name under which a package's members are judged, or "" if none of them needs it.
func knownPackage(specifier string) (target string, known bool) {
	name, subpath := splitPackage(specifier)
	subpath = strings.TrimSuffix(subpath, ".js")
	switch {
	case wordlist.In(name, "lodash lodash-es underscore"):
		return strings.TrimSuffix("lodash."+strings.TrimPrefix(strings.TrimPrefix(subpath, "fp"), "/"), "."), true
	case strings.HasPrefix(name, "lodash."):
		return strings.Replace(name, "samplesize", "sampleSize", 1), true
	case name == "nanoid" && subpath == "non-secure":
		return specifier, true
	case name == "moment-timezone":
		return "moment", true
	case (name == "uuid" || name == "date-fns") && subpath != "":
		return name + "." + subpath, true
	case name == "dayjs" && subpath != "", wordlist.In(name, safePackages), strings.HasPrefix(name, restatePackage), slices.Contains(restatePackages, name):
		return "", true
	case name == temporalPackage, wordlist.In(name, otherPackages), wordlist.In(name, httpPackages):
		return name, true
	}
	return "", false
}

// packageEffect judges a member of a known package. rest is the dotted name after the package's.
func packageEffect(name, rest string, use usage) effect {
	switch name {
	case temporalPackage:
		if rest == "uuid4" {
			return sandboxed(random())
		}
	case "uuid":
		if wordlist.In(rest, "v1 v4 v6 v7") && use.omits(0) {
			return random()
		}
	case "nanoid", "ulid", "ulidx", "cuid", "@paralleldrive/cuid2", "shortid", "nanoid/non-secure":
		if rest == "" && use.made() || wordlist.In(rest, "nanoid customAlphabet random ulid monotonicFactory createId init generate") {
			e := random()
			e.sandboxed = name == "nanoid/non-secure"
			return e
		}
	case "seedrandom":
		if use.made() && use.omits(0) {
			return random()
		}
	case "lodash":
		return lodashEffect(rest, use)
	case "dayjs", "moment", "luxon", "date-fns":
		return calendarEffect(name, rest, use)
	}
	if wordlist.In(name, httpPackages) && use.made() && (rest == "" || wordlist.In(rest, "get post put patch delete head request fetch ofetch got stream")) {
		return network()
	}
	return effect{}
}

func lodashEffect(name string, use usage) effect {
	const draws = "shuffle sample sampleSize random"
	switch {
	case wordlist.In(name, draws), (name == "" || name == "chain") && slices.ContainsFunc(use.chain(), func(m string) bool { return wordlist.In(m, draws) }):
		return sandboxed(random())
	case name == "now":
		return sandboxed(clock())
	case wordlist.In(name, "debounce throttle delay defer"):
		return sandboxed(timer())
	case name == "uniqueId":
		return effect{rule: &detrule.GlobalState, does: "counts on from earlier calls", sure: true}
	}
	return effect{}
}

// calendarEffect judges the date libraries, all of which ask Date for the time.
func calendarEffect(name, rest string, use usage) effect {
	if name == "date-fns" {
		if strings.HasPrefix(rest, "isThis") || strings.Contains(rest, "ToNow") || wordlist.In(rest, "isPast isFuture constructNow") ||
			strings.HasSuffix(rest, "Today") || strings.HasSuffix(rest, "Tomorrow") || strings.HasSuffix(rest, "Yesterday") {
			return sandboxed(clock())
		}
		return effect{}
	}
	if wordlist.In(rest, "now DateTime.now") || use.made() && use.omits(0) && (rest == "" || wordlist.In(rest, "utc tz DateTime.local DateTime.utc")) {
		return sandboxed(clock())
	}
	local := name != "luxon" && (rest == "" || rest == "unix")
	for _, method := range use.chain() {
		switch {
		case wordlist.In(method, "fromNow toNow diffNow"):
			return sandboxed(clock())
		case wordlist.In(method, "utc tz utcOffset"):
			local = false
		case local && wordlist.In(method, "format startOf endOf hour date day"):
			return timeZone(true)
		}
	}
	return effect{}
}

// chain lists the methods that are called, one after another, on a call's result.
func (c call) chain() (methods []string) {
	if !c.made() {
		return nil
	}
	for end := c.pair(c.open); c.kind(end+1) == '.' && c.kind(end+3) == '('; end = c.pair(end + 3) {
		methods = append(methods, c.text(end+2))
	}
	return methods
}
