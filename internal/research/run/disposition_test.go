package run

import "testing"

func expectDispositions(t *testing.T, coverage string, want ...string) {
	t.Helper()
	r := parseFiles(t, memorySource{CoverageFile: "| # | Feature | Located? | Note |\n|--|--|--|--|\n" + coverage})
	expectLines(t, r.Coverage.Features, func(f *Feature) []any {
		line := []any{f.ID}
		for _, d := range f.Dispositions {
			line = append(line, d.Kind)
		}
		return line
	}, want...)
}

func TestFoundRowLosesItsFormerDisposition(t *testing.T) {
	expectDispositions(t, `| 1 | Kilns | ✅ | Revised from "roadmap-not-shipped" once the menu loaded |
| 2 | Glazes | ✅ | |
| 3 | Moulds | ✅ | |
| 4 | Wheels | ❌ | |
| 5 | Shelves | ❌ | Revised to plan-gated |
| 6 | Firing | ✅ | not-yet-reachable until a kiln is paired |
## Claimed-but-not-located
Deeper-than-looked: row 4 is in the tablet app. Row 2, formerly with it, has a route today.

Row 3 has its own page. That reverses the over-claim on Moulds.
`, "1", "2", "3", "4 deeper-than-looked", "5 edition-gated", "6 not-yet-reachable")
}

func TestMentionInEvidenceIsNoDisposition(t *testing.T) {
	expectDispositions(t, `| 1 | Kilns | ❌ | |
| 2 | Glazes | ❌ | |
| 3 | Moulds | ❌ | |
| 4 | Wheels | ❌ | |
## Claimed-but-not-located
These are deeper-than-looked:

- The Kilns page, which is in the tablet app
- Glazes and Moulds
- A footer link to that app sits beside the one for Wheels.
`, "1 deeper-than-looked", "2 deeper-than-looked", "3 deeper-than-looked", "4")
}
