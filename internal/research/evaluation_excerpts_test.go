package research

import (
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/research/run"
)

func TestAQuestionQuotesTheEvidenceHoweverItIsWrapped(t *testing.T) {
	passage := func(space string) string {
		filler := strings.Repeat("filler"+space, 500)
		in := damagedInput(t,
			putFile("dimensions/community/raw/jobs.md", "<!-- source: https://a.test -->\n\n"+filler+"We now render with `quillpress` at night. "+filler),
			putFile(run.FeaturesFile, "It renders with `quillpress` (community: raw/jobs.md) → **fact**.\n"))
		for _, hit := range assessSingleSourceFact(in).Hits {
			if strings.HasSuffix(hit.Path, run.FeaturesFile) && hit.Question != nil {
				return hit.Question.Excerpts[len(hit.Question.Excerpts)-1].Text
			}
		}
		return ""
	}
	if got := passage(" "); !strings.Contains(got, "We now render with `quillpress` at night.") || got != passage("\n") {
		t.Errorf("quoted %q, and %q when wrapped", got, passage("\n"))
	}
}

func TestAGapMayNameTheImageThatItLacks(t *testing.T) {
	in := damagedInput(t, swapIn(run.MapFile, "gap, since it needs a paired tablet", "gap (would be `captures/screens/04-door.png`)"))
	if findings := in.Provenance().Findings; len(findings) > 0 {
		t.Errorf("found %v", findings)
	}
}

func TestAFixReadsAsOnePhrase(t *testing.T) {
	d := Defect{Hit: Hit{Clears: "Write its card."}}
	if got, want := ruleFix([]Defect{d, d}).Do, "write its card, and 1 more like it"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
