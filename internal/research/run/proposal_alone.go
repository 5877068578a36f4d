package run

import "github.com/assay-dev/assay/internal/read/tree"

// ParseProposal reads a proposal without the rest of its folder, which need not be a run.
// It gives nil for a file that is not Markdown.
func ParseProposal(file *tree.File) *Proposal {
	r := &Run{Files: []*File{{Path: file.Path, Name: ProposalFile, Text: file}}}
	r.readProposal()
	return r.Proposal
}
