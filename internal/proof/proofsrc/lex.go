package proofsrc

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type class uint8

const (
	blank class = iota // space or comment, which is never kept
	word
	literal
	symbol
	opener
	closer
)

// A token's offsets fit 32 bits because a file's size is limited.
type token struct {
	start, end int32
	pair       int32 // for a bracket, the index of its partner; otherwise its own
	class      class
}

// A lexer gives the class and length of what starts a text that is not empty and starts with no space.
type lexer func(text string) (class, int)

// lex appends the tokens of text to buffer, and pairs their brackets.
func lex(text string, next lexer, buffer []token) []token {
	tokens := buffer[:0]
	var open []int32
	for at := 0; at < len(text); {
		if text[at] <= ' ' {
			at++
			continue
		}
		class, size := next(text[at:])
		index := int32(len(tokens))
		t := token{start: int32(at), end: int32(at + size), pair: index, class: class}
		switch last := len(open) - 1; {
		case class == opener:
			open = append(open, index)
		case class == closer && last >= 0 && closes(text[tokens[open[last]].start], text[at]):
			t.pair, tokens[open[last]].pair, open = open[last], index, open[:last]
		}
		if class != blank {
			tokens = append(tokens, t)
		}
		at += size
	}
	return tokens
}

func closes(opening, closing byte) bool {
	return opening == '(' && closing == ')' || opening == '[' && closing == ']' || opening == '{' && closing == '}'
}

// lexSymbol reads a bracket or an operator. Only the operators that the parsers must tell apart are joined.
func lexSymbol(text string) (class, int) {
	switch text[0] {
	case '(', '[', '{':
		return opener, 1
	case ')', ']', '}':
		return closer, 1
	case ':', '-', '=', '|':
		switch text[:min(2, len(text))] {
		case "::", ":=", "->", "=>", "||":
			return symbol, 2
		}
	}
	r, size := utf8.DecodeRuneInString(text)
	if unicode.IsSpace(r) {
		return blank, size
	}
	return symbol, size
}

// wordBytes is a table because the tests for a letter, a digit and an underscore mispredict on every other name.
var wordBytes = func() (table [256]bool) {
	for c := range byte(utf8.RuneSelf) {
		table[c] = (c|0x20)-'a' < 26 || c-'0' < 10 || c == '_'
	}
	return table
}()

func isWordByte(c byte) bool { return wordBytes[c] }

// wordLength measures a name or number, which may hold the bytes of extra after its start.
func wordLength(text, extra string) int {
	n := 0
	for n < len(text) && isWordByte(text[n]) {
		n++
	}
	for n < len(text) {
		switch c := text[n]; {
		case isWordByte(c):
			n++
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRuneInString(text[n:])
			if r == 'λ' && n == 0 || !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) {
				return n
			}
			n += size
		case n > 0 && extra != "" && strings.IndexByte(extra, c) >= 0:
			n++
		default:
			return n
		}
	}
	return n
}

// through measures text up to the end of the first mark from an offset on, or all of it.
func through(text string, from int, mark string) int {
	if at := strings.Index(text[from:], mark); at >= 0 {
		return from + at + len(mark)
	}
	return len(text)
}

// commentLength measures a comment that nests. Its marks are two bytes long.
func commentLength(text, opening, closing string, hasStrings bool) int {
	depth := 0
	for at := 0; at+1 < len(text); {
		switch {
		case text[at:at+2] == opening:
			depth, at = depth+1, at+2
		case text[at:at+2] == closing:
			if depth, at = depth-1, at+2; depth == 0 {
				return at
			}
		case hasStrings && text[at] == '"':
			at = through(text, at+1, `"`)
		default:
			at++
		}
	}
	return len(text)
}

// escapedLength measures a string up to one of the bytes in ends that no backslash escapes.
func escapedLength(text, ends string) int {
	for at := 1; at < len(text); at++ {
		if text[at] == '\\' {
			at++
		} else if strings.IndexByte(ends, text[at]) >= 0 {
			return at + 1
		}
	}
	return len(text)
}

// doubledLength measures a string whose opening quote is at quote, and in which "" stands for a quote.
func doubledLength(text string, quote int) int {
	n := through(text, quote+1, `"`)
	for n < len(text) && text[n] == '"' {
		n = through(text, n+1, `"`)
	}
	return n
}

// rawLength measures the #"..."# that follows an r, or gives 0.
func rawLength(text string) int {
	hashes := len(text) - len(strings.TrimLeft(text, "#"))
	if !strings.HasPrefix(text[hashes:], `"`) {
		return 0
	}
	return through(text, hashes+1, `"`+text[:hashes])
}

// charLength measures a character literal, or gives 0 for a quote that starts none.
func charLength(text string) int {
	const longest = len(`'\u{10FFFF}'`)
	if strings.HasPrefix(text, `'\`) {
		if n := escapedLength(text[:min(len(text), longest)], "'"); text[n-1] == '\'' {
			return n
		}
		return 0
	}
	if _, size := utf8.DecodeRuneInString(text[1:]); strings.HasPrefix(text[1+size:], "'") {
		return size + 2
	}
	return 0
}
