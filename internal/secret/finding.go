package secret

import (
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
)

// Data is what a secret finding carries beside its message.
type Data struct {
	Kind        string `json:"kind"`
	Betterleaks string `json:"betterleaks_rule,omitempty"`
	Occurrences int    `json:"occurrences"` // of this secret in this file
}

func findingOf(s mask.Sighting) finding.Finding {
	rule := rules[s.Class]
	f := rule.At(s.Path, s.Line, "exposed "+s.Kind)
	if !s.Sure {
		f.Severity, f.Message = finding.Warning, "possibly an "+f.Message
	}
	if s.Nth == mask.MaxPlaces && s.Of > s.Nth {
		f.Message += fmt.Sprintf(" (and %d more of it in this file)", s.Of-s.Nth)
	}
	f.Column, f.EndColumn, f.Subject, f.Advice = s.Column, s.EndColumn, s.Subject, rule.Fix
	f.Data = Data{Kind: s.Kind, Betterleaks: s.Shape, Occurrences: s.Of}
	return f
}

func findingsInNames(paths []string) (findings []finding.Finding) {
	inFiles, inFolders := mask.LocateInNames(paths)
	for i, s := range slices.Concat(inFiles, inFolders) {
		f, whose := findingOf(s), "the file's"
		if i >= len(inFiles) {
			whose = "a folder's"
		}
		f.Message, f.Advice = f.Message+" in "+whose+" name", "Revoke it, since renaming leaves it in the history, and choose another name."
		findings = append(findings, f)
	}
	return findings
}
