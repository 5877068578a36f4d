package mask

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// urlPasswords finds the passwords of URLs and other connection strings by their place alone. Scan reports only
// those that look real, since manuals are full of user:password@localhost; but none is ever shown or stored.
func urlPasswords(text string) []span.Span {
	if !strings.ContainsAny(text, "@=") {
		return nil
	}
	written := func(text string) []span.Span {
		return append(writtenURLPasswords(text, endsURL), dsnPasswords(text)...)
	}
	found := written(text)
	eachReading(text, func(p plainText) {
		for _, at := range written(p.text) {
			found = append(found, p.written(at))
		}
	})
	return span.Merge(found)
}

func endsURL(c byte) bool { return isSpace(c) || c == '"' || c == '`' }

func writtenURLPasswords(text string, ends func(byte) bool) (found []span.Span) {
	const maxURL = 2048
	for at := 0; ; {
		colon := strings.IndexByte(text[at:], ':')
		if colon < 0 {
			return found
		}
		colon += at
		// A URL that was taken for a path has lost one of its slashes.
		at = forwardUpTo(text, colon+1, 6, oneOf(`/\`))
		if !strings.Contains(text[colon:at], "/") || !isAlnum(byteAt(text, colon-1)) || !isName(byteAt(text, colon-2)) {
			continue
		}
		rest := text[at:forwardUpTo(text, at, maxURL, func(c byte) bool { return !ends(c) })]
		scheme := strings.ToLower(text[backUpTo(text, colon, len("https"), isLetter):colon])
		for _, in := range append(parameterPasswords(rest), userPassword(rest, strutil.ContainsAny(scheme, "http", "ws", "ssh", "git"))) {
			if !standsForPassword(rest[in.Start:in.End]) {
				found = append(found, span.Of(at+in.Start, at+in.End))
			}
		}
	}
}

// userPassword reads what follows a URL's slashes. People leave / ? # and @ in a password unescaped, so
// "a:2024/b@c" may be a user and a password, or a host, a port and a path. In doubt it is a password.
// The paths of the web and of git often hold an @, and those of databases and queues hardly ever.
func userPassword(url string, web bool) span.Span {
	colon := userEnd(url)
	if byteAt(url, colon) != ':' || strings.HasPrefix(url, "USER:PASSWORD@") { // as a usage message writes it
		return span.Span{}
	}
	start := colon + 1
	sign := start + strings.IndexByte(url[start:], '@')
	if sign < start || strings.HasPrefix(url[sign:], "@sha256:") { // an image's tag and digest
		return span.Span{}
	}
	port := forward(url, start, func(c byte) bool { return isDigit(c) || oneOf("${}<>_*")(c) })
	if name := forward(url, port, isName); hasPrefixFold(url[max(port, name-len("port")):], "port") {
		port = forward(url, name, oneOf("}>"))
	}
	if colon > 0 && port > start && oneOf(`/?#,')]|;\`)(byteAt(url, port)) {
		if !all(url[start:port], isDigit) {
			return span.Span{}
		}
		return span.Of(start, max(start, laterSign(url, port, web && surelyHost(url[:colon]))))
	}
	hostEnd := forward(url, sign, func(c byte) bool { return !oneOf(`/?,')]\`)(c) })
	sign = strings.LastIndexByte(url[:hostEnd], '@')
	// A marker may stand for only the part of a password that Scan knew.
	if password := url[start:sign]; password == marker || !standsForPassword(password) {
		sign = max(sign, laterSign(url, hostEnd, web && surelyHost(url[sign+1:hostEnd])))
	}
	return span.Of(start, sign)
}

// userEnd skips a user's name, which may follow a Windows domain and a backslash.
func userEnd(url string) int {
	inName := func(c byte) bool { return !oneOf(`:/?#[\`)(c) }
	end := forward(url, 0, inName)
	name := forwardUpTo(url, end, 4, isBackslash)
	endsLine := oneOf("nrt")(byteAt(url, name)) && surelyHost(url[:end])
	if name > end && end > 0 && isAlnum(byteAt(url, name)) && !endsLine {
		return forward(url, name, inName)
	}
	return end
}

func surelyHost(name string) bool {
	return strings.Contains(name, ".") || strutil.HasAnyPrefix(name, "localhost", "$", "{", "<")
}

// laterSign gives the last @ that may end a password, if what seemed the end of the host at from lies inside one; or -1.
// After a sure host, only one with a port counts.
func laterSign(url string, from int, afterSureHost bool) int {
	sign := -1
	if oneOf(`,')]|\`)(byteAt(url, from)) && (url[from] == '\\' || !isAlnum(byteAt(url, from+1))) {
		return sign // the URL has ended
	}
	inQuery := false
	for i := from; i < len(url) && !strings.HasPrefix(url[i:], "://") && !strings.HasPrefix(url[i:], `\n`); i++ {
		switch c := url[i]; {
		case oneOf("?&;#")(c):
			inQuery = true
		case c == '=' && inQuery:
			return sign
		case c == '@' && i > from && url[i-1] != '/':
			if host, port := hostAt(url, i+1); host && (port || !afterSureHost) {
				sign = i
			}
		}
	}
	return sign
}

// hostAt reports whether a host may start at an offset, as a version or a digest does not, and whether it has a port.
func hostAt(text string, at int) (host, port bool) {
	end := forward(text, at, isName)
	name := text[at:end]
	numeric := isDigit(byteAt(name, 0)) || byteAt(name, 0) == 'v' && isDigit(byteAt(name, 1))
	host = name != "sha256" && (name != "" && !numeric || strings.Count(name, ".") >= 3) || oneOf("[${<")(byteAt(text, at))
	return host, host && byteAt(text, end) == ':' && isDigit(byteAt(text, end+1))
}

// dsnPasswords reads the connection strings that have no scheme: user:password@tcp(host)/name
// of Go's MySQL driver, and Oracle's user/password@host.
func dsnPasswords(text string) (found []span.Span) {
	const maxLogin = 256
	for sign := 0; ; sign++ {
		next := strings.IndexByte(text[sign:], '@')
		if next < 0 {
			return found
		}
		sign += next
		start := backUpTo(text, sign, maxLogin, func(c byte) bool { return !endsURL(c) })
		login, after := text[start:sign], text[sign+1:]
		separator := -1
		switch {
		case strutil.HasAnyPrefix(after, "tcp(", "tcp4(", "tcp6(", "unix(", "cloudsql(") || byteAt(after, 0) == '/' && isLetter(byteAt(after, 1)):
			separator = separatorIn(login, ':')
		case strings.Contains(login, "/") && isOracle(text[max(0, start-maxLogin):start], login, after):
			separator = separatorIn(login, '/')
		}
		if password := login[separator+1:]; separator >= 0 && !strings.Contains(login, "://") && !standsForPassword(password) {
			found = append(found, span.Of(sign-len(password), sign))
		}
	}
}

// separatorIn finds the first separator between a user's name and a password, or gives -1.
func separatorIn(login string, separator byte) int {
	for i := 1; i+1 < len(login); i++ {
		if login[i] == separator && (isName(login[i-1]) || login[i-1] == '}') && !isQuote(login[i+1]) && login[i+1] != '=' {
			return i
		}
	}
	return -1
}

// isOracle tells a login from owner/repository@branch, by the driver or program before it, or by the address after it.
func isOracle(before, login, after string) bool {
	host, port := hostAt(after, 0)
	end := forward(after, forward(after, 0, isName)+1, isDigit)
	line := strings.Fields(before[strings.LastIndexByte(before, '\n')+1:])
	line = slices.DeleteFunc(line, func(word string) bool { return word[0] == '-' })
	return strings.Contains(login, ":oracle:") || strings.HasPrefix(after, "//") && isAlnum(byteAt(after, 2)) ||
		port && byteAt(after, end) == '/' && isLetter(byteAt(after, end+1)) && strings.Count(login, "/") == 1 ||
		host && len(line) > 0 && slices.ContainsFunc([]string{"sqlplus", "sqlldr", "expdp", "impdp"}, func(program string) bool { return strings.HasSuffix(line[len(line)-1], program) })
}

// parameterPasswords reads ?password=..., as database drivers take it.
func parameterPasswords(url string) (found []span.Span) {
	for i := range len(url) {
		if !oneOf("?&;")(url[i]) {
			continue
		}
		end := forwardUpTo(url, i+1, maxNameLength, isName)
		if byteAt(url, end) != '=' {
			continue
		}
		if name := strings.ToLower(url[i+1 : end]); strings.HasSuffix(name, "password") || name == "passwd" || name == "pwd" || name == "pass" {
			value := url[end+1 : forward(url, end+1, func(c byte) bool { return c != '&' && c != ';' && c != '\\' })]
			found = append(found, span.Of(end+1, end+1+len(strings.TrimRight(value, "'),.:"))))
		}
	}
	return found
}

// standsForPassword knows variables and markers by their syntax, never by their words.
func standsForPassword(value string) bool {
	for _, marks := range [][2]string{{"<", ">"}, {"{", "}"}, {"${", "}"}, {"#{", "}"}, {"$(", ")"}, {"[", "]"}} {
		if strings.HasPrefix(value, marks[0]) && strings.HasSuffix(value, marks[1]) && !strings.Contains(value, ":-") {
			return true
		}
	}
	name, isVariable := strings.CutPrefix(value, "$")
	return isVariable && all(name, func(c byte) bool { return isUpper(c) || c == '_' }) ||
		strings.Trim(value, "*.…•") == "" || value == "%s" || value == "%v" || value == bareMarker
}

// RedactArguments is Redact for a message that may quote the arguments of a command.
// An argument ends where its URL does, so its password may hold spaces and quotes.
func RedactArguments(message string, args []string) string {
	for _, arg := range args {
		for _, at := range writtenURLPasswords(arg, func(byte) bool { return false }) {
			before, after := arg[at.Start-1:at.Start], arg[at.End:min(at.End+1, len(arg))]
			message = strings.ReplaceAll(message, before+arg[at.Start:at.End]+after, before+marker+after)
		}
	}
	return RedactWithNames(message)
}
