package mask

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
)

// readTables looks for values that a Markdown table names by row or by column.
func (s *scanner) readTables() {
	var header, previous []span.Span
	previousEnd := -1
	eachRow(s.text, func(line span.Span, cells []span.Span) {
		if line.Start != previousEnd+1 {
			header, previous = nil, nil
		}
		if row := strings.TrimLeft(s.at(line), " \t>"); markdown.IsDelimiterRow(row) {
			header = previous
		} else if header != nil || strings.HasPrefix(row, "|") {
			s.readRow(header, cells)
		}
		previous, previousEnd = cells, line.End
	})
}

// eachRow visits the lines that hold a bar.
func eachRow(text string, visit func(line span.Span, cells []span.Span)) {
	for from := 0; from < len(text); {
		bar := strings.IndexByte(text[from:], '|')
		if bar < 0 {
			return
		}
		line := span.Of(from+strings.LastIndexByte(text[from:from+bar], '\n')+1, len(text))
		if n := strings.IndexByte(text[from+bar:], '\n'); n >= 0 {
			line.End = from + bar + n
		}
		cells := markdown.Cells(text[line.Start:line.End])
		for i := range cells {
			cells[i] = cells[i].Shift(line.Start)
		}
		visit(line, cells)
		from = line.End + 1
	}
}

func (s *scanner) readRow(header, cells []span.Span) {
	for column, cell := range cells {
		value := forward(s.text[:cell.End], cell.Start, oneOf(" \t`*\"'"))
		end := forward(s.text[:cell.End], value, func(c byte) bool { return !isSpace(c) })
		if end-value < 8 || !random(s.text[value:end]) && !strings.Contains(s.text[value:end], "=") {
			continue
		}
		var names []span.Span
		if column < len(header) {
			if namesPublicValue(s.cellName(header[column])) {
				continue
			}
			names = append(names, header[column])
		}
		names = append(names, cells[max(0, column-3):column]...)
		if column > 3 {
			names = append(names, cells[0])
		}
		for _, cell := range names {
			name := s.cellName(cell)
			meaning := labelOf(name)
			// "Stripe key" says more than a column of keys and values does.
			if meaning == vagueKey && len(words(name)) > 1 {
				meaning = credential
			}
			s.judge(name, meaning, value)
		}
	}
}

// cellName returns a cell's text without marks and remarks, if it is short enough to be a name.
func (s *scanner) cellName(cell span.Span) string {
	if cell.End-cell.Start > 4*maxNameLength {
		return ""
	}
	name, _, _ := strings.Cut(s.at(cell), "(")
	name, _, _ = strings.Cut(name, " for ")
	if name = strings.Trim(name, " \t`*:"); strings.Count(name, " ") > 4 {
		return ""
	}
	return name
}

const maxCSVHeader = 4096

// readCSV reads the columns that the first line names as secret, if the text is comma- or tab-separated.
func (s *scanner) readCSV() {
	header, _, found := strings.Cut(s.text[:min(len(s.text), maxCSVHeader)], "\n")
	if !found {
		return
	}
	separator := byte(',')
	if strings.Contains(header, "\t") {
		separator = '\t'
	}
	var names []string
	var labels []label
	for _, cell := range s.csvCells(span.Of(0, len(header)), separator) {
		name := strings.Trim(s.cellName(cell), "\"\r")
		names, labels = append(names, name), append(labels, labelOf(name))
	}
	if len(names) < 2 || !slices.ContainsFunc(labels, func(l label) bool { return l != unrelated }) {
		return
	}
	start := len(header) + 1
	for line := range strings.Lines(s.text[start:]) {
		if cells := s.csvCells(span.Of(start, start+len(line)), separator); len(cells) == len(names) {
			for i, cell := range cells {
				s.judge(names[i], labels[i], forward(s.text[:cell.End], cell.Start, oneOf(` "`)))
			}
		}
		start += len(line)
	}
}

func (s *scanner) csvCells(line span.Span, separator byte) []span.Span {
	var cells []span.Span
	start, quoted := line.Start, false
	for i := line.Start; i < line.End; i++ {
		if c := s.text[i]; c == '"' {
			quoted = !quoted
		} else if c == separator && !quoted {
			cells, start = append(cells, span.Of(start, i)), i+1
		}
	}
	return append(cells, span.Of(start, line.End))
}
