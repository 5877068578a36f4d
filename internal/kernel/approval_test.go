package kernel_test

import (
	"slices"
	"testing"

	"github.com/assay-dev/assay/internal/kernel"
)

func TestCheckApprovalGivesTheFirstFault(t *testing.T) {
	faults := []kernel.ApprovalVerdict{kernel.ApprovalForged, kernel.ApprovalUnlisted, kernel.ApprovalByProposer, kernel.ApprovalItemChanged, kernel.ApprovalTargetChanged}
	for bits := range 1 << len(faults) {
		bit := func(n int) byte { return byte(bits >> n & 1) }
		approval := kernel.Approval{Authentic: bit(0) == 0, Listed: bit(1) == 0, Approver: kernel.Digest{31: 1 - bit(2)},
			Item: kernel.Digest{31: bit(3)}, Target: kernel.Digest{31: bit(4)}}
		want := kernel.ApprovalHolds
		for n, fault := range slices.Backward(faults) {
			if bit(n) == 1 {
				want = fault
			}
		}
		if got := kernel.CheckApproval(approval, kernel.Proposed{}); got != want {
			t.Errorf("faults %05b: verdict %d, want %d", bits, got, want)
		}
	}
}

func TestRosterChanges(t *testing.T) {
	for _, listed := range []bool{false, true} {
		for grantee := range byte(2) {
			verdict := kernel.CheckGrant(kernel.Grant{GranterListed: listed, Grantee: kernel.Digest{grantee}})
			if (verdict == kernel.RosterMayChange) != (listed && grantee != 0) {
				t.Errorf("listed %t grants to %d: verdict %d", listed, grantee, verdict)
			}
		}
		for approvers := range uint32(4) {
			for removed := range uint32(5) {
				verdict := kernel.CheckRemoval(listed, approvers, removed)
				if (verdict == kernel.RosterMayChange) != (listed && int(approvers)-int(removed) >= 1) {
					t.Errorf("listed %t removes %d of %d: verdict %d", listed, removed, approvers, verdict)
				}
			}
		}
	}
}
