package run

// A Scope is the verdict on whether to study the target.
type Scope struct {
	*Doc
	Target, Verdict, Reason, Identity Value
	SuiteProducts                     Number
	AwaitingUser                      Flag
}

// A Plan is what Discovery expected to collect.
type Plan struct {
	*Doc
	Target                          Value
	Source, Runtime, Auth, Presence Access
	Rows                            []*PlanRow
}

// Access is the grade of one access axis. Text is its value, such as "have-login".
type Access struct {
	Value
	Axis     string
	Evidence string
}

// A Status says how a dimension stands, in a plan or a summary.
type Status string

// The statuses. Available is for plans only; the empty one is a word that is none of these.
const (
	Available Status = "available"
	Complete  Status = "complete"
	Partial   Status = "partial"
	Absent    Status = "absent"
	Folded    Status = "folded"
	Blocked   Status = "blocked"
)

// A PlanRow is a row of the availability table.
type PlanRow struct {
	*Row
	Dimension  string // the full name
	Status     Status
	StatusCell Cell
	MethodCell Cell
	Method     string   // the first known method in the cell, or ""
	Methods    []string // all of them
}

// Reachable reports whether the plan expects evidence from the dimension.
func (r *PlanRow) Reachable() bool { return r.Status == Available || r.Status == Partial }

// A Readme is a run's front page.
type Readme struct {
	*Doc
	Access []Access // the access vector that it repeats
	Table  *Table   // nil when it has no table of dimensions
	Rows   []*ReadmeRow
}

// A ReadmeRow is what the front page says of a dimension. A column that is missing gives zero values.
type ReadmeRow struct {
	*Row
	Dimension string // the full name
	Status    Status
	Band      Band
}

// A Dimension is a folder under dimensions.
type Dimension struct {
	Name     string   // the full name, also when the folder is named by an alias
	Dir      string   // from the tree's root
	Known    bool     // it is in the settings
	Summary  *Summary // nil when missing or unreadable
	Raw      []*File  // under raw
	Captures []*File  // every other file but the summary
}

// A Summary is a dimension's account of itself.
type Summary struct {
	*Doc
	Dimension, Target, CapturedAt Value

	Status       Status
	StatusField  Value
	AccessUsed   Value
	Access       []Access // the axis:value tokens in AccessUsed
	Method       string   // the first known method in MethodField, else its first word
	Methods      []string // every known method in MethodField
	MethodField  Value
	Band         Band
	BandField    Value // confidence
	Completeness Number

	MethodNote, MethodCeiling Value
	WriteSideObserved         Flag

	SourcesField, GapsField Value // Set tells an empty list from none
	Sources                 []Value
	Gaps                    []Gap

	Artifacts []Artifact // those listed under the Artifacts heading
	EmptyBody bool       // nothing but headings follows the frontmatter
}

// A Gap is something that a capture did not get.
type Gap struct {
	Value
	Closed bool // it opens with RESOLVED or CORRECTED
}

// An Artifact is a file that a summary lists. Braces give one for each name.
type Artifact struct {
	Place
	Written string  // such as "raw/a.md"
	Path    string  // from the tree's root
	Files   []*File // what it names: several for a glob or a folder, none when it is missing
}

// A Proposal is the run's own measurement.
type Proposal struct {
	*Doc
	Vibe, StoppedOn   Value
	Score, Iterations Number
	History           []Number

	Measurements []*Measurement // one for each column of scores in the current table; the last is the final one
	Ledger       []*LedgerRow
	Changes      []*HarnessChange
}

// Axes are six scores in the rubric's order: dim, ia, prov, recon, calib, defects.
type Axes [6]Number

// A Measurement is one column of the measurement table.
type Measurement struct {
	Label string // the column's heading
	Axes  Axes
	Total Number
}

// A LedgerRow is one iteration.
type LedgerRow struct {
	*Row
	Iteration, Score, Delta Number
	Axes                    Axes
}

// A HarnessChange is a proposed change to the harness.
type HarnessChange struct {
	*Row
	ID, Severity, Kind   string
	Finding, Fix, Target Cell
}
