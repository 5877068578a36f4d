package jsscan

import "strings"

// A token's kind is its own character for punctuation, or one of these.
const (
	kindWord     = 'w'
	kindNumber   = 'n'
	kindString   = 's' // a template with no substitution too
	kindLiteral  = 'l' // a regular expression, or the end of a template
	kindTemplate = 't' // the part of a template before a substitution
	kindArrow    = 'a'
	kindOperator = 'o' // a comparison or a spread
	kindEither   = 'e' // || or ??
)

type token struct {
	start, end int32
	pair       int32 // the index of the matching bracket
	parent     int32 // the index of the enclosing bracket, or -1
	kind       byte
}

// A program is esbuild's output as tokens. The lexer relies on how esbuild prints, and is not for other text.
type program struct {
	code   string
	tokens []token
}

func lex(code string) program {
	p := program{code: code, tokens: make([]token, 0, len(code)/4)}
	parent := int32(-1)
	for at := p.skipBlank(0); at < len(code); at = p.skipBlank(at) {
		index := int32(len(p.tokens))
		t := token{start: int32(at), pair: index, parent: parent}
		if code[at] == '}' && p.kind(int(parent)) == kindTemplate {
			parent = p.tokens[parent].parent
			t.parent = parent
			if t.kind, at = p.template(at); t.kind == kindString {
				t.kind = kindLiteral
			}
		} else {
			t.kind, at = p.next(at)
		}
		switch t.kind {
		case '(', '[', '{', kindTemplate:
			parent = index
		case ')', ']', '}':
			if parent >= 0 {
				p.tokens[parent].pair, t.pair = index, parent
				parent = p.tokens[parent].parent
				t.parent = parent
			}
		}
		t.end = int32(at)
		p.tokens = append(p.tokens, t)
	}
	return p
}

func (p *program) skipBlank(at int) int {
	for at < len(p.code) {
		switch rest := p.code[at:]; {
		case rest[0] == ' ' || rest[0] == '\n':
			at++
		case strings.HasPrefix(rest, "//"), at == 0 && strings.HasPrefix(rest, "#!"):
			comment, _, _ := strings.Cut(rest, "\n")
			at += len(comment)
		case strings.HasPrefix(rest, "/*"):
			comment, _, _ := strings.Cut(rest[2:], "*/")
			at += len(comment) + 4
		default:
			return at
		}
	}
	return at
}

func (p *program) next(at int) (kind byte, end int) {
	rest := p.code[at:]
	switch c := rest[0]; {
	case isDigit(c):
		return kindNumber, at + len(numberAt(rest))
	case isWordByte(c):
		return kindWord, at + len(wordAt(rest))
	case c == '"' || c == '\'':
		return kindString, p.quoted(at)
	case c == '`':
		return p.template(at)
	case c == '/' && !p.divides(rest):
		return kindLiteral, p.quoted(at)
	case strings.HasPrefix(rest, "..."), strings.HasPrefix(rest, "==="), strings.HasPrefix(rest, "!=="):
		return kindOperator, at + 3
	}
	switch rest[:min(2, len(rest))] {
	case "?.":
		return '.', at + 2
	case "=>":
		return kindArrow, at + 2
	case "||", "??":
		return kindEither, at + 2
	case "==", "!=", "<=", ">=":
		return kindOperator, at + 2
	}
	return rest[0], at + 1
}

// divides tells a division, which esbuild prints between spaces, from a regular expression.
func (p *program) divides(rest string) bool {
	if !strings.HasPrefix(rest, "/ ") && !strings.HasPrefix(rest, "/= ") {
		return false
	}
	last := len(p.tokens) - 1
	switch p.kind(last) {
	case kindWord:
		switch p.text(last) {
		case "return", "typeof", "case", "in", "of", "void", "throw", "else", "do", "yield", "await", "default":
			return p.kind(last-1) == '.'
		}
		return true
	case ')':
		before := p.text(p.pair(last) - 1)
		return before != "if" && before != "while" && before != "for" || p.kind(p.pair(last)-2) == '.'
	case '+', '-':
		return p.kind(last-1) == p.kind(last)
	case kindNumber, kindString, kindLiteral, ']', '}':
		return !strings.Contains(p.code[p.tokens[last].end:len(p.code)-len(rest)], "\n")
	}
	return false
}

// quoted gives the end of a string or a regular expression.
func (p *program) quoted(at int) int {
	quote, inClass := p.code[at], false
	for at++; at < len(p.code); at++ {
		switch c := p.code[at]; {
		case c == '\\':
			at++
		case c == '\n', c == quote && !inClass:
			return at + 1
		case quote == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		}
	}
	return len(p.code)
}

func (p *program) template(at int) (kind byte, end int) {
	for at++; at < len(p.code); at++ {
		switch c := p.code[at]; {
		case c == '\\':
			at++
		case c == '`':
			return kindString, at + 1
		case strings.HasPrefix(p.code[at:], "${"):
			return kindTemplate, at + 2
		}
	}
	return kindString, len(p.code)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '$' || c == '#' || c == '\\' || c >= 0x80
}

func wordAt(text string) string {
	n := 0
	for n < len(text) && isWordByte(text[n]) {
		n++
	}
	return text[:n]
}

// numberAt gives the numeric literal that text begins with, or "".
func numberAt(text string) string {
	if len(text) > 1 && text[0] == '0' && strings.IndexByte("xob", text[1]|0x20) >= 0 {
		return wordAt(text)
	}
	n := 0
	digits := func() {
		for n < len(text) && (isDigit(text[n]) || n > 0 && text[n] == '_') {
			n++
		}
	}
	digits()
	if strings.HasPrefix(text[n:], ".") {
		n++
		digits()
	}
	if n == 0 || text[:n] == "." {
		return ""
	}
	if n+1 < len(text) && text[n]|0x20 == 'e' {
		n += 2
		digits()
	}
	return text[:n]
}

// kind, text and pair accept any index, so that callers can look around freely.
func (p *program) kind(i int) byte {
	if i < 0 || i >= len(p.tokens) {
		return 0
	}
	return p.tokens[i].kind
}

func (p *program) text(i int) string {
	if p.kind(i) == 0 {
		return ""
	}
	return p.code[p.tokens[i].start:p.tokens[i].end]
}

func (p *program) pair(i int) int {
	if p.kind(i) == 0 {
		return i
	}
	return int(p.tokens[i].pair)
}

// name gives a word, or a string without its quotes.
func (p *program) name(i int) string {
	text := p.text(i)
	if p.kind(i) == kindString && len(text) >= 2 {
		return text[1 : len(text)-1]
	}
	return text
}

// items gives the first token of each comma-separated item in the bracket that opens at i.
func (p *program) items(open int) []int {
	var starts []int
	for i := open + 1; i < p.pair(open); i = max(i, p.pair(i)) + 1 {
		if i == open+1 || p.kind(i-1) == ',' && p.parent(i) == open {
			starts = append(starts, i)
		}
	}
	return starts
}
