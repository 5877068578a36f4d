package match

import (
	"strings"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// A class is a sort of lexeme.
type class uint8

const (
	word class = iota
	numeral
	str // a string, without its quotes
	truth
	operator    // one that decides or computes
	punctuation // brackets, separators, and the signs that only bind or select
	elision
)

// A lexeme is a token of code in any of the usual languages.
type lexeme struct {
	class    class
	hasBlank bool   // it is a string that may leave something to be filled in
	text     string // the same for what a reader takes to be the same
	written  string
	line     int
}

// lex cuts one line of code.
func lex(lexemes []lexeme, code string, line int) []lexeme {
	for at := 0; at < len(code); {
		l, size := scan(code, at)
		if l.written, l.line = code[at:at+size], line; l.text != "" || l.class == str {
			lexemes = append(lexemes, l)
		}
		at += size
	}
	return lexemes
}

func scan(code string, at int) (l lexeme, size int) {
	rest, c := code[at:], code[at]
	switch {
	case c <= ' ', c == ';', c == '\\':
		return l, 1
	case isDigit(c):
		for size < len(rest) && (isNameByte(rest[size]) || rest[size] == '.' && size+1 < len(rest) && isDigit(rest[size+1])) {
			size++
		}
		return lexeme{class: numeral, text: plainNumeral(rest[:size])}, size
	case strings.HasPrefix(rest, "…"):
		return lexeme{class: elision, text: "..."}, len("…")
	case strings.HasPrefix(rest, "...") && (len(rest) == 3 || !isNameByte(rest[3])):
		return lexeme{class: elision, text: "..."}, 3
	case isNameByte(c), c >= utf8.RuneSelf:
		for size < len(rest) && (isNameByte(rest[size]) || rest[size] >= utf8.RuneSelf && !strings.HasPrefix(rest[size:], "…")) {
			size++
		}
		return wordLexeme(rest[:size]), size
	case c == '"' || c == '\'' || c == '`':
		if size = stringLength(rest); size > 0 && (c != '\'' || at == 0 || !strings.ContainsRune("&<", rune(code[at-1]))) {
			return lexeme{class: str, text: rest[1 : size-1], hasBlank: firstBlank(rest[1:size-1]) >= 0}, size
		}
		return l, 1
	}
	return signLexeme(rest)
}

// plainNumeral drops what only gives a number its type or groups its digits.
func plainNumeral(written string) string {
	digits := strings.ToLower(strings.ReplaceAll(written, "_", ""))
	if !strings.HasPrefix(digits, "0x") {
		for _, suffix := range []string{"usize", "u8", "u16", "u32", "u64", "i32", "i64", "f32", "f64", "ul", "f", "l", "u"} {
			digits = strings.TrimSuffix(digits, suffix)
		}
	}
	if strings.Count(digits, ".") == 1 && isDigit(digits[len(digits)-1]) {
		digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	}
	return digits
}

func wordLexeme(name string) lexeme {
	switch name {
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return lexeme{class: truth, text: strings.ToLower(name)}
	case "and":
		return lexeme{class: operator, text: "&&"}
	case "or":
		return lexeme{class: operator, text: "||"}
	case "not":
		return lexeme{class: operator, text: "!"}
	}
	return lexeme{class: word, text: name}
}

// stringLength measures the string that starts a text, or is 0 if the line does not close it.
func stringLength(s string) int {
	for i := 1; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case s[0]:
			return i + 1
		}
	}
	return 0
}

func signLexeme(rest string) (lexeme, int) {
	if strings.IndexByte("(){}[],.", rest[0]) >= 0 { // the commonest, and the start of no longer sign
		return lexeme{class: punctuation, text: rest[:1]}, 1
	}
	for _, sign := range []struct {
		written, text string
		class         class
	}{
		{"===", "==", operator}, {"!==", "!=", operator}, {"==", "==", operator}, {"!=", "!=", operator}, {"<=", "<=", operator}, {">=", ">=", operator},
		{"&&", "&&", operator}, {"||", "||", operator}, {"??", "??", operator}, {"+=", "+=", operator}, {"-=", "-=", operator},
		{":=", "=", punctuation}, {"=>", "=>", punctuation}, {"::", ".", punctuation}, {"->", ".", punctuation}, {"?.", ".", punctuation}, {"!!", "!!", punctuation},
		{":", "=", punctuation},
	} {
		if strings.HasPrefix(rest, sign.written) {
			return lexeme{class: sign.class, text: sign.text}, len(sign.written)
		}
	}
	if strings.IndexByte("<>+-*/%!", rest[0]) >= 0 {
		return lexeme{class: operator, text: rest[:1]}, 1
	}
	return lexeme{class: punctuation, text: rest[:1]}, 1
}

func (l *lexeme) isLiteral() bool { return l.class == numeral || l.class == str || l.class == truth }

// fits reports whether a quoted lexeme says what one of the source does.
func (l *lexeme) fits(source *lexeme) bool {
	switch {
	case l.text == source.text:
		return true
	case l.class == str && source.class == str:
		return l.hasBlank && fitsPattern(l.text, source.text) || source.hasBlank && fitsPattern(source.text, l.text)
	case l.class == word && source.class == word:
		return len(l.text) > 1 && l.text[1] == source.text[min(1, len(source.text)-1)] && hashOf(l.text) == hashOf(source.text) && Fold(l.text) == Fold(source.text)
	}
	return l.written == "=" && source.text == "==" // a condition, as prose writes it
}

// blankShape is what a string leaves to be filled in, or its quoter has left out.
var blankShape = memo.Regexp(`…|\.\.\.|[$#]?\{[^{}]*\}+|<[\w -]+>|\$\w+|%[-+#\d.]*[a-zA-Z]|\\\(.*?\)|\*`)

// firstBlank gives an offset before which blankShape cannot match, or -1 if it cannot at all.
func firstBlank(s string) int {
	for i := range len(s) {
		switch s[i] {
		case '{', '<', '$', '#', '%', '*':
			return i
		case '.', '\\', "…"[0]:
			if strutil.HasAnyPrefix(s[i:], "...", `\(`, "…") {
				return i
			}
		}
	}
	return -1
}

// fitsPattern reports whether a string that may have blanks has them, and another has its other parts in their order.
func fitsPattern(pattern, s string) bool {
	if !strings.HasPrefix(s, pattern[:firstBlank(pattern)]) {
		return false
	}
	parts := blankShape().Split(pattern, -1)
	rest, opens := strings.CutPrefix(s, parts[0])
	if len(parts) == 1 || !opens {
		return false
	}
	for _, part := range parts[1 : len(parts)-1] {
		_, after, found := strings.Cut(rest, part)
		if !found {
			return false
		}
		rest = after
	}
	return strings.HasSuffix(rest, parts[len(parts)-1])
}
