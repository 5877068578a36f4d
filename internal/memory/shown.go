package memory

import (
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/tree"
)

// mask knows the kind of the evidence's file. Without a root, its name alone decides.
func (e Evidence) mask(root *tree.Tree) *mask.FileMask {
	return mask.ForCopy(e.Path, e.Text, root.Credentials(e.Path))
}

// withValues widens a mask by the values that some evidence took from files of credentials, which a memory may repeat.
func withValues(masker *mask.Mask, root *tree.Tree, evidence []Evidence) *mask.Mask {
	for _, e := range evidence {
		masker = masker.WithValues(e.mask(root))
	}
	return masker
}

// Shown returns what may be shown of a stored record's text. Secrets are refused
// on their way in, but a log may be an old one, or have come with the tree.
func Shown(root *tree.Tree, node *store.Node) string {
	if node.Kind == store.KindEvidence {
		return Evidence{node.Source.Path, node.Text}.mask(root).Text()
	}
	return withValues(mask.New(node.Text), root, EvidenceOf(node)).Apply(node.Text)
}
