package cli

import (
	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/det"
)

// detGCPercent is lower than usual because syntax trees turn to garbage as types are read.
const detGCPercent = 150

func newDet() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "det [PACKAGE|PATH...]",
		Short: "Find what makes Go, JavaScript or TypeScript code nondeterministic",
		Long: `Follow the calls from each root, and report clocks, randomness, map order and
whatever else can change a result between runs or machines.

A root is a function, a Go package or a JS/TS file with the comment
//assay:deterministic, or a JS/TS file that you name. These need no comment:
in Go, a Temporal or Cadence workflow, a raft FSM and a Cosmos handler; in JS/TS,
a Temporal, Inngest, Restate or DBOS workflow.
A folder stands for all that is under it. Nothing is downloaded, built or run.`,
		Example: `  assay det
  assay det --strict ./ledger/... rules/fees.ts
  assay det --all               # also list the calls that could not be followed
  assay det --strict --text src`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, paths []string) error {
			opts, err := flags.request(paths)
			if err != nil {
				return err
			}
			if flags.det.Text && !flags.det.Strict {
				return usagef("--text needs --strict")
			}
			setGCPercent(detGCPercent)
			r, err := det.Run(cmd.Context(), opts, flags.det)
			if err != nil {
				return err
			}
			return flags.print(cmd, r)
		},
	}
	flags.addOutputFlags(cmd, "error (default), warning, note or never")
	addDetFlags(cmd, &flags.det)
	cmd.Flags().BoolVar(&flags.det.Text, "text", false, "with --strict, search every JS/TS file as text, comments and strings included")
	cmd.Flags().BoolVar(&flags.report.All, "all", false, "list every call that could not be followed, and every finding in full")
	cmd.AddCommand(newDetRunCommand())
	return cmd
}

func addDetFlags(cmd *cobra.Command, opts *det.Options) {
	cmd.Flags().BoolVar(&opts.Strict, "strict", false, "in deterministic code, also ban all floats, math, crypto and concurrency")
	cmd.Flags().StringSliceVar(&opts.Tags, "tags", nil, "load Go packages with these build `TAGS`")
}
