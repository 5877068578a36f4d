package markdown

import "strings"

// mendTables changes source, a copy of text, so that the parser keeps what authors
// mean as part of a table: rows after a blank line, a pipe inside backticks, and
// cells past the last column. No offset moves. It returns where it hid a pipe.
func mendTables(source []byte, text string, body int) (hidden []int) {
	var fence Fence
	columns, rowEnd, at := 0, 0, body
	for line := range strings.Lines(text[body:]) {
		start := at
		at += len(line)
		row := strings.TrimLeft(line, " \t>")
		switch {
		case fence.Next(row) != Outside:
			columns = 0
		case strings.TrimSpace(line) == "":
		case !strings.HasPrefix(row, "|"):
			columns = 0
		case startsTable(row):
			columns, rowEnd = len(innerPipes(row))+1, at
		case columns > 0:
			if next, _, _ := strings.Cut(text[at:], "\n"); startsTable(strings.TrimLeft(next, " \t>")) {
				columns = 0
				continue
			}
			// The blank lines become space at the end of the row above.
			for i := rowEnd - 1; i < start-1; i++ {
				source[i] = ' '
			}
			for _, pipe := range surplusPipes(row, columns) {
				hidden = append(hidden, at-len(row)+pipe)
				source[at-len(row)+pipe] = ','
			}
			rowEnd = at
		}
	}
	return hidden
}

// startsTable reports whether a row is a delimiter row, and not one with a dash in each cell.
func startsTable(row string) bool {
	return strings.HasPrefix(row, "|") && IsDelimiterRow(row) && strings.Contains(row, "--")
}

// innerPipes gives the offsets of the pipes that part cells.
func innerPipes(row string) (pipes []int) {
	row = strings.TrimRight(row, " \t\n")
	for _, cell := range Cells(row) {
		if cell.End < len(row)-1 {
			pipes = append(pipes, cell.End)
		}
	}
	return pipes
}

// surplusPipes picks the pipes to hide in a row with too many cells: those in backticks, and then the last.
func surplusPipes(row string, columns int) (surplus []int) {
	if strings.Count(row, "|") <= columns {
		return nil
	}
	pipes := innerPipes(row)
	if len(pipes) < columns {
		return nil
	}
	paired := strings.Count(row, "`")%2 == 0
	ticks, from, cells := 0, 0, 1
	for _, pipe := range pipes {
		ticks, from = ticks+strings.Count(row[from:pipe], "`"), pipe
		if paired && ticks%2 == 1 || cells == columns {
			surplus = append(surplus, pipe)
		} else {
			cells++
		}
	}
	return surplus
}
