package cite

import (
	"iter"
	"slices"
	"strings"
)

// A signSet finds any of many signs in one pass over a text.
type signSet struct {
	starts [1 << 16]bool // by their first two bytes
	signs  []string      // sorted
}

func newSignSet(signs []string) *signSet {
	s := &signSet{}
	for _, sign := range slices.Compact(slices.Sorted(slices.Values(signs))) {
		if len(sign) > 1 {
			s.starts[int(sign[0])<<8|int(sign[1])], s.signs = true, append(s.signs, sign)
		}
	}
	return s
}

// in gives the signs in a text that is in lower case, as often as they stand there.
func (s *signSet) in(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range len(text) - 1 {
			if !s.starts[int(text[i])<<8|int(text[i+1])] {
				continue
			}
			// Thousands may start alike, so each further byte narrows them down.
			for left, end := s.signs, i+2; end <= len(text); end++ {
				first, isSign := slices.BinarySearch(left, text[i:end])
				if left = left[first:]; len(left) == 0 || !strings.HasPrefix(left[0], text[i:end]) {
					break
				}
				if isSign && !yield(left[0]) {
					return
				}
			}
		}
	}
}

func (s *signSet) isIn(text string) bool {
	if len(s.signs) > 0 {
		for range s.in(strings.ToLower(text)) {
			return true
		}
	}
	return false
}
