package accounting

import (
	"crypto/sha256"
	"fmt"

	"github.com/pelletier/go-toml/v2"

	"github.com/assay-dev/assay/internal/read/tree"
)

// ApprovalPath holds the approval of the latest loosened baseline, from the project's folder.
const ApprovalPath = "docs/verification-approval.toml"

// An Approval is someone's signed yes to one baseline, in place of one other.
type Approval struct {
	Version   int    `toml:"version"`
	Baseline  string `toml:"baseline"` // Baseline.Digest, in hexadecimal
	Base      string `toml:"base"`     // Reference.Digest, likewise
	Signature string `toml:"signature,multiline"`
}

// NewApproval gives an approval that is yet to be signed.
func NewApproval(baseline, base [sha256.Size]byte) Approval {
	return Approval{Version: approvalVersion, Baseline: fmt.Sprintf("%x", baseline), Base: fmt.Sprintf("%x", base)}
}

// LoadApproval reads a project's approval, which is nil if there is none.
func LoadApproval(project tree.Source) (*Approval, error) {
	return optional(project, ApprovalPath, func(file *tree.File) (*Approval, error) {
		var a Approval
		if _, err := decode(file, &a, approvalVersion); err != nil {
			return nil, err
		}
		return &a, nil
	})
}

// Statement is what is signed.
func (a Approval) Statement() string {
	return fmt.Sprintf("assay baseline approval 1\nbaseline %s\nbase %s\n", a.Baseline, a.Base)
}

// Encode gives the approval's file.
func (a Approval) Encode() ([]byte, error) {
	data, err := toml.Marshal(a)
	return append([]byte("# Written by `assay proof approve`.\n"), data...), err
}
