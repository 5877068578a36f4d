package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/wording"
)

// How much of a passage the text report shows.
const (
	maxFocusLines = 3 // and a line of context on each side
	maxCodeWidth  = 140
)

// withPassages is Details with the finding's passages in place of its line of evidence. A line of code has no label.
func (t *Writer) withPassages(f *finding.Finding) []Detail {
	lines := Details(f)
	var shown []Detail
	for _, p := range f.Passages {
		// The terminal's link leads to the source, and a few lines of a list would say nothing of the rest.
		if p.Role != finding.AsSource && (p.Role != finding.AsManifest || slices.ContainsFunc(p.Lines, isNamed)) {
			shown = append(shown, t.passage(p)...)
		}
	}
	start := min(len(f.Claim), 1)
	end := start
	if f.Evidence != nil {
		if end++; evidenceAmong(f.Passages) < 0 {
			start++
		}
	}
	return slices.Replace(lines, start, end, shown...)
}

// evidenceAmong gives the index of the passage that says more than a finding's line of evidence, or -1.
func evidenceAmong(passages []finding.Passage) int {
	return slices.IndexFunc(passages, func(p finding.Passage) bool { return p.Role == finding.AsEvidence })
}

func (t *Writer) passage(p finding.Passage) []Detail {
	if p.Lines == nil {
		return []Detail{{Label: string(p.Role), Text: Quote(p.Words)}}
	}
	caption := Safe(placeOf(p))
	if other := p.Versus; other != nil {
		rows := slices.DeleteFunc(compare(p), func(r row) bool { return !r.changed && r.now == nil })
		// A quotation's own remarks and gaps are differences too, so only one at the line in question is news.
		at := slices.IndexFunc(rows, func(r row) bool { return r.changed && r.old != nil && r.old.Named })
		hasMoved := slices.ContainsFunc(p.Lines, isNamed) && !slices.ContainsFunc(p.Lines, isCited)
		if at < 0 && !hasMoved {
			at = slices.IndexFunc(rows, func(r row) bool { return r.changed && r.old != nil && r.old.Cited })
		}
		if at >= 0 {
			return append([]Detail{{Label: string(p.Role), Text: caption + " (+), against " + nameOfOther(*other) + " (-)"}}, t.difference(rows, at)...)
		}
		if other.Role == finding.AsBefore && hasMoved {
			caption += ", which was " + Safe(linesOf(*other))
		}
	}
	lines := dedented(inBrief(p.Lines))
	signs := make([]string, len(lines))
	for i, line := range lines {
		if signs[i] = " "; line.Named || line.Cited {
			signs[i] = ">"
		}
	}
	return append([]Detail{{Label: string(p.Role), Text: caption}}, t.code(lines, signs)...)
}

func placeOf(p finding.Passage) string { return p.Path + ":" + linesOf(p) }

// linesOf names the lines that are cited, unless the message names others.
func linesOf(p finding.Passage) string {
	meant := isCited
	if !slices.ContainsFunc(p.Lines, isCited) || p.Role == finding.AsEvidence && slices.ContainsFunc(p.Lines, func(l finding.Line) bool { return l.Named && !l.Cited }) {
		meant = isNamed
	}
	if !slices.ContainsFunc(p.Lines, meant) {
		meant = func(finding.Line) bool { return true }
	}
	var ranges []string
	for i := 0; i < len(p.Lines); i++ {
		if first := p.Lines[i]; meant(first) {
			for i+1 < len(p.Lines) && meant(p.Lines[i+1]) {
				i++
			}
			ranges = append(ranges, strconv.Itoa(first.Number))
			if last := p.Lines[i].Number; last > first.Number {
				ranges[len(ranges)-1] += "-" + strconv.Itoa(last)
			}
		}
	}
	if p.Commit == "" {
		return strings.Join(ranges, ",")
	}
	return strings.Join(ranges, ",") + " at " + p.Commit
}

func isCited(line finding.Line) bool { return line.Cited }
func isNamed(line finding.Line) bool { return line.Named }
func isBlank(line finding.Line) bool { return strings.TrimSpace(line.Text) == "" }

func nameOfOther(other finding.Passage) string {
	if other.Role == finding.AsQuoted {
		return "the quoted code"
	}
	return "what stood there at " + Safe(other.Commit)
}

// inBrief keeps the line that is named, or the first that are cited, or else the last, and a line on each side.
// It goes on until a line says something.
func inBrief(lines []finding.Line) []finding.Line {
	from := slices.IndexFunc(lines, isNamed)
	if from < 0 {
		from = slices.IndexFunc(lines, isCited)
	}
	if from < 0 {
		from = len(lines) - 1
	}
	to := from + 1
	for to < len(lines) && to-from < maxFocusLines && (lines[to].Cited || lines[to].Named) {
		to++
	}
	from, to = max(from-1, 0), min(to+1, len(lines))
	for !slices.ContainsFunc(lines[from:to], says) && to-from < min(len(lines), 1+2*finding.Around) {
		from, to = max(from-1, 0), min(to+1, len(lines))
	}
	isIdle := func(line finding.Line) bool { return isBlank(line) && !line.Cited && !line.Named }
	for to-from > 1 && isIdle(lines[from]) {
		from++
	}
	for to-from > 1 && isIdle(lines[to-1]) {
		to--
	}
	return lines[from:to]
}

// difference writes some rows from a changed one on, as a unified diff does.
func (t *Writer) difference(rows []row, at int) []Detail {
	rows = rows[max(at-1, 0):min(at+maxFocusLines, len(rows))]
	var old, now []finding.Line
	for _, r := range rows {
		if r.old != nil {
			old = append(old, *r.old)
		}
		if r.now != nil {
			now = append(now, *r.now)
		}
	}
	old, now = dedented(old), dedented(now)
	var lines []finding.Line
	var signs []string
	for _, r := range rows {
		if r.old != nil {
			if r.changed {
				lines, signs = append(lines, finding.Line{Text: old[0].Text}), append(signs, "-")
			}
			old = old[1:]
		}
		if r.now != nil {
			if r.changed {
				lines, signs = append(lines, now[0]), append(signs, "+")
			} else if !isBlank(now[0]) {
				lines, signs = append(lines, now[0]), append(signs, " ")
			}
			now = now[1:]
		}
	}
	return t.code(lines, signs)
}

// code writes lines behind their signs and numbers.
func (t *Writer) code(lines []finding.Line, signs []string) []Detail {
	width := 1
	for _, line := range lines {
		width = max(width, len(strconv.Itoa(line.Number)))
	}
	styles := map[string]Style{" ": Dim, ">": Bold, "-": removed, "+": inserted}
	details := make([]Detail, len(lines))
	for i, line := range lines {
		number := ""
		if line.Number > 0 {
			number = strconv.Itoa(line.Number)
		}
		text := fmt.Sprintf("%s %*s | %s", signs[i], width, number, Safe(wording.Clip(line.Text, maxCodeWidth)))
		details[i].Text = t.Paint(styles[signs[i]], strings.TrimRight(text, " "))
	}
	return details
}
