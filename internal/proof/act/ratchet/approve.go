package ratchet

import (
	"errors"
	"fmt"

	"github.com/assay-dev/assay/internal/approvers"
	"github.com/assay-dev/assay/internal/approvers/roster"
	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/gate"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
)

// A Request is a recorded baseline that waits for someone's approval.
type Request struct {
	Baseline accounting.Baseline
	Loosened []proof.Loosening
	Approval accounting.Approval // not yet signed

	project *gate.Project
	base    *gate.Base
}

// Ask compares the recorded baseline with a revision's. It refuses one that is not the project's
// real state, since the approver must be shown all that the signature lets through.
func Ask(p *gate.Project, rev string) (*Request, error) {
	state, err := p.State(nil)
	if err != nil {
		return nil, err
	}
	base, err := p.At(rev)
	if err != nil {
		return nil, err
	}
	if base == nil {
		return nil, fmt.Errorf("the project is new since %s, so there is nothing to approve", rev)
	}
	recorded, now := state.Files.Baseline, state.Snapshot()
	if recorded == nil || recorded.Snapshot.Digest() != now.Digest() {
		return nil, fmt.Errorf("%s does not record the project as it is: its author must run `assay proof baseline` first", p.Shown(accounting.BaselinePath))
	}
	loosened, err := excusable(base.Reference, now)
	if err := errors.Join(faults(p, state), err); err != nil {
		return nil, err
	}
	return &Request{*recorded, loosened, accounting.NewApproval(recorded.Digest(), base.Reference.Digest()), p, base}, nil
}

// Approvers are those who were listed at the revision.
func (r *Request) Approvers() (*roster.Roster, error) {
	a := r.base.Approvers
	if len(a.Allowed) == 0 {
		return nil, fmt.Errorf("no approver is listed at %s: merge %s first, which `assay proposal approvers add` writes, or set %s",
			r.base.Rev, approvers.DefaultAllowedSigners, roster.Variable)
	}
	return roster.Of(a.Path+" at "+r.base.Rev, a.Allowed, a.Ignored, a.Proposers), nil
}

// Approve signs the baseline, and writes the approval if the gate would accept it.
func (r *Request) Approve(by roster.Person) (err error) {
	approval := r.Approval
	if approval.Signature, err = by.Sign(approval.Statement()); err != nil {
		return err
	}
	if refusal := r.base.Judge(approval, r.Baseline); refusal != "" {
		return errors.New(refusal)
	}
	data, err := approval.Encode()
	if err != nil {
		return err
	}
	return atomicfile.In(r.project.Tree.Dir(), accounting.ApprovalPath).Store(data)
}
