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

A folder is read as git sees it. A file that you name is read whatever its
extension: as a memory log or a transcript if it is one, else as a document.
In a transcript, each claim that tests, a build or a linter pass is judged too.
Nothing is written, and no command or database that the files name is used.`,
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
