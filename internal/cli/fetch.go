package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/checkers"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/sys/interrupt"
	"github.com/assay-dev/assay/internal/web"
	"github.com/assay-dev/assay/internal/web/act/fetch"
	"github.com/assay-dev/assay/internal/web/page"
	"github.com/assay-dev/assay/internal/wording"
)

type fetchCommand struct {
	fetch.Options
	root   string
	dryRun bool
}

func newFetch() *cobra.Command {
	var c fetchCommand
	cmd := &cobra.Command{
		Use:   "fetch DOC...",
		Short: "Save the web pages that documents cite, so that they can be checked",
		Long: `Save the text of each web page that the documents cite under .assay/sources,
with its time and digest. "assay check" finds it there, and stays offline.

This is the only command that reaches the web. It obeys robots.txt, asks each
site for one page at a time, and refuses private and link-local addresses.
Pages that are saved already are kept, so a run that was ended can be repeated.`,
		Example: `  assay fetch report.md && assay check report.md
  assay fetch --dry-run docs/research   # list the URLs, and request none`,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.BoolVar(&c.dryRun, "dry-run", false, "list the URLs, and request none")
	flags.BoolVar(&c.Refresh, "refresh", false, "request the pages that are saved already too")
	flags.BoolVar(&c.AllowPrivate, "allow-private", false, "connect to private, loopback and link-local addresses too")
	flags.DurationVar(&c.Timeout, "timeout", fetch.DefaultTimeout, "end a request after `DURATION`")
	flags.DurationVar(&c.Delay, "delay", fetch.DefaultDelay, "wait `DURATION` between two requests to one site")
	flags.Var(nonEmpty{&c.root}, "root", "save the pages in `DIR` (default: each document's repository)")
	return cmd
}

func (c *fetchCommand) run(cmd *cobra.Command, paths []string) error {
	switch {
	case len(paths) == 0:
		return usagef("name the documents, or a folder of them")
	case c.Timeout <= 0 || c.Delay < 0:
		return usagef("--timeout must be more than 0, and --delay at least 0")
	}
	var wanted []fetch.Wanted
	r, err := audit.Run(cmd.Context(), audit.Request{Known: checkers.All, Paths: paths, Root: c.root, NoBaseline: true},
		web.Addresses(func(root, url string) { wanted = append(wanted, fetch.Wanted{Root: root, URL: url}) }))
	if err != nil {
		return err
	}
	if wanted = fetch.Distinct(wanted); c.dryRun {
		for _, w := range wanted {
			fmt.Fprintln(cmd.OutOrStdout(), report.Safe(mask.Redact(w.URL)))
		}
		return r.Trouble
	}
	c.Network, c.Version = fetch.System(), version()
	ctx, stop := interrupt.Context(cmd.Context())
	defer stop()
	tally := fetchTally{out: cmd.OutOrStdout(), total: len(wanted)}
	if err = fetch.Run(ctx, wanted, c.Options, tally.add); ctx.Err() != nil {
		err = errors.New("interrupted; the pages so far are saved, and the same command goes on from there")
	}
	tally.print()
	return errors.Join(err, r.Trouble)
}

// A fetchTally tells of each page as it is done, which is the progress, and counts them.
type fetchTally struct {
	out                                 io.Writer
	total, done                         int
	saved, kept, gone, unread, refusals int
}

func (t *fetchTally) add(o fetch.Outcome) {
	t.done++
	news := "saved"
	switch {
	case o.Problem == "" && o.Kept:
		t.kept++
		return
	case o.Problem == "":
		t.saved++
	case o.Problem == page.Gone:
		t.gone++
	default:
		t.unread++
	}
	if o.Problem == page.Private {
		t.refusals++
	}
	if o.Problem != "" {
		news = string(o.Problem)
	}
	if o.Detail != "" {
		news += " (" + o.Detail + ")"
	}
	fmt.Fprintf(t.out, "[%d/%d] %s: %s\n", t.done, t.total, report.Safe(o.URL), report.Safe(news))
}

func (t *fetchTally) print() {
	fmt.Fprintf(t.out, "%s cited: %d saved in %s, %d there already, %d gone, %d not read\n", wording.Plural(t.total, "page"), t.saved, page.Folder, t.kept, t.gone, t.unread)
	if t.refusals > 0 {
		fmt.Fprintln(t.out, "--allow-private requests the pages at private addresses too")
	}
}
