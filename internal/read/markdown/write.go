package markdown

import (
	"slices"
	"strings"
)

// Backticks gives a run of at least so many backticks that is longer than any in the text, and so can enclose it.
func Backticks(text string, least int) string {
	run := 0
	for _, c := range []byte(text) {
		if run++; c != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

// Fenced writes a text as a code block. It adds one line end after the text, and none after the block.
func Fenced(text, language string) string {
	fence := Backticks(text, 3)
	return fence + language + "\n" + text + "\n" + fence
}

// TableRow writes a line of a table. The cells must be escaped already.
func TableRow(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

// TableHeader writes the two lines that start a table.
func TableHeader(names ...string) string {
	return TableRow(names...) + TableRow(slices.Repeat([]string{"---"}, len(names))...)
}
