package research

import "github.com/assay-dev/assay/internal/research/run"

// Hindsight is what was learnt about a run after it was inspected.
type Hindsight struct {
	Answers Answers
	// Revise, if set, changes the defects once the answers are applied.
	Revise func([]Defect) []Defect
	// Lowered, if set, is the run with the statuses and marks that were taken back. Only the counts come from it.
	Lowered *run.Run
	// Gone claims are counted and not backed. Unearned ones are backed, and are left out.
	Gone, Unearned int
}

// Reconsider measures an inspected run again, without repeating any check.
func Reconsider(in *Input, h Hindsight) *Score {
	counted := in
	if h.Lowered != nil {
		counted = &Input{Run: h.Lowered, credentials: in.credentials, secrets: in.secrets, provenance: in.Provenance()}
	}
	counts := countRun(counted)
	counts.Claims.Total += h.Gone - h.Unearned
	counts.Claims.Backed -= h.Unearned
	counts.Claims.Unbacked += h.Gone
	for range h.Gone {
		counts.NotBacked = append(counts.NotBacked, shortfall{counts.Rollups, "a claim was withdrawn"})
	}
	return measure(in, in.results, h.Answers, h.Revise, counts)
}
