package mask

import (
	"encoding/base64"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// readScheme reads the credentials after "Bearer" or "Basic".
func (s *scanner) readScheme(at int) {
	text := s.text
	end := forwardUpTo(text, at, len("bearer"), isLetter)
	value := forwardUpTo(text, end, 8, func(c byte) bool { return isBlank(c) || c == '`' })
	if strings.HasPrefix(text[end:], "%20") && !isToken(byteAt(text, backUpTo(text, at, 1, isDigit)-1)) {
		value = end + len("%20")
	}
	if value == end {
		return
	}
	token := tokenAt(text, value)
	if hasPrefixFold(text[at:], "bearer") {
		if s.opaque(token, minOpaque) {
			s.add(AuthHeader, "Bearer token", token, true)
		}
		return
	}
	user, pass, ok := basicCredentials(s.at(token))
	switch {
	case s.cutShort(token) || documented(s.at(token)):
	case !ok:
		// Not user:password, so the header's name has to vouch for it.
		if strings.Contains(strings.ToLower(text[max(0, at-maxNameLength):at]), "authorization") && s.opaque(token, minOpaque) {
			s.add(AuthHeader, "Basic credentials", token, true)
		}
	case pass != user && !madeUpPassword(pass), len(user) >= minOpaque && random(user) && !placeholder(user):
		s.add(AuthHeader, "Basic credentials", token, true)
	}
}

func basicCredentials(encoded string) (user, pass string, ok bool) {
	decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	if err != nil || !utf8.Valid(decoded) || strings.ContainsFunc(strings.TrimSpace(string(decoded)), unicode.IsControl) {
		return "", "", false
	}
	return strings.Cut(string(decoded), ":")
}

// readCookies reads the name=value pairs of a Cookie or Set-Cookie header.
func (s *scanner) readCookies(at int) {
	if s.cookieStart <= at && at < s.cookieEnd {
		return
	}
	s.cookieStart = at
	text := s.text
	for {
		equals := forwardUpTo(text, at, 2*maxNameLength, isToken)
		end := equals
		if byteAt(text, equals) == '=' {
			start := equals + 1
			if quote := forwardUpTo(text, start, 2, oneOf(`\"`)); byteAt(text, quote-1) == '"' && isAlnum(byteAt(text, quote)) {
				start = quote
			}
			end = forward(text, start, func(c byte) bool {
				return !isSpace(c) && !isQuote(c) && c < utf8.RuneSelf && strings.IndexByte(`;,\<>()[]{}*`, c) < 0
			})
			s.judgeCookie(text[at:equals], span.Of(start, start+len(strings.TrimRight(text[start:end], ".|"))))
		}
		s.cookieEnd = end
		// The next pair follows a semicolon, perhaps after a marker or a date.
		next := forwardUpTo(text, end, 40, func(c byte) bool { return c != ';' && c != '\n' && c != '=' })
		if byteAt(text, next) != ';' {
			return
		}
		at = forward(text, next+1, isBlank)
	}
}

// enterCookieList notes where the JSON array or object of cookies that opens at the offset ends.
func (s *scanner) enterCookieList(open int) {
	if open < s.cookieListEnd {
		return
	}
	depth, i := 0, open
	for ; i < len(s.text); i++ {
		if c := s.text[i]; c == '[' || c == '{' {
			depth++
		} else if c == ']' || c == '}' {
			if depth--; depth == 0 {
				break
			}
		}
	}
	s.cookieListEnd = i
}

func (s *scanner) judgeCookie(name string, value span.Span) {
	name = strings.ToLower(name)
	switch {
	case trackingCookie(name):
	case sessionCookie(name) && !antiForgery(name):
		if s.opaque(value, 12) {
			s.add(Cookie, "session cookie", value, true)
		}
	case s.opaque(value, 20):
		s.add(Cookie, "cookie", value, false)
	}
}

func sessionCookie(name string) bool {
	return strutil.ContainsAny(name, "sess", "sid", "token", "auth", "jwt", "login", "logged", "remember", "secret", "identity", "__host-", "__secure-")
}

// trackingCookie knows attributes, and cookies for analytics, consent and load balancing.
func trackingCookie(name string) bool {
	switch name {
	case "path", "domain", "expires":
		return true
	}
	return strutil.ContainsAny(name, "consent", "anonymous", "visitor") || strutil.HasAnyPrefix(name, "_ga", "_gid", "_gcl", "_fb", "__utm", "_hj", "_uet",
		"_clck", "_clsk", "_pk_", "_dd_s", "ajs_", "amp_", "mp_", "ph_", "optanon", "__hs", "hubspotutk", "awsalb", "__cf", "_cfuvid", "__stripe_")
}
