// Package run reads the folder that a research run leaves behind, once, into a
// typed model. Every element says where it was written.
package run

import (
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research/harness"
	"github.com/assay-dev/assay/internal/sys/span"
)

// The files of a run, from its folder.
const (
	ReadmeFile       = "README.md"
	ScopeFile        = "00-scope-verdict.md"
	PlanFile         = "00-recon-plan.md"
	ProposalFile     = "05-self-correction-proposal.md"
	DimensionsDir    = "dimensions"
	SharedDir        = "dimensions/_shared"
	SummaryName      = "_summary.md"
	ScreensFile      = "dimensions/session/captures/screens/_index.md"
	ArchitectureFile = "evaluation/technology-architecture.md"
	FeaturesFile     = "evaluation/product-features.md"
	DataModelFile    = "evaluation/data-model-api-surface.md"
	PositioningFile  = "evaluation/competitive-positioning.md"
	MapFile          = "evaluation/information-architecture.md"
	FlowsFile        = "evaluation/ux-flows.md"
	CoverageFile     = "evaluation/feature-coverage.md"
)

// A Run is a parsed research run. A part that is missing or unreadable is nil,
// and is named in Missing or Problems.
type Run struct {
	Dir      string // from the tree's root; "." for the root
	Target   string // the slug that its files give, else the folder's name
	Settings harness.Settings
	Source   tree.Source // what it was read from
	Files    []*File     // all of them, sorted by name
	Docs     []*Doc      // those that were parsed as Markdown: all but the evidence

	Scope      *Scope
	Plan       *Plan
	Readme     *Readme
	Dimensions []*Dimension // each one with a folder, in the order of Settings and then by name
	Shared     []*File      // dimensions/_shared
	Rollups    []*Doc       // those of the four Evaluation rollups that exist
	Coverage   *Coverage
	Map        *Map
	Flows      *Flows
	Screens    *Screens
	Images     []*File // every image of the run
	Proposal   *Proposal
	Claims     Claims

	Missing  []string  // names of the files that a finished run has and this one lacks, cannot read or has only a stub of; the proposal aside
	Problems []Problem // what could not be parsed, by path and line
}

// A Place is where something is written.
type Place struct {
	Path       string // from the tree's root
	Line       int    // from 1
	Start, End int    // offsets in the file's Text
}

// A Problem is a file, or a part of one, that could not be understood.
type Problem struct {
	Place
	Message string
	Whole   bool // nothing of the file could be read
}

// A File is any file of a run.
type File struct {
	Path    string     // from the tree's root
	Name    string     // from the run's folder
	Text    *tree.File // nil for an image or other binary file, or one that cannot be read
	Err     error      // why Text is nil
	Empty   bool       // it holds nothing but white space or, under raw/, its header and title
	Own     bool       // assay wrote it, so it repeats the claims
	Image   bool       // its name says so and it holds binary data, or it is an SVG
	Headers []Header   // of raw and shared Markdown
	Sources []Value    // of a shared file: the dimension of each "source:" section, by its full name
}

// A Header is the comment that says where a raw file, or an addendum to it, came from.
type Header struct {
	Place
	Source string
}

// A Doc is a parsed Markdown file.
type Doc struct {
	*markdown.Document
	Path     string // from the tree's root
	Name     string // from the run's folder
	Sections []*Section
	Tables   []*Table

	history []span.Span
}

// A Section is a heading and all that is under it.
type Section struct {
	Place   // Start and End span the heading and its body
	Title   string
	Level   int
	Heading *markdown.Block
	Blocks  []*markdown.Block // the body, subsections included
	Parent  *Section
}

// A Table is a Markdown table, joined again where blank lines split it.
type Table struct {
	Place
	Header  []string
	Rows    []*Row
	Section *Section // nil above the first heading
	History bool     // inside <details>

	head  *markdown.Block
	names []string // Header in plain words
}

// A Row is a row of a table's body.
type Row struct {
	Place
	Cells []Cell
	Text  string // the cells, joined by " | "
	Block *markdown.Block
	Table *Table
}

// A Cell is a table cell. Text has no markup and nothing struck out.
type Cell struct {
	Place
	Text string
	Code []string // its backticked spans
}

// A Value is a frontmatter field or other piece of text. When it is absent,
// Set is false and its place is the top of the file.
type Value struct {
	Place
	Set     bool
	Text    string
	Comment string
}

// A Number is a value that should be a number.
type Number struct {
	Value
	Valid      bool // Text holds a number
	Hundredths int  // 82.5 is 8250
}

// Int gives the number, rounded.
func (n Number) Int() int { return divideRounding(n.Hundredths, 100) }

func divideRounding(n, by int) int {
	if n < 0 {
		return -divideRounding(-n, by)
	}
	return (n + by/2) / by
}

// A Flag is a value that should be true or false.
type Flag struct {
	Value
	Valid, True bool
}

// False reports whether the flag is there and says false.
func (f Flag) False() bool { return f.Valid && !f.True }

// A Band is a level of confidence. Bands compare in order.
type Band int

// The bands. NoBand is a missing or unknown one, and that of the method "inferred".
const (
	NoBand Band = iota
	Low
	Medium
	MediumHigh
	High
)

func (b Band) String() string { return [...]string{"none", "low", "medium", "medium-high", "high"}[b] }
