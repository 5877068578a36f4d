package research

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/wording"
)

func recountChecks() []Check {
	return []Check{{
		Rule: finding.Rule{
			ID:    "run/scorecard-mismatch",
			Title: "A figure of the coverage scorecard differs from the tables that it counts",
			Why:   "The scorecard is the run's account of itself, and readers quote it. The score uses the recount instead.",
			Fix:   "Write the recounted figure, or correct the table.",
		},
		Mode: SelfReport, Severity: Med, Route: WithinRun, Uncharged: true, Assess: assessScorecard,
	}, {
		Rule: finding.Rule{
			ID:    "run/ledger-arithmetic",
			Title: "The run's own measurement does not add up",
			Why:   "A loop keeps or reverts a round by these figures, so a wrong sum can hide a regression.",
			Fix:   "Add up the axes again, and restate the row and what follows from it.",
		},
		Mode: SelfReport, Severity: Med, Route: WithinRun, Uncharged: true, Assess: assessLedger,
	}}
}

// scorecardAudit collects the figures that differ from their recount.
type scorecardAudit struct {
	run      *run.Run
	hits     []Hit
	compared int
}

// wrong reports a figure, with the edit that corrects it if there is one right value.
func (a *scorecardAudit) wrong(field string, stated run.Value, found, right string) {
	hit := hitAt(stated.Place, field, fmt.Sprintf("%s is %s, but %s", field, wording.ClipLine(stated.Text, 20), found), "Correct the figure or the table.")
	if right != "" {
		hit.Clears, hit.Edit = fmt.Sprintf("Set %s to %s, or correct the table.", field, right), &Edit{stated.Start, stated.End, right}
	}
	a.hits = append(a.hits, hit)
}

// count compares a figure with its recounts, of which the first is the one to report.
func (a *scorecardAudit) count(stated run.Number, what string, recounts ...int) {
	if !stated.Valid {
		return
	}
	if a.compared++; !slices.Contains(recounts, stated.Int()) {
		a.wrong(a.fieldAt(stated.Place), stated.Value, fmt.Sprintf("counting %s gives %d", what, recounts[0]), strconv.Itoa(recounts[0]))
	}
}

// fieldAt gives a figure's name as this run spells it.
func (a *scorecardAudit) fieldAt(at run.Place) string {
	for _, field := range a.run.Coverage.Scorecard.Fields {
		if field.Start == at.Start {
			return field.Key
		}
	}
	return "the figure"
}

func (a *scorecardAudit) rate(t Term, lenient string) {
	if !t.Stated.Valid || t.Basis == FromScorecard || t.Basis == FromNothing {
		return
	}
	if a.compared++; !t.Mismatch {
		return
	}
	found, right := fmt.Sprintf("the recount gives %d (%s)", t.Strict.Percent(), t.Strict), t.Strict.Percent()
	switch {
	case t.Strict.Whole == 0:
		found = "the run holds no image"
	case t.Lenient != t.Strict:
		found += fmt.Sprintf(", or %d with %s (%s)", t.Lenient.Percent(), lenient, t.Lenient)
	}
	a.wrong(t.Field, t.Stated.Value, found, strconv.Itoa(right))
}

func assessScorecard(in *Input) Assessment {
	r := in.Run
	switch {
	case r.Coverage == nil:
		return notAssessed("the run has no readable " + run.CoverageFile)
	case r.Coverage.Scorecard == nil:
		return notAssessed(run.CoverageFile + " has no coverage_scorecard")
	}
	c, audit := in.Recount(), &scorecardAudit{run: r}
	audit.rate(c.Location, "the ⚠ rows")
	audit.rate(c.Flows, "inferred diagrams")
	audit.rate(c.Screenshots, "")
	audit.features(c)
	audit.flows(c)
	audit.surfaces(c)
	if audit.compared == 0 && len(audit.hits) == 0 {
		return notAssessed("the run has no table from which to recount the scorecard")
	}
	return assessed(audit.hits, "every figure that the tables decide agrees with them")
}

func (a *scorecardAudit) features(c *Recount) {
	card, n := c.card, c.features
	if n.rows == 0 {
		return
	}
	a.count(card.Claimed, "the rows of the matrix", n.rows)
	if n.walked.unmarked < n.rows {
		a.count(card.Walked, "the rows marked walked", n.walked.yes, n.walked.yes+n.walked.partly)
	}
	if n.located.unmarked > 0 {
		return
	}
	strict, lenient := n.located.yes, n.located.yes+n.located.partly
	if c.partlyIsLocated() {
		a.count(card.Located, "the rows marked ✅ or ⚠", lenient, strict)
	} else {
		a.count(card.Located, "the rows marked ✅", strict, lenient)
	}
	a.count(card.BackendOnly, "the rows marked ⚠", n.located.partly)
	a.count(card.LocatedAnyLane, "the rows marked ✅ or ⚠", lenient)
	a.count(card.NotLocated, "the rows marked ❌", n.located.no, n.located.no+n.located.partly)
	a.count(card.Undispositioned, "the ❌ rows with no disposition", len(c.Undispositioned), len(c.Undispositioned)+n.partlyUndispositioned)
}

func (a *scorecardAudit) flows(c *Recount) {
	card, n := c.card, c.flows
	if n.indexed > 0 {
		a.count(card.FlowsIdentified, "the flows listed", n.all, n.indexed)
	}
	if n.all > 0 {
		a.count(card.FlowsObserved, "the flows with an observed diagram", n.seen, n.seenInPart)
		a.count(card.FlowsInferred, "the flows with an inferred diagram", n.drawn-n.seen, n.drawn-n.seenInPart)
	}
}

func (a *scorecardAudit) surfaces(c *Recount) {
	card := c.card
	// A run may count every entry of its nav tree as a mapped surface, and say so.
	if basis := strings.ToLower(card.SurfacesMapped.Comment); withoutCards(a.run) == "" && (basis == "" || strings.Contains(basis, "card")) {
		routed := countWhere(a.run.Map.Nav, func(e *run.NavEntry) bool { return len(e.Routes) > 0 })
		a.count(card.SurfacesMapped, "the surface cards", len(a.run.Map.Cards), routed)
	}
	if c.Nav.Basis == FromRecount && c.Nav.Stated.Valid {
		a.compared++
	}
	stated, figure, _ := c.statedNav()
	if c.Nav.Mismatch {
		right, tree := "false", c.Nav.Counted
		switch figure.Place {
		case card.DestinationsCarded.Place:
			if right = strconv.Itoa(tree.Part); stated.Whole != tree.Whole {
				figure, right = card.Destinations, strconv.Itoa(tree.Whole)
			}
		case card.NavCoverage.Place:
			right = fmt.Sprintf("%d.%02d", tree.Percent()/100, tree.Percent()%100)
		}
		a.wrong(a.fieldAt(figure.Place), figure.Value, fmt.Sprintf("%s top-level destinations have a card", tree), right)
	}
	if card.NavComplete.True && stated.Part < stated.Whole {
		a.wrong("ia_nav_complete", card.NavComplete.Value, fmt.Sprintf("%s is %s", a.fieldAt(figure.Place), wording.ClipLine(figure.Text, 20)), "false")
	}
}
