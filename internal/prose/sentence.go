package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/sys/span"
)

// A Passage is the text of one paragraph, with what its markup says of it.
type Passage struct {
	Text       string
	Style      Style
	Code       []span.Span // no sentence ends within, and one may start with it
	Quotations []span.Span // no sentence ends within
	Starts     []int       // where a line starts a sentence whatever precedes it, sorted
}

// A Style is a kind of writing, which has its own way to end a sentence.
type Style uint8

// The styles.
const (
	Document  Style = iota // edited prose without its markup, in which a sentence starts with a capital
	Annotated              // the same, with notes in brackets that belong to their sentence
	Message                // chat, in which anything may start a sentence
	Raw                    // text of any kind or script, with its markup
)

// punctuation is how a style ends a sentence: with a stop, any closers, a blank and an opener.
type punctuation struct {
	unspaced      rune     // a stop besides ".", "!" and "?", which needs no blank
	closers       string   // what may stand between the stop and the blank
	breakers      string   // what does as well as a blank
	openers       string   // what may start a sentence besides a capital, a digit and code; "" for anything
	abbreviations []string // whose point is no stop
	numberLabels  []string // the same, before a digit
	emphasis      string   // what may cling to the front of an abbreviation
	brackets      bool     // no sentence ends within round ones
	// typeset says that one blank follows a stop, that a stop may be the end of code or of a
	// quotation, and that a number which opens a sentence is that of an item.
	typeset bool
}

// A finding's identity holds its sentence, so a change to any style but Raw orphans the entries of users' baselines.
var styles = [...]punctuation{
	Document: {
		closers: `"”’)`, openers: `"“`, typeset: true,
		abbreviations: []string{"e.g.", "i.e.", "vs.", "cf.", "approx.", "dr.", "mr.", "ms.", "no.", "fig.", "st.", "inc.", "u.s."},
	},
	Annotated: {
		closers: `"”’)`, openers: `"“(⇒→~$`, brackets: true, numberLabels: []string{"it.", "iter.", "no."},
		abbreviations: []string{"e.g.", "i.e.", "vs.", "cf.", "approx.", "incl.", "excl.", "inc.", "ltd.", "u.s.", "fig.", "dr.", "esp."},
	},
	Message: {unspaced: '…', breakers: "*_)"},
	Raw:     {unspaced: '。', closers: `"”’')]*_`, emphasis: `"*_`, abbreviations: []string{"e.g.", "i.e.", "vs.", "cf."}},
}

// Sentences cuts a passage. The spans cover it all, and each ends after the blanks that follow its stop.
func (p Passage) Sentences() (sentences []span.Span) {
	style, start := &styles[p.Style], 0
	var open brackets
	for i := 0; i < len(p.Text); i++ {
		next := 0
		switch c := p.Text[i]; {
		case c == '\n':
			if _, forced := slices.BinarySearch(p.Starts, i+1); forced && i > 0 && !p.keepsWhole(i) {
				next = i + 1
			}
		case c == '(' || c == ')':
			if style.brackets && !p.keepsWhole(i) {
				open.pass(p.Text, i)
			}
		case c == '.' || c == '!' || c == '?':
			if next = p.after(style, start, i); style.brackets && !p.keepsWhole(i) {
				if open.pass(p.Text, i); strings.Count(p.Text[i:max(i, next)], ")") < open.depth {
					next = 0
				}
			}
		case c >= utf8.RuneSelf && style.unspaced != 0 && strings.HasPrefix(p.Text[i:], string(style.unspaced)):
			next = p.after(style, start, i)
		}
		if next > 0 {
			sentences, start, i, open = append(sentences, span.Of(start, next)), next, next-1, brackets{}
		}
	}
	return append(sentences, span.Of(start, len(p.Text)))
}

func (p Passage) keepsWhole(at int) bool {
	return span.Covered(p.Code, at) || span.Covered(p.Quotations, at)
}

// after returns where the next sentence starts if a stop ends the one in hand, and otherwise 0.
func (p Passage) after(style *punctuation, start, stop int) (next int) {
	mark, size := utf8.DecodeRuneInString(p.Text[stop:])
	rest := strings.TrimLeft(p.Text[stop+size:], style.closers)
	if rest == "" {
		return 0
	}
	end := len(p.Text) - len(rest)
	spaced, decisive := rest[0] == ' ' || rest[0] == '\n', end
	if next = end + 1; !style.typeset {
		next = len(p.Text) - len(strings.TrimLeftFunc(rest, func(r rune) bool { return r == ' ' || style.openers == "" && unicode.IsSpace(r) }))
		spaced, decisive = next > end, stop
	}
	if next == len(p.Text) || !spaced && mark != style.unspaced && strings.IndexByte(style.breakers, rest[0]) < 0 || p.keepsWhole(decisive) {
		return 0
	}
	first, _ := utf8.DecodeRuneInString(p.Text[next:])
	opens := style.openers == "" || unicode.IsUpper(first) || unicode.IsDigit(first) || strings.ContainsRune(style.openers, first) || span.Covered(p.Code, next)
	if !opens || style.goesOn(p.Text[start:stop+size], first) {
		return 0
	}
	return next
}

// goesOn reports whether the stop that ends a text belongs to an abbreviation or to an item's number.
func (style *punctuation) goesOn(text string, following rune) bool {
	const longestWord = 16 // so that text without blanks takes linear time
	tail := text[max(0, len(text)-longestWord):]
	last := strings.ToLower(strings.TrimLeft(tail[strings.LastIndexAny(tail, " \n(")+1:], style.emphasis))
	return slices.Contains(style.abbreviations, last) || '0' <= following && following <= '9' && slices.Contains(style.numberLabels, last) ||
		style.typeset && len(strings.TrimLeft(text, "0123456789")) == 1
}

// brackets are those that are open.
type brackets struct{ depth, first int }

// pass notes a bracket or a stop.
func (b *brackets) pass(text string, at int) {
	const longest = 600 // one that is never closed must not swallow the paragraph
	if b.depth > 0 && at-b.first > longest && !strings.Contains(text[at:min(len(text), at+longest)], ")") {
		b.depth = 0
	}
	switch text[at] {
	case '(':
		if b.depth++; b.depth == 1 {
			b.first = at
		}
	case ')':
		b.depth = max(0, b.depth-1)
	}
}

// isAbbreviation takes a word in lower case, with its point.
func isAbbreviation(word string) bool { return slices.Contains(styles[Document].abbreviations, word) }
