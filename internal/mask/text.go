package mask

import (
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
)

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool { return isLower(c | 0x20) }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }
func isHex(c byte) bool    { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }
func isBlank(c byte) bool  { return c == ' ' || c == '\t' }
func isSpace(c byte) bool  { return c <= ' ' }
func isQuote(c byte) bool  { return c == '"' || c == '\'' || c == '`' }
func isBase64(c byte) bool { return isAlnum(c) || c == '+' || c == '/' }
func isName(c byte) bool   { return isAlnum(c) || c == '_' || c == '-' || c == '.' }
func isToken(c byte) bool  { return isName(c) || c == '+' || c == '/' || c == '~' || c == '%' }

func oneOf(set string) func(byte) bool {
	return func(c byte) bool { return strings.IndexByte(set, c) >= 0 }
}

func lower(c byte) byte {
	if isUpper(c) {
		return c | 0x20
	}
	return c
}

// forward returns the end of the run of such bytes that starts at from.
func forward(text string, from int, such func(byte) bool) int {
	for from < len(text) && such(text[from]) {
		from++
	}
	return from
}

// forwardUpTo is forward for a run of at most limit bytes.
func forwardUpTo(text string, from, limit int, such func(byte) bool) int {
	return forward(text[:min(len(text), from+limit)], from, such)
}

// backUpTo returns the start of the run of at most limit such bytes that ends at from.
func backUpTo(text string, from, limit int, such func(byte) bool) int {
	for stop := max(0, from-limit); from > stop && such(text[from-1]); {
		from--
	}
	return from
}

func all(text string, such func(byte) bool) bool { return forward(text, 0, such) == len(text) }

func some(text string, such func(byte) bool) bool {
	return !all(text, func(c byte) bool { return !such(c) })
}

// byteAt returns zero outside the text.
func byteAt(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

// hasPrefixFold wants prefix in lower case.
func hasPrefixFold(text, prefix string) bool {
	if len(text) < len(prefix) {
		return false
	}
	for i := range len(prefix) {
		if lower(text[i]) != prefix[i] {
			return false
		}
	}
	return true
}

// tokenAt returns the token that starts at from, with its base64 padding and
// JSON's escaped slashes, and without a sentence's full stop.
func tokenAt(text string, from int) span.Span {
	end := forward(text, from, isToken)
	for strings.HasPrefix(text[end:], `\/`) {
		end = forward(text, end+1, isToken)
	}
	end = forwardUpTo(text, end, 2, func(c byte) bool { return c == '=' })
	for end > from && text[end-1] == '.' {
		end--
	}
	return span.Of(from, end)
}

// eachToken calls visit for the tokens of at least minLength bytes that start in the span.
func eachToken(text string, in span.Span, minLength int, visit func(span.Span)) {
	for i := in.Start; i < in.End; i++ {
		if isAlnum(text[i]) && byteAt(text, i-1) != '\\' {
			token := tokenAt(text, i)
			if token.End-token.Start >= minLength {
				visit(token)
			}
			i = token.End - 1
		}
	}
}

// pieceEnd returns the end of the word or number that starts at from:
// "parseHTTPBody2" has the pieces parse, HTTP, Body and 2.
func pieceEnd(text string, from int) int {
	if isDigit(text[from]) {
		return forward(text, from, isDigit)
	}
	capitals := forward(text, from, isUpper)
	switch {
	case capitals-from <= 1:
		return forward(text, capitals, isLower)
	case isLower(byteAt(text, capitals)):
		return capitals - 1
	}
	return capitals
}

// words returns the pieces of a name in lower case.
func words(name string) []string {
	var pieces []string
	for i := 0; i < len(name); {
		if !isAlnum(name[i]) {
			i++
			continue
		}
		end := pieceEnd(name, i)
		pieces = append(pieces, strings.ToLower(name[i:end]))
		i = end
	}
	return pieces
}
