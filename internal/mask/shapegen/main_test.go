package main

import (
	"bytes"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/betterleaks/betterleaks/detect"
	"github.com/lucasjones/reggen"

	"github.com/assay-dev/assay/internal/mask"
)

func TestTableIsCurrent(t *testing.T) {
	want, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(output)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(bytes.ReplaceAll(got, []byte("\r\n"), []byte("\n")), want) {
		t.Errorf("%s is stale: run go generate ./internal/mask", output)
	}
}

// The samples come from each rule's own pattern, with those of its companions.
// A few are words or repeats by chance, which the two sides filter differently.
func TestTableFindsWhatTheLibraryFinds(t *testing.T) {
	library, err := detect.NewDetectorDefaultConfig()
	if err != nil {
		t.Fatal(err)
	}
	rules := library.Config.Rules
	var compared, agreed, rulesCompared int
	for _, id := range slices.Sorted(maps.Keys(rules)) {
		rule := rules[id]
		if leftOut(rule) || public(rule) || rule.SkipReport {
			continue
		}
		patterns := []string{rule.Regex.String()}
		for _, component := range rule.Components {
			patterns = append(patterns, rules[component.RuleID].Regex.String())
		}
		var expected, found int
		for _, text := range samples(t, patterns, 20) {
			for _, leak := range library.DetectString(text) {
				if leak.RuleID != id {
					continue
				}
				expected++
				start := strings.Index(text, leak.Secret)
				if slices.ContainsFunc(mask.Scan(text), func(m mask.Match) bool { return m.Start < start+len(leak.Secret) && m.End > start }) {
					found++
				}
			}
		}
		if found*4 < expected*3 {
			t.Errorf("%s: found %d of the library's %d", id, found, expected)
		}
		compared, agreed, rulesCompared = compared+expected, agreed+found, rulesCompared+min(expected, 1)
	}
	t.Logf("found %d of the library's %d, over %d rules", agreed, compared, rulesCompared)
	if rulesCompared < 350 || agreed*100 < compared*99 {
		t.Error("want 99% over 350 rules or more")
	}
}

// samples returns texts with one line for each pattern, spaced and named as people write settings.
func samples(t *testing.T, patterns []string, n int) []string {
	tidy := strings.NewReplacer(`(?:[ \t\w.-]{0,20})[\s'"]{0,3}`, `_key `, `[_. -]*`, `_`, `[_\s.-]*`, `_`, `[ _-]*`, `_`,
		`(?:.|[\n\r])`, ` `, `[\x60'"\s=]{0,5}`, ` "?`)
	ascii := strings.NewReplacer("\u017f", "s", "\u212a", "k") // what (?i) folds to
	texts := make([]string, n)
	for _, pattern := range patterns {
		generator, err := reggen.NewGenerator(tidy.Replace(pattern))
		if err != nil {
			t.Fatal(err)
		}
		generator.SetSeed(int64(len(pattern)))
		for i := range texts {
			texts[i] += ascii.Replace(generator.Generate(40)) + "\n"
		}
	}
	return texts
}
