package cli

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/assay-dev/assay/internal/agent/host"
	"github.com/assay-dev/assay/internal/agent/setup"
	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/parallel"
	"github.com/assay-dev/assay/internal/wording"
)

// A replay is a preview, so it is bounded in time and in length.
const (
	maxReplayed    = 50
	maxReplayShown = 5
)

// replay shows what the hook would have said of past sessions. Unless that was asked for, it asks first.
func replay(ctx context.Context, out io.Writer, t *tree.Tree, agents []*host.Host, talk *interview, wanted bool) {
	saved := setup.Transcripts(t, agents)
	if len(saved) == 0 {
		if wanted {
			sayf(out, "found no saved Claude Code or Codex transcript of this repository to replay")
		}
		return
	}
	what := wording.Plural(len(saved), "saved transcript")
	if len(saved) > maxReplayed {
		what, saved = fmt.Sprintf("the newest %d of %s", maxReplayed, what), saved[:maxReplayed]
	}
	if !wanted {
		if answer := talk.ask("Replay " + what + " to see what the hook would have said? [Y/n]"); answer != "" && answer != "y" && answer != "yes" {
			return
		}
	}
	results, errs := make([]watch.Replayed, len(saved)), make([]error, len(saved))
	parallel.Each(len(saved), func(i int) { results[i], errs[i] = watch.Replay(ctx, t.Dir(), saved[i].Path) })
	var sum watch.Replayed
	for i, r := range results {
		if errs[i] != nil {
			sayf(out, "could not replay %s: %v", saved[i].Path, errs[i])
		}
		sum.Turns, sum.Claims, sum.Unchecked = sum.Turns+r.Turns, sum.Claims+r.Claims, sum.Unchecked+r.Unchecked
		sum.Errors, sum.Warnings = append(sum.Errors, r.Errors...), append(sum.Warnings, r.Warnings...)
	}
	printReplay(out, what, sum)
}

func printReplay(out io.Writer, what string, sum watch.Replayed) {
	sayf(out, "replayed %s: %s, %s, %d unchecked", what, wording.Plural(sum.Turns, "turn"), wording.Plural(sum.Claims, "claim"), sum.Unchecked)
	all := slices.Concat(sum.Errors, sum.Warnings)
	if len(all) == 0 {
		sayf(out, "the hook would have raised none of them")
		return
	}
	sayf(out, "the hook would have raised %s with the agent and %s with you", wording.Plural(len(sum.Errors), "error"), wording.Plural(len(sum.Warnings), "warning"))
	for _, f := range all[:min(len(all), maxReplayShown)] {
		sayf(out, "  %s:%d", f.Path, f.Line)
		sayf(out, "    %s: %s [%s]", f.Severity, f.Message, f.Rule)
	}
	if more := len(all) - maxReplayShown; more > 0 {
		sayf(out, "  and %d more", more)
	}
	sayf(out, "`assay check TRANSCRIPT` shows the evidence")
}
