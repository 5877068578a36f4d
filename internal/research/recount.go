package research

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// A Share is a count out of a total. With a total of zero it stands for nothing.
type Share struct {
	Part  int `json:"part"`
	Whole int `json:"whole"`
}

// Percent gives the share as a whole percent, rounded.
func (s Share) Percent() int {
	if s.Whole == 0 {
		return 0
	}
	return (200*s.Part + s.Whole) / (2 * s.Whole)
}

func (s Share) String() string { return fmt.Sprintf("%d of %d", s.Part, s.Whole) }

// gives reports whether a percentage, in hundredths, is the share rounded or cut off.
func (s Share) gives(hundredths int) bool {
	over := hundredths*s.Whole - 10000*s.Part
	return s.Whole > 0 && over > -100*s.Whole && over <= 50*s.Whole
}

// A Basis says where a term's figure comes from.
type Basis string

// The bases of a term.
const (
	FromRecount   Basis = "recount"   // the run's tables decide it
	FromScorecard Basis = "scorecard" // they do not, and the run's own figure stands in
	FromGate      Basis = "gated"     // experiential_gated makes it zero
	FromNothing   Basis = "none"      // there is nothing to measure
)

// A Term is one of the four figures of the experiential axis.
type Term struct {
	Field string // its name in the scorecard
	// Used is the fraction that the axis takes, from 0 to 1. Its Whole is never zero.
	Used  Share
	Basis Basis
	Why   string    // how Used was chosen, in a phrase
	Place run.Place // the table counted, or the figure taken

	// Strict counts no ⚠ row and no inferred diagram, and Lenient counts both.
	// They are equal where there is one reading, and zero where there is no table.
	Strict, Lenient Share
	// Counted is the reading that Used follows, when Basis is FromRecount.
	Counted Share
	Stated  run.Number
	// Mismatch says that the scorecard has a figure which no reading gives.
	Mismatch bool
}

// A Recount is the coverage scorecard as the run's own tables give it.
type Recount struct {
	Location, Flows, Screenshots, Nav Term
	Gated                             bool           // experiential_gated is true
	Undispositioned                   []*run.Feature // ❌ rows with no disposition

	card     *run.Scorecard // never nil
	features featureCounts
	flows    flowCounts
	nav      navCounts
}

// Recount counts the scorecard's figures again. The result is shared: do not change it.
func (in *Input) Recount() *Recount {
	if in.recount == nil {
		in.recount = recountRun(in.Run)
	}
	return in.recount
}

func recountRun(r *run.Run) *Recount {
	c := &Recount{card: &run.Scorecard{}, flows: countFlows(r), nav: countNav(r)}
	if r.Coverage != nil {
		if r.Coverage.Scorecard != nil {
			c.card = r.Coverage.Scorecard
		}
		c.features = countFeatures(r.Coverage.Features)
		for _, f := range r.Coverage.Features {
			if f.Located == run.No && len(f.Dispositions) == 0 {
				c.Undispositioned = append(c.Undispositioned, f)
			}
		}
	}
	c.Location, c.Flows, c.Screenshots, c.Nav = c.locationTerm(r).outOf(c.card.Claimed, "features"), c.flowTerm(r).outOf(c.card.FlowsIdentified, "flows"), c.screenshotTerm(r), c.navTerm(r)

	gate := c.card.ExperientialGated
	if c.Gated = gate.Valid && gate.True; c.Gated {
		for _, term := range []*Term{&c.Flows, &c.Screenshots} {
			term.Used, term.Basis, term.Place = Share{0, 1}, FromGate, gate.Place
			term.Why = "the run is experiential_gated, so nothing was seen live"
		}
	}
	return c
}

// A termReading is one defensible way to count a term.
type termReading struct {
	Share
	counts string
}

// settle follows the scorecard if a reading gives its figure, and the first reading if none does.
func (t Term) settle(at run.Place, readings ...termReading) Term {
	t.Basis, t.Place = FromRecount, at
	for _, reading := range readings {
		if t.Stated.Valid && reading.gives(t.Stated.Hundredths) {
			t.Counted, t.Why = reading.Share, fmt.Sprintf("%s %s", reading.Share, reading.counts)
			t.Used = Share{min(max(t.Stated.Hundredths, 0), 10000), 10000}
			return t
		}
	}
	t.Counted, t.Why = readings[0].Share, fmt.Sprintf("%s %s", readings[0].Share, readings[0].counts)
	t.Used, t.Mismatch = Share{t.Counted.Percent(), 100}, t.Stated.Valid
	return t
}

// nothing scores 0, whatever the scorecard says, because its file is missing or holds nothing to count.
func (t Term) nothing(r *run.Run, file, lacks string) Term {
	t.Used, t.Basis, t.Why = Share{0, 1}, FromNothing, file+" has no "+lacks
	if r.File(file) == nil {
		t.Why = file + " is missing"
	}
	return t
}

// outOf keeps in the denominator the rows that the scorecard counts and the table has lost.
func (t Term) outOf(stated run.Number, what string) Term {
	if total := stated.Int(); stated.Valid && t.Basis == FromRecount && total > t.Lenient.Whole {
		t.Used = Share{Share{t.Counted.Part, total}.Percent(), 100}
		t.Why += fmt.Sprintf(", out of the %d %s that the scorecard counts", total, what)
	}
	return t
}

// standIn takes the scorecard's percentage, because the tables cannot give one.
func (t Term) standIn(because string) Term {
	if !t.Stated.Valid {
		t.Used, t.Basis, t.Why = Share{0, 1}, FromNothing, because+", and no scorecard figure"
		return t
	}
	t.Used, t.Basis, t.Place = Share{min(max(t.Stated.Hundredths, 0), 10000), 10000}, FromScorecard, t.Stated.Place
	t.Why = "the scorecard's figure: " + because
	return t
}

type markCounts struct{ yes, partly, no, unmarked int }

func (m *markCounts) add(mark run.Mark) {
	switch mark {
	case run.Yes:
		m.yes++
	case run.Partly:
		m.partly++
	case run.No:
		m.no++
	default:
		m.unmarked++
	}
}

type featureCounts struct {
	rows            int
	located, walked markCounts
	// partlyUndispositioned are ⚠ rows with no disposition.
	partlyUndispositioned int
}

func countFeatures(features []*run.Feature) featureCounts {
	counts := featureCounts{rows: len(features)}
	for _, f := range features {
		counts.located.add(f.Located)
		counts.walked.add(f.Walked)
		if f.Located == run.Partly && len(f.Dispositions) == 0 {
			counts.partlyUndispositioned++
		}
	}
	return counts
}

func (c *Recount) locationTerm(r *run.Run) Term {
	t := Term{Field: "feature_location_rate", Stated: c.card.LocationRate}
	rows, marks := c.features.rows, c.features.located
	if rows == marks.unmarked {
		return t.nothing(r, run.CoverageFile, "coverage matrix with marks")
	}
	t.Strict, t.Lenient = Share{marks.yes, rows}, Share{marks.yes + marks.partly, rows}
	t = t.settle(r.Coverage.Features[0].Table.Place,
		termReading{t.Strict, "rows are marked located"}, termReading{t.Lenient, "rows are located, counting ⚠ as the scorecard does"})
	most := Share{rows - marks.no, rows}
	if stated := t.Stated.Int(); t.Mismatch && marks.unmarked > 0 && stated >= t.Strict.Percent() && stated <= most.Percent() {
		// The scorecard may be right, and nothing shows that it is.
		t.Mismatch, t.Why = false, t.Why+fmt.Sprintf(", and the mark of %d cannot be read", marks.unmarked)
	}
	return t
}

// partlyIsLocated reports whether the run's own figures count a ⚠ row as located.
func (c *Recount) partlyIsLocated() bool {
	t := c.Location
	return t.Strict != t.Lenient && (t.Counted == t.Lenient || c.card.Located.Valid && c.card.Located.Int() == t.Lenient.Part)
}

// flowCounts counts journeys. Each of drawn, seenInPart and seen includes the next.
type flowCounts struct{ all, indexed, drawn, drawnIndexed, seenInPart, seen int }

func countFlows(r *run.Run) (counts flowCounts) {
	if r.Flows == nil {
		return counts
	}
	live := len(liveDimensions(r)) > 0
	for _, flow := range r.Flows.Flows {
		counts.all++
		if flow.Row != nil {
			counts.indexed++
		}
		if len(flow.Diagrams) == 0 {
			continue
		}
		counts.drawn++
		if flow.Row != nil {
			counts.drawnIndexed++
		}
		if !live || !flow.HasSolidArrow() || flow.Observed == run.No {
			continue
		}
		counts.seenInPart++
		inferred := slices.ContainsFunc(flow.Diagrams, func(d *run.Diagram) bool { return d.Inferred })
		if flow.Observed == run.Yes || flow.Observed == run.Unmarked && !inferred {
			counts.seen++
		}
	}
	return counts
}

func (c *Recount) flowTerm(r *run.Run) Term {
	t, n := Term{Field: "flow_coverage", Stated: c.card.FlowCoverage}, c.flows
	if n.all == 0 {
		return t.nothing(r, run.FlowsFile, "flow index or diagram")
	}
	t.Strict, t.Lenient = Share{n.seen, n.all}, Share{n.drawn, n.all}
	at := r.Flows.Flows[0].Place
	if r.Flows.Index != nil {
		at = r.Flows.Index.Place
	}
	const inferredToo = "flows are diagrammed, counting inferred ones as the scorecard does"
	t = t.settle(at, termReading{t.Strict, "flows have an observed diagram"},
		termReading{Share{n.seenInPart, n.all}, "flows have a diagram observed at least in part"},
		termReading{t.Lenient, inferredToo}, termReading{Share{n.drawnIndexed, n.indexed}, inferredToo})
	// With no index, the journeys that were never drawn are known to the scorecard alone.
	if t.Mismatch && n.indexed == 0 && t.Stated.Int() < t.Lenient.Percent() {
		t.Mismatch = false
		return t.standIn("no flow index")
	}
	return t
}

// countPictured lets one image stand for one card.
func countPictured(cards []*run.Card) int {
	used := map[*run.File]bool{}
	for _, card := range cards {
		if at := slices.IndexFunc(card.Images, func(image *run.File) bool { return !used[image] }); at >= 0 {
			used[card.Images[at]] = true
		}
	}
	return len(used)
}

func (c *Recount) screenshotTerm(r *run.Run) Term {
	t := Term{Field: "screenshot_coverage", Stated: c.card.ScreenshotCoverage}
	if r.Map == nil || len(r.Map.Cards) == 0 {
		if len(r.Images) > 0 || !t.Stated.Valid {
			return t.nothing(r, run.MapFile, "surface card")
		}
		t.Used, t.Basis, t.Place = Share{0, 1}, FromRecount, t.Stated.Place
		t.Why, t.Mismatch = "the run holds no image", t.Stated.Hundredths > 0
		return t
	}
	pictured := func(card *run.Card) bool { return len(card.Images) > 0 }
	cards := Share{countPictured(r.Map.Cards), len(r.Map.Cards)}
	t.Strict, t.Lenient = cards, cards
	indexed := 0
	if r.Screens != nil {
		indexed = countWhere(r.Screens.Rows, func(s *run.Screen) bool { return s.Image != nil })
	}
	if cards.Part == 0 && indexed > 0 {
		t = t.standIn("the screenshots cannot be matched to the cards")
		if most := (Share{len(r.Images), cards.Whole}).Percent(); t.Used.Percent() > most {
			t.Used, t.Why = Share{most, 100}, fmt.Sprintf("the screenshots cannot be matched to the cards, and there are %d for %d", len(r.Images), cards.Whole)
		}
		return t
	}
	readings := []termReading{{cards, "cards have a screenshot"}}
	// The rubric speaks of primary surfaces, so a run may say that it counts those.
	if basis := strings.ToLower(t.Stated.Comment); strutil.ContainsAny(basis, "primary", "destination", "d0", "top-level") {
		shown := countWhere(c.nav.destinations, func(e *run.NavEntry) bool { return slices.ContainsFunc(e.Cards, pictured) })
		readings = append(readings, termReading{Share{shown, len(c.nav.destinations)}, "destinations have a screenshot"})
	}
	if r.Screens != nil && len(r.Screens.Rows) > max(indexed, cards.Whole) {
		readings = append(readings, termReading{Share{indexed, len(r.Screens.Rows)}, "indexed screens have an image"})
	}
	return t.settle(r.Map.Cards[0].Place, readings...)
}
