package cli

import (
	"github.com/spf13/cobra"
)

func newCheck() *cobra.Command {
	var flags checkFlags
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
  assay check --changed origin/main --format github`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			opts, err := flags.request(paths)
			if err != nil {
				return err
			}
			flags.promiseCitations()
			r, err := auditWithProgress(cmd, opts)
			if err != nil {
				return err
			}
			return flags.print(cmd, r)
		},
	}
	flags.addReportFlags(cmd)
	flags.addRootFlags(cmd)
	addDetFlags(cmd, &flags.det)
	return cmd
}
