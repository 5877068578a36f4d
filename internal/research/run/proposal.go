package run

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/token"
)

func (r *Run) readProposal() {
	doc := r.document(ProposalFile)
	if doc == nil {
		return
	}
	f := r.fieldsOf(doc)
	p := &Proposal{Doc: doc,
		Vibe: f.text("vibe"), StoppedOn: f.text("stopped_on"),
		Score: f.number("run_score"), Iterations: f.number("iterations"),
	}
	r.Proposal = p
	f.flag("awaiting_approval") // only to report one that is neither true nor false
	for _, score := range f.list("score_history") {
		p.History = append(p.History, doc.numberOf(score))
	}
	if tables := doc.current(func(t *Table) bool { return t.Column("axis") >= 0 }); tables != nil {
		p.readMeasurements(tables[max(0, slices.IndexFunc(tables, func(t *Table) bool { return t.Section.Under("run measurement") }))])
	}
	for _, table := range doc.current(isLedger) {
		for _, row := range table.Rows {
			r.addLedgerRow(row)
		}
	}
	if section := doc.Section("iteration ledger"); section != nil && p.Ledger == nil &&
		slices.ContainsFunc(doc.Tables, func(t *Table) bool { return section.holds(t.Place) && t.Rows != nil }) {
		r.problem(section.Place, "the ledger needs the columns iter and score")
	}
	for _, table := range doc.current(isChangeTable) {
		for _, row := range table.Rows {
			p.Changes = append(p.Changes, &HarnessChange{Row: row, ID: row.Under("id").Text, Severity: severityOf(row.Under("sev", "severity").Text),
				Kind: kindOf(row.Under("kind", "additive", "type", "structural").Text), Finding: row.Under("finding"), Fix: row.Under("proposed fix", "fix"), Target: row.Under("target")})
		}
	}
}

// axisWords gives, for each axis, the words that open its name in a row or a column.
func axisWords() [6][]string {
	return [6][]string{{"dim", "dimensional"}, {"ia", "experiential"}, {"prov", "provenance"},
		{"recon", "reconciliation"}, {"calib", "calibration"}, {"defects", "defect"}}
}

func (p *Proposal) readMeasurements(table *Table) {
	names, axes := table.Column("axis"), axisWords()
	for column := names + 1; column < len(table.Header); column++ {
		if slices.Contains([]string{"max", "maximum", "delta", "weight", "basis", "note", "notes", "why", "working", "out"}, firstOf(strings.Fields(table.names[column]))) {
			continue
		}
		m, scores := &Measurement{Label: table.Header[column]}, 0
		for _, row := range table.Rows {
			name, score := row.Cell(0).Text+" "+row.Cell(names).Text, p.numberIn(row.Cell(column))
			if axis := slices.IndexFunc(axes[:], func(words []string) bool { return says(name, words...) }); axis >= 0 {
				if m.Axes[axis] = score; score.Valid {
					scores++
				}
			} else if says(name, "total", "score", "sum") {
				m.Total = score
			}
		}
		if scores > len(axes)/2 {
			p.Measurements = append(p.Measurements, m)
		}
	}
}

func isLedger(t *Table) bool {
	return t.Column("iter", "iteration") == 0 && t.Column("score", "total") > 0
}

func (r *Run) addLedgerRow(row *Row) {
	p := r.Proposal
	entry := &LedgerRow{Row: row, Iteration: p.numberIn(row.Cell(0)), Score: p.numberIn(row.Under("score", "total")), Delta: p.numberIn(row.Under("delta"))}
	unread := entry.Score.Set && !entry.Score.Valid
	for axis, words := range axisWords() {
		entry.Axes[axis] = p.numberIn(row.Under(words...))
		unread = unread || entry.Axes[axis].Set && !entry.Axes[axis].Valid
	}
	if unread {
		r.problem(row.Place, "a score in this row of the ledger is not a number")
	}
	p.Ledger = append(p.Ledger, entry)
}

func isChangeTable(t *Table) bool {
	return t.Column("proposed fix", "fix") >= 0 && t.Column("target", "kind") >= 0 && t.Column("route") < 0
}

// kindOf gives "structural" for a change that is so in any part, as in "additive + structural".
func kindOf(text string) string {
	words := token.LowerWords(text)
	if at := slices.Index(words, "structural"); at == 0 || at > 0 && !slices.Contains([]string{"non", "not", "no"}, words[at-1]) {
		return "structural"
	}
	return firstOf(words)
}

func severityOf(text string) string {
	switch word := firstOf(token.LowerWords(text)); word {
	case "high", "med", "low":
		return word
	case "medium":
		return "med"
	}
	return ""
}

// ParseProposal reads a proposal without the rest of its folder, which need not be a run.
// It gives nil for a file that is not Markdown.
func ParseProposal(file *tree.File) *Proposal {
	r := &Run{Files: []*File{{Path: file.Path, Name: ProposalFile, Text: file}}}
	r.readProposal()
	return r.Proposal
}
