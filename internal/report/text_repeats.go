package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
)

// Past maxAlike like findings, only the first shownAlike are written out.
const (
	maxAlike   = 10
	shownAlike = 3
)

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

type group struct {
	size, met int
}

// foldRepeats writes findings in full, but for the large groups of those that repeat one fault.
func (t *Writer) foldRepeats(findings []check.Finding) {
	groups := map[likeness]*group{}
	for _, f := range findings {
		if t.All || t.folds(f) != finding.Repeats {
			continue
		}
		key := likenessOf(f)
		if groups[key] == nil {
			groups[key] = &group{}
		}
		groups[key].size++
	}
	var small, samples []check.Finding
	for i, f := range findings {
		if g := groups[likenessOf(f)]; g == nil || g.size <= maxAlike {
			small = append(small, f)
		} else if g.met++; g.met <= shownAlike {
			samples = append(samples, f)
		}
		if i+1 < len(findings) && findings[i+1].Severity == f.Severity {
			continue
		}
		t.each(small)
		t.groups(samples, groups)
		small, samples = nil, nil
	}
}

// each writes findings in full. One-line findings about records stand together.
func (t *Writer) each(findings []check.Finding) {
	isTerse := func(f check.Finding) bool { return t.folds(f) == finding.Repeats && len(Details(f.Finding)) == 0 }
	for i, f := range findings {
		if i > 0 && isTerse(f) && isTerse(findings[i-1]) {
			t.headline(f)
		} else {
			t.finding(f)
		}
	}
}

// groups writes each large group as its first findings, then a count of the rest.
func (t *Writer) groups(samples []check.Finding, groups map[likeness]*group) {
	slices.SortStableFunc(samples, func(a, b check.Finding) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.Rule, b.Rule), strings.Compare(likenessOf(a).cause, likenessOf(b).cause))
	})
	for alike := range slices.Chunk(samples, shownAlike) {
		t.Paragraph()
		for _, f := range alike {
			t.headline(f)
		}
		first := alike[0]
		g := groups[likenessOf(first)]
		t.Line("  and %d more of %s in this file, %d in all (--all shows them)", g.size-shownAlike, first.Rule, g.size)
		if first.Advice != "" {
			t.detail(Detail{Label: "help", Text: Safe(first.Advice)})
		}
	}
}
