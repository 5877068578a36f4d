package cli

import (
	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/wording"
)

type jsonRecordCount struct {
	jsonHead
	Records int64 `json:"records"`
}

func newMemRebuild(mem *memFlags) *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:   "rebuild",
		Short: "Build the database again from the log",
		Long: `Replace the project's database with one built from its log, in one transaction.
The log is never changed.

It refuses a log whose chain is broken, or which lacks a record that the database
has seen, since rebuilding would remove the only other copy.`,
		Example: `  assay mem rebuild
  assay mem rebuild --force     # after restoring an older log from a backup`,
		Args: arguments(0, 0, "no arguments"),
	}
	cmd.Flags().BoolVar(&force, "force", false, "accept a log that is broken or shorter; keep only what precedes a break")
	return newProjectCommand(mem, cmd, func(out *printer, p openProject, _ []string) error {
		records, err := p.Rebuild(cmd.Context(), force)
		if err != nil {
			return err
		}
		return out.result(jsonRecordCount{p.head(), records}, func() {
			out.linef("rebuilt the database of project %s from %s", p.Name(), wording.Plural(int(records), "record"))
		})
	})
}
