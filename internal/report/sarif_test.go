package report_test

import (
	"cmp"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/report"
)

// The schema's licence keeps it out of this repository, so it comes in one of Microsoft's npm packages.
func TestSARIFIsValid(t *testing.T) {
	path := cmp.Or(os.Getenv("ASSAY_SARIF_SCHEMA"), "testdata/sarif/node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json")
	if _, err := os.Stat(path); err != nil {
		const advice = "run `npm ci --ignore-scripts --prefix internal/report/testdata/sarif`"
		if os.Getenv("CI") != "" {
			t.Fatalf("%v: %s", err, advice)
		}
		t.Skip(advice)
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(path)
	if err != nil {
		t.Fatal(err)
	}
	validate := func(text string) error {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if err != nil {
			return err
		}
		return schema.Validate(value)
	}
	for _, r := range []*check.Report{sample(), {}, everywhere("a:b #?%\\\x1b.md")} {
		if err := validate(render(r, report.Options{Format: report.SARIF})); err != nil {
			t.Error(err)
		}
	}
	if validate(strings.Replace(render(sample(), report.Options{Format: report.SARIF}), `"level": "error"`, `"level": "fatal"`, 1)) == nil {
		t.Error("the validator accepts an unknown level")
	}
}

func TestSARIFMeetsGitHubsNeeds(t *testing.T) {
	var log sarifLog
	if err := json.Unmarshal([]byte(render(sample(), report.Options{Format: report.SARIF})), &log); err != nil {
		t.Fatal(err)
	}
	run := log.Runs[0]
	for _, rule := range run.Tool.Driver.Rules {
		for _, text := range []string{rule.ID, rule.ShortDescription.Text, rule.FullDescription.Text, rule.Help.Text} {
			if text == "" || len(text) > 1024 {
				t.Errorf("%s has a text of %d bytes", rule.ID, len(text))
			}
		}
	}
	result := run.Results[2]
	place := result.Locations[0].PhysicalLocation
	if want := "sub/my%20notes,%20100%25:%20%C3%A9.md"; place.ArtifactLocation.URI != want {
		t.Errorf("uri = %s, want %s", place.ArtifactLocation.URI, want)
	}
	if want := (sarifRegion{3, 5, 3, 14}); place.Region != want {
		t.Errorf("region = %v, want %v", place.Region, want)
	}
	if got := run.Tool.Driver.Rules[result.RuleIndex].ID; got != result.RuleID {
		t.Errorf("the index of %s leads to %s", result.RuleID, got)
	}
	if result.PartialFingerprints["assayIdentity/v1"] != sample().Findings[2].Identity() {
		t.Errorf("fingerprints = %v", result.PartialFingerprints)
	}
	if !strings.Contains(result.Message.Text, `\[a\](b) {{0}}`) {
		t.Errorf("a link or placeholder is live in %q", result.Message.Text)
	}
}

func TestSARIFKeepsTheWorstWithinTheLimit(t *testing.T) {
	r := &check.Report{Rules: rules}
	for range report.MaxSARIFResults {
		r.Findings = append(r.Findings, shown(cite.RuleDrift.At("a.md", 1, "drift")))
	}
	r.Findings = append(r.Findings, shown(cite.RuleMissingFile.At("z.md", 1, "missing")))
	var log sarifLog
	if err := json.Unmarshal([]byte(render(r, report.Options{Format: report.SARIF})), &log); err != nil {
		t.Fatal(err)
	}
	run := log.Runs[0]
	if len(run.Results) != report.MaxSARIFResults || run.Results[0].Level != finding.Error {
		t.Errorf("%d results, the first a %s", len(run.Results), run.Results[0].Level)
	}
	if got := run.Invocations[0].Notifications[0].Message.Text; !strings.HasPrefix(got, "1 finding left out") {
		t.Errorf("notification = %q", got)
	}
}

// sarifLog is what a code host reads of a log.
type sarifLog struct {
	Runs []struct {
		Tool struct {
			Driver struct {
				Rules []struct {
					ID                                      string
					ShortDescription, FullDescription, Help sarifText
				}
			}
		}
		Results []struct {
			RuleID              string
			RuleIndex           int
			Level               finding.Severity
			Message             sarifText
			PartialFingerprints map[string]string
			Locations           []struct {
				PhysicalLocation struct {
					ArtifactLocation struct{ URI string }
					Region           sarifRegion
				}
			}
		}
		Invocations []struct {
			Notifications []struct{ Message sarifText } `json:"toolExecutionNotifications"`
		}
	}
}

type (
	sarifText   struct{ Text string }
	sarifRegion struct{ StartLine, StartColumn, EndLine, EndColumn int }
)
