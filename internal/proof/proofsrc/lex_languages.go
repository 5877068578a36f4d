package proofsrc

import "strings"

func lexRust(text string) (class, int) {
	switch text[0] {
	case '/':
		return lexSlash(text)
	case '"':
		return literal, escapedLength(text, `"`)
	case '\'':
		if n := charLength(text); n > 0 {
			return literal, n
		}
		return literal, 1 + wordLength(text[1:], "") // a lifetime or label
	}
	n := wordLength(text, "")
	if n == 0 {
		return lexSymbol(text)
	}
	if n <= 2 && text[n-1] == 'r' && (n == 1 || text[0] == 'b' || text[0] == 'c') {
		if raw := rawLength(text[n:]); raw > 0 {
			return literal, n + raw
		}
		if strings.HasPrefix(text, "r#") {
			// r#admit is admit, but r#fn is no keyword.
			if n = 2 + wordLength(text[2:], ""); !isRustKeyword(text[2:n]) {
				return blank, 2
			}
		}
	}
	return word, n
}

func lexSlash(text string) (class, int) {
	switch {
	case strings.HasPrefix(text, "//"):
		return blank, through(text, 2, "\n")
	case strings.HasPrefix(text, "/*"):
		return blank, commentLength(text, "/*", "*/", false)
	}
	return symbol, 1
}

func lexDafny(text string) (class, int) {
	switch {
	case text[0] == '/':
		return lexSlash(text)
	case text[0] == '"':
		return literal, escapedLength(text, `"`)
	case strings.HasPrefix(text, `@"`):
		return literal, doubledLength(text, 1)
	case text[0] == '\'' && charLength(text) > 0:
		return literal, charLength(text)
	}
	if n := wordLength(text, "'?"); n > 0 {
		return word, n
	}
	return lexSymbol(text)
}

func lexCoq(text string) (class, int) {
	switch {
	case strings.HasPrefix(text, "(*"):
		return blank, commentLength(text, "(*", "*)", true)
	case text[0] == '"':
		return literal, doubledLength(text, 0)
	case text[0] == '.':
		return symbol, len(text) - len(strings.TrimLeft(text, "."))
	}
	if n := dottedLength(text, func(part string) int { return wordLength(part, "'") }); n > 0 {
		return word, n
	}
	return lexSymbol(text)
}

// dottedLength measures a name whose parts are joined by dots.
func dottedLength(text string, partLength func(string) int) int {
	n := partLength(text)
	for n > 0 && n < len(text) && text[n] == '.' {
		more := partLength(text[n+1:])
		if more == 0 {
			break
		}
		n += 1 + more
	}
	return n
}

// A leanLexer has state because the holes of s!"a {b}" are code.
type leanLexer struct {
	interpolates bool  // the last token was one such as s!
	braces       []int // how many are open in each hole
}

func (l *leanLexer) next(text string) (class, int) {
	interpolates, hole := l.interpolates, len(l.braces)-1
	l.interpolates = false
	switch c := text[0]; {
	case strings.HasPrefix(text, "--"):
		return blank, through(text, 2, "\n")
	case strings.HasPrefix(text, "/-"):
		return blank, commentLength(text, "/-", "-/", false)
	case c == '"' && interpolates:
		return l.upToHole(text)
	case c == '"':
		return literal, escapedLength(text, `"`)
	case c == '}' && hole >= 0 && l.braces[hole] == 0:
		l.braces = l.braces[:hole]
		return l.upToHole(text)
	case c == '}' && hole >= 0:
		l.braces[hole]--
	case c == '{' && hole >= 0:
		l.braces[hole]++
	case c == '\'' && charLength(text) > 0:
		return literal, charLength(text)
	case c == 'r' && rawLength(text[1:]) > 0:
		return literal, 1 + rawLength(text[1:])
	case c == '`' && leanPartLength(text[1:]) > 0:
		return literal, 1 + dottedLength(text[1:], leanPartLength) // a quoted name
	case strings.HasPrefix(text, "]'"):
		return closer, 2 // xs[i]'proof
	}
	if n := dottedLength(text, leanPartLength); n > 0 {
		l.interpolates = oneOf(text[:n], "s!", "m!", "f!", "throwError", "println!")
		return word, n
	}
	return lexSymbol(text)
}

func (l *leanLexer) upToHole(text string) (class, int) {
	n := escapedLength(text, `"{`)
	if text[n-1] == '{' {
		l.braces = append(l.braces, 0)
	}
	return literal, n
}

func leanPartLength(text string) int {
	if strings.HasPrefix(text, "«") {
		return through(text, 0, "»")
	}
	return wordLength(text, "'!?")
}
