package match

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/parallel"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/token"
)

// hashEnds gives every spelling the hashes of the words at its ends, table by table.
// It makes no index: to build one costs as much as some hundred passes over these lists.
func (n *Names) hashEnds() [][]ends {
	all := make([][]ends, len(n.tables))
	parallel.Each(len(all), func(i int) {
		t := n.tables[i]
		all[i] = make([]ends, len(t.spellings))
		for at := range all[i] {
			all[i][at] = endWords(t.spelt(at))
		}
	})
	return all
}

// ends are the hashes of a name's first and last word.
type ends struct{ first, last uint64 }

func (e ends) shareWord(with ends) bool {
	return e.first == with.first || e.first == with.last || e.last == with.first || e.last == with.last
}

func endWords(name string) ends {
	name = strings.Trim(name, "_-")
	startsWord := func(i int) bool {
		return name[i-1] == '_' || name[i-1] == '-' || isUpper(name[i]) && (!isUpper(name[i-1]) || i+1 < len(name) && isLower(name[i+1]))
	}
	end, start := min(1, len(name)), max(0, len(name)-1)
	for end < len(name) && !startsWord(end) {
		end++
	}
	for start > 0 && !startsWord(start) {
		start--
	}
	return ends{hashOf(name[:end]), hashOf(name[start:])}
}

// A Kin is a real name that is like one that is not.
type Kin struct {
	Name     string
	Likeness float64 // from 0 to 1
}

// Nearest returns the name in the repository that is most like another, if any is at all.
func (n *Names) Nearest(name string) Kin {
	return n.kin.Of(name, func() Kin { return n.findNearest(name) })
}

func (n *Names) findNearest(name string) (best Kin) {
	sought, parts, file := endWords(name), Parts(name), int32(0)
	for i, t := range n.tables {
		for at, other := range n.ends()[i] {
			if !other.shareWord(sought) {
				continue
			}
			kin, in := Kin{Name: t.spelt(at)}, t.spellings[at].file
			if likenessAtMost(parts, kin.Name) < max(leastLikeness, best.Likeness) {
				continue
			}
			kin.Likeness = likeness(parts, name, kin.Name)
			isBetter := kin.Likeness > 0 && cmp.Or(cmp.Compare(best.Likeness, kin.Likeness), cmp.Compare(in, file), strings.Compare(kin.Name, best.Name)) < 0
			// However the files were shared out, only the spelling in the first file counts.
			if isBetter && n.firstFiles(hashOf(kin.Name), inCode, 1)[0] == in {
				best, file = kin, in
			}
		}
	}
	return best
}

// NearestName returns the name at the place that is most like another, if any is at all.
func (p Place) NearestName(name string) (best Kin) {
	parts, texts := Parts(name), []string{p.Text}
	for _, r := range p.Cited {
		texts = slices.Insert(texts, 0, p.Lines(r.From, r.To))
	}
	for _, text := range texts {
		for _, other := range slices.Compact(slices.Sorted(slices.Values(token.Identifiers(text)))) {
			if alike := likeness(parts, name, other); alike > best.Likeness && token.CodeShaped(other) {
				best = Kin{other, alike}
			}
		}
		if best.Name != "" {
			break
		}
	}
	return best
}

const leastLikeness = 0.5

// likenessAtMost bounds likeness without allocating, since thousands of names may start with one word.
func likenessAtMost(parts []string, other string) float64 {
	var room [longestName]byte
	letters, shared := appendLetters(room[:0], []byte(other)), 0
	total := len(letters)
	for _, part := range parts {
		if total += len(part); bytes.Contains(letters, []byte(part)) {
			shared += 2 * len(part)
		}
	}
	return float64(shared) / float64(total)
}

// likeness is the share of two names that their common words make up, by length. It is 0 for less than half.
func likeness(parts []string, name, other string) float64 {
	lower, shared := strutil.LowerASCII(other), 0
	for _, part := range parts {
		if strings.Contains(lower, part) {
			shared += len(part)
		}
	}
	if total := len(name) + len(other); 5*shared < total { // most pairs end here, before the other is cut
		return 0
	}
	others, total := Parts(other), 0
	shared = 0
	for _, part := range parts {
		if total += len(part); slices.Contains(others, part) {
			shared += 2 * len(part)
		}
	}
	for _, part := range others {
		total += len(part)
	}
	if alike := float64(shared) / float64(total); alike >= leastLikeness && Fold(name) != Fold(other) {
		return min(alike, 1)
	}
	return 0
}
