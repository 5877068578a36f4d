package measure

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
)

// losesCell reports whether a document's row that has a finding still stands, without a cell that the finding did not concern.
// It must be asked before the row's words are used up.
func (q *inquiry) losesCell(r *revision, p *passage, places []*remnant, corrections []correction) bool {
	if p.kind != row || r.leeways[p] < reword || q.isRun() {
		return false
	}
	cells := cellsOf(p)
	now, found := closest(p, places)
	if found == 0 || now[0].kind != row || 2*found < min(len(p.words), len(now[0].words)) && cells[0] != cellsOf(now[0].passage)[0] {
		return false // the row went whole
	}
	own := q.concernedCells(r.Path, p.line, cells)
	if len(own) == 0 {
		return false // the finding is about the whole row
	}
	for i, cell := range cells {
		if slices.Contains(own, cell) || strings.Contains(cell, secretMark) || (&passage{words: wordsOf(cell)}).isPlaceholder() {
			cells[i] = ""
		}
	}
	rest := &passage{kind: row, text: "|" + strings.Join(cells, "|")}
	rest.terms, r.recited[rest] = new(lexer).read(rest.text), r.recited[p]
	// A claim's statement is its whole row, which would make every cell share its subject.
	corrections = slices.Clone(corrections)
	for i, c := range corrections {
		if c.subject != nil && c.subject.covers(r.Path, p.line) {
			corrections[i].subject = &claim{statement: strings.Join(own, " ")}
		}
	}
	return !r.phrasingOf(rest, corrections).standsIn(offered(now))
}

// concernedCells gives the cells with the citation of a faulted claim, and those with a key that a finding names or that was withdrawn.
func (q *inquiry) concernedCells(name string, line int, cells []string) (own []string) {
	var messages []string
	for _, f := range q.before.Findings {
		if f.Path == name && f.Line == line {
			messages = append(messages, f.Message)
		}
	}
	faults := strings.Join(messages, " ")
	for _, c := range q.before.claims {
		if !c.covers(name, line) {
			continue
		}
		withdrawn := slices.Contains(q.taken, c)
		if c.standing == held && !withdrawn && !mentions(faults, c.citation) {
			continue
		}
		citing := holding(cells, c.citation)
		own = append(own, citing...)
		keys := slices.DeleteFunc(slices.Clone(c.keys), func(key string) bool { return !mentions(faults, key) })
		if len(keys) == 0 && withdrawn && !slices.ContainsFunc(c.keys, func(key string) bool { return len(holding(citing, key)) > 0 }) {
			keys = c.keys // nothing tells which of the row's keys are the claim's
		}
		for _, key := range keys {
			// A key that stands beside the citation is the claim's there, and a namesake in any other cell.
			if len(holding(citing, key)) == 0 {
				own = append(own, holding(cells, key)...)
			}
		}
	}
	return own
}

func cellsOf(p *passage) (cells []string) {
	for _, at := range markdown.Cells(p.text) {
		cells = append(cells, strings.TrimSpace(p.text[at.Start:at.End]))
	}
	return cells
}

func holding(cells []string, phrase string) []string {
	return slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return !mentions(cell, phrase) })
}

// mentions reports whether a text has a phrase in whole atoms, so that "a.go:5" does not mention 5.
func mentions(text, phrase string) bool {
	spaced := func(s string) string { return " " + strings.Join(wordAtoms(s), " ") + " " }
	return strings.Contains(spaced(text), spaced(phrase))
}
