package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A Result is what a checker made of a run, beside its findings. To show more than a line
// and its tallies, it also implements report.Sectioned.
//
// The driver masks the secrets in a result, and in a finding's Data: in every exported field
// that is not tagged json:"-". A field tagged path:"root" holds a path from the root, which the
// driver turns into one from the working directory. One tagged path:"name" holds any other path.
type Result interface {
	// Summary is its value in JSON's "summary". A result whose summary is nil is left out of the report.
	Summary() any
	// Line is its part of a report's last line.
	Line(*Report) string
	// Tallies count its outcomes.
	Tallies(*Report) []Tally
	// Merge takes in the result of the roots before, which is nil for the first, and sorts its lists.
	Merge(earlier Result)
}

// A Tally is the three outcomes of some things that were checked.
type Tally struct {
	Name, About             string // the unit, and what holding means
	Of                      Unit
	Held, Failed, Unchecked int
	Reasons                 []string // for what was not checked
}

// A Unit is what a tally counts. Reports show the lesser first.
type Unit int

// The units. Files alone make no pass, since nothing was claimed of them.
const (
	Claims Unit = iota
	Checks
	Files
)

// A Report is the outcome of a run. Its paths are from the working directory, with
// forward slashes. Its lists are sorted, and hold no secret.
type Report struct {
	Findings   []Finding
	Results    []Named           // in the order of the checkers
	Rules      finding.Catalogue // every rule that assay has
	Documents  int               // how many were checked
	NotChecked []finding.Skip    // files, or parts of them
	Suppressed int
	Baselined  int
	Changed    string            // the revision, if only what changed since is reported
	FailOn     finding.Threshold // the request's, else the strictest root's
	Trouble    error             // why something that was asked for could not be checked
	Repairs    []Repair
	Origins    []Origin // of each root that is in a repository; only for a page
}

// An Origin says which files were checked, in words that hold on any machine.
type Origin struct {
	Repository, Commit string
	Edited             bool // the files are not all as they were committed
}

// Named is a result under its checker's name.
type Named struct {
	Name string
	Result
}

// ResultOf gives the result of a type, or nil, from a report or from the checkers that have run on a root.
func ResultOf[T Result](results []Named) (none T) {
	for _, named := range results {
		if result, ok := named.Result.(T); ok {
			return result
		}
	}
	return none
}

// Failed reports whether a finding reaches the threshold.
func (r *Report) Failed() bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return r.FailOn.Fails(f.Severity) })
}

// SortFindings puts the findings in the order of their places.
func (r *Report) SortFindings() {
	slices.SortStableFunc(r.Findings, func(a, b Finding) int { return finding.ComparePointers(a.Finding, b.Finding) })
}

// A Finding is a checker's finding as a report shows it. It is two pointers,
// so that hundreds of thousands are cheap to list and sort.
type Finding struct {
	*finding.Finding
	*Paths
}

// Paths are the other names of a finding's files. Findings share them.
type Paths struct {
	RootPath         string // from the root, and not masked: it is for opening the file, never for showing
	RepoPath         string // from the top of the repository, as code hosts want it
	EvidenceRepoPath string // the same for the evidence
}

// AtRoot gives the finding with its path from the root.
func (f Finding) AtRoot() finding.Finding {
	fromRoot := *f.Finding
	fromRoot.Path = f.RootPath
	return fromRoot
}

// Identity is the same from any working directory.
func (f Finding) Identity() string { return f.AtRoot().Identity() }

// A Repair is the edits that would clear some findings in one file.
type Repair struct {
	Destination
	File  *tree.File           // as it was read
	Edits []tree.Edit          // in order
	Rules map[tree.Edit]string // of the finding that each clears
}

// A Count is a number of things that share a label.
type Count struct {
	Label string
	N     int
}

// Counts has one count for each label.
type Counts []Count

// Add adds n to a label's count.
func (c *Counts) Add(label string, n int) {
	if at := slices.IndexFunc(*c, func(one Count) bool { return one.Label == label }); at >= 0 {
		(*c)[at].N += n
	} else {
		*c = append(*c, Count{label, n})
	}
}

// Merge adds other counts, and puts the largest first.
func (c *Counts) Merge(others Counts) {
	for _, other := range others {
		c.Add(other.Label, other.N)
	}
	c.Sort()
}

// Sort puts the largest count first.
func (c *Counts) Sort() {
	slices.SortFunc(*c, func(a, b Count) int { return cmp.Or(b.N-a.N, strings.Compare(a.Label, b.Label)) })
}
