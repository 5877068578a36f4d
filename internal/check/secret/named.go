package secret

import "strings"

const maxNameLength = 64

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
	if text[end] == '=' && inQuery(text[:start]) {
		s.judgeParameter(name, tokenAt(text, end+1))
		return
	}
	if !assigned && tokenAt(text, value).end-value < minOpaque && name != "--cookie" {
		return
	}
	if byteAt(text, start-1) == ' ' && all(name, isLetter) { // "API key", "public key"
		start = backUpTo(text, start-1, maxNameLength, isLetter)
	}
	switch meaning := labelOf(text[start:end]); {
	case meaning == cookie && text[value] == '[':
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
	case hasAnyPrefix(rest, ":", "=", ">"):
		i, assigned = forwardUpTo(text, i, 2, oneOf(":=>")), true
	case hasAnyPrefix(rest, "is ", "was ", "is:"):
		i = forward(text, i, isLetter) + 1
	case hasAnyPrefix(rest, `, "`, `, '`) && isQuote(text[i-1]): // set("X-Api-Key", "...")
		i++
	}
	return forwardUpTo(text, i, limit, wrapping), assigned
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
	if c := byteAt(s.text, token.end); (c == '|' || c == ':') && token.end > value && isAlnum(byteAt(s.text, token.end+1)) {
		if joined := (span{value, tokenAt(s.text, token.end+1).end}); meaning == authorization {
			token = joined
		}
	}
	if !s.opaque(token, minOpaque) || byteAt(s.text, token.end) == '(' {
		return
	}
	folded := strings.ToLower(name)
	header := strings.HasPrefix(folded, "x-") || folded == "api-key" || folded == "private-token" || folded == "ocp-apim-subscription-key"
	switch {
	case meaning == vagueKey && !header && !mixed(s.at(token)):
	case meaning == session:
		// Programs also call the public id of a job or a conversation its session id.
		if !strings.Contains(folded, "sessionid") || folded == "jsessionid" || byteAt(s.text, value-1) == '=' {
			s.add(&ruleCookie, "session cookie", token, false)
		}
	case strings.HasSuffix(folded, "authorization"):
		s.add(&ruleAuthHeader, "Authorization header", token, true)
	case header:
		s.add(&ruleAuthHeader, "key in an HTTP header", token, !antiForgery(folded))
	default:
		s.add(&ruleGeneric, "key or token", token, false)
	}
}

// mixed reports whether a value is too long and varied to be a hash or a short id.
func mixed(value string) bool {
	return len(value) >= 24 && some(value, isUpper) && some(value, isLower)
}

func antiForgery(name string) bool { return containsAny(name, "csrf", "xsrf") }

func (s *scanner) judgePassword(value int) {
	at := span{value, forwardUpTo(s.text, value, 128, func(c byte) bool {
		return !isSpace(c) && !isQuote(c) && c != '\\' && c != '<' && c != ';' && c != ','
	})}
	text := s.at(at)
	code := strings.Contains(text, "(") && !isQuote(byteAt(s.text, value-1))
	if len(text) >= 8 && !code && random(text) && some(text, isLetter) && !madeUpPassword(text) && !isUUID(text) &&
		!pathLike(text) && !hasAnyPrefix(text, "$2a$", "$2b$", "$2y$", "$argon2", "$6$", "$5$") {
		s.add(&rulePassword, "password", at, false)
	}
}

// readPair reads an object or element that gives a name and a value as two
// fields, in either order: HAR headers and cookies, Postman, XML settings.
func (s *scanner) readPair(at int) {
	text := s.text
	value, ok := quotedField(text, at, len("value"))
	if !ok {
		return
	}
	end := value
	for end < len(text) && text[end] != text[value-1] && text[end] != '\n' {
		end++
	}
	if end-value < 8 {
		return
	}
	const reach = 400
	inside := func(c byte) bool { return c != '{' && c != '}' && c != '<' && c != '>' }
	name := nameField(text[backUpTo(text, at, reach, inside):at])
	if name == "" {
		name = nameField(text[end:forwardUpTo(text, end, reach, inside)])
	}
	if name == "" {
		return
	}
	meaning := labelOf(name)
	switch {
	case at < s.cookieListEnd:
		s.judgeCookie(name, span{value, value + len(strings.TrimRight(text[value:end], `\`))})
	case meaning == signature:
		if providerSignature(strings.ToLower(name)) || name == "sig" || name == "Signature" {
			s.judgeParameter(name, tokenAt(text, value))
		}
	case meaning == unrelated && sessionCookie(strings.ToLower(name)) && strings.Contains(text[end:forwardUpTo(text, end, reach, inside)], "httpOnly"):
		s.judgeCookie(name, span{value, end})
	default:
		s.judge(name, meaning, value)
	}
}

// quotedField returns where the quoted value starts, if the bytes at the offset are a field's name.
func quotedField(text string, at, length int) (value int, ok bool) {
	padding := func(c byte) bool { return isSpace(c) || c == '\\' }
	i := forwardUpTo(text, at+length, 8, func(c byte) bool { return padding(c) || isQuote(c) })
	if c := byteAt(text, i); c != ':' && c != '=' || isAlnum(byteAt(text, at-1)) {
		return 0, false
	}
	i = forwardUpTo(text, i+1, maxNameLength, padding)
	return i + 1, isQuote(byteAt(text, i))
}

func nameField(fields string) string {
	for _, field := range []string{"name", "key", "Name", "Key"} {
		if at := strings.LastIndex(fields, field); at >= 0 {
			if value, ok := quotedField(fields, at, len(field)); ok {
				return fields[value:forwardUpTo(fields, value, maxNameLength, func(c byte) bool { return isName(c) || c == ' ' })]
			}
		}
	}
	return ""
}
