package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/agent/host"
	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite/pairs"
	"github.com/assay-dev/assay/internal/research/act/judge"
	"github.com/assay-dev/assay/internal/sys/interrupt"
	"github.com/assay-dev/assay/internal/wording"
)

// judgeFlags name a judge.
type judgeFlags struct {
	judge        string
	judgeTimeout time.Duration
}

func (f *judgeFlags) addJudgeFlags(cmd *cobra.Command, what string) {
	cmd.Flags().Var(nonEmpty{&f.judge}, "judge", "put "+what+" to `COMMAND`, or to the preset "+either(hostNames(canJudge)))
	cmd.Flags().DurationVar(&f.judgeTimeout, "judge-timeout", judge.DefaultTimeout, "end a call to the judge after `DURATION`")
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("judge", cobra.FixedCompletions(hostNames(canJudge), cobra.ShellCompDirectiveDefault))
}

func (f *judgeFlags) openJudge() (judge.Judge, error) {
	if f.judgeTimeout <= 0 {
		return judge.Judge{}, usagef("--judge-timeout must be more than 0")
	}
	command, err := judgeCommand(f.judge)
	if err != nil {
		return judge.Judge{}, usagef("--judge: %v", err)
	}
	return judge.Judge{Command: command, Timeout: f.judgeTimeout}, nil
}

// judged makes a run in which the judge, if one is named, hears the claims in prose. If it fails, the report stands on tokens and the run ends with 2.
func (f *judgeFlags) judged(cmd *cobra.Command, req audit.Request, run func(audit.Request) (*check.Report, error)) (*check.Report, error) {
	if f.judge == "" {
		return run(req)
	}
	j, err := f.openJudge()
	if err != nil {
		return nil, err
	}
	bench := judge.Bench{Judge: j}
	req.Options = append(slices.Clip(req.Options), pairs.Judge(func(ctx context.Context, questions []pairs.Question) []*pairs.Answer {
		// The judge has a process group of its own, which the terminal's signals do not reach.
		ctx, stop := interrupt.Context(ctx)
		defer stop()
		return bench.Ask(ctx, questions)
	}))
	r, err := run(req)
	if err != nil {
		return nil, err
	}
	line := fmt.Sprintf("judge: %s, %d answered, %d unsure, %d discarded", wording.Plural(bench.Asked, "question"), bench.Answered, bench.Unsure, len(bench.Discarded))
	if len(bench.Discarded) > 0 {
		line += " (" + strings.Join(slices.Compact(slices.Sorted(slices.Values(bench.Discarded))), "; ") + ")"
	}
	fmt.Fprintln(cmd.ErrOrStderr(), line)
	r.Trouble = errors.Join(r.Trouble, bench.Err)
	return r, nil
}

// judgeCommand reads the value of --judge: a preset's name, or a command.
func judgeCommand(line string) (judge.Command, error) {
	if h := host.Named(strings.TrimSpace(line)); canJudge(h) {
		return judge.Command{Args: append([]string{h.Name}, h.Judge...), Env: h.JudgeEnv, Isolated: true}, nil
	}
	return judge.ParseCommand(line)
}
