package own

import (
	"regexp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/memo"
)

// A shape is a set of patterns, one of which must match all of a line. It is compiled when first used.
type shape func() *regexp.Regexp

func shapeOf(patterns ...string) shape {
	return memo.Regexp(`^(?:` + strings.Join(patterns, "|") + `)\r?$`)
}

func (s shape) fits(line string) bool { return s().MatchString(line) }

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

// mayHoldReport spares most files the work of being split.
func mayHoldReport(text string) bool {
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "## assay") || isSummary(strings.TrimSuffix(line, "\n")) {
			return true
		}
	}
	return false
}

const (
	rule    = `[a-z]+/[a-z0-9-]+`
	counted = `\d+ (?:errors?|warnings?|notes?|suppressed|in the baseline)`
	// A part is what one checker says in the last line of a report.
	part = `(?:loop stopped on \S+ after \d+ rounds?, .* shipped\)|\d+ (?:` +
		`(?:citations?|claims?|deterministic roots?) checked\b.* not checked|` +
		`tokens? without one: \d+ held, .* not checked|` +
		`secrets? in \d+ files?|` +
		`records? in .* not applicable|` +
		`records? chained, .*checkpoints? (?:held|vouches for them)|` +
		`runs?(?:, the worst)? scored .* backed|` +
		`invariants?: .* trust count \d+, internal unproven \d+(?: in \d+ projects?)?|` +
		`verifiers? run: \d+ proved, .* not discharged|` +
		`trust sites? (?:found|added) .*in \d+ source files?|` +
		`mutations?: \d+ caught, .* not checked))`
)

var summary = shapeOf(part + `(?:; ` + part + `)*(?:; ` + counted + `(?:, ` + counted + `)*)?`)

func isSummary(line string) bool {
	if line == "" || line[0] != 'l' && (line[0] < '0' || line[0] > '9') {
		return false // as nearly every line is, and this is asked of each
	}
	word := strings.TrimLeft(line, "0123456789")
	isCount := len(word) < len(line) && len(word) > 1 && word[0] == ' ' && strings.IndexByte("cdimrstv", word[1]) >= 0
	return (isCount || strings.HasPrefix(line, "loop stopped on ")) && summary.fits(line)
}

// The lines of the text and github formats.
var (
	// Other programs print nothing like a finding or a verdict.
	findingLine = shapeOf(
		`.+:\d+: (?:error|warning|note): .* \[`+rule+`\](?: (?:invariant \d+, L|run ).*)?`, `::(?:error|warning|notice) file=.*,title=`+rule+`::.*`,
		`.+:\d+: (?:found|moved|token-absent|missing-file|unchecked|backed|stale|failed|not-run): .*`,
	)
	detailLine = shapeOf(` +(?:claim|evidence|cited|quoted|before|source|memory|parent|help|root|calls|affects|run|printed|edited|repeat|defect|question|answer|also): .*`,
		` {12}[-+> ] +\d* \|(?: .*)?`, `  and \d+ more of `+rule+`.*`)

	// A heading has indented lines below it.
	headingLine = shapeOf(
		`(?:not checked|next|fixes that would gain most|proved|checked within bounds|by reviewed manifest|only tested|not backed):`,
		`not shown \(--all shows them\):`, `\.\.\. \d+ more lines \(--all shows them\)`,
		`(?:discovery|ingestion|evaluation|cartography|cross-cutting|self-report): (?:none|\d+ (?:fired|failed|novel).*)`,
		`.+: [\d.]+ / 100, .*`, `[A-Z][A-Za-z &/]+(?: +[\d.]+ / \d+  |: [\d.]+ of \d+ = ).*`, `judge: \d+ of .*`,
		`loosened since .*, with approval:`, `.+ \(.*\): .* (?:is unchanged|was written)`, `round \d+: .* left.*`,
	)
	plainLine = shapeOf(
		`added since .*:`, `nothing was (?:fixed|checked: .*)`, `fixed .*: \d+ edits?`, `\d+ (?:other )?notes: .* \(--all shows them\)`,
		`not checked: .+`, `missing: .+`, `(?:created|updated|unchanged): .+`, `verification of .*:`,
		`(?:pinned theorems|trust count|internal unproven|ratio d:a|only tested)  +[\d:]+  .*`,
		`.+: (?:living|record) \((?:it|its|the settings|agents|nothing) .*\)`, `(?:caught|survived|not checked)  .*`, `the project itself fails the gate with .*`,
		`stopped on \S+: .*`, `fixer: .*; confinement: .*`, `waits for confirmation, .*`, `to do: .*`, `ledger: .*`,
		"\\d+ harness changes? to review: `.*`", "\\d+ files? written; `.*` restores the folder",
	)
	// These pass for any program's, so they count only in a list of trust sites.
	siteLine = shapeOf(`.+:\d+: \S.*`, ` +\d+  \S.*`)
)

// emptyTextReports empties each summary line, and the lines of a report's shapes that lead up to it.
// Above a line of someone else's, only findings and verdicts are still told from theirs.
func emptyTextReports(lines []string) {
	start := 0
	for end, last := range lines {
		if isSummary(last) {
			top := start + reportStart(lines[start:end], strings.Contains(last, " trust site"))
			clear(lines[top : end+1])
			emptyFindings(lines[start:top])
			start = end + 1
		}
	}
}

func isIndented(line string) bool { return strings.HasPrefix(line, "  ") && !isBlank(line) }

// reportStart climbs from the last line for as long as each line at the margin, and those indented below it, are a report's.
func reportStart(lines []string, listsSites bool) int {
	top := len(lines)
	for i, line := range slices.Backward(lines) {
		switch body := lines[i+1 : top]; {
		case len(body) == 0 && (isBlank(line) || plainLine.fits(line) || listsSites && siteLine.fits(line)):
		case isIndented(line):
			continue
		case isFinding(line) && !slices.ContainsFunc(body, func(line string) bool { return !detailLine.fits(line) }):
		case !headingLine.fits(line):
			return top
		}
		top = i
	}
	return top
}

func emptyFindings(lines []string) {
	inFinding := false
	for i, line := range lines {
		if !isIndented(line) {
			inFinding = isFinding(line)
		}
		if inFinding && (!isIndented(line) || detailLine.fits(line)) {
			lines[i] = ""
		}
	}
}

// isFinding is asked of every line of a long log, and most fail its first test.
func isFinding(line string) bool {
	for rest, more := line, true; more; {
		var before string
		if before, rest, more = strings.Cut(rest, ": "); more && strings.HasSuffix(strings.TrimRight(before, "0123456789"), ":") {
			return findingLine.fits(line)
		}
	}
	return strings.HasPrefix(line, "::") && findingLine.fits(line)
}

// The lines of the markdown format. A caption has a block of code below it.
var (
	titleLine   = shapeOf(`## assay(?:: ` + counted + `(?:, ` + counted + `)*)?`)
	captionLine = shapeOf(`### Not checked`, "\\*\\*(?:error|warning|note)\\*\\* at `.*` \\(`"+rule+"`\\)")
	fenceLine   = shapeOf("```+text")
	tableLine   = shapeOf(`\| Findings \| Severity \| Rule \| Meaning \|`, `\|--:\|---\|---\|---\|`,
		"\\| \\d+ \\| (?:error|warning|note) \\| `"+rule+"` \\| (?:[^|]|\\\\\\|)* \\|", `### Findings`,
		`And \d+ more findings?(?:, none worse than these|: `+counted+`.* shows them in the text report)\.`)
)

// emptyMarkdownReports empties the lines of a report's shapes, from the first title on.
func emptyMarkdownReports(lines []string) {
	begun := false
	for i, line := range lines {
		switch {
		case strings.HasPrefix(line, "## assay") && titleLine.fits(line), begun && captionLine.fits(line):
			if size := codeBlockSize(lines[i+1:]); size > 0 {
				clear(lines[i : i+1+size])
				begun = true
			}
		case begun && tableLine.fits(line):
			lines[i] = ""
		}
	}
}

// codeBlockSize counts an empty line and the fenced block after it, or gives 0 if the lines begin otherwise.
func codeBlockSize(lines []string) int {
	if len(lines) < 2 || !isBlank(lines[0]) || !fenceLine.fits(lines[1]) {
		return 0
	}
	fence := strings.Replace(lines[1], "text", "", 1)
	for i, line := range lines {
		if line == fence {
			return i + 1
		}
	}
	return 0
}
