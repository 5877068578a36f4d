package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/memory"
)

// A Report is the outcome of a run. Its paths are relative to the working
// directory, with forward slashes, and its lists are sorted.
type Report struct {
	Findings        []Finding
	Summary         Summary
	Sites           *SitesSummary // only from RunProofSites
	Runs            []*ScoredRun
	Documents       int                  // how many were checked
	Citations       []cite.Citation      // only with Options.Citations
	Claims          []claim.Judged       // those of transcripts; only with Options.Citations
	UncheckedClaims []Count              // by reason
	Unchecked       []Count              // citations that were not checked, by reason
	NotChecked      []finding.Skip       // files, or parts of them
	Unresolved      []detrule.Unresolved // calls that determinism checking could not follow
	Suppressed      int
	Baselined       int
	Changed         string            // the revision of Options.Changed
	FailOn          finding.Threshold // from the options, else the strictest root's
	Trouble         error             // why a log or project that was asked for could not be verified
	Repairs         []Repair          // what `cite --fix` would do
	Fixed           []Count           // edits made by path, which `cite --fix` fills in
}

// A Finding is a checker's finding as a report shows it. It is two pointers,
// so that hundreds of thousands are cheap to list and sort.
type Finding struct {
	*finding.Finding
	*Paths
}

// Paths are the other names of a finding's files. Findings share them.
type Paths struct {
	RootPath         string // from the root
	RepoPath         string // from the top of the repository, as code hosts want it
	EvidenceRepoPath string // the same for the evidence
}

// Identity is the same from any working directory.
func (f Finding) Identity() string {
	fromRoot := *f.Finding
	fromRoot.Path = f.RootPath
	return fromRoot.Identity()
}

// A Summary has one field for each checker, which is nil unless it ran.
type Summary struct {
	Cite   *CiteSummary    `json:"cite,omitempty"`
	Secret *SecretSummary  `json:"secret,omitempty"`
	Mem    *memory.Summary `json:"mem,omitempty"`
	Run    *RunSummary     `json:"run,omitempty"`
	Det    *DetSummary     `json:"det,omitempty"`
	Proof  *ProofSummary   `json:"proof,omitempty"`
	Claim  *claim.Summary  `json:"claim,omitempty"`

	ProofRun *ProofRunSummary `json:"proof_run,omitempty"`
	Mutate   *MutateSummary   `json:"proof_mutate,omitempty"`
	Journal  *JournalSummary  `json:"journal,omitempty"`
	Loop     *Ledger          `json:"loop,omitempty"`
}

// A Count is a number of things that share a label.
type Count struct {
	Label string
	N     int
}

// Failed reports whether a finding reaches the threshold.
func (r *Report) Failed() bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return r.FailOn.Fails(f.Severity) })
}

// Tally adds one to label's count.
func Tally(counts []Count, label string) []Count {
	at := slices.IndexFunc(counts, func(c Count) bool { return c.Label == label })
	if at < 0 {
		return append(counts, Count{label, 1})
	}
	counts[at].N++
	return counts
}

// SortCounts puts the largest count first.
func SortCounts(counts []Count) {
	slices.SortFunc(counts, func(a, b Count) int { return cmp.Or(b.N-a.N, strings.Compare(a.Label, b.Label)) })
}

// compareFindings is finding.Compare, but copies nothing in the usual case.
func compareFindings(a, b *finding.Finding) int {
	if a.Line != b.Line && a.Path == b.Path {
		return a.Line - b.Line
	}
	return finding.Compare(*a, *b)
}

func (r *Report) sort() {
	slices.SortStableFunc(r.Findings, func(a, b Finding) int { return compareFindings(a.Finding, b.Finding) })
	slices.SortStableFunc(r.Citations, func(a, b cite.Citation) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line)
	})
	slices.SortFunc(r.NotChecked, func(a, b finding.Skip) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.Reason, b.Reason))
	})
	r.NotChecked = slices.Compact(r.NotChecked)
	slices.SortFunc(r.Repairs, func(a, b Repair) int { return strings.Compare(a.Path, b.Path) })
	slices.SortFunc(r.Runs, func(a, b *ScoredRun) int { return strings.Compare(a.Path, b.Path) })
	slices.SortFunc(r.Unresolved, compareUnresolved)
	slices.SortStableFunc(r.Claims, func(a, b claim.Judged) int { return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line) })
	SortCounts(r.Unchecked)
	SortCounts(r.UncheckedClaims)
}
