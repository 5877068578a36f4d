package audit

import (
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
)

// Findings and suppressions grow together, so no finding is held against every suppression.

// An inlineIndex finds the suppressions of a document by line.
type inlineIndex struct {
	all []finding.Suppression
	// The comments of a paragraph all cover all its lines. So of those with the same lines and rules, the first stands for the rest.
	first  map[scope]*finding.Suppression
	byLine map[int][]*finding.Suppression
}

type scope struct {
	from, to int
	rules    string
}

func scopeOf(s finding.Suppression) scope { return scope{s.From, s.To, s.Rules.String()} }

func indexInline(all []finding.Suppression) *inlineIndex {
	x := &inlineIndex{all, map[scope]*finding.Suppression{}, map[int][]*finding.Suppression{}}
	for i, s := range all {
		if s.Err != nil || x.first[scopeOf(s)] != nil {
			continue
		}
		x.first[scopeOf(s)] = &all[i]
		for line := s.From; line <= s.To; line++ {
			x.byLine[line] = append(x.byLine[line], &all[i])
		}
	}
	return x
}

// use reports whether a rule is suppressed at a line, and notes by what.
func (x *inlineIndex) use(rule string, line int) (hit bool) {
	for _, s := range x.byLine[line] {
		if s.Covers(rule, line) {
			s.Used, hit = true, true
		}
	}
	return hit
}

// suppressions gives them all, each with whether it was used.
func (x *inlineIndex) suppressions() []finding.Suppression {
	for i, s := range x.all {
		x.all[i].Used = s.Err == nil && x.first[scopeOf(s)].Used
	}
	return x.all
}

// An ignoreIndex finds the ignores of the settings by path.
type ignoreIndex struct {
	all     []config.Ignore
	used    []bool
	paths   *config.GlobIndex
	answers map[ruleInFile]bool
}

type ruleInFile struct{ rule, path string }

func indexIgnores(all []config.Ignore) *ignoreIndex {
	return &ignoreIndex{all, make([]bool, len(all)), pathIndex(all), map[ruleInFile]bool{}}
}

func pathIndex(ignores []config.Ignore) *config.GlobIndex {
	lists := make([]config.Globs, len(ignores))
	for i, ignore := range ignores {
		lists[i] = ignore.Paths
	}
	return config.IndexGlobs(lists)
}

// use reports whether a rule is suppressed in a file, and notes by what.
func (x *ignoreIndex) use(rule, path string) bool {
	hit, asked := x.answers[ruleInFile{rule, path}]
	if asked || len(x.all) == 0 {
		return hit
	}
	for _, i := range x.paths.Matches(path) {
		if x.all[i].Rules.Match(rule) {
			x.used[i], hit = true, true
		}
	}
	x.answers[ruleInFile{rule, path}] = hit
	return hit
}

func (x *ignoreIndex) unused() (ignores []config.Ignore) {
	for i, ignore := range x.all {
		if !x.used[i] {
			ignores = append(ignores, ignore)
		}
	}
	return ignores
}
