package memory

import (
	"cmp"
	"slices"

	"github.com/assay-dev/assay/internal/finding"
)

// A Source is the side on which something was checked.
type Source string

// The two sides of a store.
const (
	SourceLog Source = "log"
	SourceDB  Source = "db"
)

// A Status is how one check came out.
type Status string

// Only Held means that something was checked and nothing found.
const (
	Held          Status = "held"
	Failed        Status = "failed"
	NotApplicable Status = "not-applicable"
	NotChecked    Status = "not-checked"
)

// A Result is what checking one store, or several, gives.
type Result struct {
	Findings []finding.Finding // sorted, for each log or database
	Summary  Summary
}

// Add takes in the result of another store.
func (r *Result) Add(other Result) {
	if len(r.Findings) == 0 {
		r.Findings = other.Findings
	} else {
		r.Findings = append(r.Findings, other.Findings...)
	}
	r.Summary = summarise(slices.Concat(r.Summary.Sources, other.Summary.Sources))
}

// A Summary is the value of summary.mem: totals, then each log or database.
type Summary struct {
	Records Records         `json:"records"`
	Rules   map[string]int  `json:"rules"` // findings by rule, zeros included
	Checks  []Outcome       `json:"checks"`
	Sources []SourceSummary `json:"sources"`
}

// A SourceSummary is about one log or database.
type SourceSummary struct {
	Path    string    `json:"path" path:"root"`
	Source  Source    `json:"source"`
	Project string    `json:"project,omitempty"`
	System  string    `json:"system,omitempty"` // whose memory it is, if it was recognised as another's
	Records Records   `json:"records"`
	Checks  []Outcome `json:"checks"`
	// Projection says how a project's database stands to its log: "current",
	// "behind", "diverged", "absent", "switched", "interrupted" or "unreadable".
	Projection string   `json:"projection,omitempty"`
	Notes      []string `json:"notes,omitempty"` // what a reader should know, but is no finding

	Provenance *Provenance `json:"-"` // only with Options.Provenance

	NamesFiles bool `json:"-"` // some evidence was copied from a file, which may have changed since

	repeats bool // it projects a log whose records are counted already
}

// Records counts the records that could be read, by kind.
type Records struct {
	Gate     int `json:"gate"`
	Evidence int `json:"evidence"`
	Memory   int `json:"memory"`
	Retract  int `json:"retract"`
	Other    int `json:"other"` // the journal's own
}

// Total counts the records of all kinds.
func (r Records) Total() int { return r.Gate + r.Evidence + r.Memory + r.Retract + r.Other }

// An Outcome says how one rule came out, and why if it neither held nor failed.
type Outcome struct {
	Rule      string `json:"rule"`
	Invariant int    `json:"invariant,omitzero"`
	Status    Status `json:"status"`
	Findings  int    `json:"findings"`
	Unchecked int    `json:"unchecked,omitzero"` // records that the rule had to pass over
	Reason    string `json:"reason,omitempty"`
}

func summarise(sources []SourceSummary) Summary {
	s := Summary{Rules: map[string]int{}, Sources: sources}
	for _, source := range sources {
		if !source.repeats {
			s.Records.Gate += source.Records.Gate
			s.Records.Evidence += source.Records.Evidence
			s.Records.Memory += source.Records.Memory
			s.Records.Retract += source.Records.Retract
			s.Records.Other += source.Records.Other
		}
		for _, outcome := range source.Checks {
			s.Rules[outcome.Rule] += outcome.Findings
			if i := slices.IndexFunc(s.Checks, func(o Outcome) bool { return o.Rule == outcome.Rule }); i >= 0 {
				s.Checks[i] = combine(s.Checks[i], outcome)
			} else {
				s.Checks = append(s.Checks, outcome)
			}
		}
	}
	return s
}

// combine keeps the worse status, so that one source's pass hides nothing about another.
func combine(a, b Outcome) Outcome {
	order := []Status{NotApplicable, Held, NotChecked, Failed}
	if slices.Index(order, b.Status) > slices.Index(order, a.Status) {
		a, b = b, a
	}
	if b.Unchecked > 0 {
		a.Reason = cmp.Or(a.Reason, b.Reason)
	}
	a.Findings += b.Findings
	a.Unchecked += b.Unchecked
	return a
}
