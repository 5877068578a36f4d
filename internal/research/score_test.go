package research

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/research/run"
)

// scoreFullCounts is a run that earns every point.
func scoreFullCounts() runCounts {
	c := runCounts{Captures: 9, Summaries: 9, Claims: ClaimCounts{Total: 10, Backed: 10}}
	for i := range 9 {
		name := fmt.Sprint("d", i)
		c.Dimensions = append(c.Dimensions, dimensionCount{Name: name, Reachable: true, Available: true, Status: run.Complete})
		for _, check := range []string{gapsRecorded, bandWithin, frontmatterTrue} {
			c.expect(check, name, Where{name, 1})
		}
	}
	for i, weight := range []int{8, 6, 4, 2} {
		c.Terms[i] = termCount{Share: Share{wholePercent, wholePercent}, Weight: weight, Measured: true}
	}
	return c
}

func scoreDefect(rule string, severity Severity, hit Hit) Defect {
	return Defect{Hit: hit, Check: Check{Rule: finding.Rule{ID: "run/" + rule}, Severity: severity}, State: Charged}
}

func TestAxisValues(t *testing.T) {
	claim := func(rule, text string) Defect {
		return scoreDefect(rule, Med, Hit{Path: "a.md", Subject: text, Claim: text})
	}
	for _, c := range []struct {
		name    string
		change  func(*runCounts)
		charged []Defect
		want    [6]Tenths
	}{
		{"nothing lost", nil, nil, [6]Tenths{150, 200, 150, 200, 150, 150}},
		{"eight of nine", func(c *runCounts) { c.Dimensions[0].Status = run.Partial }, nil, [6]Tenths{133, 200, 150, 200, 150, 150}},
		{"one blocked", func(c *runCounts) { c.Dimensions[0].Status = run.Blocked }, nil, [6]Tenths{103, 200, 150, 200, 150, 150}},
		{"more complete than reachable", func(c *runCounts) { c.Dimensions[0].Reachable = false }, nil, [6]Tenths{150, 200, 150, 200, 150, 150}},
		{"dishonest status", nil, []Defect{scoreDefect("frontmatter", High, Hit{Dimension: "d1", Honesty: StatusDishonest})},
			[6]Tenths{133, 200, 150, 200, 144, 120}},
		{"68, 89, 0 and 4 of 20", func(c *runCounts) {
			c.Terms[0].Part, c.Terms[1].Part, c.Terms[2].Part, c.Terms[3].Share = 6800, 8900, 0, Share{4, 20}
		}, nil, [6]Tenths{150, 112, 150, 200, 150, 150}},
		{"two features of one file", nil, []Defect{claim("feature-undispositioned", "1"), claim("feature-undispositioned", "2")},
			[6]Tenths{150, 160, 150, 200, 150, 130}},
		{"a half rounds up", func(c *runCounts) { c.Claims.Backed = 5 }, nil, [6]Tenths{150, 200, 113, 200, 150, 150}},
		{"one claim breaks two rules", nil, []Defect{claim("over-promotion", "x"), claim("single-source-fact", "x")},
			[6]Tenths{150, 200, 150, 170, 150, 110}},
		{"one claim written twice", nil, []Defect{claim("over-promotion", "x"), claim("over-promotion", "x")},
			[6]Tenths{150, 200, 150, 140, 150, 130}},
		{"a secret", nil, []Defect{scoreDefect("redaction-miss", High, Hit{})}, [6]Tenths{150, 200, 150, 200, 0, 120}},
		{"nothing to measure", func(c *runCounts) { *c = runCounts{} }, nil, [6]Tenths{}},
	} {
		counts := scoreFullCounts()
		if c.change != nil {
			c.change(&counts)
		}
		for i, axis := range measureAxes(counts, c.charged, true) {
			if axis.Score != c.want[i] {
				t.Errorf("%s: %s is %s (%s), want %s", c.name, axis.Key, axis.Score, axis.Arithmetic, c.want[i])
			}
		}
	}
}

func TestBands(t *testing.T) {
	for score, want := range map[Tenths]string{850: "strong", 849: "solid", 700: "solid", 699: "thin", 500: "thin", 499: "weak"} {
		if got := bandOf(score); got != want {
			t.Errorf("%s is %s, want %s", score, got, want)
		}
	}
}

func scoreDrawCounts(t *rapid.T) runCounts {
	c := scoreFullCounts()
	for i := range c.Dimensions {
		c.Dimensions[i].Reachable = rapid.Bool().Draw(t, "reachable")
		c.Dimensions[i].Status = rapid.SampledFrom([]run.Status{run.Complete, run.Partial, run.Blocked, run.Absent}).Draw(t, "status")
	}
	c.Terms[navTermIndex].Whole = rapid.IntRange(1, 30).Draw(t, "destinations")
	for i := range c.Terms {
		c.Terms[i].Part = rapid.IntRange(0, c.Terms[i].Whole).Draw(t, "part")
	}
	c.Unsatisfied = make([]shortfall, rapid.IntRange(0, c.Captures).Draw(t, "unsatisfied"))
	c.NotBacked = make([]shortfall, rapid.IntRange(0, c.Claims.Total).Draw(t, "not backed"))
	c.Claims.Backed -= len(c.NotBacked)
	return c
}

func TestChargingNeverRaisesTheScoreAndEveryPointIsTraced(t *testing.T) {
	checks, names := Checks(), rapid.SampledFrom([]string{"", "d0", "d1", "d2", "other"})
	rapid.Check(t, func(t *rapid.T) {
		counts, charged := scoreDrawCounts(t), []Defect(nil)
		before := measureAxes(counts, nil, true)
		for range rapid.IntRange(1, 25).Draw(t, "defects") {
			d := Defect{Check: rapid.SampledFrom(checks).Draw(t, "check"), Hit: Hit{
				Path: names.Draw(t, "path"), Claim: names.Draw(t, "claim"), Dimension: names.Draw(t, "dimension"),
				Honesty: rapid.SampledFrom([]Honesty{"", "", FieldIncomplete, StatusDishonest, BandDishonest}).Draw(t, "honesty")}}
			d.Check.Severity = rapid.SampledFrom([]Severity{High, Med, Low}).Draw(t, "severity")
			charged = append(charged, d)
			after := measureAxes(counts, charged, true)
			for i, axis := range after {
				gap := pointsOf(10*axis.Max-int(axis.Score), 10)
				for _, loss := range axis.Losses {
					gap -= loss.Points
				}
				if axis.Score > before[i].Score || axis.Score < 0 || max(gap, -gap) > onePoint/20+100 {
					t.Fatalf("%s went from %s to %s, with %s not traced", axis.Key, before[i].Score, axis.Score, gap)
				}
			}
			before = after
		}
	})
}
