package match

import (
	"iter"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/sys/span"
)

// A file that is searched often gets an index, so that many citations of it cost no more each than a few.
const (
	searchesPerIndex = 400 // cost about as much as making it
	smallestIndexed  = 16 << 10
)

// A gram is four letters or digits in a row, in lower case, with what joins the words of a name left out.
type gram uint32

func grams(line string) iter.Seq[gram] {
	return func(yield func(gram) bool) {
		var g gram
		for i := range len(line) {
			switch c := folded[line[i]]; {
			case c > 1:
				if g = g<<8 | gram(c); g >= 1<<24 && !yield(g) {
					return
				}
			case c == 0:
				g = 0
			}
		}
	}
}

// linesByGram is nil if the file has characters that were not read, which may stand for any.
func (f *File) linesByGram() map[gram][]int32 {
	if text.HasUnknown(f.Text) {
		return nil
	}
	index, joiners := map[gram][]int32{}, strings.NewReplacer("-", "_", ".", "_")
	for n := int32(1); int(n) <= f.LineCount(); n++ {
		for g := range grams(joiners.Replace(f.Line(int(n)))) {
			if lines := index[g]; len(lines) == 0 || lines[len(lines)-1] != n {
				index[g] = append(lines, n)
			}
		}
	}
	return index
}

// stretchesFor gives the parts of the file, in order, outside which a name cannot stand in any spelling.
func (f *File) stretchesFor(name string) (stretches []span.Span) {
	all := []span.Span{span.Of(0, len(f.Text))}
	if len(f.Text) < smallestIndexed || f.searches.Add(1) < searchesPerIndex || f.index() == nil || !isPlainName(name) {
		return all
	}
	// An accessor's prefix and a plural's ending may be missing.
	core := slices.Collect(grams(strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(Fold(name), "get"), "set"), "s")))
	if len(core) == 0 {
		return all
	}
	for _, n := range f.index()[slices.MinFunc(core, func(a, b gram) int { return len(f.index()[a]) - len(f.index()[b]) })] {
		stretches = append(stretches, span.Of(f.LineStart(int(n)), f.LineStart(int(n)+1)))
	}
	return stretches
}

func isPlainName(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return r >= 0x80 || !isNameByte(byte(r)) })
}
