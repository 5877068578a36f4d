package cli

import (
	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/proof/gate"
)

func newProofSites() *cobra.Command {
	var flags checkFlags
	var base string
	cmd := &cobra.Command{
		Use:   "sites [PATH...]",
		Short: "List what Verus, Kani, Coq, Lean and Dafny source takes on trust",
		Long: `List each assumption, axiom, admitted proof and unchecked body, with its file,
enclosing item and kind. Source is read by token, so comments and strings do not
count. No verifier and no settings are needed.

Sites are notes: they fail the run only with --fail-on note.`,
		Example: `  assay proof sites src
  assay proof sites --base origin/main --fail-on note   # refuse a change that adds one`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, paths []string) error {
			opts, err := flags.request(paths)
			if err != nil {
				return err
			}
			r, err := gate.RunSites(cmd.Context(), opts, base)
			if err != nil {
				return err
			}
			return flags.print(cmd, r)
		},
	}
	flags.addOutputFlags(cmd, "error (default), warning, note or never")
	cmd.Flags().Var(nonEmpty{&base}, "base", "list only the sites that were added since `REV`")
	cmd.Flags().BoolVar(&flags.report.All, "all", false, "list every site, however long the report gets")
	return cmd
}
