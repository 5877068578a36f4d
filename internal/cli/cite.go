package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/cite/act/fix"
	"github.com/assay-dev/assay/internal/cite/pairs"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/web"
	"github.com/assay-dev/assay/internal/wording"
)

type citeCommand struct {
	checkFlags
	judgeFlags
	pairs     string
	fix, diff bool
}

func newCite() *cobra.Command {
	var c citeCommand
	cmd := &cobra.Command{
		Use:   "cite [PATH...]",
		Short: "Check that cited files hold the key tokens of each claim",
		Long: `Check that each file that a document cites exists and holds the key tokens of
the claim: its names, numbers, dates and quotations.

A citation's verdict is found, moved, token-absent, missing-file or unchecked.
"found" means that the tokens are there, not that the claim is true.`,
		Example: `  assay cite docs
  assay cite --all --worktree notes/research.md
  assay cite --fix --diff       # show the repairs of moved citations
  assay cite --pairs answers.jsonl`,
		RunE: c.run,
	}
	c.addReportFlags(cmd)
	c.addRootFlags(cmd)
	c.addJudgeFlags(cmd, "pairs, and claims on web pages,")
	cmd.Flags().Var(nonEmpty{&c.pairs}, "pairs", "check the {\"id\", \"claim\", \"evidence\"} rows of `FILE`; - is standard input")
	cmd.Flags().BoolVar(&c.fix, "fix", false, "rewrite the lines and paths of moved citations, then report what is left")
	cmd.Flags().BoolVar(&c.diff, "diff", false, "with --fix, print a diff and write nothing (also --dry-run)")
	aliasFlag(cmd, "dry-run", "diff")
	return cmd
}

func (c *citeCommand) validate(paths []string) error {
	switch {
	case c.diff && !c.fix:
		return usagef("--diff needs --fix")
	case c.diff && c.report.Format != report.Text:
		return usagef("--diff prints a diff, so it cannot be used with --format %s", c.report.Format)
	case c.diff && len(c.also) > 0:
		return usagef("--diff prints a diff, so it cannot be used with --also")
	case c.fix && c.judge != "":
		return usagef("--fix cannot be used with --judge")
	case c.pairs != "" && len(c.web.Sources) > 0:
		return usagef("--pairs has its own evidence, so it cannot be used with --sources")
	case c.pairs != "" && (len(paths) > 0 || c.fix || c.audit.Changed != ""):
		return usagef("--pairs cannot be used with a PATH, --fix or --changed")
	}
	return nil
}

func (c *citeCommand) run(cmd *cobra.Command, paths []string) error {
	opts, err := c.request(paths)
	if err := errors.Join(err, c.validate(paths)); err != nil {
		return err
	}
	r, err := c.judged(cmd, opts, func(req audit.Request) (*check.Report, error) {
		if c.pairs != "" {
			return pairs.Run(cmd.Context(), req, c.pairs, cmd.InOrStdin())
		}
		return audit.Run(cmd.Context(), req, cite.Checker, web.Checker)
	})
	switch {
	case err != nil:
		return err
	case c.diff:
		return printDiff(cmd, r)
	case c.fix:
		return c.repair(cmd, r, opts)
	}
	return c.print(cmd, r)
}

// printDiff exits as the check does, since nothing was repaired.
func printDiff(cmd *cobra.Command, r *check.Report) error {
	diff, err := fix.Diff(r.Repairs)
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	if _, err := fmt.Fprint(out, report.Diff(diff, wantsColour(out))); err != nil && !isClosedPipe(err) {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "--fix would change %s\n", wording.Plural(len(r.Repairs), "file"))
	if r.Failed() {
		return errFindings
	}
	return nil
}

// repair applies the edits, then checks again instead of trusting them.
func (c *citeCommand) repair(cmd *cobra.Command, r *check.Report, opts audit.Request) error {
	for _, root := range rootsOf(append([]string{opts.Root}, opts.Paths...)) {
		fix.ClearAbandoned(root)
	}
	fixed, fixErr := fix.Apply(r.Repairs)
	if len(fixed) > 0 {
		var err error
		if r, err = audit.Run(cmd.Context(), opts, cite.Checker, web.Checker); err != nil {
			return errors.Join(fixErr, err)
		}
	}
	if citations := check.ResultOf[*cite.Audit](r.Results); citations != nil {
		citations.Fixed = fixed
	}
	err := c.print(cmd, r)
	if fixErr != nil {
		return fixErr
	}
	return err
}
