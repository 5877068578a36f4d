package mask

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// placedPasswords finds the passwords that are known by their place alone, whatever they look like.
func placedPasswords(text string) []span.Span {
	return span.Merge(append(urlPasswords(text), assignedPasswords(text)...))
}

// HasPassword reports whether a text holds a password that is known by its place, however unlike a secret that looks.
// That of a template or a test set-up, such as postgres:postgres@localhost, is none, unless it is for a real host.
func HasPassword(text string) bool {
	return slices.ContainsFunc(placedPasswords(text), func(at span.Span) bool {
		value := text[at.Start:at.End]
		if byteAt(text, at.End) != '@' {
			return !placeholderWord(value)
		}
		host := text[at.End+1 : forward(text, at.End+1, isName)]
		remote := strings.Contains(strings.TrimRight(host, "."), ".") && !strutil.ContainsAny(host, "example", "127.0.0.1", "0.0.0.0", ".docker.")
		usersName := strings.HasSuffix(text[:at.Start], "/"+value+":") && !random(value)
		return remote && !strings.EqualFold(value, "password") || isLiteral(value) && !placeholderWord(value) && !usersName
	})
}

// assignedPasswords reads DB_PASSWORD=value and --token=value, as a command or a file of variables has them.
// A name in lower case, or spaces around the sign, would as often be code, unless it is part of a connection string.
func assignedPasswords(text string) (found []span.Span) {
	for sign := 0; ; sign++ {
		next := strings.IndexByte(text[sign:], '=')
		if next < 0 {
			return found
		}
		sign += next
		start := backUpTo(text, sign, maxNameLength, isName)
		name := text[start:sign]
		if byteAt(text, start-1) == '\\' && name != "" {
			name = name[1:] // the n of \n
		}
		// PWD is also the working directory, and PASS a verdict.
		if name == "" || name[0] != '-' && some(name, isLower) || name == "PWD" || name == "PASS" {
			if at := connectionPassword(text, span.Of(sign-len(name), sign)); at.End > at.Start {
				found = append(found, at)
			}
			continue
		}
		meaning := labelOf(name)
		if meaning != password && meaning != credential {
			continue
		}
		at := shellWord(text, sign+1)
		if value := text[at.Start:at.End]; isLiteral(value) && !isCount(name, value) && (meaning == password || len(value) >= minValue && some(value, isLetter) && !isPath(value)) {
			found = append(found, at)
		}
	}
}

// isCount tells TESTS_PASS=1200 and LINT_PASS=3/4 from DB_PASS=123 and SHOP_PASS=4711.
func isCount(name, value string) bool {
	parts := words(name)
	has := func(list ...string) bool {
		return slices.ContainsFunc(parts, func(word string) bool { return slices.Contains(list, word) })
	}
	return has("pass") && all(value, oneOf("0123456789.,/%")) && !has("db", "mysql", "pg", "redis", "smtp", "mail", "admin", "root", "user") &&
		(forward(value, 0, isDigit) < minValue || has("tests", "cases", "checks", "n", "num", "total", "count"))
}

// shellWord gives the value that starts at an offset, without its quotes. That of a call, such as getenv("A"), is empty.
func shellWord(text string, start int) span.Span {
	const longest = 256
	if opening := forwardUpTo(text, start, 3, isBackslash); oneOf(`"'`)(byteAt(text, opening)) {
		end := forwardUpTo(text, opening+1, longest, func(c byte) bool { return c != text[opening] && c != '\n' })
		if byteAt(text, end) != text[opening] || oneOf(" ,)+")(byteAt(text, opening+1)) { // the quote closes a string of code
			return span.Span{}
		}
		return span.Of(opening+1, max(opening+1, end-(opening-start)))
	}
	end := forwardUpTo(text, start, longest, func(c byte) bool { return !isSpace(c) && !isQuote(c) && !oneOf(`\;|([`)(c) })
	if oneOf("([")(byteAt(text, end)) {
		return span.Span{}
	}
	return span.Of(start, start+len(strings.TrimRight(text[start:end], ",.)&")))
}

// isLiteral tells a value from a variable, a comparison, a switch and a request to fill one in.
func isLiteral(value string) bool {
	folded := strings.ToLower(value)
	return value != "" && !standsForPassword(value) && !strutil.HasAnyPrefix(value, "=", "<", "${", "$(", "{{", "%") && !isVariable(value) && !isSwitch(folded) &&
		!strutil.ContainsAny(strings.NewReplacer("-", "", "_", "").Replace(folded),
			"your", "changeme", "changethis", "replaceme", "example", "placeholder", "redacted", "xxx", "...", "…")
}

// isVariable also knows those in lower case, which a shell would expand here, though not in a URL.
func isVariable(value string) bool {
	return value[0] == '$' && all(value[1:], func(c byte) bool { return isAlnum(c) || c == '_' })
}

func isSwitch(folded string) bool {
	switch folded {
	case "true", "false", "yes", "no", "on", "off", "none", "null", "nil", "0", "1":
		return true
	}
	return false
}

func isPath(value string) bool {
	return strutil.HasAnyPrefix(value, "/", "./", "../", "~/", "$") || strings.HasSuffix(value, ".json")
}

// isNumericPassword reports whether code gives a password as a bare number, which is too common a shape to look for elsewhere.
func isNumericPassword(name, value string) bool {
	const fewestDigits = 4
	return len(value) >= fewestDigits && all(value, isDigit) && labelOf(name) == password && !isCount(name, value)
}

func withoutNumericPassword(line string) string {
	sign := strings.LastIndexAny(line, "=:")
	if sign < 0 {
		return line
	}
	before, value := strings.TrimRight(line[:sign], ` :"'`), strings.Trim(line[sign+1:], " ,;)")
	if !isNumericPassword(before[backUpTo(before, len(before), maxNameLength, isName):], value) {
		return line
	}
	return line[:sign] + strings.Replace(line[sign:], value, marker, 1)
}
