package claim

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/phrase"
	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/token"
)

// A subject is the runs that a claim may speak of.
type subject struct {
	phrase.Claim
	kinds runner.Kind
	runs  []run
	named []run // those that the claim's own words point to
	// sameTests is set when the session cannot have added a test, so that every test is an existing one.
	sameTests bool
}

func kindsOf(kind phrase.Kind) runner.Kind {
	switch kind {
	case phrase.Tests:
		return runner.Test
	case phrase.Build:
		return runner.Build
	case phrase.Lint:
		return runner.Lint
	case phrase.Types:
		return runner.Build | runner.Lint
	default:
		return runner.Any
	}
}

func (h *history) subjectOf(c phrase.Claim, kinds runner.Kind) subject {
	s := subject{Claim: c, kinds: kinds}
	s.sameTests = h.Incomplete == "" && h.doubtSince(0, lost, delegated).cause == "" && len(h.Fixers) == 0 && !slices.ContainsFunc(h.Edits, func(e edit) bool {
		return isTestFile(h.fromRoot(e.Path)) || path.Ext(e.Path) == ".rs" // Rust keeps tests beside the code
	})
	s.runs = runsWhere(h.Runs, func(r *run) bool { return r.Kinds.Has(kinds) || passed(r) && (runner.Build|r.Implies).Has(kinds) })
	// Linters, type checkers and format checks stand in for each other only when the right one never ran.
	if own := runsWhere(s.runs, s.isOwnSort); len(own) > 0 && c.Command == "" && (c.Kind == phrase.Lint || c.Kind == phrase.Types) {
		s.runs = runsWhere(s.runs, func(r *run) bool {
			return s.isOwnSort(r) || isCatchAll(r) || c.Kind == phrase.Types && r.Kinds == runner.Build
		})
	}
	s.named = runsWhere(s.runs, s.names)
	if len(s.named) == 0 {
		return s
	}
	// Another run counts if it may have included the named one.
	s.runs = runsWhere(s.runs, func(r *run) bool {
		return s.names(r) || isCatchAll(r) || !r.Kinds.Has(kinds) || slices.ContainsFunc(s.named, func(named run) bool {
			if s.Command != "" && r.Tool != named.Tool {
				if r.Scope.Suite == runner.Format && named.Scope.Suite != runner.Format {
					return false
				}
				return r.Scope.Task != "" || named.Scope.Task != "" || kinds != runner.Test
			}
			if s.Command != "" && len(named.Scope.Targets) > 0 && len(r.Scope.Targets) > 0 {
				return r.Scope.Covers(named.Scope) || named.Scope.Covers(r.Scope)
			}
			return r.Scope.Covers(named.Scope) || named.Scope.Suite == r.Scope.Suite || named.Scope.Partial() && !r.Scope.Partial() && !isSuite(s.Names)
		})
	})
	return s
}

// sort returns runner.Types or runner.Format for a claim about such a check, and else "".
func (s *subject) sort() string {
	words := strings.ToLower(cmp.Or(s.Command, s.Text))
	switch {
	case s.Kind == phrase.Types:
		return runner.Types
	case s.Format, s.Kind == phrase.Lint && !strings.Contains(words, "lint") &&
		slices.ContainsFunc([]string{"fmt", "format", "prettier", "black", "isort", "spotless"}, func(w string) bool { return strings.Contains(words, w) }):
		return runner.Format
	}
	return ""
}

func (s *subject) isOwnSort(r *run) bool {
	if r.Scope.Suite == runner.Types || r.Scope.Suite == runner.Format {
		return r.Scope.Suite == s.sort()
	}
	return s.sort() == ""
}

// names reports whether the claim names a run, by its command or by what it covers.
func (s *subject) names(r *run) bool {
	if !r.Kinds.Has(s.kinds) {
		return false
	}
	if s.Command != "" {
		return mentions(r.Command, s.Command) || mentions(r.Tool, s.Command)
	}
	return slices.ContainsFunc(s.Names, func(name string) bool {
		if strings.EqualFold(name, "unit") && r.Scope.Suite == "" {
			return true
		}
		return mentions(r.Command+" "+r.Scope.Suite, name)
	})
}

// isCatchAll reports whether a task's name promises every suite.
func isCatchAll(r *run) bool {
	return slices.ContainsFunc(token.LowerWords(r.Scope.Task), func(word string) bool { return isOneOf(word, "ci", "all", "full", "check", "verify") })
}

func isSuite(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return isOneOf(strings.ToLower(name), "unit", "integration", "e2e", "end-to-end", "smoke", "acceptance", "functional")
	})
}

// isUnsought reports whether the claim names a suite that is often kept apart, or a test, and no run asked for it.
func (s *subject) isUnsought() bool {
	if s.Kind != phrase.Tests || len(s.named) > 0 || len(s.Names) != 1 && !isSuite(s.Names) {
		return false
	}
	name := strings.ToLower(s.Names[0])
	return lastRun(s.runs, func(r *run) bool {
		if isSuite(s.Names) {
			return slices.Contains(s.Names, "unit") || r.Scope.Wide || isCatchAll(r)
		}
		return r.Scope.Filter == "" || !strings.HasPrefix(name, "test") ||
			slices.ContainsFunc(token.LowerWords(r.Scope.Filter), func(part string) bool { return strings.Contains(name, part) })
	}) == nil
}
