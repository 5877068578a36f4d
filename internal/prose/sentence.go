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
	Code       []span.Span // no sentence ends within, and one may start with it
	Quotations []span.Span // no sentence ends within
	Starts     []int       // where a line starts a sentence whatever precedes it, sorted
}

// Sentences cuts a passage. The spans cover it all, and each ends after the blank that follows its stop.
// A finding's identity holds its sentence, so a change here orphans the entries of users' baselines.
func (p Passage) Sentences() (sentences []span.Span) {
	text, start := p.Text, 0
	for i := 1; i < len(text); i++ {
		if text[i] != ' ' && text[i] != '\n' {
			continue
		}
		_, forced := slices.BinarySearch(p.Starts, i+1)
		if (forced && text[i] == '\n' || endsSentence(text[start:i], text[i+1:], p.Code, i+1)) && !span.Covered(p.Code, i) && !span.Covered(p.Quotations, i) {
			sentences, start = append(sentences, span.Of(start, i+1)), i+1
		}
	}
	return append(sentences, span.Of(start, len(text)))
}

func endsSentence(before, after string, code []span.Span, next int) bool {
	if last := before[max(0, len(before)-1):]; last == "" || 'a' <= last[0] && last[0] <= 'z' {
		return false // as at nearly every blank
	}
	before = strings.TrimRight(before, `"”’)`)
	if before == "" || !strings.ContainsAny(before[len(before)-1:], ".!?") {
		return false
	}
	last := strings.ToLower(before[strings.LastIndexAny(before, " \n(")+1:])
	numbering := len(last) == len(before) && strings.TrimLeft(last[:len(last)-1], "0123456789") == ""
	first, _ := utf8.DecodeRuneInString(after)
	return !isAbbreviation(last) && !numbering &&
		(unicode.IsUpper(first) || unicode.IsDigit(first) || first == '"' || first == '“' || span.Covered(code, next))
}

func isAbbreviation(word string) bool {
	switch word {
	case "e.g.", "i.e.", "vs.", "cf.", "approx.", "dr.", "mr.", "ms.", "no.", "fig.", "st.", "inc.", "u.s.":
		return true
	}
	return false
}
