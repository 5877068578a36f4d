package runner

import "strings"

// A sieve knows which runs of three bytes a text may hold. It rules out most patterns for a whole output, so that few are tried on each line.
type sieve [512]uint64

func slot(a, b, c byte) (word int, bit uint64) {
	hash := (uint32(a)<<16 | uint32(b)<<8 | uint32(c)) * 0x9E3779B1 >> 17
	return int(hash >> 6), 1 << (hash & 63)
}

func (s *sieve) add(text string) {
	for i := 2; i < len(text); i++ {
		word, bit := slot(text[i-2], text[i-1], text[i])
		s[word] |= bit
	}
}

// possible gives those of some patterns, one to a line, that a line of the text may fit.
func (s *sieve) possible(patterns string) (kept []string) {
	for pattern := range strings.SplitSeq(patterns, "\n") {
		if pattern != "" && s.mayFit(strings.TrimPrefix(pattern, "^")) {
			kept = append(kept, pattern)
		}
	}
	return kept
}

func (s *sieve) mayFit(pattern string) bool {
	plain := 0 // how many bytes in a row stand for themselves
	for i := range len(pattern) {
		if plain++; isSpecial(pattern[i]) {
			plain = 0
		}
		if plain >= 3 {
			if word, bit := slot(pattern[i-2], pattern[i-1], pattern[i]); s[word]&bit == 0 {
				return false
			}
		}
	}
	return true
}
