package gate

import (
	"fmt"
	"strconv"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/wording"
)

// Summary stands where the gate puts its own count of sites.
func (s *Sites) Summary() any { return s }

// Tallies gives none, since a listing has nothing to hold.
func (*Sites) Tallies(*check.Report) []check.Tally { return nil }

// Merge implements check.Result.
func (s *Sites) Merge(earlier check.Result) {
	if e, ok := earlier.(*Sites); ok {
		s.Total, s.Files = s.Total+e.Total, s.Files+e.Files
		for kind, n := range e.Sites {
			s.Sites[kind] += n
		}
	}
}

// Sections implements report.Sectioned.
func (s *Sites) Sections() report.Sections {
	sections := report.Sections{Before: s.write, Page: func(p *report.Page) {
		if p.Report.Failed() {
			p.Verdict.Remark(s.Line(p.Report) + ".")
		} else if p.Report.Trouble == nil {
			p.Verdict.Headline, p.Verdict.Remarks = s.Line(p.Report), nil
		}
	}}
	if s.Files == 0 {
		sections.Nothing = func(*check.Report) string { return "found no Verus, Kani, Coq, Lean or Dafny source" }
	}
	return sections
}

// write lists trust sites a line each, and then their number by kind.
func (s *Sites) write(t *report.Writer) {
	var others []check.Finding
	for i, f := range t.Findings {
		site, ok := f.Data.(SiteData)
		if !ok || f.Severity != finding.Note {
			others = append(others, f)
			continue
		}
		if i == len(others) {
			t.Paragraph()
		}
		text := t.Paint(report.Cyan, report.Safe(site.Kind))
		if site.Axiom != "" {
			text += " (" + report.Quote(site.Axiom) + ")"
		}
		if site.Item != "" {
			text += " in " + report.Quote(site.Item)
		}
		t.Line("%s %s", t.Paint(report.Bold, report.SafePath(f.Path)+":"+strconv.Itoa(f.Line)+":"), text)
	}
	var kinds check.Counts
	for kind, n := range s.Sites {
		kinds = append(kinds, check.Count{Label: kind, N: n})
	}
	kinds.Sort()
	for i, kind := range kinds {
		if i == 0 {
			t.Paragraph()
		}
		t.Line("  %*d  %s", len(strconv.Itoa(kinds[0].N)), kind.N, report.Safe(kind.Label))
	}
	t.Findings = others
}

// Line implements check.Result.
func (s *Sites) Line(*check.Report) string {
	files := wording.Plural(s.Files, "source file")
	if s.Base == "" {
		return fmt.Sprintf("%s found in %s", wording.Plural(s.Total, "trust site"), files)
	}
	added := 0
	for _, n := range s.Sites {
		added += n
	}
	return fmt.Sprintf("%s added since %s, of %d in %s", wording.Plural(added, "trust site"), report.Safe(s.Base), s.Total, files)
}
