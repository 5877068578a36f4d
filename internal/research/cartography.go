package research

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/wording"
)

func cartographyChecks() []Check {
	return []Check{{
		Rule: finding.Rule{
			ID:    "run/feature-undispositioned",
			Title: "A claimed feature was not located, and nothing says why",
			Why:   "A gated feature, an unshipped one and an over-claim are different findings. With no disposition the row is only a hole.",
			Fix:   "Locate it, or give its disposition: edition-gated, roadmap-not-shipped, over-claim, deeper-than-looked or not-yet-reachable.",
		},
		Mode: Cartography, Severity: Med, Route: WithinRun, Assess: assessDispositions,
	}, {
		Rule: finding.Rule{
			ID:    "run/unreachable-misfiled",
			Title: "A surface that needs a state change is filed as deeper-than-looked",
			Why:   "No amount of walking reveals a screen that appears only after a deploy, a connection or an upgrade.",
			Fix:   "File it as `not-yet-reachable`, and name the change that would reveal it.",
		},
		Mode: Cartography, Severity: Med, Route: WithinRun, Assess: assessMisfiled,
	}, {
		Rule: finding.Rule{
			ID:    "run/walk-not-queued",
			Title: "A located feature was not walked and is not in the re-walk queue",
			Why:   "The next round walks only what is queued, so the feature is never seen.",
			Fix:   "Add its row to the located-but-not-walked section.",
		},
		Mode: Cartography, Severity: Med, Route: WithinRun, Assess: assessQueue,
	}, {
		Rule: finding.Rule{
			ID:    "run/nav-unmapped",
			Title: "A top-level destination has no surface card, and nothing says why",
			Why:   "A whole area of the product is then missing from the map, and the reader is not told.",
			Fix:   "Write its card, or set `ia_nav_complete: false` with the reason in a comment.",
		},
		Mode: Cartography, Severity: Med, Route: WithinRun, Assess: assessNav,
	}, {
		Rule: finding.Rule{
			ID:    "run/flow-not-diagrammed",
			Title: "An indexed flow has no diagram, and nothing says why",
			Why:   "The index promises a journey that the document does not describe.",
			Fix:   "Draw its sequence diagram, or say in the index why it cannot be drawn.",
		},
		Mode: Cartography, Severity: Med, Route: WithinRun, Assess: assessFlowDiagrams,
	}, {
		Rule: finding.Rule{
			ID:    "run/buried-flagship",
			Title: "A promoted feature sits deep in the product and is not called out",
			Why:   "The distance between what is advertised and where it lives is a finding about the product.",
			Fix:   "List it under the buried flagships, with its route and depth.",
		},
		Mode: Cartography, Severity: Low, Route: WithinRun, Assess: assessBuried,
	}, {
		Rule: finding.Rule{
			ID:    "run/depth-missing",
			Title: "A surface card has no depth",
			Why:   "Without a depth, promoted and buried surfaces cannot be told apart.",
			Fix:   "Add `D0`, `D1` and so on to the card's heading.",
		},
		Mode: Cartography, Severity: Low, Route: WithinRun, Assess: assessDepths,
	}, {
		Rule: finding.Rule{
			ID:    "run/screenshot-gap",
			Title: "A surface has no screenshot, and the gap is recorded nowhere",
			Why:   "A reader takes a card for a screen that somebody saw.",
			Fix:   "Take the screenshot, or write `Screenshot: gap` on the card and count it in `screenshot_coverage`.",
		},
		Mode: Cartography, Severity: Low, Route: WithinRun, Assess: assessScreenshots,
	}, {
		Rule: finding.Rule{
			ID:    "run/write-flow-observed",
			Title: "A diagram shows as observed a request that the run never saw",
			Why:   "A solid arrow says that the request was seen. On a run that made no write, it passes off a guess as evidence.",
			Fix:   "Draw the arrow dashed (`-->>`), and mark the flow as inferred.",
		},
		Mode: Cartography, Severity: Med, Route: WithinRun, Assess: assessWriteFlows,
	}}
}

// withoutMatrix says why the coverage matrix cannot be checked, or gives "".
func withoutMatrix(r *run.Run) string {
	switch {
	case r.Coverage == nil:
		return "the run has no readable " + run.CoverageFile
	case len(r.Coverage.Features) == 0:
		return run.CoverageFile + " has no coverage matrix"
	}
	return ""
}

func featureLabel(f *run.Feature) string {
	if f.ID == "" {
		return fmt.Sprintf("%q", wording.ClipLine(f.Name, 60))
	}
	return fmt.Sprintf("row %s (%s)", wording.ClipLine(f.ID, 12), wording.ClipLine(f.Name, 60))
}

func featureHit(f *run.Feature, fault, clears string) Hit {
	return hitAt(f.Place, f.Name, featureLabel(f)+" "+fault, clears)
}

func assessDispositions(in *Input) Assessment {
	r := in.Run
	if reason := withoutMatrix(r); reason != "" {
		return notAssessed(reason)
	}
	const clears = "Locate it, or give its disposition in its note or in the claimed-but-not-located section."
	var hits []Hit
	for _, f := range in.Recount().Undispositioned {
		hits = append(hits, featureHit(f, "was not located and has no disposition", clears))
	}
	for _, f := range r.Coverage.Features {
		if f.Located == run.Partly && len(f.Dispositions) == 0 && len(f.Routes) == 0 && !in.Recount().partlyIsLocated() {
			hits = append(hits, featureHit(f, "is not counted as located and has no disposition", clears).
				asking("Does the row leave unexplained why the feature has no place in the product?", quoteLines(r, f.Place)))
		}
	}
	return assessed(hits, "every feature that was not located has a disposition")
}

var misfiledWording = memo.Regexp(`\b(deploy(s|ing|ment)?|connect(s|ed|ing)?|upgrad(e|es|ed|ing)|first[ -]run|provision\w*|entitle\w+|` +
	`(until|once|after|when) [^.;|]{0,60}\b(deployed|enabled|created|installed|activated|linked|exists|set up|turned on|switched on)|` +
	`only (appears|renders|shows) (after|once|when)|flag[^.;|]{0,40}\b(true|is on|is off|false))\b`)

func assessMisfiled(in *Input) Assessment {
	r := in.Run
	if reason := withoutMatrix(r); reason != "" {
		return notAssessed(reason)
	}
	var hits []Hit
	filed, asked := 0, map[run.Place]bool{}
	for _, f := range r.Coverage.Features {
		for _, d := range f.Dispositions {
			if d.Kind != run.DeeperThanLooked || f.Located == run.Yes {
				continue
			}
			// One sentence may file many rows; it is asked about once.
			filed++
			if inNote := misfiledWording().MatchString(strings.ToLower(f.Note.Text)); inNote || !asked[d.Place] && misfiledWording().MatchString(strings.ToLower(d.Text)) {
				asked[d.Place] = true
				hits = append(hits, featureHit(f, "is filed as deeper-than-looked, but may need a state change", "File it as not-yet-reachable if so.").
					asking("Does this surface appear only after a state change (a deploy, a connection, an upgrade, a first run), so that walking cannot find it?",
						quoteLines(r, f.Place), quoteLines(r, d.Place)))
				break
			}
		}
	}
	if filed == 0 {
		return assessed(nil, "no feature is filed as deeper-than-looked")
	}
	return judgedOnly(hits, "no deeper-than-looked row speaks of a state change")
}

// awaitsWalk reports whether a feature could be walked and was not. One that is gated or not shipped cannot be.
func awaitsWalk(f *run.Feature) bool {
	return f.Located == run.Yes && f.Walked == run.No &&
		!slices.ContainsFunc(f.Dispositions, func(d run.Disposition) bool { return d.Kind != run.DeeperThanLooked })
}

func assessQueue(in *Input) Assessment {
	r := in.Run
	if reason := withoutMatrix(r); reason != "" {
		return notAssessed(reason)
	}
	if counts := in.Recount().features; counts.walked.unmarked == counts.rows {
		return notAssessed("the coverage matrix does not say which features were walked")
	}
	const allQueued = "every located feature was walked or is queued"
	queue, waiting := r.Coverage.Queue, countWhere(r.Coverage.Features, awaitsWalk)
	unnamed := slices.DeleteFunc(slices.Clone(r.Coverage.Features), func(f *run.Feature) bool { return !awaitsWalk(f) || f.Queued })
	if len(unnamed) == 0 {
		return assessed(nil, allQueued)
	}
	// A queue that names most of its rows is a list; one that names few rests on its sentence.
	listed := 2*len(unnamed) < waiting
	blanket := queue != nil && (queue.All || queue.Count.Valid && !listed)
	if blanket && queue.Rest && queue.Count.Valid && queue.Count.Int() == len(unnamed) {
		return assessed(nil, allQueued)
	}
	short := blanket && queue.Count.Valid && queue.Count.Int() < waiting
	switch {
	case short && !listed:
		return assessed([]Hit{hitAt(queue.Count.Place, "count",
			fmt.Sprintf("the queue holds %d features, but %d are located and not walked", queue.Count.Int(), waiting),
			"Queue them all, and correct the count.")}, "")
	case blanket && !listed:
		return assessed(nil, allQueued)
	}
	var hits []Hit
	for _, f := range unnamed {
		hit := featureHit(f, "is located, not walked and not in the re-walk queue", "Add it to the located-but-not-walked section.")
		if blanket && !short {
			hit = hit.asking("The queue says that it holds every located feature, and lists them. Is this one left out?",
				quoteLines(r, f.Place), quoteLines(r, queue.Place))
		}
		hits = append(hits, hit)
	}
	return assessed(hits, allQueued)
}

func assessBuried(in *Input) Assessment {
	r := in.Run
	if reason := withoutMatrix(r); reason != "" {
		return notAssessed(reason)
	}
	var promises []*run.File
	if website := lookupDimension(r, dimWebsite); website != nil {
		promises = website.Raw
	}
	var hits []Hit
	evidence := siblingEvidence{}
	for _, f := range r.Coverage.Features {
		if f.Flagged || f.Located == run.No || !f.Depth.Set || f.Depth.Min < r.Settings.BuriedDepth || !slices.Contains(f.Sources, dimWebsite) {
			continue
		}
		at, _ := evidence.affirms(promises, strings.ToLower(f.Name))
		hits = append(hits, featureHit(f, fmt.Sprintf("is on the website, sits at D%d and is not among the buried flagships", f.Depth.Min),
			"List it under the buried flagships, with its route and depth.").
			asking("Does the website promote this feature, and not merely list it?", quoteLines(r, f.Place), quoteLines(r, at)))
	}
	return assessed(hits, fmt.Sprintf("every advertised feature at D%d or deeper is called out", r.Settings.BuriedDepth))
}
