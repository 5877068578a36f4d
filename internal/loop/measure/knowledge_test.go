package measure

import (
	"slices"
	"testing"

	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/run"
)

func TestARetractionLowersEarlierVersions(t *testing.T) {
	card := func(old, with string) step { return replace(run.CoverageFile, old, with) }
	for name, retract := range map[string]step{
		"status": replace(website, "status: complete", "status: partial"),
		"mark": all(card("changelog | ✅ | `/reports` · D0 | ✅ | high |", "changelog | ❌ | — | ❌ | high | `over-claim`"), card("location_rate: 75", "location_rate: 63"),
			card("located: 6", "located: 5"), card("walked: 4", "walked: 3"), card("not_located: 2", "not_located: 3")),
		"flow":   all(replace(run.FlowsFile, "`/calendar` | ✅ yes", "`/calendar` | ❌ inferred"), card("flow_coverage: 67", "flow_coverage: 33")),
		"figure": card("location_rate: 75", "location_rate: 63"),
	} {
		l := start(t, exampleRun(t), nil)
		review := l.round(retract)
		if was, is := l.versions[0], l.last(); len(review.Retractions) == 0 || was.Score >= was.Plain || was.Score != is.Score {
			t.Errorf("%s: %+v; %s became %s, beside %s with %v", name, review, was.Plain, was.Score, is.Score, defects(is))
		}
	}
}

func TestNewEvidenceUndoesARetraction(t *testing.T) {
	l := start(t, exampleRun(t), nil)
	l.round(replace(website, "status: complete", "status: partial"))
	l.round(all(write("dimensions/website/raw/faq.md", header+faq), replace(website, "status: partial", "status: complete")))
	l.rescore()
	again, err := Version("", l.dir, "", l.knowledge)
	must(t, err)
	if first, last := l.versions[0], l.last(); len(l.versions) != 3 || first.Score == first.Plain || last.Score != first.Plain || again.Score != first.Score {
		t.Errorf("the first scores %s, or %s measured again, and the last %s", first.Score, again.Score, last.Score)
	}
}

func TestAFixersWordTeachesNothing(t *testing.T) {
	l := start(t, exampleRun(t), nil)
	review := l.round(all(appendTo(run.ReadmeFile, "\nThe earlier score was inflated.\n"), replace(run.CoverageFile, "`roadmap-not-shipped`: badged as coming soon", "")))
	if was := l.versions[0].With(l.knowledge); review.Learnt || was.Score != was.Plain || l.last().Score >= was.Score {
		t.Errorf("%+v; %s became %s", review, was.Plain, was.Score)
	}
}

func TestAWithdrawnClaimOfARunStaysCounted(t *testing.T) {
	l := start(t, exampleRun(t), addClaim(price))
	review := l.round(replace(run.FeaturesFile, price, ""), Withdrawal{ID: l.last().Findings[0].ID})
	if was, is := l.versions[0], l.last(); len(review.Withdrawn) != 1 || is.Score != was.Score || is.Plain <= is.Score || len(defects(is)) > 0 {
		t.Errorf("%+v; %s to %s with %v", review, was.Score, is.Score, defects(is))
	}
}

func TestRewordingDoesNotClearAJudgesDefect(t *testing.T) {
	novel := research.Novel{Path: run.ArchitectureFile, Quote: "The origin is hidden behind the edge.", Message: "nothing shows this", Severity: research.High, By: research.ByJudge}
	l := start(t, exampleRun(t), nil)
	l.knowledge = l.knowledge.WithAnswers(research.Answers{Novel: []research.Novel{novel}})
	l.rescore()
	charged := l.last().Score
	if charged != l.last().Plain-30 {
		t.Fatalf("%s became %s", l.last().Plain, charged)
	}
	for _, reword := range []step{replace(run.ArchitectureFile, "is hidden", "hides"), replace(run.ArchitectureFile, "hides", "sits")} {
		if review := l.round(reword); review.Rejected || l.last().Score != charged || !slices.Contains(defects(l.last()), "run/novel") {
			t.Fatalf("%+v; %s with %v", review, l.last().Score, defects(l.last()))
		}
	}
	cleared := l.knowledge.WithAnswers(research.Answers{Answers: []research.Answer{{ID: novel.ID(), Verdict: research.IsClear, Quote: "behind the edge", By: research.ByJudge}}})
	if is := l.last().With(cleared); is.Score != is.Plain {
		t.Errorf("a judge cleared it, and the score is %s", is.Score)
	}
}

func TestRewordingDoesNotReopenAnAnsweredQuestion(t *testing.T) {
	const ceiling = "The product has only 2 plans, which is the complete list."
	l := start(t, exampleRun(t), replace(website, "in two plans.", "in two plans.\n\n"+ceiling))
	if len(l.last().Run.Questions) == 0 {
		t.Fatal("nothing is asked")
	}
	answer := research.Answer{ID: l.last().Run.Questions[0].ID, Verdict: research.IsDefect, Quote: ceiling, By: research.ByJudge}
	l.knowledge = l.knowledge.WithAnswers(research.Answers{Answers: []research.Answer{answer}})
	l.rescore()
	charged := l.last().Score
	for _, reword := range []step{replace(website, "The product has", "Fernbook has"), replace(website, "only 2 plans, which is the complete list", "a pair of plans and that is it")} {
		if review := l.round(reword); l.last().Score != charged || charged == l.last().Plain || len(review.Unearned) != 1 {
			t.Fatalf("%+v; %s to %s", review, charged, l.last().Score)
		}
	}
}

func TestADefectThatNewEvidenceShowsIsChargedToEarlierVersions(t *testing.T) {
	l := start(t, exampleRun(t), appendTo(run.ArchitectureFile, "\nThe product does not use websockets.\n"))
	review := l.round(appendTo("dimensions/session/raw/request-log.md", "\n"+header+"Local storage holds `pusherTransportTLS`.\n"))
	if was, is := l.versions[0], l.last(); !review.Learnt || was.Score >= was.Plain || was.Score != is.Score {
		t.Errorf("%+v; %s became %s, beside %s with %v", review, was.Plain, was.Score, is.Score, defects(is))
	}
}
