package memory

import (
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/secret"
)

// mask knows the kind of the evidence's file. Without a root, its name alone decides.
func (e Evidence) mask(root *tree.Tree) *secret.FileMask {
	return secret.ForCopy(e.Path, e.Text, root.Credentials(e.Path))
}

// withValues widens a mask by the values that some evidence took from files of credentials, which a memory may repeat.
func withValues(mask *secret.Mask, root *tree.Tree, evidence []Evidence) *secret.Mask {
	for _, e := range evidence {
		mask = mask.WithValues(e.mask(root))
	}
	return mask
}

// Shown returns what may be shown of a stored record's text. Secrets are refused
// on their way in, but a log may be an old one, or have come with the tree.
func Shown(root *tree.Tree, node *store.Node) string {
	if node.Kind == store.KindEvidence {
		return Evidence{node.Source.Path, node.Text}.mask(root).Text()
	}
	var evidence []Evidence
	for _, below := range store.EvidenceBelow(node) {
		evidence = append(evidence, Evidence{below.Source.Path, below.Text})
	}
	return withValues(secret.NewMask(node.Text), root, evidence).Apply(node.Text)
}
