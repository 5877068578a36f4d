package cli

import (
	"cmp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/agent/saved"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/claim/sessions"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/wording"
)

type sessionsFlags struct {
	checkFlags
	everywhere bool
	since      time.Time
}

func newSessions() *cobra.Command {
	var flags sessionsFlags
	cmd := &cobra.Command{
		Use:   "sessions [PATH...]",
		Short: "Show what agents claimed in their saved sessions, and what held",
		Long: `Find every saved session of this repository, of every agent, and hold what each
turn claimed against what it ran and edited. The worst turns come first, and
then the counts over time and by agent and model. Nothing needs to be set up.

A PATH is a transcript, or a folder of them, such as a benchmark's trajectories.
One in a folder that cannot be read is listed, and the others are still judged.`,
		Example: `  assay sessions
  assay sessions --everywhere --since 2w --also html=sessions.html
  assay sessions --since 30min --fail-on warning   # after a headless run
  assay sessions results/trajectories --format json`,
		RunE: flags.run,
	}
	flags.addOutputFlags(cmd, "error (default), warning, note or never")
	cmd.Flags().BoolVar(&flags.everywhere, "everywhere", false, "take the sessions of all your projects")
	addChoice(cmd, "since", &choice[time.Time]{&flags.since, "", func(text string) (time.Time, error) { return sessions.ParseSince(text, time.Now()) }},
		"take only the turns of a `PERIOD` such as 12h, 7d or 2w, or since a date", "1d", "7d", "30d")
	cmd.Flags().BoolVar(&flags.report.All, "all", false, "list every claim with its verdict, and every finding in full")
	return cmd
}

func (f *sessionsFlags) run(cmd *cobra.Command, paths []string) error {
	req, err := f.request(nil)
	if err != nil {
		return err
	}
	opts := sessions.Options{Since: f.since}
	switch {
	case len(paths) > 0 && f.everywhere:
		return usagef("--everywhere cannot be used with a PATH")
	case len(paths) > 0:
		opts.Sought, opts.Required = "in "+wording.Clip(strings.Join(paths, ", "), 160), true
		if err := opts.AddPaths(paths); err != nil {
			return err
		}
	case f.everywhere:
		opts.Sought = "of any agent"
		defer saved.Find(cmd.Context(), &opts, "")()
	default:
		here, err := check.Here()
		if err != nil {
			return err
		}
		opts.Sought = "of this repository"
		defer saved.Find(cmd.Context(), &opts, cmp.Or(req.Root, here.Root))()
	}
	r, err := sessions.Run(cmd.Context(), req, opts)
	if err != nil {
		return err
	}
	return f.print(cmd, r)
}

// showSessions is `assay sessions` for the repository at root, whose findings fail nothing.
func showSessions(cmd *cobra.Command, root string) error {
	var flags sessionsFlags
	flags.audit.Root, flags.audit.FailOn = root, finding.Never
	return flags.run(cmd, nil)
}
