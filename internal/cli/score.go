package cli

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/loop/proposal"
	"github.com/assay-dev/assay/internal/research/act/judge"
	"github.com/assay-dev/assay/internal/research/scoring"
	"github.com/assay-dev/assay/internal/sys/interrupt"
)

type scoreCommand struct {
	checkFlags
	judge   string
	timeout time.Duration
	write   bool
	explain bool
}

func newScore() *cobra.Command {
	var c scoreCommand
	cmd := &cobra.Command{
		Use:   "score [DIR...]",
		Short: "Inspect a research run for defects, and score it out of 100",
		Long: `Inspect a research run against the defect checklist, and measure it on six axes
from its own files.

A defect that code decides is an error or a warning, and is charged. One that
needs judgement is a note and an open question, until a judge or a person
answers it in the run's assay-answers.toml. Suppressions and the baseline hide
findings, and never raise the score.`,
		Example: `  assay score research/acme
  assay score --explain research/acme        # every point lost, by file and line
  assay score --judge claude research/acme   # answer the open questions
  assay score --write research/acme`,
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE:              c.run,
	}
	c.addOutputFlags(cmd, "error (default), warning, note or never")
	flags := cmd.Flags()
	flags.BoolVar(&c.report.All, "all", false, "show every open question in full, and every fix")
	flags.BoolVar(&c.explain, "explain", false, "show each axis's arithmetic, and where every point was lost")
	flags.BoolVar(&c.write, "write", false, "write the measurement into the run's 05-self-correction-proposal.md")
	flags.Var(nonEmpty{&c.judge}, "judge", "put the open questions to `COMMAND`, or to the preset "+either(hostNames(canJudge)))
	flags.DurationVar(&c.timeout, "judge-timeout", judge.DefaultTimeout, "end a call to the judge after `DURATION`")
	flags.Var(nonEmpty{&c.audit.Root}, "root", "read settings and the baseline from `DIR` (default: the run's repository)")
	// These fail only for a flag that does not exist.
	_ = cmd.MarkFlagDirname("root")
	_ = cmd.RegisterFlagCompletionFunc("judge", cobra.FixedCompletions(hostNames(canJudge), cobra.ShellCompDirectiveDefault))
	return cmd
}

func (c *scoreCommand) run(cmd *cobra.Command, dirs []string) error {
	opts, err := c.request(dirs)
	if err != nil {
		return err
	}
	if c.timeout <= 0 {
		return usagef("--judge-timeout must be more than 0")
	}
	opts.Options = []any{scoring.Options{Checklist: true, Explain: c.explain}}
	r, err := audit.Run(cmd.Context(), opts, scoring.Named)
	if err == nil && c.judge != "" {
		r, err = c.consult(cmd.Context(), r, opts)
	}
	if err != nil {
		return err
	}
	if c.write {
		for _, scored := range scoring.RunsOf(r) {
			scored.Written, err = proposal.Write(scored, time.Now())
			r.Trouble = errors.Join(r.Trouble, err)
		}
	}
	return c.print(cmd, r)
}

// consult stores the judge's answers, then scores again from what was stored.
func (c *scoreCommand) consult(ctx context.Context, r *check.Report, opts audit.Request) (*check.Report, error) {
	command, err := judgeCommand(c.judge)
	if err != nil {
		return nil, usagef("--judge: %v", err)
	}
	// The judge has a process group of its own, which the terminal's signals do not reach.
	ctx, stop := interrupt.Context(ctx)
	defer stop()
	outcomes := map[string]*scoring.Judged{}
	for _, scored := range scoring.RunsOf(r) {
		if outcomes[scored.Path], err = (judge.Judge{Command: command, Timeout: c.timeout}).Consult(ctx, scored); err != nil {
			return nil, err
		}
		if ctx.Err() != nil {
			return nil, errors.New("interrupted; the answers so far are stored")
		}
	}
	if r, err = audit.Run(ctx, opts, scoring.Named); err != nil {
		return nil, err
	}
	for _, scored := range scoring.RunsOf(r) {
		scored.Judged = outcomes[scored.Path]
	}
	return r, nil
}
