package cli

import (
	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/act/remember"
	"github.com/assay-dev/assay/internal/memory/origin"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/tree"
)

func newMemRetract(mem *memFlags) *cobra.Command {
	var reason string
	cmd := &cobra.Command{
		Use:   "retract SHA",
		Short: "Hide a memory or evidence, and all that rested on it alone",
		Long: `Record that a memory or a piece of evidence is not to be believed. It is hidden
from "assay mem recall", and so is every memory left with nothing else to rest on.
The records stay in the log; "assay mem erase" removes a text.`,
		Example: `  assay mem retract 3f2a9c --reason "read from a stale branch"`,
		Args:    arguments(1, 1, "one SHA"),
	}
	cmd.Flags().StringVar(&reason, "reason", "", "record `TEXT` as the reason")
	return newProjectCommand(mem, cmd, func(out *printer, p openProject, args []string) error {
		done, err := remember.Retract(cmd.Context(), p.Store, p.root, args[0], reason)
		if err != nil {
			return err
		}
		today := origin.In(p.root, done.Target)
		return out.result(struct {
			jsonHead
			Record   jsonRecord   `json:"record"`
			Repeated bool         `json:"repeated"`
			Hidden   []jsonRecord `json:"hidden"`
			Weakened []jsonRecord `json:"weakened"`
		}{p.head(), recordOf(today, done.Target), done.Repeated, recordsOf(today, done.Hidden), recordsOf(today, done.Weakened)}, func() {
			if done.Repeated {
				out.linef("already retracted: %s", brief(p.root, done.Target))
				return
			}
			out.linef("retracted %s", brief(p.root, done.Target))
			out.list(p.root, "hidden, having rested on it alone:", done.Hidden)
			out.list(p.root, "kept, resting on something else too:", done.Weakened)
		})
	})
}

func (p *printer) list(root *tree.Tree, heading string, nodes []*store.Node) {
	if len(nodes) > 0 {
		p.linef("%s", heading)
	}
	for _, node := range nodes {
		p.linef("  %s", brief(root, node))
	}
}

// brief names a record on one line.
func brief(root *tree.Tree, node *store.Node) string {
	switch short := store.ShortSHA(node.SHA) + "  "; {
	case node.Kind == store.KindEvidence:
		return short + node.Source.String()
	case node.Erased:
		return short + "(text erased)"
	default:
		return short + remember.Gist(memory.Shown(root, node))
	}
}
