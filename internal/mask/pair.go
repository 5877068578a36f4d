package mask

import (
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
)

// readPair reads an object or element that gives a name and a value as two
// fields, in either order: HAR headers and cookies, Postman, XML settings.
func (s *scanner) readPair(at int) {
	text := s.text
	value, ok := field(text, at, len("value"))
	if !ok {
		return
	}
	quote := text[value-1]
	end := forward(text, value, func(c byte) bool { return c != '\n' && c != quote })
	if end-value < 8 && quote != ' ' {
		return
	}
	const reach = 400
	inside := func(c byte) bool { return c != '{' && c != '}' && c != '<' && c != '>' }
	before := text[backUpTo(text, at, reach, inside):at]
	if quote == ' ' { // YAML has no braces: the name is on the line above
		above := backUpTo(before, len(before), reach, isSpace)
		before = before[strings.LastIndexByte(before[:above], '\n')+1:]
	}
	name := nameField(before)
	if name == "" && quote != ' ' {
		name = nameField(text[end:forwardUpTo(text, end, reach, inside)])
	}
	if name == "" {
		return
	}
	meaning := labelOf(name)
	switch {
	case at < s.cookieListEnd:
		s.judgeCookie(name, span.Of(value, value+len(strings.TrimRight(text[value:end], `\`))))
	case meaning == signature:
		if providerSignature(strings.ToLower(name)) || name == "sig" || name == "Signature" {
			s.judgeParameter(name, tokenAt(text, value))
		}
	case meaning == unrelated && sessionCookie(strings.ToLower(name)) && strings.Contains(text[end:forwardUpTo(text, end, reach, inside)], "httpOnly"):
		s.judgeCookie(name, span.Of(value, end))
	default:
		s.judge(name, meaning, value)
	}
}

// field returns where the value starts, after a quote or YAML's space, if the bytes at the offset are a field's name.
func field(text string, at, length int) (value int, ok bool) {
	padding := func(c byte) bool { return isSpace(c) || c == '\\' }
	i := forwardUpTo(text, at+length, 8, func(c byte) bool { return padding(c) || isQuote(c) })
	if c := byteAt(text, i); c != ':' && c != '=' || isAlnum(byteAt(text, at-1)) {
		return 0, false
	}
	if quote := forwardUpTo(text, i+1, maxNameLength, padding); isQuote(byteAt(text, quote)) {
		return quote + 1, true
	}
	return i + 2, i == at+length && strings.HasPrefix(text[i:], ": ")
}

func nameField(fields string) string {
	for _, word := range []string{"name", "key", "Name", "Key"} {
		if at := strings.LastIndex(fields, word); at >= 0 {
			if value, ok := field(fields, at, len(word)); ok {
				return fields[value:forwardUpTo(fields, value, maxNameLength, func(c byte) bool { return isName(c) || c == ' ' })]
			}
		}
	}
	return ""
}
