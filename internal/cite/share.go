package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
)

// shareOf narrows a sentence with several citations to the part that belongs to one. Group is that one and those listed with it.
func (p *page) shareOf(place use, sentence span.Span) (share, group span.Span) {
	text, clause := place.block.Text, sentence
	var others []span.Span
	for _, other := range p.within(place.block, sentence) {
		others = append(others, other.at)
	}
	for _, mark := range place.block.Marks {
		if mark.Kind == markdown.FootnoteRef && sentence.Holds(mark.Start-1) {
			others = append(others, span.Of(mark.Start-1, mark.Start-1))
		}
	}
	slices.SortFunc(others, func(a, b span.Span) int { return a.Start - b.Start })
	// Citations with nothing between them share one clause.
	group = place.at
	for _, other := range slices.Backward(others) {
		if other.End <= group.Start && other != place.at {
			if !onlyJoins(text[other.End:group.Start]) {
				break
			}
			group.Start = other.Start
		}
	}
	for _, other := range others {
		if other.Start >= group.End {
			if !onlyJoins(text[group.End:other.Start]) {
				break
			}
			group.End = other.End
		}
	}
	trailing := group.Empty() || strings.HasSuffix(strings.TrimSpace(text[sentence.Start:max(sentence.Start, group.Start)]), "(")
	for _, other := range others {
		switch {
		case other.Start < group.Start:
			clause.Start = max(clause.Start, other.End)
		case other.Start > group.End && trailing:
			clause.End = min(clause.End, group.End+1)
		case other.Start > group.End:
			clause.End = min(clause.End, other.Start)
		}
	}
	return span.Of(min(clause.Start, clause.End), clause.End), group
}

func onlyJoins(between string) bool {
	words := prose.Words(between)
	return len(words) == 0 && !strings.Contains(between, "|") || len(words) == 1 && (words[0] == "and" || words[0] == "or")
}
