package token

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/sys/span"
)

// Identifiers returns the names in a piece of code, in order and without keywords.
func Identifiers(code string) []string {
	var names []string
	for name := range strings.FieldsFuncSeq(code, func(r rune) bool { return !isCodeRune(r) && r != utf8.RuneError }) {
		if first, _ := utf8.DecodeRuneInString(name); !unicode.IsDigit(first) && len(name) > 1 && !isCodeKeyword(name) && trimUnknown(name) != "" {
			names = append(names, name)
		}
	}
	return names
}

// CodeShaped reports whether a word could only be a name from code: camelCase, PascalCase or snake_case.
func CodeShaped(word string) bool {
	if strings.Contains(strings.Trim(word, "_"), "_") {
		return true
	}
	// Two letters on each side of the hump rule out iOS, PhD and URLs.
	for i := 2; i+1 < len(word); i++ {
		if asciiUpper(word[i]) && (asciiLower(word[i-1]) || asciiUpper(word[i-1]) && i+2 < len(word) && asciiLower(word[i+1]) && asciiLower(word[i+2])) {
			return true
		}
	}
	return false
}

// CodeIndex returns every place at which needle stands in code and is not part of a longer name or number.
func CodeIndex(code, needle string) []span.Span { return codeIndex(asWritten, code, needle) }

func codeIndex(w text.Wildcard, code, needle string) (places []span.Span) {
	for start, end := range w.Search(code, needle, func(at int) bool { return !codeJoined(code, at) }) {
		places = append(places, span.Of(start, end))
	}
	return places
}

// MayHold reports whether code has a name, if only as part of another.
func MayHold(code, name string) bool {
	for range asWritten.Search(code, name, func(int) bool { return true }) {
		return true
	}
	return name == ""
}

// codeJoined reports whether an offset lies inside a name or a decimal number.
func codeJoined(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	switch {
	case before == '.' && unicode.IsDigit(after):
		return at > 1 && unicode.IsDigit(rune(text[at-2]))
	case after == '.' && unicode.IsDigit(before):
		return at+1 < len(text) && unicode.IsDigit(rune(text[at+1]))
	}
	return isCodeRune(before) && isCodeRune(after) && !endsInColour(text[:at])
}

// isCodeRune leaves out the scripts that are written without spaces, where a name touches the words around it.
func isCodeRune(r rune) bool {
	if r < utf8.RuneSelf {
		return symbolByte(byte(r))
	}
	const firstUnspacedScript = 0x0E00
	return r < firstUnspacedScript && unicode.IsLetter(r)
}

func isCodeKeyword(name string) bool {
	switch name {
	case "if", "else", "for", "while", "do", "in", "of", "is", "as", "or", "and", "not", "return", "break", "continue",
		"switch", "case", "default", "try", "catch", "finally", "throw", "throws", "new", "this", "self", "super",
		"true", "false", "True", "False", "null", "nil", "None", "undefined", "void", "var", "let", "const", "final",
		"static", "public", "private", "protected", "func", "function", "fn", "def", "class", "struct", "enum",
		"interface", "type", "impl", "pub", "mut", "import", "export", "from", "package", "async", "await", "extends",
		"implements", "instanceof", "typeof", "int", "bool", "boolean", "string", "String", "number", "any":
		return true
	}
	return false
}
