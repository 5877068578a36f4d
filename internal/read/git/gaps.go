package git

import (
	"maps"
	"slices"
	"sync"
)

// What a clone may lack. Each reads as a reason in a report.
const (
	gapCommits = "this shallow clone lacks older commits, so lines that moved and files that were renamed before it begins " +
		"were not followed (git fetch --unshallow brings them)"
	gapObjects = "this partial clone lacks the content of some files or folders, which assay never fetches, " +
		"so what rests on them was not checked (a clone without --filter has them)"
)

// gaps records what was asked for and is not in the clone.
type gaps struct {
	mu      sync.Mutex
	reasons map[string]bool
}

func (g *gaps) add(reason string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.reasons == nil {
		g.reasons = map[string]bool{}
	}
	g.reasons[reason] = true
}

// Lacked says what has been asked for so far that this clone could not give, sorted.
func (r *Repo) Lacked() []string {
	r.gaps.mu.Lock()
	defer r.gaps.mu.Unlock()
	return slices.Sorted(maps.Keys(r.gaps.reasons))
}
