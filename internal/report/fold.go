package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/proof"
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

// likenessOf keeps obligations apart by why they have no artifact, so that a stale receipt hides no failed proof.
func likenessOf(f audit.Finding) likeness {
	alike := likeness{path: f.Path, rule: f.Rule, severity: f.Severity}
	if f.Rule == proof.NoArtifact.ID {
		alike.cause = strings.TrimPrefix(f.Message, f.Subject)
	}
	return alike
}

type group struct {
	size, met int
}

// findings folds those about a program's records or a verifier's obligations, where one fault repeats
// many times. Each finding about a document needs an edit of its own, so all are shown.
func (t *textWriter) findings(findings []audit.Finding) {
	groups := map[likeness]*group{}
	for _, f := range findings {
		if t.All || !audit.IsMemRule(f.Rule) && f.Rule != proof.NoArtifact.ID {
			continue
		}
		key := likenessOf(f)
		if groups[key] == nil {
			groups[key] = &group{}
		}
		groups[key].size++
	}
	var small, samples []audit.Finding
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
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.Rule, b.Rule), strings.Compare(likenessOf(a).cause, likenessOf(b).cause))
	})
	for alike := range slices.Chunk(samples, shownAlike) {
		t.paragraph()
		for _, f := range alike {
			t.headline(f)
		}
		first := alike[0]
		g := groups[likenessOf(first)]
		t.line("  and %d more of %s in this file, %d in all (--all shows them)", g.size-shownAlike, first.Rule, g.size)
		if first.Advice != "" {
			t.detail(detail{"help", Safe(first.Advice)})
		}
	}
}
