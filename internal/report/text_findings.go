package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/wording"
)

// Unless everything is asked for, these keep what few will act on from burying the rest.
const (
	maxNotes     = 10 // past this, notes are only counted
	maxInRecords = 10 // past this, entries in records that do not fail the run are brief, and the rest only counted
	maxAdded     = 60 // lines of what was silenced, where room is short
	maxKinds     = 8  // lines that count what is not shown
)

// firstInFull entries keep their details, however many others wait for room.
const firstInFull = 10

// A layout is the entries of a text report, by the way in which they are written.
type layout struct {
	full, brief []entry
	notShown    []entry
	notes       []entry
	added       []entry
}

// layOut gives the layout for a report of any length.
func (t *Writer) layOut() (l layout) {
	failOn := t.Report.FailOn
	var inRecords []entry
	for _, e := range entriesOf(t.Findings, t.All) {
		switch f := e.lead(); {
		case isAdded(f):
			l.added = append(l.added, e)
		case t.All || failOn.Fails(e.worst().Severity):
			l.full = append(l.full, e)
		case f.Severity == finding.Note:
			l.notes = append(l.notes, e)
		case f.InRecord:
			inRecords = append(inRecords, e)
		default:
			l.full = append(l.full, e)
		}
	}
	if !t.All {
		l.full = t.foldRepeats(l.full)
	}
	if len(inRecords) > maxInRecords {
		l.brief, l.notShown = mostNeeded(inRecords, maxInRecords)
	} else {
		l.full = append(l.full, inRecords...)
	}
	return l
}

func isAdded(f check.Finding) bool { return finding.Family(f.Rule) == finding.AddedFamily }

func (t *Writer) findings(l layout) {
	for i, e := range l.full {
		if i == 0 || !t.isTerse(e) || !t.isTerse(l.full[i-1]) {
			t.Paragraph()
		}
		t.inFull(e)
	}
	t.briefs(l.brief)
	t.notShown(l.notShown)
	t.notes(l.notes)
	if len(l.added) > 0 {
		t.List("added since "+t.Report.Changed+":", nil)
		for _, e := range l.added {
			t.headline(e.lead())
		}
	}
}

// isTerse holds for one-line findings about a program's records, which stand together.
func (t *Writer) isTerse(e entry) bool {
	return len(e) == 1 && t.mayRepeat(e.lead()) && len(Details(e.lead().Finding))+len(e.lead().Passages) == 0
}

func (t *Writer) inFull(e entry) {
	f := e.lead()
	if len(e) == 1 || !t.mayRepeat(f) {
		t.headline(f)
		t.details(append(t.withPassages(f.Finding), e.also(fromHere)...))
	} else if t.repeats(e, examples); f.Advice != "" {
		t.details([]Detail{{Label: "help", Text: Safe(f.Advice)}})
	}
}

func (t *Writer) inBrief(e entry) {
	if len(e) == 1 || !t.mayRepeat(e.lead()) {
		t.headline(e.lead())
		t.details(e.alsoInBrief(fromHere))
	} else {
		t.repeats(e, 1)
	}
}

func (t *Writer) briefs(entries []entry) {
	if len(entries) > 0 {
		t.Paragraph()
	}
	for _, e := range entries {
		t.inBrief(e)
	}
}

// Tagged is the data of a finding that has a few words to follow its rule in a text report.
type Tagged interface{ Tags() []string }

func (t *Writer) headline(f check.Finding) {
	place := SafePath(f.Path) + ":" + strconv.Itoa(f.Line)
	if f.Column > 0 {
		place += ":" + strconv.Itoa(f.Column)
	}
	rule := "[" + f.Rule + "]"
	if data, ok := f.Data.(Tagged); ok && len(data.Tags()) > 0 {
		rule += " " + Safe(strings.Join(data.Tags(), ", "))
	}
	t.Line("%s %s %s %s", t.Paint(Bold, place+":"), t.Paint(severityStyle(f.Severity), f.Severity.String()+":"),
		Safe(f.Message), t.Paint(Dim, rule))
}

func (t *Writer) details(lines []Detail) {
	for _, d := range lines {
		if d.Label == "" {
			t.Line("%12s%s", "", d.Text)
		} else {
			t.Line("  %s %s", t.Paint(Dim, fmt.Sprintf("%9s", d.Label+":")), d.Text)
		}
	}
}

// notShown counts the findings of the entries that got no room.
func (t *Writer) notShown(entries []entry) {
	var lines []string
	kinds := byKind(entries)
	for i, alike := range kinds {
		if i == maxKinds-1 && len(kinds) > maxKinds {
			lines = append(lines, strings.Join(severityWords(slices.Concat(kinds[i:]...)), ", ")+" of other rules")
			break
		}
		f, where := alike.lead(), "file"
		if f.InRecord {
			where = "record"
		}
		lines = append(lines, fmt.Sprintf("%s of %s in %s", wording.Plural(len(alike), f.Severity.String()), f.Rule, wording.Plural(alike.files(), where)))
	}
	if len(lines) > 0 {
		t.List("not shown"+Short.Hint()+":", lines)
	}
}

func (t *Writer) notes(notes []entry) {
	if len(notes) <= maxNotes {
		t.briefs(notes)
		return
	}
	var byRule check.Counts
	all := slices.Concat(notes...)
	for _, f := range all {
		byRule.Add(f.Rule, 1)
	}
	byRule.Sort()
	parts := make([]string, len(byRule))
	for i, rule := range byRule {
		parts[i] = fmt.Sprintf("%d %s", rule.N, rule.Label)
	}
	// The last line counts more notes than this one, if some stand elsewhere.
	noun := "note"
	if counts := severityCounts(t.Report.Findings); counts[len(counts)-1].n > len(all) {
		noun = "other note"
	}
	t.Paragraph()
	t.Line("%s %s%s", t.Paint(Cyan, wording.Plural(len(all), noun)+":"), strings.Join(parts, ", "), Short.Hint())
}
