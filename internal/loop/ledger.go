package loop

import (
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/loop/account"
	"github.com/assay-dev/assay/internal/loop/measure"
	"github.com/assay-dev/assay/internal/research"
)

func (l *loop) advise(text string) {
	if !slices.Contains(l.advice, text) {
		l.advice = append(l.advice, text)
	}
}

func (l *loop) record(row account.Round) {
	if l.rounds = append(l.rounds, row); l.Ended != nil {
		l.Ended(l.withFigures(row))
	}
}

// indexAt gives the place of the version that stood after a round.
func (l *loop) indexAt(round int) int {
	at, made := slices.BinarySearchFunc(l.versions, round, func(v *version, round int) int { return v.round - round })
	if made {
		return at
	}
	return at - 1
}

// withFigures fills in a row as today's knowledge has it.
func (l *loop) withFigures(row account.Round) account.Round {
	at := l.indexAt(row.Number)
	v := l.versions[at]
	row.Score, row.Unsafe, row.Remaining = v.Score, v.Unsafe, l.standing(v).Within
	if v.Run != nil {
		row.Axes = &v.Run.Axes
	}
	if row.HasVersion() && v.Score < v.first {
		row.Inflated = v.first
	}
	if row.Outcome == account.RoundKept {
		row.Regressed = kernel.Regressed(l.standing(l.versions[at-1]), l.standing(v), int(l.Tolerance))
		left := v.defectIDs()
		for id := range l.versions[at-1].defectIDs() {
			if !left[id] {
				row.Cleared++
			}
		}
	}
	return row
}

func (v *version) defectIDs() map[string]bool {
	ids := map[string]bool{}
	for _, f := range v.Findings {
		if f.Defect {
			ids[f.ID] = true
		}
	}
	return ids
}

func (l *loop) ledger(step kernel.LoopStep, state kernel.LoopState, shipped *version) *account.Ledger {
	ledger := &account.Ledger{Iterations: state.Round, Score: shipped.Score, Shipped: shipped.round, Cap: l.Cap, Tolerance: l.Tolerance,
		Fixer: "the built-in fixes", Confinement: l.confinement, Defects: l.everFound(shipped)}
	if l.Fixer != nil {
		ledger.Fixer = l.Fixer.Name
	}
	if l.confinement == "" {
		ledger.Confinement = "none needed, as no command ran"
	}
	for _, row := range l.rounds {
		row = l.withFigures(row)
		ledger.Rounds, ledger.Scores = append(ledger.Rounds, row), append(ledger.Scores, row.Score)
	}
	ledger.StoppedOn, ledger.Why = l.stop(step, state)
	if shipped != l.current() {
		ledger.Why += fmt.Sprintf("; the best version, round %d's, is restored", shipped.round)
	}
	return ledger
}

func (l *loop) stop(step kernel.LoopStep, s kernel.LoopState) (account.Stop, string) {
	switch step {
	case kernel.LoopConverged:
		return account.StopConverged, "no within-run defect is left"
	case kernel.LoopRegression:
		return account.StopRegression, fmt.Sprintf("round %d lost %s points, more than the tolerance of %s", s.Round, research.Tenths(s.Previous.Score-s.Current.Score), l.Tolerance)
	case kernel.LoopCap:
		if s.Round >= kernel.CapExtension*s.Cap {
			return account.StopCap, fmt.Sprintf("%d rounds are the hard limit for a cap of %d", s.Round, s.Cap)
		}
		return account.StopCap, fmt.Sprintf("the cap of %d rounds is reached, and the score no longer climbs", s.Cap)
	case kernel.LoopFixerFailed:
		return account.StopFixerFailed, fmt.Sprintf("round %d failed, and its work is discarded", s.Round)
	case kernel.LoopInterrupted:
		return account.StopInterrupted, "it was told to stop"
	default:
		return account.StopStalled, whyStalled(s)
	}
}

func whyStalled(s kernel.LoopState) string {
	switch {
	case s.Result == kernel.RoundIdle:
		return fmt.Sprintf("round %d changed nothing that could be kept", s.Round)
	case s.Current.Within == 0:
		return fmt.Sprintf("round %d left nothing to fix, but ranks below an earlier version", s.Round)
	}
	return "the defects that are left need a person: a confirmation, or an edit to the proposal"
}

func ledgerDefect(f measure.Finding) account.Defect {
	return account.Defect{Rule: f.Rule, Path: f.Path, Line: f.Line, Message: f.Message, Advice: f.Advice, Route: f.Route, Needs: f.Needs}
}

// everFound lists the defects of every version in the order found, each with its state in the one shipped.
func (l *loop) everFound(shipped *version) []account.Defect {
	defects, places := []account.Defect{}, map[string]int{}
	for i, v := range l.versions {
		for _, f := range v.Findings {
			at, known := places[f.ID]
			if !f.Defect || known && v.round > shipped.round {
				continue
			}
			d := ledgerDefect(f)
			switch {
			case v.round > shipped.round:
				d.State = account.DefectDiscarded
			case v != shipped:
				d.State, d.Cleared = account.DefectCleared, l.versions[i+1].round // unless a later version has it too
			case l.waits(f):
				d.State = account.DefectWaiting
			default:
				d.State = account.DefectOpen
			}
			if known {
				d.Found = defects[at].Found
				defects[at] = d
			} else {
				d.Found, places[f.ID] = v.round, len(defects)
				defects = append(defects, d)
			}
		}
	}
	return defects
}
