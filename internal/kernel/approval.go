package kernel

// An Approval is someone's yes to one item, against one state of its target.
// People are known by the digest of their name.
type Approval struct {
	Authentic bool // its signature holds, or it was given at a terminal where that serves
	Listed    bool // the approver is in the set of approvers
	Approver  Digest
	Item      Digest
	Target    Digest
}

// A Proposed is an item and its target as they are now.
type Proposed struct {
	Proposer Digest
	Item     Digest
	Target   Digest
}

// An ApprovalVerdict is ApprovalHolds, or the first reason why an approval does not.
type ApprovalVerdict uint8

// The verdicts, in the order in which they are tried.
const (
	ApprovalForged ApprovalVerdict = iota
	ApprovalUnlisted
	ApprovalByProposer
	ApprovalItemChanged
	ApprovalTargetChanged
	ApprovalHolds
)

// CheckApproval decides whether an approval covers an item.
func CheckApproval(a Approval, now Proposed) ApprovalVerdict {
	if !a.Authentic {
		return ApprovalForged
	}
	if !a.Listed {
		return ApprovalUnlisted
	}
	if a.Approver == now.Proposer {
		return ApprovalByProposer
	}
	if a.Item != now.Item {
		return ApprovalItemChanged
	}
	if a.Target != now.Target {
		return ApprovalTargetChanged
	}
	return ApprovalHolds
}

// A Grant gives someone the right to approve.
type Grant struct {
	GranterListed bool
	Granter       Digest
	Grantee       Digest
}

// A RosterVerdict is RosterMayChange, or why the set of approvers stays as it is.
type RosterVerdict uint8

// The verdicts.
const (
	RosterUnlisted RosterVerdict = iota // the one who asks is no approver
	RosterSelfGrant
	RosterLeftEmpty
	RosterMayChange
)

// CheckGrant decides whether an approver may be added.
func CheckGrant(g Grant) RosterVerdict {
	if !g.GranterListed {
		return RosterUnlisted
	}
	if g.Granter == g.Grantee {
		return RosterSelfGrant
	}
	return RosterMayChange
}

// CheckRemoval decides whether some of the approvers may be removed.
func CheckRemoval(removerListed bool, approvers, removed uint32) RosterVerdict {
	if !removerListed {
		return RosterUnlisted
	}
	if removed >= approvers {
		return RosterLeftEmpty
	}
	return RosterMayChange
}
