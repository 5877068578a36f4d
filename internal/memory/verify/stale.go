package verify

import (
	"context"
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/memlog"
	"github.com/assay-dev/assay/internal/memory/origin"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/tree"
)

// StaleData is the data of a stale memory.
type StaleData struct {
	memory.Data
	Path  string       `json:"path" path:"name"` // of the source, from the project's root
	State origin.State `json:"state"`
	Was   string       `json:"was"`
	Noted string       `json:"noted"` // when the memory was recorded
}

// Stale gives a checker of the memories in the root's projects whose sources are among some files, and nothing else.
func Stale(touched func(path string) bool) *check.Checker {
	return Checker.With(func(ctx context.Context, p *check.Pass) (check.Result, error) {
		place := store.Place{Root: p.Tree.Dir(), Project: store.DefaultProject}
		names, err := store.Projects(ctx, place)
		for _, place.Project = range names {
			if log := p.PathOf(place.LogPath()); !p.Config.Exclude.Match(log) {
				_, findings := staleIn(ctx, p.Tree, place, log, touched)
				p.Report(findings...)
			}
		}
		return nil, err
	})
}

// A lapse is a memory with a piece of its evidence that is stale.
type lapse struct {
	memory, evidence *store.Node
	status           origin.Status
}

// staleIn gives one finding for each L1 memory in force whose source has changed or gone. A summary of it has no other cause.
func staleIn(ctx context.Context, root *tree.Tree, place store.Place, log string, wanted func(path string) bool) (memory.Outcome, []finding.Finding) {
	var lapses []lapse
	unchecked, today := map[string]string{}, origin.In(root)
	retracted, err := store.Scan(ctx, place, func(m *store.Node) {
		today.About(m)
		for _, e := range m.RestsOn {
			if e.Source.Path == "" || !wanted(e.Source.Path) {
				continue
			}
			// What a tool or the user said has no later state.
			if status := today.StatusOf(&e.Row); status.State.Stale() {
				lapses = append(lapses, lapse{m, e, status})
			} else if status.State == origin.Unchecked && e.Source.Call == "" && !e.Erased {
				unchecked[m.SHA] = status.Reason
			}
		}
	})
	if err != nil {
		return memory.Outcome{Rule: memory.RuleStale.ID, Status: memory.NotChecked, Reason: "the log cannot be read to its end"}, nil
	}
	lapses = slices.DeleteFunc(lapses, func(l lapse) bool { return retracted[l.memory.SHA] || retracted[l.evidence.SHA] })
	var findings []finding.Finding
	for _, l := range slices.CompactFunc(lapses, func(a, b lapse) bool { return a.memory == b.memory }) {
		findings = append(findings, l.finding(root, log))
	}
	outcome := memory.OutcomeOf(memory.RuleStale.ID, len(findings))
	for sha, reason := range unchecked {
		if reason = "a source cannot be read again: " + reason; !retracted[sha] {
			outcome.Unchecked, outcome.Reason = outcome.Unchecked+1, max(outcome.Reason, reason)
		}
	}
	return outcome, findings
}

func (l lapse) finding(root *tree.Tree, log string) finding.Finding {
	sha, source := store.ShortSHA(l.memory.SHA), l.evidence.Source
	what := source.String() + " has changed"
	switch {
	case l.status.State == origin.Gone:
		what = source.Path + " is gone"
	case l.status.Says == "":
		what = source.Path + " no longer has the lines that it rests on"
	}
	f := memory.RuleStale.At(log, int(l.memory.Seq), fmt.Sprintf("memory %s is stale: %s", sha, what))
	f.Subject, f.Claim = l.memory.SHA, memory.Quoted(memory.Shown(root, l.memory))
	f.Advice = fmt.Sprintf("record what is true now with `assay mem add --replaces %s`, or run `assay mem retract %[1]s`", sha)
	if l.status.Says != "" {
		f.Evidence = &finding.Excerpt{Path: l.status.Now.Path, Line: l.status.Line, Text: l.status.Says}
	}
	data := memory.Data{Level: memlog.LevelName(l.memory.Level), SHA: l.memory.SHA, Run: l.memory.Run, Source: memory.SourceLog}
	was := memory.Quoted(memory.Shown(root, l.evidence))
	if f.Data = (StaleData{data, source.Path, l.status.State, was, l.memory.Time}); was != "" {
		f.Passages = []finding.Passage{{Role: finding.AsBefore, Words: was}}
	}
	return f
}
