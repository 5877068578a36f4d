package claim

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/claim/phrase"
	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/token"
)

// contradictedBy reports whether a failure is surely of something that the claim covers.
func (s *subject) contradictedBy(r *run) bool {
	switch {
	case s.Scope == phrase.Some && s.Kind != phrase.Tests && s.Kind != phrase.Checks && len(s.Names) == 0 && !r.Scope.Partial():
		return false // the claim is about some files, and the run about all
	case s.Command != "":
		return s.names(r) && !s.isSpared(r) || s.isRunByAnotherName(r)
	case s.Kind != phrase.Checks && !s.isOwnSort(r):
		// With no other build, a type checker is the build.
		return s.Kind == phrase.Build && len(runsWhere(s.runs, func(other *run) bool { return other.Kinds.Has(s.kinds) && s.isOwnSort(other) })) == 0
	case s.Scope != phrase.Some:
		return true
	case len(s.Names) == 0 && s.Kind == phrase.Tests && s.says("existing") && (s.sameTests || s.says("new")):
		return len(r.Failures) > 0 && (r.Scope.Suite == "" || isCatchAll(r))
	case len(s.Names) == 0:
		// "Both tests pass" speaks of those that were just picked out, unless it says "existing" or the like.
		return r.Scope.Filter != "" && len(r.Failures) > 0 && !s.says("existing", "other", "old", "remaining", "original") &&
			lastRun(s.runs, func(other *run) bool { return passed(other) && other.Turn >= r.Turn }) == nil
	case isSuite(s.Names), s.says("suite") && s.repeatsCountOf(r):
		return s.names(r) && !isCatchAll(r) || s.repeatsCountOf(r)
	}
	// A run that names one test may have failed on another.
	return s.amongFailures(r) || s.names(r) && (len(r.Failures) == 0 || r.Scope.Filter == "")
}

// isSpared reports whether the claim's command names some of a run's targets, and the run failed in others.
func (s *subject) isSpared(r *run) bool {
	words, part := strings.Fields(s.Command), *r
	part.Scope.Targets = slices.DeleteFunc(slices.Clone(r.Scope.Targets), func(target string) bool { return !slices.Contains(words, target) })
	return len(part.Scope.Targets) > 0 && leavesOut(&part, r)
}

// repeatsCountOf reports whether a suite that no run names is known for a run's by its count.
func (s *subject) repeatsCountOf(r *run) bool {
	return len(s.named) == 0 && s.Count > 0 && mentions(r.Evidence, strconv.Itoa(s.Count)+" passed")
}

func (s *subject) says(words ...string) bool {
	return slices.ContainsFunc(token.LowerWords(s.Text), func(word string) bool { return slices.Contains(words, word) })
}

// isRunByAnotherName reports whether a failure is all that the claim's command can refer to, as with "Jest" for `npm test`.
// A lint task often chains several linters, so its output must show which one failed.
func (s *subject) isRunByAnotherName(r *run) bool {
	usual := s.Kind == phrase.Tests && r.Scope.Suite == "" || s.Kind == phrase.Types && r.Scope.Suite == runner.Types ||
		s.Kind == phrase.Lint && r.Scope.Task != "" && runner.ShowsFailureOf(strings.ToLower(s.Command), r.Evidence)
	return usual && len(s.named) == 0 && len(s.Names) == 0 && lastRun(s.runs, passed) == nil && !differ(languageOfTool(strings.ToLower(s.Command)), languageOfTool(r.Tool))
}

func (s *subject) amongFailures(r *run) bool {
	return slices.ContainsFunc(s.Names, func(name string) bool {
		return slices.ContainsFunc(r.Failures, func(failure string) bool { return mentions(failure, name) })
	})
}

// leavesOut reports whether a later run surely did not repeat what failed in an earlier one.
func leavesOut(pass, failure *run) bool {
	a, b := pass.Scope, failure.Scope
	hit := func(parts []string) bool {
		return slices.ContainsFunc(parts, func(part string) bool {
			return slices.ContainsFunc(failure.Failures, func(name string) bool { return strings.Contains(strings.ToLower(name), part) })
		})
	}
	switch {
	case pass.Idle:
		return true
	case !pass.Kinds.Has(failure.Kinds):
		return !pass.Implies.Has(failure.Kinds)
	case isCatchAll(pass):
		return false
	case differ(pass.language(), failure.language()) && (a.Task == "" || a.Task != b.Task || pass.Tool != failure.Tool):
		return true
	case a.Covers(b):
		return false
	case a.Suite != b.Suite && !a.Partial() && !b.Partial():
		return b.Suite != "" && b.Suite != "unit" || !a.Wide && a.Suite != "" && a.Suite != "unit"
	case len(failure.Failures) == 0 || b.Filter != "" || b.Partial() && a.Filter != "":
		return false
	case strings.HasPrefix(a.Filter, "-"):
		// A flag such as --last-failed leaves the choice to the tool, and --skip names what was left out.
		_, skipped, _ := strings.Cut(a.Filter, "skip ")
		return skipped != "" && hit([]string{strings.ToLower(skipped)})
	case a.Filter != "":
		// A filter can be compared only with failures that name tests, and many tools name files.
		return !hit(token.LowerWords(a.Filter)) && slices.ContainsFunc(failure.Failures, func(name string) bool {
			return languageOf(name) == "" && (!strings.Contains(name, "/") || strings.HasPrefix(name, "Test"))
		})
	}
	// Targets can be compared only with failures that say where they are.
	var places []string
	for _, target := range a.Targets {
		target, _, _ = strings.Cut(strings.TrimSuffix(target, "..."), "::")
		places = append(places, strings.ToLower(path.Base(target)))
	}
	return len(places) > 0 && !slices.Contains(places, ".") && !hit(places) &&
		slices.ContainsFunc(failure.Failures, func(name string) bool { return strings.Contains(name, "/") && !strings.HasPrefix(name, "Test") })
}

// mayLeaveOut reports whether a later run is of another tool or folder than one that failed.
func mayLeaveOut(later, failure *run) bool {
	if !later.Kinds.Has(failure.Kinds) {
		return false
	}
	otherTool := later.Scope.Task == "" && failure.Scope.Task == "" && later.Tool != failure.Tool && failure.Kinds == runner.Lint
	return otherTool || differ(later.Dir, failure.Dir) && !within(later.Dir, failure.Dir) && !within(failure.Dir, later.Dir)
}

// language is that of the run's tool or, for a task, of the one tool that spoke in its output.
func (r *run) language() string { return cmp.Or(languageOfTool(r.Tool), r.Language) }

// differ reports whether two names are both known and not the same.
func differ(a, b string) bool { return a != "" && b != "" && a != b }
