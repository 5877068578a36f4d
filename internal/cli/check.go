package cli

import (
	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
)

func newCheck() *cobra.Command {
	var flags checkFlags
	var message string
	var judge judgeFlags
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Run every check that applies to the paths",
		Long: `Check the citations in Markdown documents, and search those documents and the
data files that they cite for secrets. Verify the projects in .assay/memory,
score the research runs, check the code that is meant to be deterministic, and
run the verification gate on each folder with docs/verification-ratio.toml.

A folder is read as git sees it. A file that you name is read by its kind: as a
memory log, a transcript or a document. Logs and code are searched for secrets,
and a file of any other kind ends the run with 2.`,
		Example: `  assay check
  assay check docs notes/plan.md
  assay check report.md --sources pages/
  assay check --changed origin/main --format github
  assay check --changed origin/main --message description.md`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			opts, err := flags.request(paths)
			if err != nil {
				return err
			}
			if message != "" {
				description, err := readDescription(cmd, message, opts.Changed)
				if err != nil {
					return err
				}
				opts.Options = append(opts.Options, description)
			}
			flags.promiseCitations()
			r, err := judge.judged(cmd, opts, func(req audit.Request) (*check.Report, error) { return audit.Run(cmd.Context(), req) })
			if err != nil {
				return err
			}
			return flags.print(cmd, r)
		},
	}
	flags.addReportFlags(cmd)
	flags.addRootFlags(cmd)
	cmd.Flags().Var(nonEmpty{&message}, "message", "with --changed, hold the description in `FILE` (- for standard input) to the diff")
	judge.addJudgeFlags(cmd, "claims on web pages")
	addDetFlags(cmd, &flags.det)
	return cmd
}
