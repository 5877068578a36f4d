package research

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/wording"
)

// A Fix is one piece of work, with what it alone would add to the score.
type Fix struct {
	Gain Tenths `json:"gain"`
	// Weight is the defect weight that it removes, which shows progress while that axis is at its floor.
	Weight int    `json:"defect_weight"`
	Do     string `json:"do"`
	Where         // the first place
	// Places counts where there is work to do, if that is more than one place. The gain is for all of them.
	Places int    `json:"places,omitzero"`
	Rule   string `json:"rule,omitempty"`
	Needs  Needs  `json:"needs,omitzero"`
}

// bestFixes measures the run again with each fix made, and puts the largest gain first.
func bestFixes(c runCounts, charged []Defect, total Tenths) []Fix {
	fixes := []Fix{}
	try := func(fix Fix, c runCounts, charged []Defect) {
		if fix.Places == 1 {
			fix.Places = 0
		}
		if fix.Gain = sumAxes(measureAxes(c, charged, false)) - total; fix.Gain > 0 || fix.Weight > 0 {
			fixes = append(fixes, fix)
		}
	}
	for rest := charged; len(rest) > 0; {
		rule := rest[0].Check.Rule.ID
		other := func(d Defect) bool { return d.Check.Rule.ID != rule }
		own := filterDefects(rest, func(d Defect) bool { return !other(d) })
		try(ruleFix(own), c, filterDefects(charged, other))
		rest = filterDefects(rest, other)
	}
	for i, d := range c.Dimensions {
		if d.Reachable && d.Status != run.Complete {
			fixed := c
			fixed.Dimensions = slices.Clone(c.Dimensions)
			fixed.Dimensions[i].Status = run.Complete
			try(Fix{Do: "complete the capture of " + d.Name, Where: d.At}, fixed, charged)
		}
	}
	for i, t := range c.Terms {
		fixed, fix := c, Fix{Do: t.Fix, Where: t.At}
		fixed.Terms[i].Part, fixed.Terms[i].Measured = t.Whole, true
		if len(t.Short) > 0 {
			fix.Where, fix.Places = t.Short[0].At, len(t.Short)
		}
		fix.Needs.Credentials = t.Live && c.NoLogin
		try(fix, fixed, charged)
	}
	if len(c.Unsatisfied) > 0 {
		fixed := c
		fixed.Unsatisfied = nil
		try(Fix{Do: "list and save the raw files of " + wording.Plural(len(c.Unsatisfied), "capture"), Where: c.Unsatisfied[0].At, Places: len(c.Unsatisfied)}, fixed, charged)
	}
	if n := len(c.NotBacked); n > 0 {
		fixed := c
		fixed.Claims.Backed += n
		try(Fix{Do: "back " + wording.Plural(n, "claim") + " with a raw file that holds the key tokens", Where: c.NotBacked[0].At, Places: n}, fixed, charged)
	}
	slices.SortStableFunc(fixes, func(a, b Fix) int { return cmp.Or(cmp.Compare(b.Gain, a.Gain), cmp.Compare(b.Weight, a.Weight)) })
	return fixes
}

func ruleFix(own []Defect) Fix {
	first := own[0]
	fix := Fix{Do: cmp.Or(first.Clears, first.Check.Rule.Fix), Where: Where{first.Path, max(first.Line, 1)}, Places: len(own), Rule: first.Check.Rule.ID, Needs: first.Check.NeedsOf(first.Hit)}
	// Advice is a sentence, and a fix is a phrase.
	if fix.Do = strings.TrimSuffix(fix.Do, "."); len(fix.Do) > 1 && fix.Do[1:2] == strings.ToLower(fix.Do[1:2]) {
		fix.Do = strings.ToLower(fix.Do[:1]) + fix.Do[1:]
	}
	if len(own) > 1 {
		fix.Do += fmt.Sprintf(", and %d more like it", len(own)-1)
	}
	for _, d := range loadBearing(own) {
		fix.Weight += d.Check.Severity.Weight()
	}
	return fix
}

// gestalt sums a run up in one line: what limits its band, its best axes, and where it lost most.
func gestalt(s *Score) string {
	names := [6]string{"dimensional coverage", "experiential coverage", "provenance", "reconciliation", "calibration", "defect load"}
	lost := func(i int) Tenths { return Tenths(10*s.Trace[i].Max) - s.Trace[i].Score }
	order := []int{0, 1, 2, 3, 4, 5}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(lost(b), lost(a)) })
	var parts, good, bad []string
	for rank, i := range order {
		switch a := s.Trace[i]; {
		case rank < 2 && lost(i) > 0:
			bad = append(bad, fmt.Sprintf("%s (%s of %d)", names[i], a.Score, a.Max))
		case int(a.Score) >= 9*a.Max:
			good = append(good, names[i])
		}
	}
	if s.Limit != "" {
		parts = append(parts, s.Limit)
	}
	if s.Unsafe {
		parts = append(parts, "a secret reached the captures")
	}
	if len(good) > 0 && s.Limit == "" { // what was not checked loses nothing
		parts = append(parts, "best on "+strings.Join(good[max(len(good)-2, 0):], " and "))
	}
	if len(bad) > 0 {
		parts = append(parts, "loses most on "+strings.Join(bad, " and "))
	}
	return strings.Join(parts, "; ")
}
