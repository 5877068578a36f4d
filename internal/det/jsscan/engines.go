package jsscan

import (
	"slices"

	"github.com/assay-dev/assay/internal/det/detrule"
)

// An engine is what runs a root, and decides which operations are safe in it.
type engine uint8

const (
	plain  engine = iota + 1
	strict        // makes no allowance, for steps either
	temporal
	temporalQuery // a query or an update's validator, which a replay leaves out
	inngest
	restate
	dbos
)

const (
	temporalPackage = "@temporalio/workflow"
	restatePackage  = "@restatedev/restate-sdk"
	dbosPackage     = "@dbos-inc/dbos-sdk"
)

// restatePackages are the SDK, and those that add decorators to it.
var restatePackages = []string{restatePackage, "nestjs-restate", "restate-nest"}

// hasSteps reports whether an engine replays ordinary code, and records only what is in a step.
func (e engine) hasSteps() bool { return e == inngest || e == restate || e == dbos }

// judge gives what an operation amounts to under an engine, or false if it is safe there.
func (e engine) judge(s *site) (effect, bool) {
	found := s.effect
	switch {
	case e == strict:
		return found, true
	case found.isStrict(), s.logged, s.absorbed && e.hasSteps():
		return found, false
	case e == temporalQuery && found.rule == &detrule.Random && found.sandboxed:
		found.does = "advances the workflow's generator in a handler that a replay leaves out"
		return found, true
	case s.operation == temporalUUID, found.does == interleaved && e != dbos:
		return found, false
	case found.rule == &detrule.Network && found.doubtful:
		return found, e.hasSteps() // a guess by name, which is likely only where code is free to make requests
	case e == plain:
		return found, true
	case found.rule == &detrule.Float: // every worker runs the same JavaScript engine
		return found, false
	case e == temporal || e == temporalQuery:
		// Each run has its own copy of every module, and promises settle in the order of its history.
		return found, !found.sandboxed && found.rule != &detrule.GlobalState && found.rule != &detrule.Select
	case found.rule == &detrule.Environment:
		// Settings seldom change during a run, and matter only if they choose its steps.
		found.doubtful = true
		return found, s.steers
	case s.stamps:
		// A replay gives the record another time, which does harm only if something is decided by it.
		found.doubtful = true
	}
	return found, e != inngest || found.rule != &detrule.Select
}

// remedy words the usual fix in the engine's terms.
func (e engine) remedy(s *site) string {
	// For the clock, timers, random values, and anything else.
	var fixes [4]string
	switch e {
	case temporalQuery:
		fixes = [4]string{2: "Draw the value in the workflow's own code, and let the handler read it."}
	case temporal:
		fixes = [4]string{"Use Date.now, which the sandbox replays.", "Use sleep from " + temporalPackage + ".",
			"Use uuid4 from " + temporalPackage + ", or Math.random.", "Do this in an activity."}
	case inngest:
		fixes = [4]string{1: "Use step.sleep.", 3: "Do this inside step.run, and use what the step returns."}
	case restate:
		fixes = [4]string{"Use ctx.date.now.", "Use ctx.sleep.", "Use ctx.rand.", "Do this inside ctx.run, and use what it returns."}
	case dbos:
		fixes = [4]string{"Use DBOS.now.", "Use DBOS.sleep.", "Use DBOS.randomUUID, or draw the value in a step.", "Do this in a step, and use what it returns."}
	default:
	}
	if s.does == interleaved {
		return "Run each sequence as a child workflow, with DBOS.startWorkflow."
	}
	switch s.rule {
	case &detrule.TimeZone, &detrule.Locale, &detrule.Select:
	default:
		if n := slices.Index([]string{detrule.Clock.ID, detrule.Timer.ID, detrule.Random.ID}, s.rule.ID); n >= 0 && fixes[n] != "" {
			return fixes[n]
		}
		if fixes[3] != "" {
			return fixes[3]
		}
	}
	return remedy(s.rule)
}
