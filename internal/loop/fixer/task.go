package fixer

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/checkers"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/scoring"
	"github.com/assay-dev/assay/internal/sys/jsonopt"
	"github.com/assay-dev/assay/internal/web"
	"github.com/assay-dev/assay/internal/web/page"
	"github.com/assay-dev/assay/internal/wording"
)

//go:embed task_rules.md
var rulesText string

//go:embed task_rewalk.md
var rewalkText string

const webText = `
## Web sources

A defect's "sources" are the pages that its claim cites. Their text is saved under these paths from "root": search them for
the URL. Only those pages count, and you may not change or add to them. A claim that you point at any other page is rejected.

`

// A task stays small enough for a model to attend to; the next round brings the rest.
const (
	maxTaskDefects = 200
	maxFieldRunes  = 600
)

// A Defect is a finding, with its path from the audited folder, and what fixing it takes.
type Defect struct {
	finding.Finding
	Route     research.Route // empty means within-run
	Needs     research.Needs
	Confirmed bool // a person has agreed to what it needs
}

// HandedOut reports whether a task may hold the defect.
func (d Defect) HandedOut() bool {
	return d.Route != research.Harness && (d.Confirmed || !d.Needs.Any())
}

// Work is what a round has to do.
type Work struct {
	Dir      string   // the audited folder, absolute
	Root     string   // where citations resolve, absolute; may be empty
	Pages    []string // where the user keeps web pages, from the root
	Round    int
	Defects  []Defect     // those that are not HandedOut are left out
	Run      *scoring.Run // nil for ordinary documents
	Feedback []string     // why the last round was rejected, or its notes ignored
}

type taskDefect struct {
	ID        string           `json:"id"`
	Rule      string           `json:"rule"`
	Path      string           `json:"path"`
	Line      int              `json:"line,omitempty"`
	Problem   string           `json:"problem"`
	Claim     string           `json:"claim,omitempty"`
	Evidence  *finding.Excerpt `json:"evidence,omitempty"`
	Sources   []string         `json:"sources,omitempty"`
	Clears    string           `json:"clears,omitempty"`
	Confirmed research.Needs   `json:"confirmed,omitzero"`
}

// Task words the work for a fixer. A defect's id is its finding's Identity.
// All audited text stands inside one-line JSON objects, which it cannot end.
func Task(work Work) string {
	defects := slices.DeleteFunc(slices.Clone(work.Defects), func(d Defect) bool { return !d.HandedOut() })
	slices.SortStableFunc(defects, func(a, b Defect) int {
		return cmp.Or(cmp.Compare(urgency(b), urgency(a)), finding.Compare(a.Finding, b.Finding))
	})
	t := &taskWriter{work: work}
	t.WriteString(rulesText)
	fmt.Fprintf(t, "\n## Round %d\n\nThe copy stands for \"dir\". Citations resolve as if it stood there; read what lies around it at its real path.\n\n", work.Round)
	t.data(struct {
		Dir  string `json:"dir"`
		Root string `json:"root,omitempty"`
	}{work.Dir, work.Root})
	if len(work.Feedback) > 0 {
		t.WriteString("\n## What went wrong in the last round\n\n")
		for _, reason := range work.Feedback[:min(len(work.Feedback), maxTaskDefects)] {
			t.data(struct {
				Reason string `json:"reason"`
			}{t.quote(reason)})
		}
	}
	t.defects(defects)
	if slices.ContainsFunc(defects, func(d Defect) bool { _, ok := d.Data.(web.Data); return ok }) {
		t.WriteString(webText)
		t.data(struct {
			Pages []string `json:"pages"`
		}{append([]string{page.Folder}, work.Pages...)})
	}
	if work.Run != nil {
		t.rewalk(defects)
	}
	return t.String()
}

// urgency puts secrets first, since one makes the whole version unsafe.
func urgency(d Defect) int {
	switch {
	case research.IsSecretRule(d.Rule):
		return 3
	case d.Severity == finding.Error:
		return 2
	case d.Severity == finding.Warning:
		return 1
	}
	return 0
}

type taskWriter struct {
	strings.Builder
	work Work
}

func (t *taskWriter) defects(defects []Defect) {
	fmt.Fprintf(t, "\n## Defects (%d)\n\n", len(defects))
	rules := audit.Rules(checkers.All)
	for _, d := range defects[:min(len(defects), maxTaskDefects)] {
		clears := d.Advice
		if i := slices.IndexFunc(rules, func(r finding.Rule) bool { return r.ID == d.Rule }); clears == "" && i >= 0 {
			clears = rules[i].Fix
		}
		line := taskDefect{ID: d.Identity(), Rule: d.Rule, Path: t.quote(d.Path), Line: d.Line,
			Problem: t.quote(d.Message), Claim: t.quote(d.Claim), Clears: t.quote(clears), Confirmed: d.Needs}
		if e := d.Evidence; e != nil {
			line.Evidence = &finding.Excerpt{Path: t.quote(e.Path), Line: e.Line, Text: t.quote(e.Text)}
		}
		if data, ok := d.Data.(web.Data); ok {
			for _, source := range data.Sources {
				line.Sources = append(line.Sources, t.quote(source))
			}
		}
		t.data(line)
	}
	if more := len(defects) - maxTaskDefects; more > 0 {
		fmt.Fprintf(t, "\nThe other %d wait for a later round.\n", more)
	}
}

// quote masks audited text before it shortens it, so that no secret is cut in two.
func (t *taskWriter) quote(text string) string {
	if text = mask.Redact(text); t.work.Run != nil {
		text = t.work.Run.Mask(text)
	}
	return wording.Clip(text, maxFieldRunes)
}

func (t *taskWriter) data(value any) {
	_ = json.MarshalEncode(jsontext.NewEncoder(t, jsonopt.Plain), value) // strings and numbers, into memory
}
