package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/memory/verify"
)

type memVerifyCommand struct {
	checkFlags
	place *memFlags
}

func newMemVerify(mem *memFlags) *cobra.Command {
	c := memVerifyCommand{place: mem}
	cmd := &cobra.Command{
		Use:   "verify [FILE]",
		Short: "Check that every memory rests on recorded evidence",
		Long: `Check the provenance of memories: parents that exist, evidence below each memory,
no cycles, levels in order, and a gate for each piece of evidence.

FILE is a memory log from any program, a coding agent's transcript, or another
system's memory; - is standard input. Without it, the root's projects are checked,
each on its log and on its database and for stale memories, and so is what
Claude Code, Cline, Serena, basic-memory, beads, mem0, claude-mem and the MCP
memory server keep of this repository. Nothing is written.`,
		Example: `  assay mem verify
  assay mem verify --project api --log
  assay mem verify --content memories.jsonl
  assay mem verify --foreign agent      # the queries under [mem.foreign.agent]`,
		RunE: c.run,
	}
	c.addOutputFlags(cmd, "error, warning, note (default) or never")
	flags := cmd.Flags()
	flags.BoolVar(&c.report.All, "all", false, "show every finding, and the checks that do not apply")
	flags.BoolVar(&c.mem.Log, "log", false, "check a project's log (default: log and database)")
	flags.BoolVar(&c.mem.DB, "db", false, "check a project's database (default: log and database)")
	addMemFlags(cmd, &c.mem)
	flags.Var(nonEmpty{&c.audit.Root}, "root", "take projects, settings and the baseline from `DIR` (default: the repository)")
	return cmd
}

// addMemFlags adds the flags that widen what is verified, which a baseline must be able to repeat.
func addMemFlags(cmd *cobra.Command, opts *verify.Options) {
	cmd.Flags().BoolVar(&opts.Content, "content", false, "look for each memory's key tokens in its evidence, as in a project")
	cmd.Flags().Var(nonEmpty{&opts.Foreign}, "foreign", "read another system's database with the queries of [mem.foreign.`NAME`] in assay.toml")
}

func (c *memVerifyCommand) validate(args []string) error {
	own := c.place.project != "" || c.place.store != ""
	switch foreign := c.mem.Foreign != ""; {
	case len(args) > 1:
		return usagef("mem verify takes one FILE; `assay check` takes several")
	case len(args) == 1 && args[0] == "":
		return usagef("FILE is empty")
	case len(args) == 1 && own:
		return usagef("a FILE cannot be used with --project or --store")
	case foreign && (own || c.mem.Log):
		return usagef("--foreign cannot be used with --project, --store or --log")
	}
	return nil
}

func (c *memVerifyCommand) run(cmd *cobra.Command, args []string) error {
	opts, err := c.request(nil)
	if err := errors.Join(err, c.validate(args)); err != nil {
		return err
	}
	setGCPercent(leanGCPercent)
	c.promiseCitations()
	c.mem.Project, c.mem.Store = c.place.project, c.place.storeURL()
	var name string
	if len(args) == 1 {
		name = args[0]
	}
	r, err := verify.Run(cmd.Context(), opts, c.mem, name, cmd.InOrStdin())
	if err != nil {
		return err
	}
	return c.print(cmd, r)
}
