package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/loop"
	"github.com/assay-dev/assay/internal/loop/account"
	"github.com/assay-dev/assay/internal/loop/fixer"
	"github.com/assay-dev/assay/internal/loop/txn"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/sys/interrupt"
	"github.com/assay-dev/assay/internal/sys/progress"
	"github.com/assay-dev/assay/internal/wording"
)

type loopCommand struct {
	checkFlags
	judgeFlags
	fixer            fixer.Options
	preset           string
	cap              int
	tolerance        float64
	undo, recovering bool
	printTask        bool
}

func newLoop() *cobra.Command {
	var c loopCommand
	cmd := &cobra.Command{
		Use:   "loop DIR [flags] [-- FIXER [ARG...]]",
		Short: "Hand a folder's defects to a fixer, round after round, and keep the best version",
		Long: `Measure a research run or a folder of documents, hand its defects to a fixer, and
measure again, until none is left or the score stops climbing.

assay makes the mechanical fixes itself. For the rest, the fixer starts in a private
copy, with the task on stdin. An edit that cheats is dropped or earns nothing. The
best version is written back in one transaction, with a ledger of every round.`,
		Example: `  assay loop research/acme                   # the built-in fixes
  assay loop research/acme --preset claude
  assay loop docs --cap 8 -- ./fix.sh --quiet
  assay loop --print-task docs
  assay loop --undo research/acme`,
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE:              c.run,
	}
	c.addOutputFlags(cmd, "error (default), warning, note or never")
	flags := cmd.Flags()
	flags.BoolVar(&c.report.All, "all", false, "show every finding, every remark of the ledger and the fixer's output in full")
	flags.IntVar(&c.cap, "cap", kernel.MinCap, fmt.Sprintf("stop after `N` rounds, or up to %d times as many while the score climbs", kernel.CapExtension))
	flags.Float64Var(&c.tolerance, "tolerance", 2, "stop when a round loses more than `POINTS`")
	flags.Var(nonEmpty{&c.preset}, "preset", "let `AGENT` fix: "+strings.Join(hostNames(canFix), ", ")+"; what follows -- is added to its arguments")
	flags.BoolVar(&c.fixer.Browse, "browse", false, "give the preset its browsing tools")
	flags.DurationVar(&c.fixer.Timeout, "timeout", fixer.DefaultTimeout, "end the fixer after `DURATION` in one round")
	flags.StringArrayVar(&c.fixer.AllowWrite, "allow-write", nil, "let the fixer write to `PATH` too (repeatable)")
	flags.BoolVar(&c.fixer.Unconfined, "unconfined", false, "let the fixer write anywhere")
	c.addJudgeFlags(cmd, "each version's open questions")
	flags.Var(nonEmpty{&c.audit.Root}, "root", "resolve citations and read settings in `DIR` (default: the folder's repository)")
	addSourcesFlag(cmd, &c.web)
	flags.BoolVar(&c.printTask, "print-task", false, "print the task that a fixer would get, and run and write nothing (also --dry-run)")
	aliasFlag(cmd, "dry-run", "print-task")
	flags.BoolVar(&c.undo, "undo", false, "restore the folder as it was before the last loop")
	flags.BoolVar(&c.recovering, "recover", false, "finish or roll back a write-back that a crash cut short")
	completeWith(cmd, "preset", hostNames(canFix))
	return cmd
}

func (c *loopCommand) run(cmd *cobra.Command, args []string) error {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		if args, c.fixer.Args = args[:dash], args[dash:]; len(c.fixer.Args) == 0 && c.preset == "" {
			return usagef("no fixer follows --")
		}
	}
	restores := c.undo || c.recovering
	switch {
	case len(args) == 0 && restores:
		args = []string{"."}
	case len(args) != 1 || args[0] == "":
		return usagef("name one folder, and put a fixer's command after --")
	}
	if c.fixer.Dir = args[0]; fixer.Nested() {
		return fixer.ErrNested
	}
	// The fixer has a process group of its own, and a write-back is never left half done.
	ctx, stop := interrupt.Context(cmd.Context())
	defer stop()
	if restores {
		return c.restore(cmd.OutOrStdout(), args[0])
	}
	opts, err := c.loopOptions()
	if err != nil {
		return err
	}
	if c.printTask {
		task, err := loop.Task(opts)
		if err == nil {
			_, err = io.WriteString(cmd.OutOrStdout(), task)
		}
		return err
	}
	attend(ctx, cmd, &opts)
	r, err := loop.Run(ctx, opts)
	if err != nil {
		return err
	}
	return c.print(cmd, r)
}

func (c *loopCommand) hasFixer() bool { return len(c.fixer.Args) > 0 || c.preset != "" }

func (c *loopCommand) loopOptions() (opts loop.Options, err error) {
	switch {
	case !kernel.CapAllowed(c.cap):
		return opts, usagef("--cap must be at least %d, so that a run that improves gets its rounds, and at most %d", kernel.MinCap, kernel.MaxCap)
	case c.tolerance < 0 || c.tolerance > 100 || math.IsNaN(c.tolerance):
		return opts, usagef("--tolerance must be from 0 to 100 points")
	case c.fixer.Timeout <= 0 || c.judgeTimeout <= 0:
		return opts, usagef("a timeout must be more than 0")
	case !c.hasFixer() && (c.fixer.Browse || c.fixer.Unconfined || c.fixer.AllowWrite != nil):
		return opts, usagef("--browse, --allow-write and --unconfined need a fixer")
	}
	// Scores move in tenths, so a finer tolerance rounds down.
	opts = loop.Options{Dir: c.fixer.Dir, Sources: c.web.Sources, Cap: c.cap, Tolerance: research.Tenths(math.Round(c.tolerance*1e6) / 1e5), Today: time.Now()}
	if opts.Audit, err = c.request(nil); err != nil {
		return opts, err
	}
	if c.judge != "" {
		j, err := c.openJudge()
		if err != nil {
			return opts, err
		}
		opts.Judge = &j
	}
	if c.hasFixer() && !c.printTask {
		c.fixer.Root = opts.Audit.Root
		if c.fixer, err = withPreset(c.fixer, c.preset); err != nil {
			return opts, err
		}
		spec, err := fixer.Prepare(c.fixer)
		opts.Fixer = &spec
		return opts, err
	}
	return opts, nil
}

func (c *loopCommand) restore(out io.Writer, dir string) error {
	if c.undo && c.recovering || c.hasFixer() || c.judge != "" || c.printTask {
		return usagef("--undo and --recover each stand alone, with no fixer or judge")
	}
	if c.recovering {
		recovery, err := txn.Recover(dir)
		if err == nil {
			fmt.Fprintln(out, report.Safe(recovery.String()))
		}
		return err
	}
	changes, err := txn.Undo(dir)
	if err == nil {
		fmt.Fprintf(out, "%s is as it was before the last loop: %s restored\n", report.Safe(dir), wording.Plural(len(changes), "path"))
	}
	return err
}

// attend shows progress and asks for confirmations, if a person is at the terminal.
func attend(ctx context.Context, cmd *cobra.Command, opts *loop.Options) {
	out := cmd.ErrOrStderr()
	if !isTerminal(out) {
		return
	}
	opts.Started = func(round, defects int) {
		progress.Of(ctx).Titlef("round %d: fixing %s", round, wording.Plural(defects, "defect"))
	}
	opts.Ended = func(r account.Round) {
		progress.Of(ctx).Titlef("%s", cmd.CommandPath())
		fmt.Fprintln(out, r.Line())
		for _, line := range r.OutputLines(false) {
			fmt.Fprintln(out, report.Safe(line))
		}
	}
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return
	}
	keyboard := bufio.NewReader(cmd.InOrStdin())
	opts.Confirm = func(d account.Defect) bool {
		if ctx.Err() != nil {
			return false
		}
		fmt.Fprintf(out, "%s\n  Fixing it needs %s. Hand it to the fixer? [y/N] ", report.Safe(fmt.Sprintf("%s:%d: %s", d.Path, d.Line, d.Message)), d.Needs)
		typed := make(chan string, 1)
		go func() {
			line, _ := keyboard.ReadString('\n')
			typed <- strings.ToLower(strings.TrimSpace(line))
		}()
		select {
		case answer := <-typed:
			return answer == "y" || answer == "yes"
		case <-ctx.Done():
			return false
		}
	}
}
