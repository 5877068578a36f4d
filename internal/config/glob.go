package config

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"
)

// Globs are patterns for paths from the root.
type Globs []string

// Match reports whether a pattern matches file or a folder above it.
func (g Globs) Match(file string) bool {
	file = norm.NFC.String(file) // as the text of the settings is
	return slices.ContainsFunc(g, func(glob string) bool {
		return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
	})
}

// Bases returns the part of each pattern that comes before its first wildcard.
func (g Globs) Bases() []string {
	bases := make([]string, len(g))
	for i, glob := range g {
		bases[i], _ = doublestar.SplitPattern(glob + "/*")
	}
	return bases
}

// Matching backtracks over wildcards and alternatives, so their number is bounded.
const maxWildcards = 12

// CleanGlob accepts the ways in which people write a path from the root.
func CleanGlob(pattern string) (string, error) {
	glob := path.Clean(strings.TrimLeft(strings.ReplaceAll(pattern, `\`, "/"), "/"))
	switch {
	case strings.TrimSpace(pattern) == "":
		return "", errors.New("it is empty")
	case glob == ".":
		return "**", nil
	case glob == ".." || strings.HasPrefix(glob, "../"):
		return "", errors.New("it leads outside the root")
	case strings.HasPrefix(glob, "!"):
		return "", errors.New("negation is not supported")
	case !doublestar.ValidatePattern(glob):
		return "", errors.New("a bracket or brace is not closed")
	case strings.Count(glob, "*")-strings.Count(glob, "**")+strings.Count(glob, "{") > maxWildcards:
		return "", errors.New("it has too many wildcards")
	}
	return glob, nil
}

func (g Globs) String() string { return strings.Join(g, ", ") }
