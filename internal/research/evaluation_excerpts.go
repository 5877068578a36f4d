package research

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/research/run"
)

// quoteEvidence gives a capture's header, and the passage that holds a key token of the claim or else its opening.
func quoteEvidence(r *run.Run, file *run.File, claim *run.Claim) (excerpts []finding.Excerpt) {
	text, start := file.Text.Text, 0
	if len(file.Headers) > 0 {
		excerpts, start = append(excerpts, quoteLines(r, file.Headers[0].Place)), file.Headers[0].End
	}
	at := start
	for _, key := range claim.Keys {
		// One word of it, since a phrase may be wrapped.
		if words := strings.Fields(key.Text); len(words) > 0 {
			if i := strings.Index(text[start:], slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) })); i >= 0 {
				at += i
				break
			}
		}
	}
	return append(excerpts, finding.Excerpt{Path: file.Path, Line: file.Text.LineAt(at), Text: wordsAround(text[start:], at-start)})
}

// wordsAround counts words and not lines, so that rewrapping a capture keeps its questions' ids.
// It drops a word that the cut would split, which could be part of a secret.
func wordsAround(text string, at int) string {
	const reach, before, after = 2000, 20, 40
	words := func(text string) []string {
		return slices.DeleteFunc(strings.Fields(text), func(word string) bool { return word == ">" })
	}
	from, to := max(at-reach, 0), min(at+reach, len(text))
	at = from + strings.LastIndexAny(text[from:at], " \t\n") + 1
	left, right := words(text[from:at]), words(text[at:to])
	switch {
	case from > 0 && len(left) > 0:
		left = left[1:]
	case from > 0 && at == from && len(right) > 0:
		right = right[1:]
	}
	if to < len(text) && len(right) > 0 {
		right = right[:len(right)-1]
	}
	return strings.Join(slices.Concat(left[max(len(left)-before, 0):], right[:min(len(right), after)]), " ")
}
