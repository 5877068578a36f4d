package phrase

import (
	"iter"
	"strings"

	"github.com/assay-dev/assay/internal/prose"
)

// A Sentence is one of the writer's own, with its markup: not one in a code block, a quotation or an unticked box.
type Sentence struct {
	Text    string
	Line    int    // of the text searched, from 1
	Under   string // the heading or introduction of the list that it opens an item of
	Planned bool   // it stands under a heading such as "Next steps", or is a question
}

// Sentences cuts a message, for readers of other statements than those that Find knows.
func Sentences(text string) iter.Seq[Sentence] {
	return func(yield func(Sentence) bool) {
		heading := ""
		for p := range passages(text) {
			start := strings.LastIndexByte(text[:p.offset], '\n') + 1
			isItem := strings.TrimSpace(text[start:p.offset]) != "" || strings.HasPrefix(p.text, "|")
			if !isItem {
				heading = p.text
			}
			for i, at := range (prose.Passage{Text: p.text, Style: prose.Message, Code: dottedTokens(p.text)}).Sentences() {
				s := Sentence{Text: strings.TrimSpace(p.text[at.Start:at.End]), Line: p.line + strings.Count(p.text[:at.Start], "\n")}
				if s.Planned = p.stance == intended || strings.HasSuffix(s.Text, "?"); isItem && i == 0 {
					s.Under = heading
				}
				if s.Text != "" && !yield(s) {
					return
				}
			}
		}
	}
}
