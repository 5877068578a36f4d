// Package own recognises what assay writes. It repeats the claims that assay
// checks, so it is never evidence, and it is all that a report may replace.
//
// Reports carry no signature, and people paste them into notes and logs. So a report is known line
// by line, from the shapes that each format prints, and a line of any other shape is someone else's.
// Tests hold these shapes and the writers of reports together.
package own

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Folder is where assay keeps its state, in a root or in any folder that a loop worked on.
const Folder = ".assay"

// IsState reports whether a path, with forward slashes, lies in a state folder.
func IsState(path string) bool { return slices.Contains(strings.Split(path, "/"), Folder) }

// Is reports whether a text is a baseline, a journal, a loop's ledger, or nothing but a report.
func Is(text string) bool {
	_, isOwn := Sift(text)
	return isOwn
}

// Sift is WithoutReports and Is in one reading.
func Sift(text string) (others string, isOwn bool) {
	head := squeezedHead(text)
	if strings.HasPrefix(head, `{"assay_baseline":`) || strings.HasPrefix(head, `{"v":1,"seq":1,"epoch":`) ||
		strings.HasPrefix(head, "#Loopledger##Iterationledger") {
		return "", true
	}
	others = WithoutReports(text)
	return others, others != text && strings.TrimSpace(others) == ""
}

// IsReport reports whether all of a text is a report, in any format, so that nothing is lost with it.
func IsReport(text string) bool {
	rest, intact := withoutReports(text)
	return intact && rest != text && strings.TrimSpace(rest) == ""
}

// WithoutReports empties the lines of a text that belong to a report. The others keep their numbers.
func WithoutReports(text string) string {
	rest, _ := withoutReports(text)
	return rest
}

// withoutReports also says whether the reports are intact. One that is not may hold someone's edits.
func withoutReports(text string) (rest string, intact bool) {
	end, intact := leadingReport(text)
	if end > 0 {
		text = strings.Repeat("\n", strings.Count(text[:end], "\n")) + text[end:]
	}
	if !mayHoldReport(text) {
		return text, intact
	}
	lines := strings.Split(text, "\n")
	emptyMarkdownReports(lines)
	emptyTextReports(lines)
	return strings.Join(lines, "\n"), intact
}

// leadingReport gives the end of the JSON, SARIF or HTML report that a text begins with, or 0.
func leadingReport(text string) (end int, intact bool) {
	switch head := squeezedHead(text); {
	case isJSONReport(head, text):
		decoder := jsontext.NewDecoder(strings.NewReader(text))
		if decoder.SkipValue() != nil {
			return len(text), false
		}
		return int(decoder.InputOffset()), true
	case strings.HasPrefix(head, "<!doctypehtml>") && strings.Contains(text, `<span class="brand">assay</span>`):
		_, after, closed := strings.Cut(text, "</html>")
		return len(text) - len(after), closed
	}
	return 0, true
}

func isJSONReport(head, text string) bool {
	if strings.HasPrefix(head, `{"$schema":`) {
		return strings.Contains(head, `"driver":{"name":"assay",`)
	}
	// Other tools' reports may begin so too, but do not name the rule first or go on like this.
	return strings.HasPrefix(head, `{"version":1,"findings":[`) &&
		(strings.Contains(head, `[],"summary":{`) && strings.Contains(text, `"baselined"`) ||
			strings.Contains(head, `[{"rule":"`) && strings.Contains(text, `"identity"`))
}

// squeezedHead is the beginning without white space, which a formatter may have changed.
func squeezedHead(text string) string {
	const size = 512
	if start := strings.TrimSpace(text[:min(len(text), size)]); start == "" || strings.IndexByte("{<#", start[0]) < 0 {
		return "" // as for nearly every file of code
	}
	return strings.Join(strings.Fields(text[:min(len(text), size)]), "")
}
