package report

import (
	"slices"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/sys/span"
)

// A row sets a line of the quoted or earlier text against a line of the evidence. Either may be nil.
type row struct {
	old, now *finding.Line
	changed  bool
	// Of a changed pair, the words that only one side has.
	oldOnly, nowOnly []span.Span
}

// compare pairs the lines of a passage with those that it is set against, so that the pairs are as alike as can be.
// Spacing makes no difference. Nor does what a quotation leaves to an ellipsis, or the brace with which it ends early.
func compare(p finding.Passage) (rows []row) {
	old, now, isQuoted := dedented(p.Versus.Lines), dedented(p.Lines), p.Versus.Role == finding.AsQuoted
	a, b := wordsOfLines(old), wordsOfLines(now)
	elides := func(text string) bool {
		return isQuoted && (strings.Contains(text, "...") || strings.Contains(text, "…"))
	}
	counts := func(line finding.Line) bool { return says(line) || !isQuoted && !isBlank(line) }
	likeness := func(i, j int) int {
		alike := likenessOfLines(a[i], b[j])
		if old[i].Named && now[j].Named && !old[i].Cited {
			alike += wholeLikeness // the checker has paired them
		}
		return alike
	}
	best := make([][]int, len(old)+1) // the likeness of all from these two lines on
	for i := range best {
		best[i] = make([]int, len(now)+1)
	}
	for i := range slices.Backward(old) {
		for j := range slices.Backward(now) {
			best[i][j] = max(best[i+1][j], best[i][j+1], best[i+1][j+1]+likeness(i, j))
		}
	}
	for i, j := 0, 0; i < len(old) || j < len(now); {
		both := i < len(old) && j < len(now)
		switch {
		case both && likeness(i, j) > 0 && best[i][j] == best[i+1][j+1]+likeness(i, j):
			r := row{old: &old[i], now: &now[j]}
			for _, d := range lcs.DiffLines(a[i].texts, b[j].texts) {
				if lost := strings.Join(a[i].texts[d.Start:d.End], ""); !elides(lost) || strings.ContainsFunc(lost, prose.IsWordRune) {
					r.changed, r.oldOnly, r.nowOnly = true, a[i].add(r.oldOnly, d.Start, d.End), b[j].add(r.nowOnly, d.ReplStart, d.ReplEnd)
				}
			}
			rows, i, j = append(rows, r), i+1, j+1
		case j == len(now) || both && best[i][j] == best[i+1][j]:
			rows, i = append(rows, row{old: &old[i], changed: counts(old[i])}), i+1
		default:
			// What lies before or after all of the other text is context.
			isWithin := p.Versus.Role == finding.AsRecorded || i > 0 && i < len(old) && !elides(old[i-1].Text)
			rows, j = append(rows, row{now: &now[j], changed: isWithin && counts(now[j])}), j+1
		}
	}
	forgiveCuts(rows, p.Versus.Role)
	return rows
}

// forgiveCuts takes back the differences that come only of where the two passages were cut:
// lines without a partner beside a gap in either, and earlier context at either end.
func forgiveCuts(rows []row, other finding.Role) {
	if other == finding.AsRecorded { // it is whole
		return
	}
	isLone := func(i int) bool { return i >= 0 && i < len(rows) && (rows[i].old == nil || rows[i].now == nil) }
	forgive := func(from, step int, only func(row) bool) {
		for i := from; isLone(i) && only(rows[i]); i += step {
			rows[i].changed = false
		}
	}
	var last [2]int
	for i, r := range rows {
		for side, line := range [2]*finding.Line{r.old, r.now} {
			if line == nil {
				continue
			}
			if last[side] > 0 && line.Number > last[side]+1 {
				forgive(i-1, -1, func(row) bool { return true })
				forgive(i, 1, func(row) bool { return true })
			}
			last[side] = line.Number
		}
	}
	isContext := func(r row) bool { return other != finding.AsQuoted && (r.old == nil || !r.old.Cited && !r.old.Named) }
	forgive(0, 1, isContext)
	forgive(len(rows)-1, -1, isContext)
}

// differ reports whether a comparison has a change that bears on the claim. What lay around the earlier lines does not.
func differ(rows []row, other finding.Role) bool {
	bears := func(line *finding.Line) bool { return line != nil && (line.Cited || line.Named) }
	return slices.ContainsFunc(rows, func(r row) bool {
		return r.changed && (other == finding.AsQuoted || other == finding.AsRecorded || r.old == nil || bears(r.old) || bears(r.now))
	})
}

// words are the names, numbers and signs of a line.
type words struct {
	texts  []string
	spans  []span.Span
	sorted []string
	size   int // in bytes
}

func says(line finding.Line) bool { return strings.ContainsFunc(line.Text, prose.IsWordRune) }

func wordsOfLines(lines []finding.Line) []words {
	all := make([]words, len(lines))
	for i, line := range lines {
		w, inWord := &all[i], false
		for at, r := range line.Text {
			if last := len(w.spans) - 1; last >= 0 && w.spans[last].End == len(line.Text) && (!inWord || !prose.IsWordRune(r)) {
				w.spans[last].End = at
			}
			if !unicode.IsSpace(r) && (!inWord || !prose.IsWordRune(r)) {
				w.spans = append(w.spans, span.Of(at, len(line.Text)))
			}
			inWord = prose.IsWordRune(r)
		}
		for _, s := range w.spans {
			w.texts, w.size = append(w.texts, line.Text[s.Start:s.End]), w.size+s.End-s.Start
		}
		w.sorted = slices.Sorted(slices.Values(w.texts))
	}
	return all
}

// add appends the span of some words, if there are any.
func (w words) add(spans []span.Span, from, to int) []span.Span {
	if from == to {
		return spans
	}
	return append(spans, span.Of(w.spans[from].Start, w.spans[to-1].End))
}

const wholeLikeness = 100

// likenessOfLines is 0 for lines that share too little to be versions of each other. A brace or a blank
// counts for little, so that it never parts two lines that say something.
func likenessOfLines(a, b words) int {
	const whole, least, slight = wholeLikeness, 45, 4
	shared := 0
	for i, j := 0, 0; i < len(a.sorted) && j < len(b.sorted); {
		switch order := strings.Compare(a.sorted[i], b.sorted[j]); {
		case order == 0:
			shared, i, j = shared+len(a.sorted[i]), i+1, j+1
		case order < 0:
			i++
		default:
			j++
		}
	}
	switch {
	case a.size < slight || b.size < slight:
		if 2*shared == a.size+b.size {
			return 1 + shared
		}
	case 2*whole*shared >= least*(a.size+b.size), shared >= 3*slight && 5*shared >= 4*a.size: // or a part of the line was quoted
		return 2 * whole * shared / (a.size + b.size)
	}
	return 0
}

// dedented gives lines without the indentation that all share, and with tabs as spaces.
func dedented(lines []finding.Line) []finding.Line {
	lines = slices.Clone(lines)
	least := -1
	for i := range lines {
		text := strings.ReplaceAll(lines[i].Text, "\t", "    ")
		lines[i].Text = text
		if indent := len(text) - len(strings.TrimLeft(text, " ")); indent < len(text) && (least < 0 || indent < least) {
			least = indent
		}
	}
	for i := range lines {
		lines[i].Text = lines[i].Text[min(max(least, 0), len(lines[i].Text)):]
	}
	return lines
}
