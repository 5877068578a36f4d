package origin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/read/tree"
)

func squeeze(lines string) string { return strings.Join(strings.Fields(store.Storable(lines)), "") }

func same(a, b string) bool { return text.Wildcard{}.Equal(squeeze(a), squeeze(b)) }

// A layout is a file without its white space, so that lines are found however they have been indented or wrapped.
type layout struct {
	path   string
	text   string
	starts []int // of each line in text, and of the end
}

func (t *Today) layoutOf(file *tree.File) *layout {
	return t.layouts.Of(file, len(file.Text), func() *layout {
		l := &layout{path: file.Path}
		var all strings.Builder
		for line := range strings.Lines(file.Text) {
			l.starts = append(l.starts, all.Len())
			all.WriteString(squeeze(line))
		}
		l.text, l.starts = all.String(), append(l.starts, all.Len())
		return l
	})
}

// find gives the places that hold the evidence as whole lines, the nearest to where it was first.
func (l *layout) find(evidence *store.Row) (places []store.Source) {
	wanted := squeeze(evidence.Text)
	if wanted == "" {
		return nil
	}
	isEdge := func(at int) bool { _, found := slices.BinarySearch(l.starts, at); return found }
	for start, end := range (text.Wildcard{}).Search(l.text, wanted, isEdge) {
		from, _ := slices.BinarySearch(l.starts, start+1)
		to, _ := slices.BinarySearch(l.starts, end)
		places = append(places, store.Source{Path: l.path, From: from, To: to})
	}
	distance := func(s store.Source) int { return max(s.From-evidence.Source.From, evidence.Source.From-s.From) }
	slices.SortStableFunc(places, func(a, b store.Source) int { return cmp.Compare(distance(a), distance(b)) })
	return places
}
