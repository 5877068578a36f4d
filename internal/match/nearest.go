package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/token"
)

// A kinIndex has the names of several words by their first and by their last word.
type kinIndex map[uint64][]spelt

type spelt struct {
	name string
	file int32
}

func (n *Names) indexKin() kinIndex {
	index := kinIndex{}
	for _, t := range n.tables {
		spellings := string(t.spellings)
		for i := range t.entries {
			if e := &t.entries[i]; e.length > 0 {
				s := spelt{spellings[e.spelling:][:e.length], e.files[0]}
				first, last := endWords(s.name)
				index[first], index[last] = append(index[first], s), append(index[last], s)
			}
		}
	}
	return index
}

// endWords hashes the first and the last word of a name.
func endWords(name string) (first, last uint64) {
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
	return hashOf(name[:end]), hashOf(name[start:])
}

// A Kin is a real name that is like one that is not.
type Kin struct {
	Name     string
	Likeness float64 // from 0 to 1
}

// Nearest returns the name in the repository that is most like another, if any is at all.
func (n *Names) Nearest(name string) (best Kin) {
	first, last := endWords(name)
	parts, file := Parts(name), int32(0)
	for _, other := range slices.Concat(n.kin()[first], n.kin()[last]) {
		// Whichever goroutine read a name first, the spelling in the first file counts.
		kin := Kin{other.name, likeness(parts, name, other.name)}
		if cmp.Or(cmp.Compare(best.Likeness, kin.Likeness), cmp.Compare(other.file, file), strings.Compare(kin.Name, best.Name)) < 0 && kin.Likeness > 0 {
			best, file = kin, other.file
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

// likeness is the share of two names that their common words make up, by length. It is 0 for less than half.
func likeness(parts []string, name, other string) float64 {
	lower, shared := lowerASCII(other), 0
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
	if alike := float64(shared) / float64(total); alike >= 0.5 && fold(name) != fold(other) {
		return min(alike, 1)
	}
	return 0
}
