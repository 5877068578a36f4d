package approval

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite/act/fix"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research/run"
)

// A written item is a row of the document's harness-change table.
type written struct {
	Item
	row  *run.HarnessChange
	mark string // the status that the row claims, if any
}

// readDocument gives nil for a folder with no proposal.
func readDocument(dir string) (*run.Proposal, error) {
	t, err := tree.Open(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = t.Close() }()
	file, err := t.Read(run.ProposalFile)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("%s: %w", run.ProposalFile, err)
	}
	doc := run.ParseProposal(file)
	if doc == nil {
		return nil, fmt.Errorf("%s cannot be read as Markdown", run.ProposalFile)
	}
	return doc, nil
}

func writtenItems(doc *run.Proposal) (items []written) {
	if doc == nil {
		return nil
	}
	proposer, uses := cmp.Or(doc.Field("proposed_by").Text, ByAgent), map[string]int{}
	for _, row := range doc.Changes {
		if row.Fix.Blank() && row.Target.Blank() {
			continue // a label between rows, or "none"
		}
		id := idIn(row.ID)
		if id == "" {
			id = strconv.Itoa(len(items) + 1)
		}
		if uses[id]++; uses[id] > 1 {
			id += "." + strconv.Itoa(uses[id])
		}
		item := Item{ID: id, Severity: row.Severity, Finding: row.Finding.Text, Fix: row.Fix.Text, Patch: patchUnder(doc, id), Target: row.Target.Text, Proposer: proposer}
		if strings.HasPrefix(id, idPrefix) && strings.HasPrefix(item.Fix, defectFix) {
			item.Proposer = ByAssay
		}
		items = append(items, written{item, row, markIn(markCell(row).Text)})
	}
	return items
}

// idIn gives the first word with a digit, in upper case.
func idIn(text string) string {
	for word := range strings.FieldsSeq(text) {
		if strings.ContainsAny(word, "0123456789") {
			return strings.ToUpper(strings.Trim(word, "#.:,()[]"))
		}
	}
	return ""
}

// patchUnder gives the diffs under a heading that names an item.
func patchUnder(doc *run.Proposal, id string) string {
	var text strings.Builder
	for _, section := range doc.Sections {
		if idIn(section.Title) != id || doc.InHistory(section.Start) || strings.Trim(id, "0123456789.") == "" && !section.Parent.Under("harness") {
			continue
		}
		for _, block := range section.Blocks {
			if block.Kind == markdown.Code && block.Section == section.Heading && (block.Info == "diff" || block.Info == "patch") && !doc.InHistory(doc.PlaceOf(block).Start) {
				text.WriteString(strings.TrimSuffix(block.Text, "\n") + "\n")
			}
		}
	}
	return text.String()
}

// reads reports whether the row still says what was recorded.
func (w written) reads(item Item) bool {
	item.Patch, item.Finding = item.printablePatch(), item.findingCell()
	return w.wording() == written{Item: item}.wording()
}

func (w written) wording() string {
	// Blanks at a line's end are an editor's to strip; a sign in a patch is not.
	return digestOf(w.Severity, wording(w.Finding), wording(w.Fix), wording(w.Target), strings.Join(strings.Fields(w.Patch), " "))
}

// markCell is where a row's status is written: its own column, else beside the number.
func markCell(row *run.HarnessChange) run.Cell {
	if column := row.Table.Column("status"); column >= 0 {
		return row.Cell(column)
	}
	return row.Cell(max(0, row.Table.Column("id")))
}

func markIn(text string) string {
	for word := range strings.FieldsSeq(strings.ToUpper(text)) {
		if slices.Contains([]string{Proposed.mark(), Rejected.mark(), Applied.mark()}, word) {
			return word
		}
	}
	return ""
}

// flip makes the document say what the journal does. It never takes back a mark that someone else wrote.
func (b *Book) flip() error {
	if b.doc == nil {
		return nil
	}
	var edits []tree.Edit
	for _, e := range b.Entries {
		if e.written != nil {
			edits = append(edits, b.markEdit(e)...)
		}
	}
	if len(b.Entries) > 0 && !slices.ContainsFunc(b.Entries, func(e *Entry) bool { return e.Status.Open() }) {
		status := Rejected
		if slices.ContainsFunc(b.Entries, func(e *Entry) bool { return e.Status == Applied }) {
			status = Applied
		}
		edits = slices.Concat(edits, FieldEdit(b.doc.Doc, "status", status.mark()), FieldEdit(b.doc.Doc, "awaiting_approval", "false"))
	} else if edits != nil {
		edits = slices.Concat(edits, FieldEdit(b.doc.Doc, "status", Proposed.mark()), FieldEdit(b.doc.Doc, "awaiting_approval", "true"))
	}
	if edits == nil {
		return nil
	}
	if _, err := fix.Save(check.Editable{Destination: check.Destination{Dir: b.dir, Name: run.ProposalFile}, File: b.doc.File}, edits); err != nil {
		return fmt.Errorf("the decision is on record, but %s does not show it yet: %w", run.ProposalFile, err)
	}
	return nil
}

func (b *Book) markEdit(e *Entry) []tree.Edit {
	row, mark, want := e.written.row, e.written.mark, e.Status
	if want.Open() {
		if want = Proposed; mark != Rejected.mark() || e.Status != Approved {
			return nil
		}
	}
	cell := markCell(row)
	switch at := strings.Index(strings.Map(upperASCII, b.doc.File.Text[cell.Start:cell.End]), mark); {
	case mark == want.mark():
		return nil
	case cell.Start == cell.End || cell.Place == row.Place:
		return b.fillCell(row, want.mark())
	case mark != "" && at >= 0:
		return []tree.Edit{{Start: cell.Start + at, End: cell.Start + at + len(mark), New: want.mark()}}
	case row.Table.Column("status") >= 0:
		return []tree.Edit{{Start: cell.Start, End: cell.End, New: want.mark()}}
	case row.Table.Column("id") < 0:
		return nil // there is no cell that is not part of the item
	}
	return []tree.Edit{{Start: cell.End, End: cell.End, New: " " + want.mark()}}
}

func upperASCII(r rune) rune {
	if r >= 'a' && r <= 'z' {
		return r - 'a' + 'A'
	}
	return r
}

// fillCell writes in an empty status cell, which has no place of its own and is found by counting bars.
func (b *Book) fillCell(row *run.HarnessChange, mark string) []tree.Edit {
	cells, column := markdown.Cells(b.doc.File.Text[row.Start:row.End]), max(row.Table.Column("status"), row.Table.Column("id"))
	if column < 0 || column >= len(cells) {
		return nil
	}
	at := row.Start + cells[column].Start
	return []tree.Edit{{Start: at, End: at, New: " " + mark}}
}

// FieldEdit changes the value of a frontmatter key that has one, and keeps its quotes and comment.
func FieldEdit(doc *run.Doc, key, value string) []tree.Edit {
	field, old := doc.Frontmatter.Get(key), doc.Field(key).Text
	if field == nil || old == "" || old == value {
		return nil
	}
	name, rest, _ := strings.Cut(doc.File.Line(field.Line), ":")
	at := strings.Index(rest, old)
	if at < 0 {
		return nil
	}
	at += doc.File.LineStart(field.Line) + len(name) + 1
	return []tree.Edit{{Start: at, End: at + len(old), New: value}}
}
