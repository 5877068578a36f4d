package markdown

import (
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
)

// This file reads single lines, for text that cannot go through Parse: a document before its limits are
// enforced, a file of any kind that may hold a table, or text that must be kept or rewritten as it stands.
// Unless a function says otherwise, its line comes without indentation and quotation marks.

// A Fence follows fenced code from line to line, by CommonMark's rules for opening and closing.
// The zero Fence is outside code.
type Fence struct{ run string }

// A FenceRole is what a line is to fenced code.
type FenceRole int

// The roles.
const (
	Outside FenceRole = iota
	Opens
	Inside
	Closes
)

// Next takes the next line.
func (f *Fence) Next(line string) FenceRole {
	run := FenceRun(line)
	switch info := line[len(run):]; {
	case f.run == "" && run != "" && (run[0] == '~' || !strings.Contains(info, "`")): // or it is a code span
		f.run = run
		return Opens
	case f.run == "":
		return Outside
	case strings.HasPrefix(run, f.run) && strings.TrimSpace(info) == "":
		f.run = ""
		return Closes
	}
	return Inside
}

// Closer gives the line that would close the code, or "" outside code.
func (f *Fence) Closer() string { return f.run }

// FenceRun gives the three or more backticks or tildes that a line starts with, or "".
func FenceRun(line string) string {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	return line[:len(line)-len(strings.TrimLeft(line, line[:1]))]
}

// HeadingLevel counts the marks of a line such as "## Title". It is 0 for any other line.
func HeadingLevel(line string) int {
	if title := strings.TrimLeft(line, "#"); strings.HasPrefix(title, " ") {
		return len(line) - len(title)
	}
	return 0
}

// CutListMarker takes a bullet or a number off a line, with one space.
func CutListMarker(line string) (rest string, isItem bool) {
	marker, rest, _ := strings.Cut(line, " ")
	if end := strings.TrimLeft(marker, "0123456789"); marker == "-" || marker == "*" || marker == "+" || end != marker && (end == "." || end == ")") {
		return rest, true
	}
	return line, false
}

// IsDelimiterRow reports whether a line may be the one under a table's header.
func IsDelimiterRow(line string) bool {
	return strings.Trim(line, "|-: \t\r\n") == "" && strings.Contains(line, "|") && strings.Contains(line, "-")
}

// Cells cuts a table's row, which may be indented or quoted, at each pipe that is not escaped.
// What follows the last pipe is a cell too, even if it is empty.
func Cells(row string) (cells []span.Span) {
	start := len(row) - len(strings.TrimPrefix(strings.TrimLeft(row, " \t>"), "|"))
	for i := start; i <= len(row); i++ {
		if i == len(row) || row[i] == '|' && row[i-1] != '\\' {
			cells = append(cells, span.Of(start, i))
			start = i + 1
		}
	}
	return cells
}
