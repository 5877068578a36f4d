package project

import (
	"slices"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
)

// mostNames bounds a search for the nearest. Among more, a likeness is chance.
const mostNames = 500

// nearest returns the name that is a slip away from a word, or else shares most of their parts with it, or the first half. It is "" if there is none.
func nearest(word string, names []string) (best string) {
	if len(match.Parts(word)) == 0 || len(names) > mostNames {
		return ""
	}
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
		if share := float64(shared) / float64(max(1, len(parts), len(others))); share > most && (share > 0.5 || others[0] == parts[0]) {
			best, most = name, share
		}
	}
	return best
}
