package main

import (
	"path/filepath"
	"strconv"
)

// fixer adds a line to one rollup, which is enough for a round to be kept.
const fixer = `package main

import "os"

func main() {
	const rollup = "evaluation/product-features.md"
	text, err := os.ReadFile(rollup)
	if err != nil || os.WriteFile(rollup, append(text, "\nRead again.\n"...), 0o644) != nil {
		os.Exit(1)
	}
}
`

// plantDefect gives a run a defect that neither the fixer nor a built-in fix clears, so every loop reaches its cap.
func plantDefect(run string) {
	appendFile(filepath.Join(run, "evaluation", "ux-flows.md"), "\nSee (docs: `raw/never-saved.md`).\n")
}

// loop measures one round of `assay loop`, its fixer included: the difference between a long loop and
// a short one, over the rounds between them. RUN must be finished; `score -keep` grows one.
func loop(b *bench) {
	const short, long = 5, 15
	source, program := b.parse()[0], b.compile("fixer", fixer)
	plant := func(name string) string {
		plantDefect(b.copy(source, name))
		return b.temp(name)
	}
	loopOf := func(rounds int) command {
		limit := strconv.Itoa(rounds)
		c := b.assay(plant(limit), "loop", "--root", ".", ".", "--format", "json", "--cap", limit, "--", program).exitsUpTo(1)
		kept := 0
		for _, round := range decode[report](c.output()).Summary.Loop.Rounds {
			kept += count(round.Outcome == "kept")
		}
		require(kept == rounds, "a loop kept %d rounds, not %d", kept, rounds)
		return c.named("%d rounds", rounds)
	}
	costs := b.compare(loopOf(long), loopOf(short), b.assay(plant("score"), "score", "--root", ".", ".").exitsUpTo(1))
	round := cost{(costs[0].cpu - costs[1].cpu) / (long - short), (costs[0].wall - costs[1].wall) / (long - short), costs[0].memory}
	b.printCost("one round", round)
	b.atMost("CPU of a round beside one score", ratio(round.cpu, costs[2].cpu), 2, "x")
	b.atMost("wall time of a round beside one score", ratio(round.wall, costs[2].wall), 2, "x")
}
