package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/memo"
)

// A chronicle is a section of a living document that tells what was done. Like a record, it speaks of its day.

var chronicleTitle = memo.Regexp(`^(?:\d+ )*(?:(?:new |key )?files (?:created|added|modified|changed|touched)|(?:modified|changed) files|changes made|` +
	`change ?log|(?:development|version|revision|release|change|project) history|recent (?:changes|updates|fixes))(?: (?:and )?(?:modified|evolution|\d+))*$`)

// chroniclesOf gives the lines of each, with its subsections.
func chroniclesOf(doc *markdown.Document) (chronicles []match.Range) {
	const longestTitle = 60
	level := 0 // of the open one
	for _, block := range doc.Blocks {
		if block.Kind != markdown.Heading || level > 0 && block.Level > level {
			continue
		}
		line := doc.File.LineAt(block.Offset(0))
		if level > 0 {
			level, chronicles[len(chronicles)-1].To = 0, line-1
		}
		if block.Level > 1 && len(block.Text) <= longestTitle && chronicleTitle().MatchString(strings.Join(prose.Words(block.Text), " ")) {
			level, chronicles = block.Level, append(chronicles, match.Range{From: line, To: doc.File.LineCount()})
		}
	}
	return chronicles
}

// kindAt is the kind of the part of the document that holds a line.
func (j *judge) kindAt(line int) Kind {
	if _, within := slices.BinarySearchFunc(j.chronicles, line, func(r match.Range, line int) int { return count(r.From > line) - count(r.To < line) }); within {
		return Record
	}
	return j.standing.Kind
}
