package report

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
)

// Past maxAlike like findings, only some examples are written out.
const maxAlike = 10

// A likeness is what the findings of one group share.
type likeness struct {
	path, rule, cause string
	severity          finding.Severity
}

func likenessOf(f check.Finding) likeness {
	alike := likeness{path: f.Path, rule: f.Rule, severity: f.Severity}
	if data, ok := f.Data.(Caused); ok {
		alike.cause = data.Cause()
	}
	return alike
}

// folds gives the way in which a finding's rule folds.
func (t *Writer) folds(f check.Finding) finding.Fold {
	rules := t.Report.Rules
	if at, ok := slices.BinarySearchFunc(rules, f.Rule, func(rule finding.Rule, id string) int { return strings.Compare(rule.ID, id) }); ok {
		return rules[at].Fold
	}
	return 0
}

// mayRepeat holds for a finding that folds with its like, for want of a cause.
func (t *Writer) mayRepeat(f check.Finding) bool {
	return f.Cause == "" && t.folds(f) == finding.Repeats
}

// foldRepeats makes one entry of each large group of findings that repeat one fault in a file.
func (t *Writer) foldRepeats(entries []entry) (folded []entry) {
	groups := map[likeness]entry{}
	for _, e := range entries {
		if f := e.lead(); t.mayRepeat(f) {
			groups[likenessOf(f)] = append(groups[likenessOf(f)], f)
		}
	}
	for _, e := range entries {
		if group := groups[likenessOf(e.lead())]; len(group) <= maxAlike || e.lead().Cause != "" {
			folded = append(folded, e)
		} else if group.lead() == e.lead() {
			folded = append(folded, group)
		}
	}
	return folded
}

// repeats writes the first of a large group, then a count of the rest.
func (t *Writer) repeats(group entry, shown int) {
	for _, f := range group[:shown] {
		t.headline(f)
	}
	t.Line("  and %d more of %s in this file, %d in all%s", len(group)-shown, group.lead().Rule, len(group), Short.Hint())
}
