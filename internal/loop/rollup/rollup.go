// Package rollup finds the defects and proposed changes that recur across research runs.
package rollup

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/checkers"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/loop/approval"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/scoring"
	"github.com/assay-dev/assay/internal/token"
)

// votesNeeded is how many independent targets promote a pattern.
const votesNeeded = 2

// Scripts are written against these types: add fields, but never rename or remove one.
type (
	// A Synthesis is what a batch of runs has in common.
	Synthesis struct {
		Runs     []Run      `json:"runs"`
		Patterns []*Pattern `json:"patterns"` // the promoted first
	}
	// A Run is one of the batch.
	Run struct {
		Path     string `json:"path"`
		Target   string `json:"target"`
		Category string `json:"category"` // empty for none, which is one category
	}
	// A Pattern is one fault, with every run that has it.
	Pattern struct {
		Kind      Kind     `json:"kind"`
		Rule      string   `json:"rule,omitempty"`
		Title     string   `json:"title"`
		Severity  string   `json:"severity"` // the worst
		Fix       string   `json:"fix"`
		Target    string   `json:"target"` // in the harness
		Votes     int      `json:"votes"`
		Promoted  bool     `json:"promoted"`
		Checklist bool     `json:"propose_for_checklist"`
		Hits      []Hit    `json:"hits"`
		words     []string // of the first hit
	}
	// A Hit is the first place where a run has a pattern.
	Hit struct {
		Run
		Finding string `json:"finding"`
		Anchor  string `json:"anchor,omitempty"`
	}
)

// A Kind says where a pattern comes from.
type Kind string

// The kinds.
const (
	Defect Kind = "defect" // of the checklist
	Novel  Kind = "novel"  // a defect that is not on it
	Change Kind = "change" // a harness change that an agent proposed
)

// Make scores each run and reads its proposals. An empty root is found from each folder.
func Make(ctx context.Context, dirs []string, root string) (*Synthesis, error) {
	report, err := audit.Run(ctx, audit.Request{Known: checkers.All, Paths: dirs, Root: root}, scoring.Named)
	if err != nil {
		return nil, err
	}
	s := &Synthesis{}
	for _, scored := range scoring.RunsOf(report) {
		if err := s.addRun(ctx, scored, root); err != nil {
			return nil, fmt.Errorf("%s: %w", scored.Path, err)
		}
	}
	s.count()
	return s, nil
}

func (s *Synthesis) addRun(ctx context.Context, scored *scoring.Run, root string) error {
	book, err := approval.Open(ctx, scored.Path, root)
	if err != nil {
		return err
	}
	defer func() { _ = book.Close() }()
	run := Run{Path: scored.Path, Target: scored.Target, Category: book.Category(scored.Model.Target)}
	// Two runs of one target are never independent, whatever their roots say.
	if at := slices.IndexFunc(s.Runs, func(r Run) bool { return strings.EqualFold(r.Target, run.Target) }); at >= 0 {
		run.Category = s.Runs[at].Category
	}
	s.Runs = append(s.Runs, run)
	for _, f := range scored.Findings {
		if item, _ := approval.FromFinding(f); item.Rule != "" && f.Severity != finding.Note {
			s.add(run, item, scored.Mask)
		}
	}
	for _, e := range book.Entries {
		// A row that assay wrote and did not record repeats a finding, or one that is gone.
		if e.Status != approval.Rejected && (e.Rule != "" || e.Proposer != approval.ByAssay) {
			s.add(run, e.Item, scored.Mask)
		}
	}
	return book.Tampering()
}

func (s *Synthesis) add(run Run, item approval.Item, mask func(string) string) {
	p := &Pattern{Kind: Defect, Rule: item.Rule, Title: mask(item.Finding), Fix: mask(item.Fix), Target: mask(item.Target)}
	switch item.Rule {
	case "":
		p.Kind, p.words = Change, stems(item.Fix, run.Target)
	case research.NovelRule:
		p.Kind, p.words = Novel, stems(item.Finding, run.Target)
		p.Fix, p.Target = "Add a check for it", "the defect checklist"
	default:
		if rules, err := audit.Rules(checkers.All).Select(item.Rule); err == nil && len(rules) == 1 {
			p.Title, p.Fix = rules[0].Title, "End the step with a check for "+item.Rule
		}
	}
	if at := slices.IndexFunc(s.Patterns, p.same); at >= 0 {
		p = s.Patterns[at]
	} else {
		s.Patterns = append(s.Patterns, p)
	}
	if weight(item.Severity) > weight(p.Severity) {
		p.Severity = item.Severity
	}
	if !slices.ContainsFunc(p.Hits, func(h Hit) bool { return h.Path == run.Path }) {
		p.Hits = append(p.Hits, Hit{run, mask(item.Finding), mask(item.Anchor)})
	}
}

// same holds for one rule of the checklist, and for two texts that share at least half of all their words.
func (p *Pattern) same(other *Pattern) bool {
	if p.Kind != other.Kind || p.Kind == Defect {
		return p.Kind == other.Kind && p.Rule == other.Rule
	}
	shared := 0
	for _, word := range p.words {
		if _, found := slices.BinarySearch(other.words, word); found {
			shared++
		}
	}
	return shared > 0 && 2*shared >= len(p.words)+len(other.words)-shared
}

// stems leaves out the target's own name, which no other run would use.
func stems(text, target string) (words []string) {
	own := token.ContentWords(strings.ToLower(target))
	for _, word := range token.ContentWords(strings.ToLower(text)) {
		if !slices.Contains(own, word) {
			words = append(words, token.Stem(word))
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

func weight(severity string) int { return research.Severity(severity).Weight() }

func (s *Synthesis) count() {
	for _, p := range s.Patterns {
		categories := map[string]bool{}
		for _, hit := range p.Hits {
			categories[hit.Category] = true
		}
		p.Votes = len(categories)
		p.Promoted = p.Votes >= votesNeeded
		p.Checklist = p.Promoted && p.Kind == Novel
	}
	slices.SortStableFunc(s.Patterns, func(a, b *Pattern) int {
		return cmp.Or(b.Votes-a.Votes, weight(b.Severity)-weight(a.Severity), len(b.Hits)-len(a.Hits), strings.Compare(a.Rule, b.Rule))
	})
}
