package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestOutranksTriesEachKeyInTurn(t *testing.T) {
	// Each is better than the next by one key, and worse by all later ones.
	ranked := []Standing{
		{Score: 900, Weight: 9, Findings: 9},
		{Score: 800, Weight: 1, Findings: 8, Round: 1},
		{Score: 800, Weight: 2, Findings: 1, Round: 2},
		{Score: 800, Weight: 2, Findings: 2, Round: 4},
		{Score: 800, Weight: 2, Findings: 2, Round: 3},
		{Unsafe: true, Score: 1000, Round: 5},
	}
	for i, a := range ranked {
		for j, b := range ranked {
			if Outranks(a, b) != (i < j) || KeepBest(a, b) != ranked[min(i, j)] {
				t.Errorf("%+v beside %+v", a, b)
			}
		}
	}
}

func TestNextLoopStep(t *testing.T) {
	open := func(round, score int) Standing { return Standing{Round: round, Score: score, Within: 1, Ready: 1} }
	clean := func(round, score int) Standing { return Standing{Round: round, Score: score} }
	first, unsafe, waiting := open(0, 800), Standing{Unsafe: true, Score: 800, Within: 1, Ready: 1}, Standing{Score: 800, Within: 1}
	for name, c := range map[string]struct {
		round                   int
		result                  RoundResult
		previous, current, best Standing
		want                    LoopStep
	}{
		"a baseline with work":       {0, RoundKept, first, first, first, LoopContinue},
		"a clean baseline":           {0, RoundKept, clean(0, 800), clean(0, 800), clean(0, 800), LoopConverged},
		"only fixes that wait":       {0, RoundKept, waiting, waiting, waiting, LoopStalled},
		"a drop of the tolerance":    {1, RoundKept, first, open(1, 780), first, LoopContinue},
		"a drop beyond it":           {1, RoundKept, first, open(1, 779), first, LoopRegression},
		"a drop that makes it safe":  {1, RoundKept, unsafe, open(1, 700), unsafe, LoopContinue},
		"clean, but not the best":    {1, RoundKept, first, clean(1, 790), first, LoopStalled},
		"clean at the cap":           {5, RoundKept, first, clean(5, 800), first, LoopConverged},
		"level at the cap":           {5, RoundKept, first, open(5, 800), first, LoopCap},
		"climbing at the cap":        {5, RoundKept, first, open(5, 801), first, LoopContinue},
		"only recovering at the cap": {5, RoundKept, open(4, 790), open(5, 800), first, LoopCap},
		"climbing at the hard limit": {20, RoundKept, first, open(20, 900), first, LoopCap},
		"rejected":                   {1, RoundRejected, first, first, first, LoopContinue},
		"rejected at the cap":        {5, RoundRejected, first, first, first, LoopCap},
		"idle":                       {1, RoundIdle, first, first, first, LoopStalled},
		"failed":                     {1, RoundFailed, first, first, first, LoopFixerFailed},
		"interrupted":                {1, RoundInterrupted, first, first, first, LoopInterrupted},
	} {
		if got := NextLoopStep(LoopState{c.round, MinCap, 20, c.result, c.previous, c.current, c.best}); got != c.want {
			t.Errorf("%s: step %d, want %d", name, got, c.want)
		}
	}
	if CapAllowed(MinCap-1) || !CapAllowed(MinCap) || !CapAllowed(MaxCap) || CapAllowed(MaxCap+1) {
		t.Error("the cap's bounds are wrong")
	}
}

func TestRandomLoopsEndAndShipTheBest(t *testing.T) {
	random, stops := rand.New(rand.NewPCG(5, 5)), map[LoopStep]int{}
	for range 20_000 {
		s, step, versions := randomLoop(t, random)
		stops[step]++
		shipped := KeepBest(s.Best, s.Current)
		key := func(v Standing) []int {
			return []int{map[bool]int{false: 1}[v.Unsafe], v.Score, -v.Weight, -v.Findings, v.Round}
		}
		if best := slices.MaxFunc(versions, func(a, b Standing) int { return slices.Compare(key(a), key(b)) }); shipped != best {
			t.Fatalf("shipped %+v of %+v", shipped, versions)
		}
		if step == LoopConverged && shipped.Within > 0 || step == LoopCap && s.Round < s.Cap {
			t.Fatalf("step %d at %+v", step, s)
		}
	}
	if len(stops) != int(LoopInterrupted) {
		t.Errorf("not every stop was reached: %v", stops)
	}
}

// randomLoop plays a loop in which the checker sometimes learns, and lowers earlier scores.
func randomLoop(t *testing.T, random *rand.Rand) (s LoopState, step LoopStep, versions []Standing) {
	t.Helper()
	drift := random.IntN(40)
	next := func(round, from int) Standing {
		within := random.IntN(30)
		return Standing{round, random.IntN(8) == 0, from + drift + 10*random.IntN(5) - 30, random.IntN(2), random.IntN(2), within, max(within-random.IntN(2), 0)}
	}
	versions = []Standing{next(0, 600)}
	s = LoopState{Cap: MinCap + random.IntN(3), Tolerance: random.IntN(40), Previous: versions[0], Current: versions[0], Best: versions[0]}
	for step = NextLoopStep(s); step == LoopContinue; step = NextLoopStep(s) {
		if s.Round++; s.Round > CapExtension*s.Cap {
			t.Fatalf("past the hard limit: %+v", s)
		}
		learns := random.IntN(6) == 0
		for i := range versions {
			if learns {
				versions[i].Score -= random.IntN(40)
			}
			if i == 0 {
				s.Best = versions[0]
			}
			s.Best, s.Previous, s.Current = KeepBest(s.Best, versions[i]), versions[i], versions[i]
		}
		if s.Result = RoundResult(max(random.IntN(60)-55, 0)); s.Result == RoundKept {
			s.Current = next(s.Round, s.Previous.Score)
			versions = append(versions, s.Current)
		}
	}
	return s, step, versions
}
