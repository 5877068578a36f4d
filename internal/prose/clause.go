package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/sys/span"
)

// IsWordRune reports whether a character can be part of a word or name. An undecodable one can.
func IsWordRune(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || r == utf8.RuneError
}

// A cutter divides a sentence into words and clauses.
type cutter struct {
	Reading
	open    []int // the clause in hand at each depth of brackets
	comma   bool
	fronted bool // the clause in hand sets the scene, and ends at its comma
}

func cut(text string) Reading {
	c := cutter{Reading: Reading{Words: make([]Word, 0, len(text)/6+1), Clauses: []Clause{{}}}, open: []int{0}}
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		end := at + size
		switch {
		case r == ' ':
		case r == Thing:
			end = len(text) - len(strings.TrimLeft(text[at:], string(Thing)))
			c.add(span.Of(at, end), "")
		case IsWordRune(r):
			end = wordEnd(text, at)
			c.word(span.Of(at, end), strings.ToLower(strings.ReplaceAll(text[at:end], "’", "'")))
		case r == '\n' && (strings.HasPrefix(text[end:], "- ") || strings.HasPrefix(text[end:], "* ")): // a list in an HTML block is one run of text
			c.begin(Turns)
		case strings.ContainsRune(signs, r):
			c.add(span.Of(at, end), text[at:end])
		default:
			c.mark(r, at > 0 && (text[at-1] == ' ' || text[at-1] == '-'), end == len(text) || (text[end] == ' ' || text[end] == '\n') && (r != '.' || !strings.HasPrefix(text[end+1:], "(")))
		}
		at = end
	}
	return c.Reading
}

// signs are the symbols that the table of cues knows as words.
const signs = "❌✗✘~≈×→⇒?"

// wordEnd keeps the apostrophe of "isn't", the dots of "e.g" and the hyphen of "read-only" in their word.
func wordEnd(text string, at int) int {
	for at < len(text) {
		r, size := utf8.DecodeRuneInString(text[at:])
		if !IsWordRune(r) {
			if next, _ := utf8.DecodeRuneInString(text[at+size:]); !strings.ContainsRune("'’.-", r) || at+size == len(text) || !IsWordRune(next) {
				break
			}
		}
		at += size
	}
	return at
}

func (c *cutter) current() *Clause { return &c.Clauses[c.open[len(c.open)-1]] }

func (c *cutter) add(at span.Span, text string) {
	c.Words = append(c.Words, Word{Span: at, Text: text, Clause: c.open[len(c.open)-1], Comma: c.comma})
	c.current().Words++
	c.comma = false
}

func (c *cutter) word(at span.Span, text string) {
	switch text {
	case "because", "but", "whereas", "although", "though", "however", "therefore", "hence", "thus", "otherwise":
		c.begin(Turns)
	case "so", "since", "while", "yet":
		if c.comma {
			c.begin(Turns)
		}
	case "which", "where", "when", "whenever", "if", "unless", "until":
		c.begin(Goes)
	case "then":
		if c.comma || c.Text(len(c.Words)-1) == "and" {
			c.begin(Goes)
		}
	}
	if c.current().Words == 0 {
		switch text {
		case "if", "when", "unless", "although", "while", "since", "because", "after", "before", "once", "without", "unlike", "instead":
			c.fronted = true
		}
	}
	c.add(at, text)
}

func (c *cutter) mark(r rune, blankBefore, blankAfter bool) {
	const deepest = 8
	switch r {
	case ',', '，', '、':
		if c.comma = true; c.fronted {
			c.begin(Goes)
		}
	case ';', '；', '。':
		c.begin(Turns)
	case '.': // in a table's cell
		if last := len(c.Words) - 1; blankAfter && last >= 0 && !isAbbreviation(c.Words[last].Text+".") && (last > 0 || !isThing(c.Words[0].Text)) {
			c.begin(Turns)
		}
	case '—', '：':
		c.begin(Expands)
	case ':', '-', '–':
		if blankAfter && (blankBefore || r == ':') {
			c.begin(Expands)
		}
	case '|':
		c.open = c.open[:1]
		c.Clauses = append(c.Clauses, Clause{Join: Cell, Host: len(c.Clauses)})
		c.open[0], c.fronted, c.comma = len(c.Clauses)-1, false, false
	case '(', '（', '[':
		if len(c.open) < deepest {
			c.Clauses = append(c.Clauses, Clause{Join: Brackets, Host: c.open[0]})
			c.open = append(c.open, len(c.Clauses)-1)
		}
	case ')', '）', ']':
		c.open = c.open[:max(1, len(c.open)-1)]
	}
}

// begin starts a clause, unless the one in hand is still empty.
func (c *cutter) begin(join Joint) {
	if c.fronted = false; c.current().Words == 0 {
		return
	}
	host := c.open[0]
	if len(c.open) == 1 {
		host = len(c.Clauses)
	}
	c.Clauses = append(c.Clauses, Clause{Join: join, Host: host})
	c.open[len(c.open)-1] = len(c.Clauses) - 1
}
