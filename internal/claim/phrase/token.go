package phrase

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/sys/span"
)

type class int

const (
	word   class = iota
	code         // a code span
	quoted       // quoted or struck-out words, which are not the writer's
	tick
	cross
	joiner // a comma, "and" or a sign for it
	label  // a colon, dash, arrow or cell border
	pause  // a semicolon or "but"
	opening
	closing
)

type token struct {
	class class
	text  string // as written
	word  string // in lower case; empty unless the class is word
}

type sentence struct {
	tokens     []token
	start, end int
	question   bool
}

const (
	ticks   = "✅✓✔☑🟢"
	crosses = "❌✗✘✖🔴"
	// maxSpan bounds the search for a closing mark, and maxTokens a sentence, which keeps the time linear.
	maxSpan   = 500
	maxTokens = 400
)

func startsWithTick(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return strings.ContainsRune(ticks, first)
}

func anyWord(tokens []token, list wordList) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return list.has(t.word) })
}

// wordAt returns "" past either end.
func wordAt(tokens []token, i int) string {
	if i < 0 || i >= len(tokens) {
		return ""
	}
	return tokens[i].word
}

func sentences(text string) iter.Seq[sentence] {
	return func(yield func(sentence) bool) {
		for _, where := range (prose.Passage{Text: text, Style: prose.Message, Code: dottedTokens(text)}).Sentences() {
			written := strings.TrimRightFunc(text[:where.End], unicode.IsSpace)
			s := sentence{start: where.Start, end: len(written), question: strings.HasSuffix(written, "?")}
			for at := s.start; at < s.end && len(s.tokens) < maxTokens; {
				t, size := scan(written[at:])
				at += size
				switch {
				case t.text != "":
					s.tokens = appendToken(s.tokens, t)
				case len(s.tokens) == 0 && strings.TrimLeft(text[at-size:at], " \t\r\n#") == "":
					s.start = at
				}
			}
			if len(s.tokens) > 0 && !yield(s) {
				return
			}
		}
	}
}

// dottedTokens finds the code, quotations, addresses and words that hold what looks like a stop: "./...", "self._x".
func dottedTokens(text string) (whole []span.Span) {
	for at := 0; at < len(text); {
		_, size := scan(text[at:])
		if written := text[at : at+size]; size > 1 && written != "…" && strings.ContainsAny(written, ".!?…") {
			whole = append(whole, span.Of(at, at+size))
		}
		at += size
	}
	return whole
}

// appendToken takes "I've" and "it's" apart.
func appendToken(tokens []token, t token) []token {
	if stem, ending, ok := strings.Cut(t.word, "'"); ok && wordList(" i we you it they that there here everything ").has(stem) {
		return append(tokens, token{word, stem, stem}, token{word, "'" + ending, "'" + ending})
	}
	return append(tokens, t)
}

// scan reads the token at the start of text. Space, emphasis and decoration give one with no text.
func scan(text string) (t token, size int) {
	r, size := utf8.DecodeRuneInString(text)
	if r == ' ' {
		return token{}, size
	}
	if t, size, ok := scanSpan(text, r); ok {
		return t, size
	}
	next, _ := utf8.DecodeRuneInString(text[size:])
	mark := func(c class) (token, int) { return token{class: c, text: text[:size]}, size }
	switch {
	case isAlphanumeric(r), r == '.' && next == '/', r == '-' && (next == '-' || unicode.IsLetter(next)) && !strings.HasPrefix(text, "-- "):
		return scanWord(text)
	case strings.ContainsRune(ticks, r):
		return mark(tick)
	case strings.ContainsRune(crosses, r):
		return mark(cross)
	case strings.ContainsRune(",&+/·•", r):
		return mark(joiner)
	case strings.ContainsRune(":|—–→⇒=-", r):
		return mark(label)
	case r == '≠' || r == '!' && next == '=':
		return token{word, "not", "not"}, size
	case r == ';':
		return mark(pause)
	case r == '(':
		return mark(opening)
	case r == ')':
		return mark(closing)
	}
	return token{}, size
}

// scanSpan reads code, a quotation or a link's address.
func scanSpan(text string, first rune) (t token, size int, ok bool) {
	var opener, closer string
	t.class = quoted
	switch {
	case first == '`':
		opener = text[:min(3, len(text))]
		opener = opener[:len(opener)-len(strings.TrimLeft(opener, "`"))]
		closer, t.class = opener, code
	case first == '"' || first == '\'':
		opener, closer = text[:1], text[:1]
	case first == '“':
		opener, closer = "“", "”"
	case first == '‘':
		opener, closer = "‘", "’"
	case strings.HasPrefix(text, "~~"):
		opener, closer = "~~", "~~"
	case strings.HasPrefix(text, "]("):
		opener, closer = "](", ")"
	default:
		return t, 0, false
	}
	inner, _, ok := strings.Cut(text[len(opener):min(len(text), maxSpan)], closer)
	if !ok || first == '\'' && strings.HasPrefix(inner, "s ") {
		return t, 0, false
	}
	if first != ']' {
		t.text = strings.TrimSpace(inner)
	}
	return t, len(opener) + len(inner) + len(closer), true
}

// scanWord keeps paths, flags and task names whole: "./...", "--strict", "test:ci", "42/42".
func scanWord(text string) (token, int) {
	size := strings.IndexFunc(text, func(r rune) bool { return !isAlphanumeric(r) && !strings.ContainsRune("-_./:'’%=@", r) })
	if size < 0 {
		size = len(text)
	}
	for size < maxSpan && thousands(text, size) {
		size += len(",000")
	}
	written := strings.TrimRight(text[:size], "-_.:'’=")
	if strings.HasPrefix(text[len(written):], "...") && strings.HasSuffix(written, "/") {
		written += "..."
	}
	if written == "" {
		return token{class: label, text: text[:size]}, size
	}
	lower := strings.ReplaceAll(strings.ToLower(written), "’", "'")
	if first, _, ok := strings.Cut(lower, "/"); ok && len(first) < len(written) && isList(lower) {
		written, lower = written[:len(first)], first
	}
	switch lower {
	case "and":
		return token{class: joiner, text: lower}, len(written)
	case "but", "although", "though", "however":
		return token{class: pause, text: lower}, len(written)
	case "e.g", "i.e", "vs":
		return token{word, written, lower}, size
	}
	return token{word, written, lower}, len(written)
}

// thousands reports whether the comma at an offset is inside a number such as 1,204.
func thousands(text string, at int) bool {
	rest, comma := strings.CutPrefix(text[at:], ",")
	return comma && strings.Trim(text[:at], "0123456789,") == "" && len(rest)-len(strings.TrimLeft(rest, "0123456789")) == 3
}

// isList tells "build/lint/test" from a path.
func isList(word string) bool {
	return strings.Count(word, "/") < 6 && !slices.ContainsFunc(strings.Split(word, "/"), func(part string) bool {
		_, ok := nounKind(part)
		return !ok
	})
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
