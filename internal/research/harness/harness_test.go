package harness

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/assay-dev/assay/internal/config"
)

func TestResearchAsDocumented(t *testing.T) {
	page, err := os.ReadFile("../../../docs/reference/score.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(page), "```toml")
	example, _, _ = strings.Cut(example, "```")
	got, err := config.Parse(config.FileName, example, nil, Table)
	if err != nil {
		t.Fatal(err)
	}
	want := Default()
	want.Dimensions = []Dimension{want.Dimensions[1], want.Dimensions[3],
		{Name: "interviews", Aliases: []string{"calls"}, Artifacts: []string{"transcripts"}, Shares: true}}
	want.Lanes, want.Seams = [][]string{{"docs", "api"}}, want.Seams[:1]
	want.Methods = append(want.Methods, Method{"recorded-call", "high"})
	if diff := cmp.Diff(want, Table.Of(got).OrDefault()); diff != "" {
		t.Error(diff)
	}
}

func TestBadResearch(t *testing.T) {
	for text, want := range map[string]string{
		"[research]\ndimensions = []":                     ":2: research.dimensions needs",
		"[research]\ndimensions = ['../x']":               "not a plain name",
		"[research]\nlanes = [['docs', 'dogs']]":          `"dogs", which is no dimension`,
		"[research]\nlanes = [['wire'],['wire-capture']]": "in two lanes",
		"[research]\nlanes = ['docs']":                    "a list of lists",
		"[research]\nlane = []":                           "did you mean lanes?",
		"[research.dimension.api]\naliases = ['docs']":    "names both",
		"[research.dimension.api]\nartifacts = ['../a']":  "not a name under raw/",
		"[research.methods]\nguess = 'huge'":              ":2: the band of guess",
		"[research.thresholds]\nburied-depth = 0":         "from 1 to 9",
		"[research.thresholds]\nburied-depth = 'x'":       "a whole number",
	} {
		if _, err := config.Parse(config.FileName, text, nil, Table); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: want %q, got %v", text, want, err)
		}
	}
}
