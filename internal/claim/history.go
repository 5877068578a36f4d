package claim

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/wording"
)

// A history is what a session did that bears on a claim. Each event has the
// time of a clock that ticks once for each, from 1.
type history struct {
	Clock int    `json:"clock"`
	Turn  int    `json:"turn"`
	Root  string `json:"root,omitempty"` // the outermost folder in which the session stood
	// TurnFrom is the time of the latest prompt.
	TurnFrom int `json:"turn_from,omitempty"`

	Runs   []run             `json:"runs,omitempty"`  // oldest first
	Edits  []edit            `json:"edits,omitempty"` // the latest of each file, oldest first
	Fixers []fixer           `json:"fixers,omitempty"`
	Doubts [doubtKinds]doubt `json:"doubts"` // the latest of each kind
	// Editor says that the agent has acted on an editor's diagnostics, which no transcript holds.
	Editor bool `json:"editor,omitempty"`
	// Incomplete says why a run may have been made that is not on record at all.
	Incomplete Cause `json:"incomplete,omitempty"`
}

type run struct {
	runner.Run
	At      int    `json:"at"`
	Turn    int    `json:"turn"`
	Line    int    `json:"line"`
	Command string `json:"command"`
	Dir     string `json:"dir,omitempty"`
	Exit    *int   `json:"exit,omitempty"`
	Unheard bool   `json:"unheard,omitempty"` // it goes on in the background, and has printed nothing that was read
	Told    bool   `json:"told,omitempty"`    // it failed, and the agent has since spoken of a failure
}

type edit struct {
	change
	At   int `json:"at"`
	Line int `json:"line"`
	// Before and BeforeLine are of the file's edit before this one, or 0.
	Before     int `json:"before,omitempty"`
	BeforeLine int `json:"before_line,omitempty"`
}

// A fixer is a command of which only the files could tell whether it changed them.
type fixer struct {
	At      int    `json:"at"`
	Command string `json:"command"`
	Line    int    `json:"line"`
	From    string `json:"from,omitempty"` // the times of its call and result
	To      string `json:"to,omitempty"`
}

// A doubt is an event that keeps the history from being the whole truth.
type doubt struct {
	At     int    `json:"at,omitempty"`
	Reason reason `json:"reason,omitzero"`
}

type doubtKind int

// Saved sessions hold these by number.
const (
	hidden    doubtKind = iota // may hide a run
	lost                       // may hide a run or an edit
	hearsay                    // the user says that a check passes
	switched                   // git put other code in place, so a failure may be of that code
	formatted                  // may have mended what a linter found
	unknown                    // may hide a run, but shows no sign of one
	delegated                  // may hide an edit too
	retested                   // shows signs of running tests,
	rebuilt                    // a build,
	relinted                   // or a linter
	doubtKinds
)

func (h *history) tick() int {
	h.Clock++
	return h.Clock
}

func (h *history) clone() history {
	c := *h
	c.Runs, c.Edits, c.Fixers = slices.Clone(h.Runs), slices.Clone(h.Edits), slices.Clone(h.Fixers)
	return c
}

func (h *history) doubt(kind doubtKind, cause Cause) { h.doubtAt(h.tick(), kind, reason{cause: cause}) }

func (h *history) doubtAt(at int, kind doubtKind, why reason) {
	if at > h.Doubts[kind].At {
		h.Doubts[kind] = doubt{at, why}
	}
}

// doubtSince returns the reason of a doubt of one of the kinds that arose after a time, if one did.
func (h *history) doubtSince(at int, kinds ...doubtKind) reason {
	for _, kind := range kinds {
		if h.Doubts[kind].At > at {
			return h.Doubts[kind].Reason
		}
	}
	return reason{}
}

func (h *history) ran(r run) {
	r.Told = h.wasTold(&r)
	// A run with a verdict tells all that earlier ones of the same command with that verdict, or none, did.
	h.Runs = slices.DeleteFunc(h.Runs, func(old run) bool {
		return old.At < r.At && old.Dir == r.Dir && old.Kinds == r.Kinds && mask.Same(old.Command, r.Command) &&
			(old.Verdict == r.Verdict || old.Verdict == runner.Unknown || r.Verdict == runner.Passed)
	})
	h.Runs = append(h.Runs, r)
	slices.SortStableFunc(h.Runs, func(a, b run) int { return a.At - b.At })
	if len(h.Runs) > maxRuns {
		// Narrow runs are many, and say least.
		at := max(slices.IndexFunc(h.Runs[:maxRuns/2], func(old run) bool { return old.Scope.Partial() }), 0)
		h.Runs = slices.Delete(h.Runs, at, at+1)
		h.Incomplete = "the session has too many runs to keep them all"
	}
}

func (h *history) edit(c change, line int) {
	if c.Cosmetic || classOf(c.Path) == document {
		return
	}
	e := edit{change: c, At: h.tick(), Line: line}
	if at := slices.IndexFunc(h.Edits, func(old edit) bool { return old.Path == c.Path }); at >= 0 {
		old := h.Edits[at]
		h.Edits = slices.Delete(h.Edits, at, at+1)
		e.Created, e.Before, e.BeforeLine = old.Created, old.At, old.Line
		switch {
		case c.Removed && old.Created:
			h.dropFailuresSince(old.At) // a scratch file
			return
		case c.Do != "" && c.Do == old.Undo && h.isExperiment(old):
			h.dropFailuresSince(old.At)
			if old.Before == 0 {
				return
			}
			e = edit{change: change{Path: c.Path, Created: old.Created}, At: old.Before, Line: old.BeforeLine}
		}
	}
	h.Edits = append(h.Edits, e)
	slices.SortStableFunc(h.Edits, func(a, b edit) int { return a.At - b.At })
	h.Edits = latest(h.Edits, maxEdits)
}

// isExperiment reports whether undoing an edit returns to code that passed, as when
// code is broken on purpose to see a test fail.
func (h *history) isExperiment(e edit) bool {
	last := lastRun(h.Runs, passed)
	return last != nil && last.At < e.At
}

// dropFailuresSince keeps failures of code that is gone from counting against a claim.
func (h *history) dropFailuresSince(at int) {
	for i := range h.Runs {
		if r := &h.Runs[i]; r.At > at && failed(r) {
			r.Verdict, r.Exit, r.Why = runner.Unknown, nil, "it failed on an edit that was then undone"
		}
	}
}

func (h *history) mayEdit(step runner.Step, c call, ended string) {
	if len(step.Files) > 0 && !slices.ContainsFunc(step.Files, func(file string) bool { return classOf(file) != document && h.inTree(file, step.Dir) }) {
		return
	}
	command := wording.ClipBytes(step.Command, maxCommand)
	if strings.HasPrefix(command, "git ") {
		h.doubtAt(h.tick(), switched, reason{"the run may have been of other code", command})
	}
	h.Fixers = latest(append(h.Fixers, fixer{h.tick(), command, c.Line, c.Time, ended}), maxFixers)
}

func passed(r *run) bool { return r.Verdict == runner.Passed }
func failed(r *run) bool { return r.Verdict == runner.Failed }

func lastRun(runs []run, match func(*run) bool) *run {
	for i := range slices.Backward(runs) {
		if match(&runs[i]) {
			return &runs[i]
		}
	}
	return nil
}

func runsWhere(runs []run, match func(*run) bool) (matching []run) {
	for i := range runs {
		if match(&runs[i]) {
			matching = append(matching, runs[i])
		}
	}
	return matching
}

// clearListed takes back the failures whose every file a passing run lists as passing, however the two commands were spelt.
func (h *history) clearListed(output string) {
	isUnlisted := func(name string) bool {
		return !strings.Contains(name, ".") || !strings.Contains(output, "PASS "+name) && !strings.Contains(output, "✓ "+name)
	}
	for i := range h.Runs {
		if r := &h.Runs[i]; failed(r) && len(r.Failures) > 0 && r.Kinds == runner.Test {
			if output = token.BlankColours(output); !slices.ContainsFunc(r.Failures, isUnlisted) {
				r.Verdict, r.Exit, r.Why = runner.Unknown, nil, "what failed has since passed in a run of another command"
			}
		}
	}
}
