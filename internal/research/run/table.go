package run

import (
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
)

func (d *Doc) addTable(head *markdown.Block, section *Section) *Table {
	table := &Table{Place: d.Top(), Section: section, head: head}
	if head != nil {
		table.Place = d.linePlace(head)
		table.History = d.InHistory(table.Start)
		for _, cell := range d.cells(head) {
			table.Header = append(table.Header, cell.Text)
			table.names = append(table.names, plainWords(strings.NewReplacer("#", " id ", "Δ", " delta ").Replace(cell.Text)))
		}
	}
	d.Tables = append(d.Tables, table)
	return table
}

func (d *Doc) addRow(table *Table, block *markdown.Block) {
	row := &Row{Place: d.linePlace(block), Cells: d.cells(block), Text: TextOf(block), Block: block, Table: table}
	table.Rows, table.End = append(table.Rows, row), row.End
}

func (d *Doc) linePlace(block *markdown.Block) Place {
	start := d.File.LineStart(block.Line)
	return Place{Path: d.Path, Line: block.Line, Start: start, End: start + len(d.File.Line(block.Line))}
}

func (d *Doc) cells(block *markdown.Block) (cells []Cell) {
	line, struckTo := d.linePlace(block), 0
	for _, mark := range block.Marks {
		switch {
		case mark.Kind == markdown.Cell:
			cell := Cell{Place: line, Text: textBetween(block, mark.Start, mark.End)}
			if cell.End = cell.Start; mark.End > mark.Start {
				cell.Place = d.PlaceIn(block, mark.Start, mark.End)
			}
			cells = append(cells, cell)
		case mark.Kind == markdown.Struck:
			struckTo = mark.End
		case mark.Kind == markdown.CodeSpan && len(cells) > 0 && mark.Start >= struckTo:
			last := &cells[len(cells)-1]
			last.Code = append(last.Code, block.Text[mark.Start:mark.End])
		}
	}
	return cells
}

// Column finds the column with one of the names, or else one that opens with it; -1 with none.
// Names are lower-case words; "#" reads as "id" and "Δ" as "delta".
func (t *Table) Column(names ...string) int {
	for _, whole := range []bool{true, false} {
		for _, name := range names {
			for i, have := range t.names {
				if have == name || !whole && strings.HasPrefix(have, name+" ") {
					return i
				}
			}
		}
	}
	return -1
}

// Cell gives a cell by its column, or an empty one at the row's place.
func (r *Row) Cell(column int) Cell {
	if column < 0 || column >= len(r.Cells) {
		return Cell{Place: r.Place}
	}
	return r.Cells[column]
}

// Under gives the cell in the column with one of the names.
func (r *Row) Under(names ...string) Cell { return r.Cell(r.Table.Column(names...)) }

// Blank reports whether the cell holds nothing but dashes.
func (c Cell) Blank() bool { return strings.Trim(c.Text, " -—–−") == "" }

// filled counts the cells that say something. A row with one is a label between rows.
func (r *Row) filled() (n int) {
	for _, cell := range r.Cells {
		if !cell.Blank() {
			n++
		}
	}
	return n
}

// current picks the tables of one kind, leaving out superseded copies when there is another.
func (d *Doc) current(is func(*Table) bool) []*Table {
	var now, before []*Table
	for _, table := range d.Tables {
		switch {
		case !is(table):
		case table.History:
			before = append(before, table)
		default:
			now = append(now, table)
		}
	}
	if now == nil {
		return before
	}
	return now
}
