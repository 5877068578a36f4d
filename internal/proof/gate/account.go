package gate

import (
	"fmt"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/wording"
)

// An Audit is the gate's accounts of a run's projects.
type Audit struct {
	Projects []*Account

	alone bool // the gate is all that was asked for
}

// An Account is the gate's account of one project or, of several, their totals.
type Account struct {
	proof.Summary
	Path     string     `json:"path,omitempty" path:"root"` // of the one project
	Base     string     `json:"base,omitempty"`             // the revision that it was held to
	Silenced int        `json:"silenced"`                   // errors that were suppressed, lowered or baselined
	Projects []*Account `json:"projects,omitempty"`
}

// Total is the account of the one project, or else of all. There an invariant's id starts with its project's path.
func (a *Audit) Total() *Account {
	if len(a.Projects) == 1 {
		return a.Projects[0]
	}
	total := &Account{Projects: a.Projects}
	total.PerInvariant, total.Sites, total.Invariants = map[string]accounting.Pair{}, map[string]int{}, []proof.InvariantSummary{}
	for _, p := range total.Projects {
		total.TrustCount += p.TrustCount
		total.Platform += p.Platform
		total.Validity += p.Validity
		total.InternalUnproven += p.InternalUnproven
		total.Claimed += p.Claimed
		total.Distinct += p.Distinct
		total.Discharged += p.Discharged
		total.Proved += p.Proved
		total.Bounded += p.Bounded
		total.Manifest += p.Manifest
		total.Assumed += p.Assumed
		total.TestedOnly += p.TestedOnly
		total.Theorems += p.Theorems
		total.TheoremsPassed += p.TheoremsPassed
		total.Definitions += p.Definitions
		total.StaleReceipts += p.StaleReceipts
		total.Silenced += p.Silenced
		for id, pair := range p.PerInvariant {
			total.PerInvariant[p.Path+":"+id] = pair
		}
		for kind, n := range p.Sites {
			total.Sites[kind] += n
		}
	}
	return total
}

// Summary implements check.Result.
func (a *Audit) Summary() any {
	if len(a.Projects) == 0 {
		return nil
	}
	return a.Total()
}

// Merge implements check.Result.
func (a *Audit) Merge(earlier check.Result) {
	if e, ok := earlier.(*Audit); ok {
		a.Projects = append(e.Projects, a.Projects...)
	}
}

// Tallies implements check.Result.
func (a *Audit) Tallies(*check.Report) []check.Tally {
	t := a.Total()
	about := fmt.Sprintf("%s; trust count %d, internal unproven %d", wording.Plural(len(t.PerInvariant), "invariant"), t.TrustCount, t.InternalUnproven)
	return []check.Tally{{Name: "Proof obligations", About: about, Of: check.Checks, Held: t.Discharged, Failed: t.Claimed - t.Discharged}}
}

// Sections implements report.Sectioned.
func (a *Audit) Sections() report.Sections {
	return report.Sections{After: a.writeAccounts, Page: a.addToPage}
}
