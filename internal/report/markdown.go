package report

import (
	"bufio"
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/wording"
)

// GitHub drops a job summary of more than 1 MiB whole, so every part is bounded, even with --all.
const (
	markdownFindings     = 50 // entries, unless all are asked for
	markdownFindingBytes = 640 << 10
	markdownBlockBytes   = 64 << 10
)

// writeMarkdown writes a job summary. Audited text appears only as code, where a code host
// makes no link, mention or image of it: escaping would not stop all of those.
func writeMarkdown(out *bufio.Writer, r *check.Report, opts Options) {
	verdict := "assay"
	if counts := outcome(r); counts != "" {
		verdict += ": " + counts
	}
	fmt.Fprintf(out, "## %s\n\n", verdict)
	lines := append(strings.Split(SummaryLine(r), "; "), logLines(r, opts.All)...)
	fmt.Fprint(out, codeBlock(lines))

	markdownRules(out, worstFirst(r.Findings), r.Rules)
	if lines := NotChecked(r, opts.extent()); len(lines) > 0 {
		fmt.Fprint(out, "\n### Not checked\n\n", codeBlock(lines))
	}
	if len(r.Findings) > 0 {
		fmt.Fprint(out, "\n### Findings\n")
		markdownEntries(out, entriesOf(r.Findings, opts.All), opts.All)
	}
}

// markdownEntries writes the entries that there is room for, and counts the findings of the rest.
func markdownEntries(out *bufio.Writer, entries []entry, all bool) {
	texts, size := make([]string, len(entries)), 0
	for n, i := range byNeed(entries) {
		if size > markdownFindingBytes || n == markdownFindings && !all {
			break
		}
		texts[i] = markdownEntry(entries[i])
		size += len(texts[i])
	}
	var rest []check.Finding
	for i, text := range texts {
		if fmt.Fprint(out, text); text == "" {
			rest = append(rest, entries[i]...)
		}
	}
	if len(rest) > 0 {
		fmt.Fprintf(out, "\nAnd %s: %s. `--all` shows them in the text report.\n", wording.Plural(len(rest), "more finding"), strings.Join(severityWords(rest), ", "))
	}
}

func markdownEntry(e entry) string {
	f := e.lead()
	lines := strings.Split(fullMessage(f), "\n")
	for _, d := range e.also(fromRepo) {
		lines = append(lines, d.Label+": "+d.Text)
	}
	place := f.RepoPath + ":" + strconv.Itoa(max(f.Line, 1))
	return fmt.Sprintf("\n**%s** at %s (%s)\n\n%s", f.Severity, codeSpan(place), codeSpan(f.Rule), codeBlock(lines))
}

// markdownRules counts the findings of each rule, in the order of their first appearance.
func markdownRules(out *bufio.Writer, findings []check.Finding, rules finding.Catalogue) {
	var kinds []kind
	counts := map[kind]int{}
	for _, f := range findings {
		k := kind{rule: f.Rule, severity: f.Severity}
		if counts[k]++; counts[k] == 1 {
			kinds = append(kinds, k)
		}
	}
	if len(kinds) == 0 {
		return
	}
	titles := map[string]string{}
	for _, rule := range rules {
		titles[rule.ID] = strings.NewReplacer("|", `\|`, "<", "&lt;").Replace(rule.Title)
	}
	fmt.Fprint(out, "\n| Findings | Severity | Rule | Meaning |\n|--:|---|---|---|\n")
	for _, k := range kinds {
		fmt.Fprintf(out, "| %d | %s | %s | %s |\n", counts[k], k.severity, codeSpan(k.rule), cmp.Or(titles[k.rule], "-"))
	}
}

func codeSpan(text string) string {
	text = breakBackticks(Safe(text))
	ticks := markdown.Backticks(text, 1)
	if strings.Contains(text, "`") {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// codeBlock fences lines that are already safe.
func codeBlock(lines []string) string {
	text := wording.ClipBytes(breakBackticks(strings.Join(lines, "\n")), markdownBlockBytes)
	fence := markdown.Backticks(text, 3)
	return fence + "text\n" + text + "\n" + fence + "\n"
}

// breakBackticks puts a space in very long runs. Renderers cap the length of a delimiter, so none could enclose those.
func breakBackticks(text string) string {
	long := strings.Repeat("`", 32)
	return strings.ReplaceAll(text, long, long+" ")
}
