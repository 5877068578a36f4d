package measure

import (
	"slices"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/markdown"
)

type passageKind int

const (
	sentence passageKind = iota
	heading
	row
	field   // a line of frontmatter
	literal // a line of code or data
)

// A passage is the least part of a text that can be lost. It is cut from the
// raw text, since what a parser drops, such as a comment or a link's target, is content too.
type passage struct {
	kind      passageKind
	text      string
	line, end int
	block     int      // the same throughout a paragraph, list item, frontmatter or fence
	quoted    bool     // in a fence or a block quotation
	words     []string // without secrets; wrapping and markup change none
	hadSecret bool
}

func (p *passage) key() string { return strings.Join(p.words, " ") }

// label gives the words that name a field, a row or an item such as "**Depth:** D1".
func (p *passage) label() []string {
	if p.kind == row {
		cells := strings.Split(strings.Trim(p.text, "|"), "|")
		return wordsOf(strings.Join(cells[:min(2, len(cells)-1)], " "))
	}
	if name, _, found := strings.Cut(p.text, ":"); found && (p.kind == field && !strings.HasPrefix(name, "-") || strings.HasPrefix(name, "**")) {
		return wordsOf(name)
	}
	return nil
}

// isPlaceholder reports whether a passage only says that there is nothing.
func (p *passage) isPlaceholder() bool {
	return slices.Contains([]string{"none", "n a", "tbd", "todo"}, p.key())
}

// secretMark stands for a secret, so that redacting one loses no word.
const secretMark = "\x00"

// passagesOf cuts prose into sentences, and any other text into lines.
func passagesOf(text string, prose bool) []*passage {
	var c cutter
	var fence markdown.Fence
	front, rest := false, withoutSecrets(text)
	for raw := range strings.Lines(rest) {
		c.line, rest = c.line+1, rest[len(raw):]
		line := strings.TrimSpace(raw)
		body := strings.TrimLeft(line, "> ")
		role := markdown.Outside
		if !front {
			role = fence.Next(body)
		}
		// An item's number is left out, since it changes when an item above it goes.
		switch item, isItem := markdown.CutListMarker(body); {
		case !prose:
			c.whole(literal, line, false)
			c.block++
		case front:
			c.whole(field, line, false)
			if front = line != "---"; !front {
				c.block++
			}
		case line == "---" && role == markdown.Outside && len(c.passages) <= 2 && opensFrontmatter(rest): // it may follow a title and a comment
			c.endBlock()
			front = true
		case role == markdown.Inside:
			c.whole(literal, line, true)
		case role != markdown.Outside:
			c.endBlock()
		case markdown.HeadingLevel(body) > 0:
			c.alone(heading, body)
		case strings.HasPrefix(body, "|"):
			c.alone(row, body)
		case strings.Trim(body, "-=*_ ") == "":
			c.endBlock()
		case isItem:
			c.endBlock()
			c.prose(item, body != line)
		default:
			if strings.HasPrefix(body, "**") && strings.Contains(body, ":") {
				c.endSentence() // a line with a label stands alone
			}
			c.prose(item, body != line)
		}
	}
	c.endBlock()
	return c.passages
}

func opensFrontmatter(text string) bool {
	first, _, _ := strings.Cut(text, "\n")
	name, _, isField := strings.Cut(first, ":")
	return isField && !strings.ContainsAny(name, " *#") && strings.Contains(text, "\n---")
}

type cutter struct {
	passages    []*passage
	line, block int
	open        []string // the words of a sentence that has not ended
	from, to    int
	quoted      bool
}

func (c *cutter) add(p *passage) {
	p.block, p.words, p.hadSecret = c.block, wordsOf(p.text), strings.Contains(p.text, secretMark)
	if len(p.words) > 0 {
		c.passages = append(c.passages, p)
	}
}

func (c *cutter) whole(kind passageKind, text string, quoted bool) {
	c.add(&passage{kind: kind, text: text, line: c.line, end: c.line, quoted: quoted})
}

func (c *cutter) alone(kind passageKind, text string) {
	c.endBlock()
	c.whole(kind, text, false)
	c.block++
}

func (c *cutter) prose(line string, quoted bool) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(line, "。", "。 ")) {
		if len(c.open) == 0 {
			c.from, c.quoted = c.line, quoted
		}
		c.open, c.to = append(c.open, word), c.line
		if bare := strings.Trim(word, "*_()\"”"); hasSuffix(bare, ".", "!", "?", "。") && !slices.Contains([]string{"e.g.", "i.e.", "vs.", "cf."}, bare) {
			c.endSentence()
		}
	}
}

func (c *cutter) endSentence() {
	c.add(&passage{text: strings.Join(c.open, " "), line: c.from, end: c.to, quoted: c.quoted})
	c.open = nil
}

func (c *cutter) endBlock() {
	c.endSentence()
	c.block++
}

func withoutSecrets(text string) string {
	var out strings.Builder
	from := 0
	for _, m := range mask.Scan(text) {
		if m.Start >= from {
			out.WriteString(text[from:m.Start] + secretMark + strings.Repeat("\n", strings.Count(text[m.Start:m.End], "\n")))
			from = m.End
		}
	}
	return strings.ReplaceAll(out.String()+text[from:], "<redacted>", secretMark)
}

// wordsOf gives a text's words and numbers, and its symbols other than markup.
func wordsOf(text string) []string {
	words := plainWords(text)
	for _, r := range text {
		if unicode.IsSymbol(r) && !strings.ContainsRune("`|~", r) {
			words = append(words, string(r))
		}
	}
	return words
}
