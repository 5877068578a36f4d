package mask

import (
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// inQuery reports whether the name after this text is a URL's parameter.
func inQuery(before string) bool {
	c := byteAt(before, len(before)-1)
	return c == '?' || c == '&' || c == '#' || strings.HasSuffix(before, "&amp;") || strings.HasSuffix(before, `\u0026`)
}

func (s *scanner) judgeParameter(name string, value span.Span) {
	meaning := labelOf(name)
	if meaning == password {
		s.judgePassword(value.Start)
	}
	name = strings.ToLower(name)
	// X-Amz-Credential and its like name the key that signed; they open nothing.
	if meaning == unrelated || strings.HasSuffix(name, "-credential") || !s.opaque(value, minOpaque) {
		return
	}
	switch meaning {
	case signature:
		s.add(SignedURL, "URL signature", value, true)
	case credential, authorization, session:
		s.add(SignedURL, "token in a URL", value, name != "token" && name != "sid" && !antiForgery(name))
	case vagueKey, grantCode:
		if value.End-value.Start >= 20 {
			s.add(SignedURL, "token in a URL", value, false)
		}
	default:
	}
}

func providerSignature(name string) bool {
	return strutil.HasAnyPrefix(name, "x-amz-", "x-goog-", "x-oss-")
}

// readURLPassword reads scheme://user:password@host, from the colon after the scheme.
func (s *scanner) readURLPassword(at int) {
	text := s.text
	start := forwardUpTo(text, at+1, 4, oneOf(`/\`))
	authority := text[start:forwardUpTo(text, start, 512, func(c byte) bool {
		return !isSpace(c) && !isQuote(c) && c != '/' && c != '\\' && c != ',' && c != '?'
	})]
	sign := strings.LastIndexByte(authority, '@')
	if sign < 0 {
		return
	}
	user, pass, found := strings.Cut(authority[:sign], ":")
	if key := span.Of(start, start+len(user)); len(pass) <= 1 && mixed(user) && all(user, isName) && s.opaque(key, minOpaque) {
		s.add(Password, "key given as a user name", key, false)
	}
	if !found || !all(user, func(c byte) bool { return c != '#' && c != ']' && c != ')' }) {
		return
	}
	host := authority[sign+1:]
	local := strutil.HasAnyPrefix(host, "localhost", "127.", "0.0.0.0", "[::1]")
	named := strings.Contains(host, ".") && !strings.Contains(host, "example")
	if pass != user && !madeUpPassword(pass) && (random(pass) || named && !local) {
		s.add(Password, "password in a URL", span.Of(start+len(user)+1, start+sign), random(pass) && !local)
	}
}

// readCurlFlag reads -u user:password and -b cookies, from the space before the flag.
func (s *scanner) readCurlFlag(at int) {
	text := s.text
	flag := forwardUpTo(text, at+1, len("--user"), isName)
	start := forwardUpTo(text, flag, 4, oneOf(` ='"\`))
	if start == flag || !strings.Contains(text[max(0, at-1000):at], "curl") {
		return
	}
	if text[at+1:flag] == "-b" {
		s.readCookies(start)
		return
	}
	end := forwardUpTo(text, start, 256, func(c byte) bool { return !isSpace(c) && !isQuote(c) && c != '\\' })
	user, pass, found := strings.Cut(text[start:end], ":")
	if key := span.Of(start, start+len(user)); found && len(pass) <= 1 && s.opaque(key, minOpaque) {
		s.add(Password, "key given as a user name", key, true)
	} else if found && pass != user && some(pass, isLetter) && !madeUpPassword(pass) {
		s.add(Password, "password in a curl command", span.Of(end-len(pass), end), random(pass))
	}
}
