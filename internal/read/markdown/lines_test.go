package markdown

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay-dev/assay/internal/read/tree"
)

// codeLines gives the numbers of the lines with the word "word" that the parser takes for code.
func codeLines(r *rapid.T, text string) (lines []int) {
	file, err := tree.Decode("a.md", []byte(text))
	if err != nil {
		r.Fatal(err)
	}
	doc, err := Parse(file)
	if err != nil {
		r.Fatal(err)
	}
	for _, block := range doc.Blocks {
		for at := range block.Text {
			if block.Kind == Code && strings.HasPrefix(block.Text[at:], "word") {
				lines = append(lines, file.LineAt(block.Offset(at)))
			}
		}
	}
	return lines
}

var fenceLines = rapid.SliceOfN(rapid.SampledFrom([]string{
	"word", "word", "", "```", "````", "``` ", "```go", "```a```", "``", "~~~", "~~~~", "~~~ `a`",
}), 1, 12)

func TestFenceAgreesWithTheParser(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		lines := fenceLines.Draw(r, "lines")
		var fence Fence
		var got []int
		for i, line := range lines {
			if fence.Next(line) == Inside && line == "word" {
				got = append(got, i+1)
			}
		}
		if want := codeLines(r, strings.Join(lines, "\n")+"\n"); !slices.Equal(got, want) {
			r.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestFencedEnclosesAnyText(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		text := strings.Join(fenceLines.Draw(r, "lines"), "\n")
		if got := codeLines(r, Fenced(text, "text")+"\nword\n"); len(got) != strings.Count(text, "word") {
			r.Fatalf("lines %v are code", got)
		}
	})
}

func TestCells(t *testing.T) {
	for row, want := range map[string][]string{
		"| a | b |":   {" a ", " b ", ""},
		` > |a\|b||c`: {`a\|b`, "", "c"},
		"a|b":         {"a", "b"},
		"|":           {""},
	} {
		var got []string
		for _, cell := range Cells(row) {
			got = append(got, row[cell.Start:cell.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q", row, got)
		}
	}
}

func TestATableInALongerFenceStaysCode(t *testing.T) {
	const code = "```\n| a |\n|---|\n\n| 1 | 2 |\n```"
	equal(t, parse(t, Fenced(code, "md")).Blocks[0].Text, code)
}
