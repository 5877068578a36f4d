package run

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
)

// leastWords is the prose that a report needs if it holds nothing else, as one that says why it could not be made does.
const leastWords = 12

// noteStubs adds to Missing the reports that exist and say nothing.
func (r *Run) noteStubs() {
	stub := func(doc *Doc, items int) {
		words := 0
		for _, block := range doc.Blocks {
			if (block.Kind == markdown.Paragraph || block.Kind == markdown.Row) && !doc.InHistory(doc.PlaceOf(block).Start) {
				words += len(strings.Fields(TextOf(block)))
			}
		}
		if items == 0 && words < leastWords {
			r.Missing = append(r.Missing, doc.Name)
		}
	}
	for _, rollup := range r.Claims.Rollups {
		if len(rollup.Claims) == 0 {
			r.Missing = append(r.Missing, rollup.Name)
		}
	}
	if r.Scope != nil {
		stub(r.Scope.Doc, len(r.Scope.Verdict.Text))
	}
	if r.Plan != nil {
		stub(r.Plan.Doc, len(r.Plan.Rows))
	}
	if r.Map != nil {
		stub(r.Map.Doc, len(r.Map.Cards)+len(r.Map.Nav))
	}
	if r.Flows != nil {
		stub(r.Flows.Doc, len(r.Flows.Flows))
	}
	if r.Coverage != nil {
		stub(r.Coverage.Doc, len(r.Coverage.Features))
	}
}

// isOnlyFrame reports whether a capture has its source's header or a title, and nothing that was captured.
func isOnlyFrame(text string) bool {
	const longestFrame = 2 << 10
	if len(text) > longestFrame {
		return false
	}
	if rest := strings.TrimSpace(text); strings.HasPrefix(rest, "<!-- source") {
		_, text, _ = strings.Cut(rest, "-->")
	}
	lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
	return len(lines) == 0 || len(lines) == 1 && strings.HasPrefix(lines[0], "# ")
}
