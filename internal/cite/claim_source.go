package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
)

// clauseOf narrows a sentence with several citations to the part that belongs to one.
func (p *page) clauseOf(place use, sentence span) span {
	text, clause := place.block.Text, sentence
	var others []span
	for _, other := range p.within(place.block, sentence) {
		others = append(others, other.at)
	}
	for _, mark := range place.block.Marks {
		if mark.Kind == markdown.FootnoteRef && sentence.holds(mark.Start-1) {
			others = append(others, span{mark.Start - 1, mark.Start - 1})
		}
	}
	slices.SortFunc(others, func(a, b span) int { return a.start - b.start })
	// Citations with nothing between them share one clause.
	group := place.at
	for _, other := range slices.Backward(others) {
		if other.end <= group.start && other != place.at {
			if !onlyJoins(text[other.end:group.start]) {
				break
			}
			group.start = other.start
		}
	}
	for _, other := range others {
		if other.start >= group.end {
			if !onlyJoins(text[group.end:other.start]) {
				break
			}
			group.end = other.end
		}
	}
	trailing := group.empty() || strings.HasSuffix(strings.TrimSpace(text[sentence.start:max(sentence.start, group.start)]), "(")
	for _, other := range others {
		switch {
		case other.start < group.start:
			clause.start = max(clause.start, other.end)
		case other.start > group.end && trailing:
			clause.end = min(clause.end, group.end+1)
		case other.start > group.end:
			clause.end = min(clause.end, other.start)
		}
	}
	return span{min(clause.start, clause.end), clause.end}
}

func onlyJoins(between string) bool {
	words := lowerWords(between)
	return len(words) == 0 || len(words) == 1 && (words[0] == "and" || words[0] == "or")
}
