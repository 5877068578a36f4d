package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/audit/baseline"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/wording"
)

func newBaseline() *cobra.Command {
	var flags checkFlags
	var prune bool
	cmd := &cobra.Command{
		Use:   "baseline [PATH...]",
		Short: "Accept today's findings, so that only new ones fail",
		Long: `Run the checks of "assay check" and record the findings in the baseline, which
later runs read by themselves. Commit that file.

Entries for files outside the paths are kept.`,
		Example: `  assay baseline
  assay baseline --prune        # drop the entries of findings that are gone`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			req, err := flags.request(paths)
			if err != nil {
				return err
			}
			updates, trouble := audit.Baselines(cmd.Context(), req)
			for _, update := range updates {
				outcome, err := baseline.Write(update, prune)
				if err != nil {
					return err
				}
				fmt.Fprintf(cmd.OutOrStdout(), "%s accepts %s: %d added, %d dropped\n",
					report.Safe(update.Path), wording.Plural(outcome.Accepted, "finding"), outcome.Added, outcome.Dropped)
				if outcome.Secrets > 0 {
					warner(cmd)("this accepts " + wording.Plural(outcome.Secrets, "secret") + ": rotate any that is real; `assay check --no-baseline` shows them")
				}
			}
			return trouble
		},
	}
	flags.addRootFlags(cmd)
	addMemFlags(cmd, &flags.mem)
	addDetFlags(cmd, &flags.det)
	cmd.Flags().Var(nonEmpty{&flags.audit.Baseline}, "baseline", "write `FILE` (default .assay/baseline.jsonl)")
	cmd.Flags().BoolVar(&prune, "prune", false, "only drop entries; accept nothing new")
	return cmd
}
