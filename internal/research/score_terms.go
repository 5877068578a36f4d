package research

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/wording"
)

// A termCount is one of the four parts of the experiential axis.
type termCount struct {
	Share    // its Whole divides wholePercent, but for the nav term's
	Name     string
	Weight   int
	Measured bool
	Basis    string
	At       Where
	Short    []shortfall // what the recount found wanting
	Fix      string
	Live     bool // the fix takes a walk through the product
}

const (
	navTermIndex = 3
	wholePercent = 10_000 // in hundredths
)

func (c *runCounts) countTerms(in *Input) {
	r, recount := in.Run, in.Recount()
	c.Terms = [4]termCount{
		{Name: "located", Weight: 8, Fix: "locate the claimed features that have no place in the product yet"},
		{Name: "flows", Weight: 6, Fix: "observe and diagram every primary flow", Live: true},
		{Name: "screenshots", Weight: 4, Fix: "take a screenshot of every surface", Live: true},
		{Name: "nav", Weight: 2, Fix: "write a surface card for every top-level destination"},
	}
	short := [4][]shortfall{featuresShort(r, recount.Location), flowsShort(r, recount.Flows), cardsShort(r), navShort(r, recount)}
	homes := [4]string{run.CoverageFile, run.FlowsFile, run.MapFile, run.MapFile}
	for i, term := range [4]Term{recount.Location, recount.Flows, recount.Screenshots, recount.Nav} {
		t := &c.Terms[i]
		t.Share, t.Measured, t.Basis, t.At = term.Used, term.Basis != FromNothing, termBasis(term), Where{Path: homes[i]}
		if i != navTermIndex {
			t.Share = Share{t.Part * wholePercent / t.Whole, wholePercent}
		}
		if term.Place.Path != "" {
			t.At = whereIn(r, term.Place)
		}
		// Rows take the blame only if they are the ones that the figure left out.
		if term.Basis == FromRecount && len(short[i]) == term.Counted.Whole-term.Counted.Part {
			t.Short = short[i]
		}
	}
	if recount.Gated {
		var causes []string
		for _, blocker := range recount.card.Blockers {
			causes = append(causes, blocker.Text)
		}
		c.Gated = wording.ClipLine(in.Mask().Apply(cmp.Or(recount.card.ExperientialGated.Comment, strings.Join(causes, ", "), "no cause is given")), 200)
	}
}

// termBasis says where a figure comes from, with the strict reading beside one that is not strict.
func termBasis(t Term) string {
	text := t.Why
	if t.Basis == FromRecount {
		text = "recounted, " + text
	}
	if t.Basis == FromRecount && t.Strict.Whole > 0 && t.Counted != t.Strict {
		text += fmt.Sprintf("; strictly %s (%d%%)", t.Strict, t.Strict.Percent())
	}
	if t.Mismatch {
		text += "; the scorecard says otherwise"
	}
	return text
}

func featuresShort(r *run.Run, t Term) (short []shortfall) {
	if r.Coverage == nil {
		return nil
	}
	for _, f := range r.Coverage.Features {
		switch {
		case f.Located == run.Partly && t.Counted == t.Strict:
			short = append(short, shortfall{whereIn(r, f.Place), f.Name + " is only partly located"})
		case f.Located != run.Yes && f.Located != run.Partly:
			short = append(short, shortfall{whereIn(r, f.Place), f.Name + " is not located"})
		}
	}
	return short
}

func flowsShort(r *run.Run, t Term) (short []shortfall) {
	if r.Flows == nil {
		return nil
	}
	for _, flow := range r.Flows.Flows {
		switch {
		case len(flow.Diagrams) == 0:
			short = append(short, shortfall{whereIn(r, flow.Place), flow.Name + " has no diagram"})
		case t.Counted == t.Strict && t.Strict != t.Lenient && (flow.Observed != run.Yes || t.Strict.Part == 0):
			short = append(short, shortfall{whereIn(r, flow.Place), flow.Name + " was not observed"})
		}
	}
	return short
}

func cardsShort(r *run.Run) (short []shortfall) {
	if r.Map == nil {
		return nil
	}
	for _, card := range r.Map.Cards {
		if len(card.Images) == 0 {
			short = append(short, shortfall{whereIn(r, card.Place), card.Name + " has no screenshot"})
		}
	}
	return short
}

func navShort(r *run.Run, recount *Recount) (short []shortfall) {
	for _, entry := range recount.nav.uncarded {
		short = append(short, shortfall{whereIn(r, entry.Place), entry.Name + " has no surface card"})
	}
	return short
}
