// Package span holds the one type for a stretch of a text, and the searches in lists of them.
package span

import (
	"cmp"
	"slices"
	"sort"
)

// A Span is a range of offsets, the end excluded. They count bytes unless its holder says otherwise.
type Span struct{ Start, End int }

// Of returns the span from start up to end.
func Of(start, end int) Span { return Span{start, end} }

// Shift moves both ends.
func (s Span) Shift(by int) Span { return Span{s.Start + by, s.End + by} }

// Empty reports whether the span holds no offset.
func (s Span) Empty() bool { return s.Start >= s.End }

// Holds reports whether an offset lies in the span.
func (s Span) Holds(at int) bool { return s.Start <= at && at < s.End }

// Overlaps reports whether each span starts before the other ends.
func (s Span) Overlaps(t Span) bool { return s.Start < t.End && t.Start < s.End }

// Merge sorts spans in place, and joins those that overlap. The searches below need a list in that state.
func Merge(spans []Span) []Span {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	merged := spans[:0]
	for _, s := range spans {
		if last := len(merged) - 1; last >= 0 && s.Start < merged[last].End {
			merged[last].End = max(merged[last].End, s.End)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

// At returns the span that holds an offset.
func At(sorted []Span, at int) (Span, bool) {
	i := sort.Search(len(sorted), func(i int) bool { return sorted[i].End > at })
	if i < len(sorted) && sorted[i].Start <= at {
		return sorted[i], true
	}
	return Span{}, false
}

// Covered reports whether some span holds an offset.
func Covered(sorted []Span, at int) bool {
	_, ok := At(sorted, at)
	return ok
}

// StartingIn returns the spans that start within another.
func StartingIn(sorted []Span, s Span) []Span {
	first := func(from int) int {
		return sort.Search(len(sorted), func(i int) bool { return sorted[i].Start >= from })
	}
	return sorted[first(s.Start):first(s.End)]
}
