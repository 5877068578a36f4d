package measure

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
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
	sequence  int      // the same throughout a block, and through the items of a numbered list
	quoted    bool     // in a block of code or a block quotation
	words     []string // in lower case and without secrets: what it is recognised by
	terms     []term   // what must survive of it
	key       string   // equal for passages with the same terms
	hadSecret bool
	follows   []*claim // the faulted claims of the sentence before it in its paragraph
}

// isCode reports whether a passage is a line that has no markup.
func (p *passage) isCode() bool { return p.kind == literal || p.kind == field }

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
	return slices.Contains([]string{"none", "n a", "tbd", "todo"}, strings.Join(p.words, " "))
}

// secretMark stands for a secret, so that redacting one loses no word.
const secretMark = "\x00"

// passagesOf cuts prose into sentences, and any other text into lines.
func passagesOf(text string, isProse bool) []*passage {
	var c cutter
	var fence markdown.Fence
	front, rest := false, withoutSecrets(text)
	margin := 0 // of the fence; its code is indented from there
	for raw := range strings.Lines(rest) {
		c.line, rest, raw = c.line+1, rest[len(raw):], strings.TrimRight(raw, " \t\n")
		line := strings.TrimSpace(raw)
		body := strings.TrimLeft(line, "> ")
		indented := strings.HasPrefix(raw, "    ") || strings.HasPrefix(raw, "\t")
		role := markdown.Outside
		if !front {
			role = fence.Next(body)
		}
		// An item's number is left out, since it changes when an item above it goes.
		switch item, isItem := markdown.CutListMarker(body); {
		case !isProse:
			c.whole(literal, raw, false)
			c.nextBlock()
		case front:
			c.whole(field, raw, false)
			if front = line != "---"; !front {
				c.nextBlock()
			}
		case line == "---" && role == markdown.Outside && len(c.passages) <= 2 && opensFrontmatter(rest): // it may follow a title and a comment
			c.endBlock()
			front = true
		case role == markdown.Inside:
			c.whole(literal, raw[min(margin, len(raw)-len(strings.TrimLeft(raw, "> \t"))):], true)
		case role != markdown.Outside:
			c.endBlock()
			margin = len(raw) - len(body)
		case indented && !c.inBlock && c.list == noList && c.closer == "":
			c.whole(literal, raw, true)
		case markdown.HeadingLevel(body) > 0:
			c.alone(heading, body)
		case strings.HasPrefix(body, "|"):
			c.alone(row, body)
		case strings.Trim(body, "-=*_ ") == "":
			c.endBlock()
		case isItem:
			c.endBlock()
			c.startItem(body, raw == body)
			c.prose(item, body != line)
		default:
			if !c.inBlock && raw == line {
				c.list = noList
			}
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

type listKind int

const (
	noList listKind = iota
	bulleted
	numbered
)

type cutter struct {
	lexer
	passages    []*passage
	line, block int
	inBlock     bool // a paragraph has begun
	list        listKind
	steps       int    // the block of a numbered list's first item
	pending     []byte // the prose that is still to be cut, with single blanks
	lines       []proseLine
}

// A proseLine is a line of the pending prose.
type proseLine struct {
	at, number int
	quoted     bool
}

func (c *cutter) add(p *passage) {
	p.text = strings.Join(aroundRedactions(p.text), secretMark)
	switch {
	case p.kind == literal && p.quoted:
		p.terms = []term{{text: p.text, code: true, hidden: c.closer != ""}}
	case p.isCode():
		p.terms = dataTerms(p.text)
	case p.kind == heading:
		p.terms = c.read(strings.TrimLeft(p.text, "#"))
	default:
		p.terms = c.read(p.text)
	}
	p.text = strings.TrimSpace(p.text)
	p.block, p.sequence, p.words, p.hadSecret = c.block, c.block, wordsOf(p.text), strings.Contains(p.text, secretMark)
	if c.list == numbered {
		p.sequence = c.steps
	}
	if len(p.words) == 0 && p.kind == literal && p.quoted {
		p.words = strings.Fields(p.text) // a brace is code too
	}
	if len(p.words) > 0 && len(p.terms) > 0 {
		p.key = fmt.Sprint(p.terms)
		c.passages = append(c.passages, p)
	}
}

func (c *cutter) whole(kind passageKind, text string, quoted bool) {
	c.add(&passage{kind: kind, text: text, line: c.line, end: c.line, quoted: quoted})
}

func (c *cutter) alone(kind passageKind, text string) {
	c.endBlock()
	if kind == heading {
		c.list = noList
	}
	c.whole(kind, text, false)
	c.nextBlock()
}

// startItem notes which list an item is in. One that is nested stays in the outer list.
func (c *cutter) startItem(item string, outermost bool) {
	switch {
	case !outermost && c.list != noList:
	case !unicode.IsDigit(rune(item[0])):
		c.list = bulleted
	case c.list != numbered:
		c.list, c.steps = numbered, c.block
	}
}

func (c *cutter) prose(line string, quoted bool) {
	c.inBlock, c.lines = true, append(c.lines, proseLine{len(c.pending), c.line, quoted})
	for word := range strings.FieldsSeq(line) {
		c.pending = append(append(c.pending, word...), ' ')
	}
}

// endSentence cuts the pending prose.
func (c *cutter) endSentence() {
	if text := strings.TrimSuffix(string(c.pending), " "); text != "" {
		for _, s := range (prose.Passage{Text: text, Style: prose.Raw, Code: codeSpans(text)}).Sentences() {
			words := strings.TrimSuffix(text[s.Start:s.End], " ")
			first, last := c.lineAt(s.Start), c.lineAt(s.Start+len(words)-1)
			c.add(&passage{text: words, line: first.number, end: last.number, quoted: first.quoted})
		}
	}
	c.pending, c.lines = c.pending[:0], c.lines[:0]
}

func (c *cutter) lineAt(at int) proseLine {
	return c.lines[sort.Search(len(c.lines), func(i int) bool { return c.lines[i].at > at })-1]
}

// codeSpans pairs the backticks of a text. One that is left over runs to the end.
func codeSpans(text string) (code []span.Span) {
	open := false
	for at := 0; at < len(text); at++ {
		switch {
		case text[at] != '`':
		case strings.HasPrefix(text[at:], "```"):
			at += 2
		case open:
			code[len(code)-1].End, open = at+1, false
		default:
			code, open = append(code, span.Of(at, len(text))), true
		}
	}
	return code
}

func (c *cutter) endBlock() {
	c.endSentence()
	c.nextBlock()
}

func (c *cutter) nextBlock() {
	c.block, c.inBlock = c.block+1, false
	if c.closer == struck || c.closer == endOfBlock {
		c.closer = ""
	}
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
	return out.String() + text[from:]
}

// wordsOf gives a text's words and numbers, and its symbols other than markup.
func wordsOf(text string) []string {
	words := token.LowerWords(text)
	for _, r := range text {
		if unicode.IsSymbol(r) && !strings.ContainsRune("`|~", r) {
			words = append(words, string(r))
		}
	}
	return words
}
