package cli

import (
	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/proof/act/ratchet"
	"github.com/assay-dev/assay/internal/proof/gate"
)

func newProofMutate() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "mutate [DIR]",
		Short: "Damage copies of the project, and see that the gate fails each",
		Long: `Weaken a statement, redefine a predicate, add or change a trust site, use an axiom,
and damage the accounting, each in a copy of the project. The gate, with the
project's own settings, must raise a new error of the right rule every time.

The copies are in memory: nothing is written, and no verifier is run.`,
		Example: `  assay proof mutate
  assay proof mutate crates/vault --format json`,
		Args: arguments(0, 1, "at most one DIR"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			opts, err := flags.request(paths)
			if err != nil {
				return err
			}
			r, err := gate.TryMutations(cmd.Context(), opts, ratchet.Mutations)
			if err != nil {
				return err
			}
			return flags.print(cmd, r)
		},
	}
	flags.addOutputFlags(cmd, "error (default), warning, note or never")
	cmd.Flags().BoolVar(&flags.report.All, "all", false, "list every mutation, however long the report gets")
	return cmd
}
