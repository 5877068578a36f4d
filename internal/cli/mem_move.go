package cli

import (
	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/memory/act/remember"
	"github.com/assay-dev/assay/internal/wording"
)

// localStore names the root's own folder where a store's URL would stand.
const localStore = "local"

func newMemMove(mem *memFlags) *cobra.Command {
	var to string
	cmd := &cobra.Command{
		Use:   "move --to {URL | local}",
		Short: "Move a project between files and PostgreSQL",
		Long: `Move a project to another store, with the same shas and the same chain. The old
copy stays, closed to writers, until you delete it.

A move that was cut short can be run again. To give it up, move the project to
the store that it was leaving.`,
		Example: `  assay mem move --to postgres://assay@db.example.com/memory
  assay mem move --store postgres://assay@db.example.com/memory --to local`,
		Args: arguments(0, 0, "no arguments: name the store with --to"),
		PreRunE: func(*cobra.Command, []string) error {
			if to == "" {
				return usagef("--to is missing")
			}
			return nil
		},
	}
	cmd.Flags().Var(nonEmpty{&to}, "to", "move to the database at `URL`, or with \"local\" to .assay/memory")
	return newProjectCommand(mem, cmd, func(out *printer, p openProject, _ []string) error {
		place := p.place
		if place.URL = to; to == localStore {
			place.URL = ""
		}
		home, err := remember.Open(place, warner(cmd))
		if err != nil {
			return err
		}
		defer home.Close()
		records, err := p.MoveTo(cmd.Context(), home)
		if err != nil {
			return err
		}
		return out.result(jsonRecordCount{p.head(), records}, func() {
			out.linef("project %s is now in %s, with %s", p.Name(), place, wording.Plural(int(records), "record"))
		})
	})
}
