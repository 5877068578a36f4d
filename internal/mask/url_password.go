package mask

import (
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
)

// urlPasswords finds the passwords of URLs by their place alone. Scan reports only those that
// look real, since manuals are full of user:password@localhost; but none is ever shown or stored.
func urlPasswords(text string) []span.Span {
	if !strings.ContainsAny(text, "@=") {
		return nil
	}
	found := writtenURLPasswords(text, endsURL)
	eachReading(text, func(p plainText) {
		for _, at := range writtenURLPasswords(p.text, endsURL) {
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
		for _, in := range append(parameterPasswords(rest), userPassword(rest)) {
			if !standsForPassword(rest[in.Start:in.End]) {
				found = append(found, span.Of(at+in.Start, at+in.End))
			}
		}
	}
}

// userPassword reads what follows a URL's slashes. People leave / ? # and @ in a password unescaped.
func userPassword(url string) span.Span {
	colon := strings.IndexAny(url, `:/?#[\`)
	if byteAt(url, colon) != ':' || strings.HasPrefix(url, "USER:PASSWORD@") { // as a usage message writes it
		return span.Span{}
	}
	start := colon + 1
	sign := start + strings.IndexByte(url[start:], '@')
	port := forward(url, start, func(c byte) bool { return isDigit(c) || oneOf("${}<>_*")(c) })
	if name := forward(url, port, isName); hasPrefixFold(url[max(port, name-len("port")):], "port") {
		port = forward(url, name, oneOf("}>"))
	}
	if sign < start || colon > 0 && port > start && oneOf(`/?#,')]|;\`)(byteAt(url, port)) {
		return span.Span{}
	}
	if strings.HasPrefix(url[sign:], "@sha256:") { // an image's tag and digest
		return span.Span{}
	}
	host := forward(url, sign, func(c byte) bool { return !oneOf(`/?,')]\`)(c) })
	return span.Of(start, strings.LastIndexByte(url[:host], '@'))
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

// HasURLPassword reports whether a text holds a URL with a password, however unlike a secret that looks.
func HasURLPassword(text string) bool { return len(urlPasswords(text)) > 0 }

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
