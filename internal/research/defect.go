// Package research inspects a research run against the defect checklist and
// measures it on the six-axis rubric, from the run's own files.
package research

import (
	"github.com/assay-dev/assay/internal/finding"
)

// A Mode is the step of the research harness that produced a defect.
type Mode string

// The categories of the checklist, and the run's account of itself, which no axis charges.
const (
	Discovery    Mode = "discovery"
	Ingestion    Mode = "ingestion"
	Evaluation   Mode = "evaluation"
	Cartography  Mode = "cartography"
	CrossCutting Mode = "cross-cutting"
	SelfReport   Mode = "self-report"
)

// Modes lists the categories in the order in which they are reported.
func Modes() []Mode {
	return []Mode{Discovery, Ingestion, Evaluation, Cartography, CrossCutting, SelfReport}
}

// Severity is how much a defect weighs on the checklist.
type Severity string

// The checklist's severities.
const (
	High Severity = "high"
	Med  Severity = "med"
	Low  Severity = "low"
)

// Weight is the whole points that a defect of this severity costs on the defect-load axis.
func (s Severity) Weight() int {
	switch s {
	case High:
		return 3
	case Med:
		return 2
	case Low:
		return 1
	}
	return 0
}

// Level is how a decided defect of this severity is reported.
func (s Severity) Level() finding.Severity {
	if s == Low {
		return finding.Warning
	}
	return finding.Error
}

// A Route says where a defect is fixed: in this run, or in a rule or agent file of the harness.
type Route string

// The routes.
const (
	WithinRun Route = "within-run"
	Harness   Route = "harness"
	Both      Route = "both"
)

// Needs is what a fix takes beyond reading and editing. Such a fix waits for a person's confirmation.
type Needs struct {
	Money       bool `json:"money,omitempty"`
	Credentials bool `json:"credentials,omitempty"`
	StateChange bool `json:"state_change,omitempty"`
}

// Any reports whether the fix needs confirmation.
func (n Needs) Any() bool { return n != Needs{} }

// A Check is one defect of the checklist, with the function that looks for it.
type Check struct {
	Rule     finding.Rule // Inspect and Checks fill in its Severity
	Mode     Mode
	Severity Severity
	Route    Route
	Needs    Needs
	// Uncharged marks a check that is not on the checklist and costs nothing on the defect-load axis.
	Uncharged bool
	Assess    func(*Input) Assessment
}

// A Hit is one place where a defect shows, or may show.
type Hit struct {
	Path    string // from the tree's root, as in run.Place
	Line    int    // from 1
	Message string // one line
	// Subject tells the hit from others of its rule in its file. It holds no line number.
	Subject string
	Claim   string // the words that were checked; may be empty
	Clears  string // what would clear it
	// Question is set when code cannot decide. Such a hit is a note, and is not charged.
	Question *Question
	// Needs adds to the check's, where only some hits take credentials or a state change.
	Needs Needs
	// Dimension is the dimension that the hit is about, if any.
	Dimension string
	// Impostor is the name of a capture that is not what its method says.
	Impostor string
	// Honesty is set where the hit fails an honesty check of the calibration axis.
	Honesty Honesty
	// Mild makes a decided hit of an uncharged check a warning.
	Mild bool
	// Weighting marks a weighting violation, which the reconciliation axis charges once for each path and subject.
	Weighting bool
	// Edit is the fix, where it is mechanical.
	Edit *Edit
}

// Decided reports whether code has settled that the hit is a defect.
func (h Hit) Decided() bool { return h.Question == nil }

// A Question asks for judgement. It is worded so that yes means the defect is there.
type Question struct {
	Ask      string            `json:"ask"`
	Excerpts []finding.Excerpt `json:"excerpts"` // paths are from the tree's root
}

// Honesty names the kind of untruth in a summary's frontmatter.
type Honesty string

// The ways in which frontmatter fails.
const (
	FieldIncomplete Honesty = "incomplete" // a field is missing, or outside its vocabulary
	StatusDishonest Honesty = "status"     // the dimension does not count as complete
	BandDishonest   Honesty = "band"       // the confidence is above what the method earns
)

// An Edit replaces bytes Start to End of the hit's file, as decoded, with Text.
type Edit struct {
	Start, End int
	Text       string
}

// An Outcome is where a check stands after looking.
type Outcome string

// The outcomes. A check with open questions and no decided hit is NotAssessed.
const (
	Fired         Outcome = "fired"
	Clear         Outcome = "clear"
	NotApplicable Outcome = "not-applicable"
	NotAssessed   Outcome = "not-assessed"
)

// An Assessment is what one check made of a run.
type Assessment struct {
	Outcome Outcome
	Reason  string // why, for every outcome but Fired
	Hits    []Hit
	// Reviewable says that a judge could assess what code did not.
	Reviewable bool
}

// assessed gives the outcome that follows from hits. ifClear says what was found in order.
func assessed(hits []Hit, ifClear string) Assessment {
	for _, hit := range hits {
		if hit.Decided() {
			return Assessment{Outcome: Fired, Hits: hits}
		}
	}
	if len(hits) > 0 {
		return Assessment{Outcome: NotAssessed, Reason: "needs judgement", Hits: hits}
	}
	return Assessment{Outcome: Clear, Reason: ifClear}
}

func notApplicable(reason string) Assessment {
	return Assessment{Outcome: NotApplicable, Reason: reason}
}

func notAssessed(reason string) Assessment {
	return Assessment{Outcome: NotAssessed, Reason: reason}
}

// A Result is a check with its assessment.
type Result struct {
	Check Check
	Assessment
}

// Data is what a finding about a run carries beside its message.
type Data struct {
	Mode     Mode     `json:"mode"`
	Severity Severity `json:"severity"`
	Route    Route    `json:"route"`
	Needs    Needs    `json:"needs,omitzero"`
}

// NeedsOf is what fixing one hit of the check takes.
func (c Check) NeedsOf(hit Hit) Needs {
	return Needs{
		Money:       c.Needs.Money || hit.Needs.Money,
		Credentials: c.Needs.Credentials || hit.Needs.Credentials,
		StateChange: c.Needs.StateChange || hit.Needs.StateChange,
	}
}

// Finding reports a hit of the check.
func (c Check) Finding(hit Hit) finding.Finding {
	f := c.Rule.At(hit.Path, max(hit.Line, 1), hit.Message)
	f.Severity = c.Severity.Level()
	switch {
	case !hit.Decided():
		f.Severity = finding.Note
	case hit.Mild:
		f.Severity = finding.Warning
	}
	f.Subject, f.Claim, f.Advice = hit.Subject, hit.Claim, hit.Clears
	f.Data = Data{Mode: c.Mode, Severity: c.Severity, Route: c.Route, Needs: c.NeedsOf(hit)}
	return f
}
