package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/memory/act/remember"
	"github.com/assay-dev/assay/internal/wording"
)

func newMemMerge(mem *memFlags) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge [LOG | BASE OURS THEIRS]",
		Short: "Merge the logs of two branches",
		Long: `Join two logs that have both been appended to. Every record keeps its sha, and
what either side retracted or erased stays so.

With no argument, resolve the conflict that git has left in the project's log.
With one, merge that copy of the log into the project. With three, act as git's
merge driver, and write the result to OURS.`,
		Example: `  assay mem merge && git add .assay/memory
  git config merge.assay.driver "assay mem merge %O %A %B"
  echo '.assay/memory/*/log.jsonl merge=assay' >> .gitattributes`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 2 || len(args) > 3 {
				return usagef("%q takes no argument, one LOG, or git's %%O %%A %%B", cmd.CommandPath())
			}
			return nil
		},
	}
	return newProjectCommand(mem, cmd, func(out *printer, p openProject, args []string) (err error) {
		var added int
		switch len(args) {
		case 0:
			added, err = remember.Resolve(cmd.Context(), p.Store, p.place)
		case 1:
			var other []byte
			if other, err = os.ReadFile(args[0]); err == nil {
				added, err = p.Merge(cmd.Context(), other)
			}
		default:
			added, err = remember.MergeFiles(args[1], args[2])
		}
		if err != nil {
			return err
		}
		return out.result(jsonRecordCount{p.head(), int64(added)}, func() { out.linef("merged %s from the other log", wording.Plural(added, "record")) })
	})
}
