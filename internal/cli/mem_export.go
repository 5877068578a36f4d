package cli

import (
	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/memory/act/remember"
	"github.com/assay-dev/assay/internal/wording"
)

func newMemExport(mem *memFlags) *cobra.Command {
	var vault string
	cmd := &cobra.Command{
		Use:   "export [--vault DIR]",
		Short: "Write a project as a plain log, or as Markdown notes",
		Long: `Write the project to stdout as a plain log, which "assay mem verify" reads, or
with --vault as one linked Markdown note for each memory and piece of evidence.

The folder must be new, empty, or an earlier export of the same project.`,
		Example: `  assay mem export > memory.jsonl
  assay mem export --vault notes/memory`,
		Args: arguments(0, 0, "no arguments: redirect its output, or use --vault DIR"),
	}
	cmd.Flags().Var(nonEmpty{&vault}, "vault", "write Markdown notes in `DIR`")
	return newProjectCommand(mem, cmd, func(out *printer, p openProject, _ []string) error {
		if vault == "" {
			return remember.ExportLog(cmd.Context(), p.Store, p.root, cmd.OutOrStdout())
		}
		notes, err := remember.ExportVault(cmd.Context(), p.Store, p.root, vault)
		if err != nil {
			return err
		}
		return out.result(struct {
			jsonHead
			Notes int `json:"notes"`
		}{p.head(), notes}, func() { out.linef("wrote %s and index.md in %s", wording.Plural(notes, "note"), vault) })
	})
}
