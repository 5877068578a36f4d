package cli

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"
)

// storeVariable names the store when --store does not.
const storeVariable = "ASSAY_STORE"

// memFlags are the flags of every "mem" command.
type memFlags struct {
	project string // empty if --project was not given
	store   string // read it through storeURL
}

// storeURL returns where the projects are kept; "" means the root's .assay/memory.
// The variable is not the flag's default, since help would print its password.
func (f *memFlags) storeURL() string { return cmp.Or(f.store, os.Getenv(storeVariable)) }

func newMem() *cobra.Command {
	var flags memFlags
	cmd := &cobra.Command{
		Use:   "mem",
		Short: "Keep and verify memories that rest on evidence",
		Long: `Keep an agent's memories together with the evidence that they rest on, and verify
the provenance of that store, of another system's, or of an agent's transcript.`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return usagef("unknown command %q for \"assay mem\"", args[0])
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.PersistentFlags().Var(nonEmpty{&flags.project}, "project", "use the memory of project `NAME`")
	cmd.PersistentFlags().Var(nonEmpty{&flags.store}, "store",
		"keep projects in the PostgreSQL database at `URL` (default $"+storeVariable+", else .assay/memory)")
	cmd.AddCommand(newMemVerify(&flags))
	cmd.AddCommand(memStoreCommands(&flags)...)
	return cmd
}
