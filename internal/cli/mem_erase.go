package cli

import (
	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/memory/act/remember"
	"github.com/assay-dev/assay/internal/memory/store"
)

func newMemErase(mem *memFlags) *cobra.Command {
	var reason string
	cmd := &cobra.Command{
		Use:   "erase SHA...",
		Short: "Remove a record's text for good",
		Long: `Remove the text of records from the log, the database and its search index. The
chain still verifies, and the erasure is itself on record. This cannot be undone.

A memory and its evidence are separate records, so name each one that holds the
text; "assay mem why" shows them. Backups, exports and commits keep their copies.`,
		Example: `  assay mem erase 3f2a9c 8be041 --reason "personal data"`,
		Args:    arguments(1, -1, "the SHA of each record to erase"),
	}
	cmd.Flags().StringVar(&reason, "reason", "", "record `TEXT` as the reason; it can never be erased")
	return newProjectCommand(mem, cmd, func(out *printer, p openProject, args []string) error {
		rows, err := remember.Erase(cmd.Context(), p.Store, p.root, reason, args)
		if err != nil {
			return err
		}
		var shas []string
		for _, row := range rows {
			shas = append(shas, row.SHA)
		}
		return out.result(struct {
			jsonHead
			Erased []string `json:"erased"`
		}{p.head(), shas}, func() {
			for _, row := range rows {
				if row.Erased {
					out.linef("already erased: %s %s", row.Kind, store.ShortSHA(row.SHA))
				} else {
					out.linef("erased the text of %s %s", row.Kind, store.ShortSHA(row.SHA))
				}
			}
		})
	})
}
