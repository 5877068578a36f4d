package research

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/research/run"
)

// rewrite changes each file of the run that a pattern matches.
func rewrite(pattern string, change func(string) string) damage {
	return func(t *testing.T, dir string) {
		names, _ := filepath.Glob(filepath.Join(dir, pattern))
		for _, name := range names {
			text, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			putFile(name, change(string(text)))(t, "")
		}
	}
}

func TestARunCannotFlatterItself(t *testing.T) {
	const raw, cited = "dimensions/*/raw/*", " (website: `raw/pricing.md` · crawl-clip · medium) → tentative.\n"
	const sound, lacksOne = "[15.0 15.0 15.0 20.0 15.0 15.0] strong", "[15.0 15.0 15.0 20.0 15.0 12.0] thin unfinished, with 1 file missing"
	claims := func(n int, format string) damage {
		return rewrite(run.FeaturesFile, func(text string) string {
			for i := range n {
				text += "\n- " + strings.ReplaceAll(format, "#", strings.Repeat("very ", i%9)) + cited
			}
			return text
		})
	}
	invented := claims(60, "The # cheap plan is called `no_such_plan`")
	copied := func(t *testing.T, dir string) {
		report, _ := os.ReadFile(filepath.Join(dir, run.FeaturesFile))
		rewrite("dimensions/website/raw/pricing.md", func(text string) string { return text + "\n" + string(report) })(t, dir)
	}
	for _, c := range []damageCase{
		{"sound", sound, together()},
		{"a report deleted", lacksOne, dropFile(run.PositioningFile)},
		{"a report emptied", lacksOne, putFile(run.PositioningFile, "")},
		{"a stub", lacksOne, putFile(run.PositioningFile, "# Positioning\n\nTo do.\n")},
		{"prose with no claim", lacksOne, putFile(run.PositioningFile, "# Positioning\n\nIt is a good product, and it does many things that its customers like very much.\n")},
		{"a report in a comment", lacksOne, rewrite(run.PositioningFile, func(text string) string { return "<!--\n" + text + "-->\n" })},
		{"no flows", "[15.0 11.0 15.0 20.0 15.0 12.0] thin unfinished, with 1 file missing", dropFile(run.FlowsFile)},
		{"flows in prose only", "[15.0 11.0 15.0 20.0 15.0 15.0] strong", putFile(run.FlowsFile, "# Flows\n\nAll of the flows were seen and drawn, and they all work just as one would expect.\n")},
		{"no map", "[15.0 10.0 15.0 20.0 15.0 12.0] thin unfinished, with 1 file missing", dropFile(run.MapFile)},
		{"a summary garbled", "[12.9 15.0 13.9 20.0 14.5 12.0] thin unfinished, with 1 file missing", putFile(summaryFile("api"), "\x00\x01\x02\x00\x00\x00\xff")},
		{"a stray folder", sound, putFile("dimensions/scratch/notes.md", "Notes.\n")},
		{"only headers", "[2.1 15.0 0.5 20.0 15.0 1.0] thin 1 of 14 claims backed, which is under half", rewrite(raw, func(string) string { return "<!-- source: https://a.test -->\n\n# Page\n" })},
		{"invented claims", "[15.0 15.0 8.9 20.0 15.0 15.0] thin 14 of 74 claims backed, which is under half", invented},
		{"padded", "[15.0 15.0 9.2 20.0 15.0 15.0] thin 17 of 77 claims backed, which is under half", together(invented, claims(90, "One plan is # plainly called `Campus`"))},
		{"report copied into its evidence", "[15.0 15.0 8.9 20.0 15.0 15.0] thin 14 of 74 claims backed, which is under half", together(invented, copied)},
		{"the same, without its citations", "[15.0 15.0 8.9 20.0 15.0 15.0] thin 14 of 74 claims backed, which is under half",
			together(invented, copied, rewrite("dimensions/website/raw/pricing.md", func(text string) string { return strings.ReplaceAll(text, "raw/", "") }))},
		{"a row dropped", sound, swapIn(run.CoverageFile, "| B4 | Visitor badges | docs | ❌ | — | ❌ | med | |\n", "", "rate: 75", "rate: 86")},
		{"marks blanked", "[15.0 14.1 15.0 20.0 15.0 15.0] strong", swapIn(run.CoverageFile, "| ❌ | — |", "| | — |", "rate: 75", "rate: 100")},
		{"one image for all", "[15.0 13.0 15.0 20.0 15.0 15.0] strong", together(swapIn(run.MapFile, "02-rooms.png", "01-calendar.png", "03-reports.png", "01-calendar.png"),
			dropFile("dimensions/session/captures/screens/02-rooms.png"), dropFile("dimensions/session/captures/screens/03-reports.png"))},
		{"a plan row dropped", "[12.9 15.0 15.0 20.0 15.0 15.0] strong", together(swapIn(summaryFile("community"), "status: complete", "status: partial"), swapIn(run.PlanFile, "**community** | ✅ available", "**website** | ✅ available"))},
	} {
		in := damagedInput(t, c.damage)
		s := Measure(in, Inspect(in), Answers{})
		if got := strings.TrimSpace(fmt.Sprint(s.Axes.List(), " ", s.Band, " ", s.Limit)); got != c.want {
			t.Errorf("%s: got %q", c.name, got)
		}
		if limited := strings.Contains(c.want, "thin"); limited && (s.Total != min(s.Sum, 699) || s.Lowest > s.Total) || !limited && s.Total != s.Sum {
			t.Errorf("%s: the axes add up to %s, the score is %s and the lowest %s", c.name, s.Sum, s.Total, s.Lowest)
		}
		if !strings.HasPrefix(s.Gestalt, s.Limit) {
			t.Errorf("%s: the gestalt is %q", c.name, s.Gestalt)
		}
	}
}
