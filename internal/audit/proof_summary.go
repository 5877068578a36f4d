package audit

import (
	"slices"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/accounting"
)

// ProofSummary is the gate's account of one project or, of several, their totals.
type ProofSummary struct {
	proof.Summary
	Path     string          `json:"path,omitempty"` // of the one project, from the working directory
	Base     string          `json:"base,omitempty"` // the revision that it was held to
	Silenced int             `json:"silenced"`       // errors that were suppressed, lowered or baselined
	Projects []*ProofSummary `json:"projects,omitempty"`
}

// Each lists the projects, be there one or several.
func (s *ProofSummary) Each() []*ProofSummary {
	if s.Projects == nil {
		return []*ProofSummary{s}
	}
	return s.Projects
}

// with adds a project. In totals an invariant's id starts with its project's path.
func (s *ProofSummary) with(project *ProofSummary) *ProofSummary {
	if s == nil {
		return project
	}
	total := &ProofSummary{Projects: append(s.Each(), project)}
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

// redacted hides secrets in the parts of a summary that are free text.
func redacted(s proof.Summary) proof.Summary {
	all := func(texts []string) []string {
		texts = slices.Clone(texts)
		for i := range texts {
			texts[i] = mask.Redact(texts[i])
		}
		return texts
	}
	s.Approved = all(s.Approved)
	for i := range s.Invariants {
		invariant := &s.Invariants[i]
		invariant.Statement, invariant.Phase, invariant.Tested = mask.Redact(invariant.Statement), mask.Redact(invariant.Phase), all(invariant.Tested)
		for j := range invariant.Obligations {
			o := &invariant.Obligations[j]
			o.Name, o.Reason, o.Reviewer = mask.Redact(o.Name), mask.Redact(o.Reason), mask.Redact(o.Reviewer)
		}
	}
	return s
}
