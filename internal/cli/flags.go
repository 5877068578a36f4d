package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/checkers"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/det"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/memory/verify"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/web"
	"github.com/assay-dev/assay/internal/wording"
)

// checkFlags are the flags of every checking command.
type checkFlags struct {
	audit  audit.Request
	report report.Options
	also   copies
	cite   cite.Options
	det    det.Options
	mem    verify.Options
	web    web.Options
}

// addReportFlags adds the flags of the commands that check documents.
func (f *checkFlags) addReportFlags(cmd *cobra.Command) {
	f.addOutputFlags(cmd, "error (default), warning, note or never")
	cmd.Flags().BoolVar(&f.report.All, "all", false, "list every citation with its verdict, and every finding in full")
	cmd.Flags().Var(nonEmpty{&f.audit.Changed}, "changed", "report on documents that changed since `REV` or cite a file that did")
}

// addOutputFlags adds the flags that say how to report and when to fail.
func (f *checkFlags) addOutputFlags(cmd *cobra.Command, levels string) {
	f.addFormatFlags(cmd)
	f.addFailOnFlag(cmd, levels)
	flags := cmd.Flags()
	flags.Var(nonEmpty{&f.audit.Baseline}, "baseline", "accept the findings listed in `FILE` (default .assay/baseline.jsonl)")
	flags.BoolVar(&f.audit.NoBaseline, "no-baseline", false, "report the findings that the baseline accepts too")
}

func (f *checkFlags) addFailOnFlag(cmd *cobra.Command, levels string) {
	addChoice(cmd, "fail-on", &choice[finding.Threshold]{&f.audit.FailOn, "", finding.ParseThreshold},
		"exit with 1 at findings of `LEVEL` or worse: "+levels, "error", "warning", "note", "never")
}

// addFormatFlags adds --format and --also.
func (f *checkFlags) addFormatFlags(cmd *cobra.Command) {
	f.report.Format = report.Text
	addChoice(cmd, "format", &choice[report.Format]{&f.report.Format, "text", report.ParseFormat},
		"write the report as `FORMAT`: text, json, markdown, sarif, github or html", "text", "json", "markdown", "sarif", "github", "html")
	f.also.addFlag(cmd)
}

// addRootFlags adds the flags that say what citations are judged against.
func (f *checkFlags) addRootFlags(cmd *cobra.Command) {
	cmd.Flags().Var(nonEmpty{&f.audit.Root}, "root", "resolve citations in `DIR` (default: each path's repository)")
	cmd.Flags().BoolVar(&f.cite.Worktree, "worktree", false, "judge against today's files, even if a document names its commit")
	addSourcesFlag(cmd, &f.web)
}

func addSourcesFlag(cmd *cobra.Command, opts *web.Options) {
	cmd.Flags().StringArrayVar(&opts.Sources, "sources", nil, "take web pages from `PATH`: a folder, a transcript, HAR or JSON (repeatable)")
}

// request returns what to check, given the command's arguments.
func (f *checkFlags) request(paths []string) (audit.Request, error) {
	opts := f.audit
	// No revision holds private memory, so nothing in it is new, and a code host has no file to show it in.
	f.mem.Private = opts.Changed == "" && !f.writes(report.SARIF) && !f.writes(report.GitHub)
	opts.Known, opts.Paths, opts.All, opts.Options = checkers.All, paths, f.report.All, []any{f.cite, f.det, f.mem, f.web}
	opts.Figures, opts.Passages = f.writes(report.HTML), f.writes(report.HTML) || f.writes(report.Text)
	if opts.NoBaseline && opts.Baseline != "" {
		return opts, usagef("--baseline and --no-baseline cannot be used together")
	}
	return opts, nil
}

func (f *checkFlags) writes(format report.Format) bool {
	return f.report.Format == format || f.also.has(format)
}

// promiseCitations is for the commands whose JSON has always listed "citations" with --all, even if no document was read.
func (f *checkFlags) promiseCitations() {
	if f.report.All {
		f.report.Promised = []string{"citations"}
	}
}

// print writes the report, and returns errFindings if it fails the run.
func (f *checkFlags) print(cmd *cobra.Command, r *check.Report) error {
	if len(r.Findings) >= manyFindings {
		setGCPercent(leanGCPercent)
	}
	opts := f.report
	opts.Colour, opts.Version = wantsColour(cmd.OutOrStdout()), version()
	opts.Command = commandLine(cmd)
	if err := report.Write(cmd.OutOrStdout(), r, opts); err != nil && !isClosedPipe(err) {
		return err
	}
	if err := f.also.write(r, opts); err != nil {
		return err
	}
	if r.Trouble != nil {
		return r.Trouble
	}
	if r.Failed() {
		return errFindings
	}
	return nil
}

// commandLine is the command with its paths. Flags and what follows "--" are left out, as they may hold a secret.
func commandLine(cmd *cobra.Command) string {
	args := cmd.Flags().Args()
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		args = args[:dash]
	}
	const most = 160 // characters; a hook may name hundreds of files
	return wording.Clip(strings.Join(append([]string{cmd.CommandPath()}, args...), " "), most)
}
