package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/det/act/rerun"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/sys/interrupt"
	"github.com/assay-dev/assay/internal/sys/jsonopt"
	"github.com/assay-dev/assay/internal/sys/progress"
)

type detRunCommand struct {
	rerun.Options
	stdin  string
	format report.Format
}

func newDetRunCommand() *cobra.Command {
	var c detRunCommand
	cmd := &cobra.Command{
		Use:   "run [flags] -- COMMAND [ARG...]",
		Short: "Run a command several times, as if on other machines, and compare the results",
		Long: `Run a command several times in fresh processes, and compare its exit status, its
output and the files named by --output. Every run after the first has another time
zone, locale, environment, GOMAXPROCS and hash seed. If one differs, further runs
narrow down the cause.

It exits with 0 if the runs are the same, with 1 if they differ, and with 2 if it
could not run.`,
		Example: `  assay det run -- ./settle ledger.csv
  assay det run -n 3 --output dist --vary dir -- make dist
  assay det run --vary cpu --env REGION=eu -- go run ./cmd/price`,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false)
	flags.IntVarP(&c.Runs, "runs", "n", rerun.DefaultRuns, "compare `N` runs")
	flags.StringArrayVar(&c.Outputs, "output", nil, "compare the file or folder `PATH` too (repeatable)")
	flags.DurationVar(&c.Timeout, "timeout", rerun.DefaultTimeout, "stop a run after `DURATION`")
	flags.StringSliceVar(&c.Vary, "vary", nil, "also vary `WHAT`: dir, cpu")
	flags.StringSliceVar(&c.Keep, "keep", nil, "do not vary `WHAT`: time-zone, locale, environment, gomaxprocs, hash-seed")
	flags.StringArrayVar(&c.Env, "env", nil, "also vary the variable `NAME[=VALUE]` (repeatable)")
	flags.Var(nonEmpty{&c.stdin}, "stdin", "give every run `FILE` as its input; - is assay's own")
	addChoice(cmd, "format", &choice[report.Format]{&c.format, "text", parseRerunFormat}, "write `FORMAT`: text, json or html", "text", "json", "html")
	for _, name := range []string{"vary", "keep"} {
		completeWith(cmd, name, rerun.Variations())
	}
	return cmd
}

func parseRerunFormat(name string) (report.Format, error) {
	if format := report.Format(name); format == report.Text || format == report.JSON || format == report.HTML {
		return format, nil
	}
	return "", fmt.Errorf("unknown format %q: use text, json or html", name)
}

func (c *detRunCommand) run(cmd *cobra.Command, args []string) (err error) {
	switch c.Args = args; {
	case len(args) == 0 || args[0] == "":
		return usagef("put the command to run after --")
	case c.Runs < 2:
		return usagef("-n must be at least 2: one run has nothing to be compared with")
	case c.Timeout <= 0:
		return usagef("--timeout must be more than 0")
	case slices.Contains(c.Outputs, ""):
		return usagef("an --output is empty")
	case c.stdin == "-":
		c.Stdin, err = io.ReadAll(cmd.InOrStdin())
	case c.stdin != "":
		c.Stdin, err = os.ReadFile(c.stdin)
	}
	if err != nil {
		return err
	}
	r, err := c.compare(cmd)
	if err != nil {
		return err
	}
	switch c.format {
	case report.JSON:
		err = json.MarshalEncode(jsontext.NewEncoder(cmd.OutOrStdout(), jsonopt.Plain, jsontext.WithIndent("  ")), r)
	case report.HTML:
		err = writeRerunPage(cmd.OutOrStdout(), r.Same, rerunText(r))
	default:
		_, err = io.WriteString(cmd.OutOrStdout(), rerunText(r))
	}
	if !r.Same && (err == nil || isClosedPipe(err)) {
		return errFindings
	}
	return err
}

func (c *detRunCommand) compare(cmd *cobra.Command) (*rerun.Result, error) {
	// The command has a process group of its own, which Ctrl-C does not reach.
	ctx, stop := interrupt.Context(cmd.Context())
	defer stop()
	c.Progress = func(run int) { progress.Of(ctx).Titlef("%s: run %d", cmd.CommandPath(), run) }
	return rerun.Run(ctx, c.Options)
}

func rerunText(r *rerun.Result) string {
	var out strings.Builder
	line := func(format string, args ...any) { out.WriteString(report.Safe(fmt.Sprintf(format, args...)) + "\n") }
	if r.Same {
		line("%d runs were the same; each %s", r.Runs, r.Status)
		line("compared: %s", strings.Join(r.Compared, ", "))
		if len(r.Varied) > 0 {
			line("varied: %s", strings.Join(r.Varied, ", "))
		}
		return out.String()
	}
	d, place := r.Difference, r.Difference.In
	if d.Path != "" {
		place = d.Path
	}
	if d.Line > 0 {
		place += fmt.Sprintf(", line %d (byte %d)", d.Line, d.Byte)
	} else if d.Byte > 0 {
		place += fmt.Sprintf(", at or after byte %d", d.Byte)
	}
	line("run %d differs from run 1 in %s", r.Runs, place)
	line("  run 1: %s", d.First)
	line("  run %d: %s", r.Runs, d.Got)
	switch r.Cause.Kind {
	case rerun.Variation:
		for _, change := range r.Cause.Changes {
			line("cause: %s", change)
		}
	case rerun.Combination:
		line("cause: these together")
		for _, change := range r.Cause.Changes {
			line("  %s", change)
		}
	case rerun.Inherent:
		line("cause: it differs with nothing varied; look for a clock, randomness, map order, a race or a file left by an earlier run")
	default:
		line("cause: not found, as the difference does not come back every time; look for a race, map order or randomness")
	}
	return out.String()
}

// writeRerunPage writes the text report, whose first line is the verdict, as a page.
func writeRerunPage(w io.Writer, same bool, text string) error {
	headline, rest, _ := strings.Cut(strings.TrimSpace(text), "\n")
	v, title := report.Verdict{Tone: report.ToneBad, Headline: "Failed: " + headline}, "The difference"
	if same {
		v, title = report.Verdict{Tone: report.ToneGood, Headline: headline}, "What was compared"
	}
	// The user's own command line may hold a secret.
	return report.WriteVerdict(w, v, "assay det run", title, rest, version())
}
