package cli

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/loop/proposal"
	"github.com/assay-dev/assay/internal/research/scoring"
	"github.com/assay-dev/assay/internal/sys/interrupt"
	"github.com/assay-dev/assay/internal/web"
)

type scoreCommand struct {
	checkFlags
	judgeFlags
	write   bool
	explain bool
}

func newScore() *cobra.Command {
	var c scoreCommand
	cmd := &cobra.Command{
		Use:   "score [DIR... | DOC...]",
		Short: "Inspect a research run for defects, and score it out of 100",
		Long: `Inspect a research run against the defect checklist, and measure it on six axes
from its own files.

A defect that code decides is an error or a warning, and is charged. One that
needs judgement is a note and an open question, until a judge or a person
answers it in the run's assay-answers.toml. Suppressions and the baseline hide
findings, and never raise the score.

A document that cites the web is scored by the share of its cited claims that
its sources hold.`,
		Example: `  assay score research/acme
  assay score --explain research/acme        # every point lost, by file and line
  assay score --judge claude research/acme   # answer the open questions
  assay score --write research/acme
  assay score report.md --sources pages/`,
		RunE: c.run,
	}
	c.addOutputFlags(cmd, "error (default), warning, note or never")
	flags := cmd.Flags()
	flags.BoolVar(&c.report.All, "all", false, "show every open question in full, and every fix")
	flags.BoolVar(&c.explain, "explain", false, "show each axis's arithmetic, and where every point was lost")
	flags.BoolVar(&c.write, "write", false, "write the measurement into the run's 05-self-correction-proposal.md")
	c.addJudgeFlags(cmd, "the open questions")
	addSourcesFlag(cmd, &c.web)
	flags.Var(nonEmpty{&c.audit.Root}, "root", "read settings and the baseline from `DIR` (default: the run's repository)")
	return cmd
}

func (c *scoreCommand) run(cmd *cobra.Command, dirs []string) error {
	opts, err := c.request(dirs)
	if err != nil {
		return err
	}
	if c.judgeTimeout <= 0 {
		return usagef("--judge-timeout must be more than 0")
	}
	if len(dirs) > 0 && !slices.ContainsFunc(dirs, func(path string) bool { return !web.MayBeReport(path) }) {
		return c.scoreReports(cmd, opts)
	}
	if cmd.Flags().Changed("sources") {
		return usagef("--sources is for a report that cites the web; a research run holds its own evidence")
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

// scoreReports is for documents that cite the web, and are no run.
func (c *scoreCommand) scoreReports(cmd *cobra.Command, opts audit.Request) error {
	if c.write {
		return usagef("--write is for a research run, and not for a document")
	}
	r, err := c.judged(cmd, opts, func(req audit.Request) (*check.Report, error) { return audit.Run(cmd.Context(), req, web.Checker) })
	if err != nil {
		return err
	}
	if a := check.ResultOf[*web.Audit](r.Results); a == nil || !slices.ContainsFunc(a.Reports, func(s web.Score) bool { return s.Percent != nil }) {
		r.Trouble = errors.Join(r.Trouble, errors.New("there is no score, since no cited page is at hand: run `assay fetch`, or give --sources"))
	}
	return c.print(cmd, r)
}

// consult stores the judge's answers, then scores again from what was stored.
func (c *scoreCommand) consult(ctx context.Context, r *check.Report, opts audit.Request) (*check.Report, error) {
	j, err := c.openJudge()
	if err != nil {
		return nil, err
	}
	// The judge has a process group of its own, which the terminal's signals do not reach.
	ctx, stop := interrupt.Context(ctx)
	defer stop()
	outcomes := map[string]*scoring.Judged{}
	for _, scored := range scoring.RunsOf(r) {
		if outcomes[scored.Path], err = j.Consult(ctx, scored); err != nil {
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
