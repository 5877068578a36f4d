// Package own recognises the files that assay writes. They repeat the claims that
// it checks, so they are never evidence, and they are all that a report may replace.
//
// Reports carry no signature. Each format is known by the way it begins or, for
// plain text, by the summary that ends it; a test in package report holds the two together.
package own

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Folder is where assay keeps its state, in a root or in any folder that a loop worked on.
const Folder = ".assay"

// IsState reports whether a path, with forward slashes, lies in a state folder.
func IsState(path string) bool { return slices.Contains(strings.Split(path, "/"), Folder) }

// Is reports whether a text is a report, a baseline, a journal or a loop's ledger. It reads only the two ends.
func Is(text string) bool {
	head := squeezedHead(text)
	return strings.HasPrefix(head, `{"assay_baseline":`) || strings.HasPrefix(head, `{"v":1,"seq":1,"epoch":`) ||
		strings.HasPrefix(head, "#Loopledger##Iterationledger") || IsReport(text)
}

// IsReport reports whether a text is a report, in any format.
func IsReport(text string) bool {
	switch head := squeezedHead(text); {
	case strings.HasPrefix(head, `{"version":1,"findings":[`):
		// Other tools' reports may begin so too, but do not name the rule first or go on like this.
		return strings.Contains(head, `[],"summary":{`) && strings.Contains(text, `"baselined"`) ||
			strings.Contains(head, `[{"rule":"`) && strings.Contains(text, `"identity"`)
	case strings.HasPrefix(head, `{"$schema":`):
		return strings.Contains(head, `"driver":{"name":"assay",`)
	case strings.HasPrefix(head, "<!doctypehtml>"):
		return strings.Contains(text, `<span class="brand">assay</span>`)
	case strings.HasPrefix(head, "##assay"):
		return markdownStart().MatchString(text[:min(len(text), endSize)])
	}
	last := strings.TrimSpace(tail(text))
	last = last[strings.LastIndexByte(last, '\n')+1:]
	return strings.Contains(last, " ") && (last[0] <= '9' || last[0] == 'l') && summaryLine().MatchString(last)
}

// endSize is how much of each end tells a report. The longest summary line is far shorter.
const endSize = 2048

// squeezedHead is the beginning without white space, which a formatter may have changed.
func squeezedHead(text string) string {
	return strings.Join(strings.Fields(text[:min(len(text), endSize/4)]), "")
}

func tail(text string) string { return text[max(len(text)-endSize, 0):] }

var markdownStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("^## assay(: \\d.*)?\r?\n\r?\n```+text\r?\n")
})

// summaryLine matches the first part of a text report's last line, whichever checker wrote it.
var summaryLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(loop stopped on \S+ after \d+ rounds?, |\d+ (` + strings.Join([]string{
		`(citations?|claims?|deterministic roots?) checked\b.* not checked`,
		`secrets? in \d+ files?(;|$)`,
		`records? in .* not applicable`,
		`records? chained, .*checkpoint`,
		`runs?(, the worst)? scored .* backed`,
		`invariants?: .* trust count \d`,
		`verifiers? run: \d+ proved`,
		`trust sites? (found|added) .*in \d+ source file`,
		`mutations?: \d+ caught`,
	}, "|") + `))`)
})
