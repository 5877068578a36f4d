package research

import "github.com/assay-dev/assay/internal/finding"

// evaluationChecks lists the checks on how claims were weighed, with the one Ingestion check that is read from claims.
func evaluationChecks() []Check {
	check := func(severity Severity, assess func(*Input) Assessment, rule finding.Rule) Check {
		return Check{Rule: rule, Mode: Evaluation, Severity: severity, Route: WithinRun, Assess: assess}
	}
	doubleMined := check(Med, assessDoubleMined, finding.Rule{
		ID:    "run/double-mined",
		Title: "One source, read twice, counts as corroboration",
		Why:   "Two dimensions that share a lane or read the same page cannot confirm each other. Where their counts differ, that is a range.",
		Fix:   "Grade the claim as one source and give differing counts as a range, or cite an independent dimension.",
	})
	doubleMined.Mode = Ingestion
	return []Check{
		doubleMined,
		check(Med, assessConflictUnresolved, finding.Rule{
			ID:    "run/conflict-unresolved",
			Title: "A conflict is left open although an observation settles it",
			Why:   "A direct observation outranks a description or an inference. Only sides of equal weight may stay flagged.",
			Fix:   "Resolve the conflict for the side that was observed, or say why the tiebreaker does not apply.",
		}),
		check(Med, assessOverPromotion, finding.Rule{
			ID:    "run/over-promotion",
			Title: "A confidence band is higher than its sources earn",
			Why:   "A claim takes the band of its best source, and rises by one only when two independent dimensions agree.",
			Fix:   "Lower the band to that of the best source, or cite a second, independent dimension.",
		}),
		check(High, assessInferenceOverObservation, finding.Rule{
			ID:    "run/inference-over-observation",
			Title: "An inference overrode a direct observation",
			Why:   "What was seen outranks what was reasoned. A verdict the other way round publishes a guess against the run's own evidence.",
			Fix:   "Resolve for the observation, and keep the inference as a remark or an open question.",
		}),
		check(Med, assessSingleSourceFact, finding.Rule{
			ID:    "run/single-source-fact",
			Title: "A claim with one source, or only weak ones, is stated as fact",
			Why:   "A reader takes a fact as settled. That needs two independent sources, or a direct observation of the thing itself.",
			Fix:   "Grade the claim tentative, cite an independent dimension, or say what was directly observed.",
		}),
		check(Med, assessMarketedWrite, finding.Rule{
			ID:    "run/marketed-write-as-fact",
			Title: "Advertised behavior is stated as fact although no write was observed",
			Why:   "Marketing and documentation show that a feature is offered. Only a session that used it shows what it does.",
			Fix:   "Grade the behavior tentative, and keep the fact for the feature's existence.",
		}),
		check(Low, assessGapNotSurfaced, finding.Rule{
			ID:    "run/gap-not-surfaced",
			Title: "The rollups hide a gap, or show two counts of one thing as a conflict",
			Why:   "Readers see the rollups, not the summaries, and take silence for coverage. Two counts of one source are a range.",
			Fix:   "Name the dimension that gave nothing in a rollup, or restate the counts as a range.",
		}),
		check(Med, assessAPIDiff, finding.Rule{
			ID:    "run/api-diff-omitted",
			Title: "The published API is not compared with the one that the application uses",
			Why:   "The difference shows what the product can do that integrators cannot.",
			Fix:   "Add a Published-vs-app-own section to data-model-api-surface.md, even if only to say that one side was not seen.",
		}),
	}
}
