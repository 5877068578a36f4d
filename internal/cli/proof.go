package cli

import (
	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/proof/gate"
)

func newProof() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "proof",
		Short: "Account for what is proved, and for what the proofs take on trust",
		Long: `Hold a project's claims of formal verification to what its verifiers showed for
today's sources, and keep what it takes on trust from growing.

A project is a folder with docs/verification-ratio.toml and docs/assumptions.md.`,
		Example: `  assay proof sites src              # what is taken on trust; needs no setting up
  assay proof init
  assay proof run
  assay proof check --base origin/main`,
		Args: noSubcommand,
		RunE: showHelp,
	}
	cmd.AddCommand(newProofSites(), newProofInit(), newProofRun(), newProofCheck(), newProofBaseline(), newProofApprove(), newProofMutate())
	return cmd
}

func newProofCheck() *cobra.Command {
	var flags checkFlags
	var base string
	cmd := &cobra.Command{
		Use:   "check [DIR]",
		Short: "Run the verification gate",
		Long: `Report the trust count, the internal-unproven count and the ratio of discharged
obligations to assumptions, for the project in DIR or the nearest above it. Fail
if one of them is worse than the baseline, or if an obligation has no artifact.

No verifier is needed, and no command that the project names is run.

With --base the baseline comes from git, so the change under review cannot move
it, and no suppression or setting can silence an error.`,
		Example: `  assay proof check
  assay proof check --base origin/main --format github`,
		Args: arguments(0, 1, "at most one DIR"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			opts, err := flags.request(paths)
			if err != nil {
				return err
			}
			r, err := gate.Run(cmd.Context(), opts, base)
			if err != nil {
				return err
			}
			return flags.print(cmd, r)
		},
	}
	flags.addOutputFlags(cmd, "error (default), warning, note or never")
	cmd.Flags().Var(nonEmpty{&base}, "base", "compare with the project as it was at `REV`")
	cmd.Flags().BoolVar(&flags.report.All, "all", false, "list every obligation with its artifact, and every finding in full")
	return cmd
}

// dirOf gives a command's optional DIR.
func dirOf(args []string) string {
	if len(args) == 0 {
		return "."
	}
	return args[0]
}
