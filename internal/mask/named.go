package mask

import (
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

const (
	maxNameLength    = 64
	maxEncodedLength = 2048
)

// readNamed reads a name that holds a keyword, and the value after it: a
// header, an assignment, a JSON member, an XML element, a flag or a sentence.
func (s *scanner) readNamed(at int) {
	if at < s.nameEnd {
		return
	}
	text := s.text
	end := forwardUpTo(text, at, maxNameLength, isName)
	s.nameEnd = end
	value, assigned := valueAfter(text, end)
	if value == end || value == len(text) || text[end-1] == '.' {
		return
	}
	start := backUpTo(text, at, maxNameLength, isName)
	if strings.HasPrefix(text[max(0, start-1):], `\u0026`) {
		start += len("u0026")
	} else if byteAt(text, start-1) == '\\' && start < at {
		start++ // the n of \n
	}
	name := text[start:end]
	if text[end] == '%' { // a URL inside another's query
		token := tokenAt(text[:min(len(text), value+maxEncodedLength)], value)
		if n := strings.Index(s.at(token), "%26"); n >= 0 {
			token.End = value + n
		}
		if byteAt(text, start-1) == '%' && strutil.HasAnyPrefix(name, "3F", "26") {
			s.judgeParameter(name[2:], token)
		}
		return
	}
	if text[end] == '=' && inQuery(text[:start]) {
		s.judgeParameter(name, tokenAt(text, end+1))
		return
	}
	if !assigned && tokenAt(text, value).End-value < minOpaque && name != "--cookie" {
		return
	}
	if byteAt(text, start-1) == ' ' && all(name, isLetter) { // "API key", "public key"
		start = backUpTo(text, start-1, maxNameLength, isLetter)
	}
	switch meaning := labelOf(text[start:end]); {
	case meaning == cookie && (text[value] == '[' || text[value] == '{'):
		s.enterCookieList(value)
		s.readCookies(forwardUpTo(text, value+1, maxNameLength, func(c byte) bool { return isSpace(c) || isQuote(c) }))
	case assigned || meaning != vagueKey:
		s.judge(name, meaning, value)
	}
}

// valueAfter skips what stands between a name and its value, and reports
// whether that was an explicit assignment.
func valueAfter(text string, nameEnd int) (value int, assigned bool) {
	const limit = 40
	wrapping := func(c byte) bool { return isBlank(c) || isQuote(c) || c == '\\' || c == '*' }
	i := forwardUpTo(text, nameEnd, limit, func(c byte) bool { return wrapping(c) || c == ']' })
	if byteAt(text, i) == '(' && i > nameEnd { // "API key (staging): ..."
		if closing := forwardUpTo(text, i, limit, func(c byte) bool { return c != ')' && c != '\n' }); byteAt(text, closing) == ')' {
			i = forwardUpTo(text, closing+1, limit, wrapping)
		}
	}
	switch rest := text[i:]; {
	case strutil.HasAnyPrefix(rest, ":", "=", ">"):
		i, assigned = forwardUpTo(text, i, 2, oneOf(":=>")), true
		if next := forwardUpTo(text, i, 2, oneOf("\r\n")); next > i && isBlank(byteAt(text, next)) {
			i = next // the value is indented on the next line
		}
	case strings.HasPrefix(rest, "%3D"):
		return i + len("%3D"), true
	case strutil.HasAnyPrefix(rest, "is ", "was ", "is:"):
		i = forward(text, i, isLetter) + 1
	case strings.HasPrefix(rest, ",") && (isQuote(text[i-1]) && strutil.HasAnyPrefix(rest, `, "`, `, '`) || isAlnum(byteAt(rest, 1))):
		// set("X-Api-Key", "..."), or a row of CSV
		i++
	}
	value = forwardUpTo(text, i, limit, wrapping)
	if strutil.HasAnyPrefix(text[value:], "“", "‘") {
		value += len("“")
	}
	if byteAt(text, value-1) == '\\' { // an escape such as \n, not an escaped quote
		return nameEnd, false
	}
	return value, assigned
}

// judge looks at the value that starts at the offset, given what its name means.
func (s *scanner) judge(name string, meaning label, value int) {
	switch meaning {
	case cookie:
		s.readCookies(value)
		s.judgeToken(name, session, value)
	case password:
		s.judgePassword(value)
	case authorization:
		// Bearer and Basic are read wherever they stand; other schemes only here.
		if scheme := forwardUpTo(s.text, value, 12, isName); byteAt(s.text, scheme) == ' ' && scheme > value {
			if hasPrefixFold(s.text[value:], "basic ") {
				return
			}
			value = scheme + 1
		}
		s.judgeToken(name, meaning, value)
	case vagueKey, credential, session:
		s.judgeToken(name, meaning, value)
	default:
	}
}

func (s *scanner) judgeToken(name string, meaning label, value int) {
	token := tokenAt(s.text, value)
	// Some tokens are an id and a secret with a bar or colon between them.
	if c := byteAt(s.text, token.End); (c == '|' || c == ':') && token.End > value && isAlnum(byteAt(s.text, token.End+1)) {
		if joined := span.Of(value, tokenAt(s.text, token.End+1).End); meaning == authorization {
			token = joined
		}
	}
	if !s.opaque(token, minOpaque) || byteAt(s.text, token.End) == '(' {
		return
	}
	folded := strings.ToLower(name)
	header := strings.HasPrefix(folded, "x-") || folded == "api-key" || folded == "private-token" || folded == "ocp-apim-subscription-key"
	switch {
	case meaning == vagueKey && !header && !mixed(s.at(token)):
	case meaning == session:
		// Programs also call a job or a conversation a session, so it must look like a cookie.
		if byteAt(s.text, value-1) == '=' || value < s.cookieListEnd || strutil.ContainsAny(folded, "cookie", "_session", ".sid", "jsessionid", "sessid") {
			s.add(Cookie, "session cookie", token, false)
		}
	case strings.HasSuffix(folded, "authorization"):
		s.add(AuthHeader, "Authorization header", token, true)
	case header:
		s.add(AuthHeader, "key in an HTTP header", token, !antiForgery(folded))
	default:
		s.add(Generic, "key or token", token, false)
	}
}

// mixed reports whether a value is too long and varied to be a hash or a short id.
func mixed(value string) bool {
	return len(value) >= 24 && some(value, isUpper) && some(value, isLower)
}

func antiForgery(name string) bool { return strutil.ContainsAny(name, "csrf", "xsrf") }

func (s *scanner) judgePassword(value int) {
	at := span.Of(value, forwardUpTo(s.text, value, 128, func(c byte) bool {
		return !isSpace(c) && !isQuote(c) && c != '\\' && c != '<' && c != ';' && c != ','
	}))
	text := s.at(at)
	code := strings.Contains(text, "(") && !isQuote(byteAt(s.text, value-1))
	if len(text) >= 8 && !code && (random(text) || len(text) >= minOpaque && keyLike(text)) && some(text, isLetter) && !madeUpPassword(text) && !isUUID(text) &&
		!pathLike(text) && !strutil.HasAnyPrefix(text, "$2a$", "$2b$", "$2y$", "$argon2", "$6$", "$5$") {
		s.add(Password, "password", at, false)
	}
}
