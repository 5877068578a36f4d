package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/memory/origin"
	"github.com/assay-dev/assay/internal/memory/store"
)

func newMemList(mem *memFlags) *cobra.Command {
	var stale, hidden bool
	var limit uint
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the memories, or only the stale ones",
		Long:  `List the memories, the newest first, each with what has become of its sources.`,
		Example: `  assay mem list --stale
  assay mem list --limit 20 --format json`,
		Args: arguments(0, 0, `no arguments; "assay mem recall" searches`),
	}
	cmd.Flags().BoolVar(&stale, "stale", false, "list only the memories whose source has changed or gone")
	cmd.Flags().BoolVar(&hidden, "all", false, "include the memories that are hidden or erased")
	cmd.Flags().UintVarP(&limit, "limit", "n", 0, "show at most `N` memories (default: all)")
	return newProjectCommand(mem, cmd, func(out *printer, p openProject, _ []string) error {
		nodes, err := p.List(cmd.Context(), hidden)
		if err != nil {
			return err
		}
		if stale {
			today := origin.In(p.root, nodes...)
			nodes = slices.DeleteFunc(nodes, func(node *store.Node) bool { return !today.Stale(node) })
		}
		if limit > 0 {
			nodes = nodes[:min(uint(len(nodes)), limit)]
		}
		return out.memories(p, nodes)
	})
}
