package project

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
)

// nearest returns the name that is a slip away from a word, or else shares at least half of their parts with it, or "".
func nearest(word string, names []string) (best string) {
	if best = finding.Nearest(word, names); best != "" && (len(word) > len("build") || word[0] == best[0]) {
		return best
	}
	best, parts, most := "", match.Parts(word), 0.49
	for _, name := range names {
		others, shared := match.Parts(name), 0
		for _, part := range parts {
			if slices.Contains(others, part) {
				shared++
			}
		}
		if share := float64(shared) / float64(max(1, len(parts), len(others))); share > most && !strings.EqualFold(name, word) {
			best, most = name, share
		}
	}
	return best
}
