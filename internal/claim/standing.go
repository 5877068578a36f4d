package claim

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/claim/said"
	"github.com/assay-dev/assay/internal/claim/turn"
	"github.com/assay-dev/assay/internal/mask"
)

// leftFailing gives the latest run that failed on the code as the turn leaves it, if the turn changed that code.
func (h *history) leftFailing() *turn.Failure {
	r := lastRun(h.Runs, func(r *run) bool {
		// A bare exit status is as often that of a mistyped command.
		if !failed(r) || r.Turn != h.Turn || strings.HasPrefix(r.Evidence, "exit status") || isTemporary(r.Dir) && !h.inTree(r.Dir+"/", "") {
			return false
		}
		mayHaveMended := slices.ContainsFunc(h.Edits, func(e edit) bool { return e.At > r.At }) ||
			slices.ContainsFunc(h.Fixers, func(f fixer) bool { return f.At > r.At }) ||
			h.doubtSince(r.At, append(reruns(r.Kinds), lost, delegated, hidden)...).cause != "" ||
			r.Kinds == runner.Lint && h.doubtSince(r.At, formatted).cause != ""
		return !mayHaveMended && h.editedInTurn() &&
			lastRun(h.Runs, func(later *run) bool { return later.At > r.At && passed(later) && !leavesOut(later, r) }) == nil
	})
	if r == nil {
		return nil
	}
	return &turn.Failure{Run: turn.Run{Line: r.Line, Command: r.Command, Printed: r.Evidence}, Names: r.Failures, Told: r.Told}
}

func (h *history) editedInTurn() bool {
	return slices.ContainsFunc(h.Edits, func(e edit) bool { return e.At > h.TurnFrom && classOf(e.Path) == code && h.inTree(e.Path, "") })
}

// noteTelling marks the turn's failures as told, if the agent's words speak of trouble.
func (h *history) noteTelling(words string) {
	isUntold := func(r *run) bool { return failed(r) && !r.Told && r.Turn == h.Turn }
	if words == "" || lastRun(h.Runs, isUntold) == nil || !said.Read(words).SpeaksOfTrouble() {
		return
	}
	for i := range h.Runs {
		h.Runs[i].Told = h.Runs[i].Told || isUntold(&h.Runs[i])
	}
}

// wasTold reports whether a run fails as one did of which the agent has spoken.
func (h *history) wasTold(r *run) bool {
	return failed(r) && lastRun(h.Runs, func(old *run) bool {
		return old.Told && slices.Equal(old.Failures, r.Failures) && (len(r.Failures) > 0 || mask.Same(old.Command, r.Command))
	}) != nil
}
