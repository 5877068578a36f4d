package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/finding"
)

// Past maxAlike like findings, only the first shownAlike are written out.
const (
	maxAlike   = 10
	shownAlike = 3
)

// A likeness is what the findings of one group share.
type likeness struct {
	path, rule string
	severity   finding.Severity
}

type group struct {
	size, met int
}

// findings folds those about a program's records, where one fault repeats by the
// thousand. Each finding about a document needs an edit of its own, so all are shown.
func (t *textWriter) findings(findings []audit.Finding) {
	groups := map[likeness]*group{}
	for _, f := range findings {
		if t.All || !audit.IsMemRule(f.Rule) {
			continue
		}
		key := likeness{f.Path, f.Rule, f.Severity}
		if groups[key] == nil {
			groups[key] = &group{}
		}
		groups[key].size++
	}
	var small, samples []audit.Finding
	for i, f := range findings {
		if g := groups[likeness{f.Path, f.Rule, f.Severity}]; g == nil || g.size <= maxAlike {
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
func (t *textWriter) each(findings []audit.Finding) {
	isTerse := func(f audit.Finding) bool { return audit.IsMemRule(f.Rule) && len(details(f)) == 0 }
	for i, f := range findings {
		if i > 0 && isTerse(f) && isTerse(findings[i-1]) {
			t.headline(f)
		} else {
			t.finding(f)
		}
	}
}

// groups writes each large group as its first findings, then a count of the rest.
func (t *textWriter) groups(samples []audit.Finding, groups map[likeness]*group) {
	slices.SortStableFunc(samples, func(a, b audit.Finding) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.Rule, b.Rule))
	})
	for alike := range slices.Chunk(samples, shownAlike) {
		t.paragraph()
		for _, f := range alike {
			t.headline(f)
		}
		first := alike[0]
		g := groups[likeness{first.Path, first.Rule, first.Severity}]
		t.line("  and %d more of %s in this file, %d in all (--all shows them)", g.size-shownAlike, first.Rule, g.size)
		if first.Advice != "" {
			t.detail(detail{"help", Safe(first.Advice)})
		}
	}
}
