package research

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/wording"
)

func discoveryChecks() []Check {
	return []Check{{
		Rule: finding.Rule{
			ID:    "run/access-misgraded",
			Title: "The plan grades an access axis against what Ingestion found",
			Why:   "The access vector decides which dimensions are collected, so a wrong grade misroutes the whole run.",
			Fix:   "Grade the axis by what was probed. A login that nobody has tried is `claimed`, not `have-login`.",
		},
		Mode: Discovery, Severity: High, Route: Both, Assess: assessAccess,
	}, {
		Rule: finding.Rule{
			ID:    "run/method-from-label",
			Title: "A method is claimed without the artifact that it stands for",
			Why:   "A page titled OpenAPI is no specification, and a store listing is no binary. The method's high band is then unearned.",
			Fix:   "Save the artifact under `raw/`, or name the method that was really used and lower the confidence with it.",
		},
		Mode: Discovery, Severity: Med, Route: Both, Assess: assessMethodLabel,
	}, {
		Rule: finding.Rule{
			ID:    "run/predicted-but-blocked",
			Title: "A dimension that the plan calls available came back blocked, absent or not at all",
			Why:   "Discovery promised evidence that it had not probed, and the run was planned around it.",
			Fix:   "Collect the dimension, or correct the plan's row with what the probe really showed.",
		},
		Mode: Discovery, Severity: Med, Route: Both, Assess: assessPrediction,
	}, {
		Rule: finding.Rule{
			ID:    "run/count-as-ceiling",
			Title: "A count or list from another dimension is taken to be complete",
			Why:   "What one source declares is a floor. A search that stops there cannot find what the source left out.",
			Fix:   "Look past the declared items, or say \"at least\".",
		},
		Mode: Discovery, Severity: Low, Route: Both, Assess: assessCeiling,
	}, {
		Rule: finding.Rule{
			ID:    "run/scope-verdict",
			Title: "The scope verdict is wrong",
			Why:   "A run on a whole suite, a building block or a namesake describes no one product, however well it is done.",
			Fix:   "Go through the scope gates again, and narrow the target or wait for the user's answer.",
		},
		Mode: Discovery, Severity: High, Route: Both, Assess: assessScope,
	}}
}

const noPlan = "the run has no readable " + run.PlanFile

func assessPrediction(in *Input) Assessment {
	r := in.Run
	if r.Plan == nil {
		return notAssessed(noPlan)
	}
	if len(r.Plan.Rows) == 0 {
		return notAssessed("the plan has no table of dimensions")
	}
	var hits []Hit
	for _, row := range r.Plan.Rows {
		var fate string
		switch summary := lookupSummary(r, row.Dimension); {
		case row.Status != run.Available:
			continue
		case cameBackEmpty(summary):
			fate = "came back " + string(summary.Status)
		case lacksSummary(r, row.Dimension):
			fate = "has no summary"
		default:
			continue
		}
		hit := hitAt(row.Place, row.Dimension, fmt.Sprintf("the plan calls %s available, but it %s", row.Dimension, fate),
			"Collect "+row.Dimension+", or correct its row with what the probe showed.")
		hit.Needs.Credentials = row.Dimension == dimSession
		hits = append(hits, hit.about(row.Dimension))
	}
	return assessed(hits, "every dimension predicted available was captured")
}

var (
	ceilingWording = memo.Regexp(`\b(as (a |the )?(ceiling|upper bound|complete|exhaustive|full (list|set)|total|whole)|` +
		`(is|are) (the )?(ceiling|exhaustive|complete (list|set|count|inventory)|full (list|set|inventory))|` +
		`(no need|not necessary|unnecessary) to (look|search|probe|enumerate)|(did not|didn't|not) (look|search|probe|enumerate)\w* (beyond|past|further)|` +
		`so (there are |there is )?no (others?|more|further)|so (only|just) (those|these)|stopped (at|after) (the |those |these )?\d+|` +
		`only the (\d+|two|three|four|five|six|seven|eight|nine|ten|twelve) \w+ (that|which|listed|named|declared))\b`)
	ceilingSubject = memo.Regexp(`\d|\b(count|list|hosts?|subdomains|endpoints|operations|routes|paths|services|pages)\b`)
)

func assessCeiling(in *Input) Assessment {
	var docs []*run.Doc
	if in.Run.Plan != nil {
		docs = append(docs, in.Run.Plan.Doc)
	}
	for _, d := range summarised(in.Run) {
		docs = append(docs, d.Summary.Doc)
	}
	var hits []Hit
	for _, doc := range docs {
		for s := range statementsOf(doc, "ceiling", "upper bound", "complete", "exhaustive", "full ", "total", "whole",
			"need to", "necessary", "beyond", " past", "further", "so no", "so there", "so only", "so just", "stopped a", "only the") {
			if strutil.ContainsAny(s.lower, "floor", "at least", "lower bound", "method ceiling", "method_ceiling") || !ceilingSubject().MatchString(s.lower) {
				continue
			}
			at := ceilingWording().FindStringIndex(s.lower)
			if at == nil || wordingDenial().MatchString(s.lower[max(at[0]-24, 0):at[0]]) {
				continue
			}
			hit := hitAt(s.Place, s.text, "a declared count or list may have been taken as complete", "Look past it, or say \"at least\".")
			hit.Claim = s.text
			hits = append(hits, hit.asking("Does this take a count or list that another source declared as all there is, instead of as a minimum?", s.excerpt()))
		}
	}
	return judgedOnly(hits, "nothing in the plan or the summaries reads like a ceiling")
}

// judgedOnly assesses a defect that code can point at but never rule out.
func judgedOnly(hits []Hit, ifNone string) Assessment {
	if len(hits) == 0 {
		return awaitsJudge("a matter of judgement; " + ifNone)
	}
	return assessed(hits, "")
}

func assessScope(in *Input) Assessment {
	r, scope := in.Run, in.Run.Scope
	if scope == nil {
		return notAssessed("the run has no readable " + run.ScopeFile)
	}
	excerpts := []finding.Excerpt{quoteValue(r, scope.Verdict), quoteValue(r, scope.Reason), quoteValue(r, scope.Identity),
		quoteValue(r, scope.SuiteProducts.Value), quoteValue(r, scope.AwaitingUser.Value)}
	for s := range statementsOf(scope.Doc, "suite", "products", "ambig", "user") {
		if len(excerpts) < 10 {
			excerpts = append(excerpts, quoteLines(r, s.Place))
		}
	}
	var hits []Hit
	ask := func(at run.Value, subject, message, question string) {
		hits = append(hits, hitAt(at.Place, subject, message, "Settle the scope gate, and record why.").asking(question, excerpts...))
	}
	accepted := strings.HasPrefix(strings.ToLower(scope.Verdict.Text), "accept")
	if products := scope.SuiteProducts.Int(); accepted && scope.SuiteProducts.Valid && products >= r.Settings.SuiteProducts {
		ask(scope.SuiteProducts.Value, "suite", fmt.Sprintf("the target was accepted with %d products", products),
			"Is the target a suite that should have been narrowed to one product before it was accepted?")
	}
	if accepted && scope.AwaitingUser.True {
		ask(scope.AwaitingUser.Value, "awaiting", "the target was accepted while a question to the user is open",
			"Was the target accepted before the user settled a doubt about its scope?")
	}
	collected := slices.ContainsFunc(r.Dimensions, func(d *run.Dimension) bool { return wasCaptured(d.Summary) })
	if scope.Verdict.Set && !accepted && collected {
		ask(scope.Verdict, "overridden", fmt.Sprintf("the verdict is %q, and the run went ahead", wording.ClipLine(scope.Verdict.Text, 40)),
			"Is this verdict wrong, or did the run go ahead against it?")
	}
	return judgedOnly(hits, "the verdict agrees with its own figures")
}
