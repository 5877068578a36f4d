package cite

import (
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
)

// mapLines says where each line of an old text stands in a new one, or 0.
// Lines that each text has once anchor the map, and their equal neighbours
// follow them (Heckel, 1978), so that a block is found even when it was moved.
func mapLines(old, now *evidence) []int {
	type tally struct{ old, now, at int }
	lines := func(e *evidence) []string {
		trimmed := make([]string, e.LineCount()+1)
		for n := range trimmed {
			trimmed[n] = strings.TrimSpace(e.Line(n))
		}
		return trimmed
	}
	before, after := lines(old), lines(now)
	tallies := make(map[string]tally, len(before))
	for _, line := range before {
		t := tallies[line]
		t.old++
		tallies[line] = t
	}
	for n, line := range after {
		if t, ok := tallies[line]; ok {
			tallies[line] = tally{t.old, t.now + 1, n}
		}
	}
	to := make([]int, len(before))
	for n, line := range before {
		if t := tallies[line]; t.old == 1 && t.now == 1 && saysSomething(line) {
			to[n] = t.at
		}
	}
	for n := 1; n < len(to); n++ {
		if next := to[n-1] + 1; to[n] == 0 && (next > 1 || n == 1) && next < len(after) && before[n] == after[next] {
			to[n] = next
		}
	}
	for n := len(to) - 2; n > 0; n-- {
		if previous := to[n+1] - 1; to[n] == 0 && previous > 0 && before[n] == after[previous] {
			to[n] = previous
		}
	}
	return to
}

func saysSomething(line string) bool {
	return len(line) > 3 && strings.ContainsFunc(line, prose.IsWordRune)
}

// follow returns where a range of old lines stands now. It fails if less than a third of them is left.
func follow(old *evidence, to []int, r match.Range, last int) (match.Range, bool) {
	var kept []int
	total := 0
	r.To = min(r.To, len(to)-1)
	for n := r.From; n <= r.To; n++ {
		if saysSomething(strings.TrimSpace(old.Line(n))) || r.Size() <= 2 {
			if total++; to[n] != 0 {
				kept = append(kept, n)
			}
		}
	}
	if len(kept) == 0 || 3*len(kept) < total {
		return match.Range{}, false
	}
	// Strays, which went elsewhere in the file, must not stretch the range.
	middle := kept[len(kept)/2]
	stray := func(n int) bool {
		apart := to[n] - to[middle]
		return apart*(n-middle) < 0 || max(apart, -apart) > 4*r.Size()+20
	}
	for stray(kept[0]) {
		kept = kept[1:]
	}
	for stray(kept[len(kept)-1]) {
		kept = kept[:len(kept)-1]
	}
	first, final := kept[0], kept[len(kept)-1]
	return match.Range{From: max(1, to[first]-(first-r.From)), To: min(last, to[final]+(r.To-final))}, true
}
