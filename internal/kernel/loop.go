package kernel

// Bounds on the number of rounds. A loop that still climbs runs on to CapExtension times its cap.
const (
	MinCap       = 5
	MaxCap       = 1000
	CapExtension = 4
)

// A Standing is all that the loop knows of one version. Standings compare
// only if they were measured with the same knowledge.
type Standing struct {
	Round    int // that made it; the baseline's is 0
	Unsafe   bool
	Score    int // in tenths
	Weight   int // of its defects, before the axis's floor
	Findings int
	Within   int // defects that can be fixed within the run
	Ready    int // those of them that may be handed to a fixer
}

// Outranks reports whether a is the better version to ship.
func Outranks(a, b Standing) bool {
	if a.Unsafe != b.Unsafe {
		return b.Unsafe
	}
	if a.Score != b.Score {
		return a.Score > b.Score
	}
	if a.Weight != b.Weight {
		return a.Weight < b.Weight
	}
	if a.Findings != b.Findings {
		return a.Findings < b.Findings
	}
	return a.Round > b.Round
}

// KeepBest chooses the version to restore, between the best so far and another.
func KeepBest(best, other Standing) Standing {
	if Outranks(other, best) {
		return other
	}
	return best
}

// A RoundResult is what became of a round's work.
type RoundResult uint8

// Only RoundKept gives a new version.
const (
	RoundKept        RoundResult = iota // the baseline is one too
	RoundRejected                       // it cheated
	RoundIdle                           // it changed nothing, or did again what was rejected
	RoundFailed                         // the fixer crashed or timed out
	RoundInterrupted                    // a person stopped it
)

// A LoopState is the loop just after a round.
type LoopState struct {
	Round     int // 0 once the baseline is measured
	Cap       int
	Tolerance int // in tenths
	Result    RoundResult

	Previous Standing // what the round started from
	Current  Standing // what the next would start from: Previous, unless the round was kept
	Best     Standing // of the versions before this round
}

// A LoopStep is LoopContinue, or the reason to stop.
type LoopStep uint8

// The steps.
const (
	LoopContinue LoopStep = iota
	LoopConverged
	LoopRegression
	LoopCap
	LoopStalled
	LoopFixerFailed
	LoopInterrupted
)

// CapAllowed reports whether a loop may be given this cap.
func CapAllowed(rounds int) bool { return rounds >= MinCap && rounds <= MaxCap }

// Regressed reports a clear drop. Points given up to become safe are none.
func Regressed(previous, current Standing, tolerance int) bool {
	return previous.Score-current.Score > tolerance && !Outranks(current, previous)
}

// NextLoopStep decides whether there is another round. On every stop, KeepBest(s.Best, s.Current) is shipped.
func NextLoopStep(s LoopState) LoopStep {
	if s.Result == RoundInterrupted {
		return LoopInterrupted
	}
	if s.Result == RoundFailed {
		return LoopFixerFailed
	}
	if Regressed(s.Previous, s.Current, s.Tolerance) {
		return LoopRegression
	}
	if KeepBest(s.Best, s.Current).Within == 0 {
		return LoopConverged
	}
	if s.Result == RoundIdle || s.Current.Ready == 0 {
		return LoopStalled
	}
	if s.Round < s.Cap {
		return LoopContinue
	}
	if s.Result == RoundKept && s.Current.Score > s.Best.Score && s.Round < CapExtension*s.Cap {
		return LoopContinue
	}
	return LoopCap
}
