package run

import "github.com/assay-dev/assay/internal/read/markdown"

// Coverage is feature-coverage.md.
type Coverage struct {
	*Doc
	Scorecard  *Scorecard // nil when there is none
	Features   []*Feature
	Queue      *Queue   // located but not walked; nil with no such section
	NotLocated *Section // claimed but not located
	Derivation *Section
}

// A Scorecard is the coverage_scorecard block.
type Scorecard struct {
	Place
	Fields markdown.Frontmatter // all of them, as written

	Claimed, Located, Walked                       Number
	LocationRate, FlowCoverage, ScreenshotCoverage Number // percents
	SurfacesMapped                                 Number
	NavComplete                                    Flag
	NavCoverage                                    Number // 0 to 1
	Destinations, DestinationsCarded               Number
	BackendOnly, NotLocated, Undispositioned       Number
	LocatedAnyLane                                 Number
	FlowsIdentified, FlowsInferred, FlowsObserved  Number
	ScreenshotCoverageLive                         Number
	ExperientialGated                              Flag
	Blockers                                       []Value // blockers and walk_blocked_by
}

// A Mark is the answer in a Located? or Walked? cell.
type Mark int

// The marks: none that is known, ✅, ⚠ and ❌.
const (
	Unmarked Mark = iota
	Yes
	Partly
	No
)

// A Depth is how far down a surface sits. "D0→D1" has Min 0 and Max 1.
type Depth struct {
	Set       bool
	Min, Max  int
	Uncertain bool // "?", "inferred" or "expected"
}

// A Feature is a row of the coverage matrix.
type Feature struct {
	*Row
	ID, Name                string
	Sources                 []string // the dimensions that claim it, by their full names; "changelog" is community
	Located, Walked         Mark
	LocatedCell, WalkedCell Cell
	Source, Where           Cell
	Routes                  []string
	Depth                   Depth
	Note                    Cell
	Band                    Band
	Dispositions            []Disposition // wherever they are written
	Queued                  bool          // the queue names it, by id, name or route
	Flagged                 bool          // a buried section names it, by id, name or route
}

// A Disposition says why a feature was not located.
type Disposition struct {
	Place
	Kind string // one of the constants below
	Text string // the cell, row or sentence that gives it
}

// The kinds of disposition, however they were spelled.
const (
	DeeperThanLooked   = "deeper-than-looked"
	EditionGated       = "edition-gated"
	RoadmapNotShipped  = "roadmap-not-shipped"
	OverClaim          = "over-claim"
	NotYetReachable    = "not-yet-reachable"
	UnreachableThisRun = "unreachable-this-run"
	VendorOperated     = "vendor-operated"
	PartnerSide        = "partner-side-implementation"
)

// A Queue is the section of features that were located and not walked.
type Queue struct {
	*Section
	All   bool   // a sentence queues every located row
	Rest  bool   // it speaks of those that remain, and so may leave out the ones named
	Count Number // how many that sentence says they are
}

// A Map is information-architecture.md.
type Map struct {
	*Doc
	Nav   []*NavEntry // every line of the nav trees
	Cards []*Card
}

// A NavEntry is a line of a nav tree.
type NavEntry struct {
	Place
	Text   string // without the box drawing
	Name   string
	Routes []string
	Level  int // 0 for a line with no branch, 1 for a branch of it, and so on
	Depth  Depth
	Parent *NavEntry
	// Destination says that it is top-level: marked D0, or a first-level branch of a tree that marks no depths.
	Destination bool
	Cards       []*Card // those with its name, its route or a route below it
}

// A Card describes one surface.
type Card struct {
	*Section
	Name   string
	Routes []string
	Depth  Depth // from the heading, else from the body

	Capability, Entities, Endpoints, Gate, Screenshot Value

	ScreenshotGap bool     // the label records that there is none
	ImageNames    []string // the images that the card names
	Images        []*File  // those that exist, with those that the index lists for it
}

// Flows is ux-flows.md.
type Flows struct {
	*Doc
	Index    *Table  // nil when there is none
	Flows    []*Flow // the index's rows, then the sections with a diagram that it lacks
	Diagrams []*Diagram
}

// A Flow is a journey through the product.
type Flow struct {
	Place
	ID, Name     string   // ID is "" for a dash
	Row          *Row     // nil when it is not in the index
	Section      *Section // nil when it has none
	Observed     Mark     // by the index, else by the label
	ObservedCell Cell
	Label        Value // the section's "Observed?" label
	Diagrams     []*Diagram
}

// A Diagram is a mermaid sequence diagram.
type Diagram struct {
	Place
	Flow     *Flow
	Arrows   []Arrow
	Inferred bool // a note says INFERRED or DECLARED ONLY
}

// An Arrow is a message line. Its Start and End span the arrow itself, such as "->>".
type Arrow struct {
	Place
	From, Label string
	Solid       bool
	Verb        string // the HTTP method in the label, or ""
}

// Screens is the screenshot index.
type Screens struct {
	*Doc
	WouldBe bool // its files are declared not to exist
	Rows    []*Screen
}

// A Screen is a row of the screenshot index. A row of dashes is not one.
type Screen struct {
	*Row
	File, Surface string
	Routes        []string
	Image         *File // nil when the file is missing, empty or no image
}
