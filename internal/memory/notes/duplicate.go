package notes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/token"
)

// How many words a statement needs before its repeat is worth telling of: in the same list, and anywhere.
const (
	fewestInList = 4
	fewestApart  = 8
)

type statement struct {
	in    *note
	block *markdown.Block
}

// duplicates reports a note that another holds whole, and else each statement that is made again.
// An index sums its notes up, and so may repeat them. The files of a memory bank are meant to build on one another.
func (b *notebook) duplicates() (findings []finding.Finding) {
	first := map[string]statement{}
	for _, n := range b.notes {
		var repeats []finding.Finding
		words, repeated := 0, map[*note]int{}
		for _, block := range n.Blocks {
			if block.Kind == markdown.Heading || block.Kind == markdown.HeaderRow {
				continue
			}
			gist, size := store.Gist(block.Text), len(token.LowerWords(block.Text))
			words += size
			if n == b.index {
				gist = "index " + gist
			}
			earlier, isRepeat := first[gist]
			if !isRepeat || earlier.in != n && slices.ContainsFunc(block.Marks, func(m markdown.Mark) bool { return m.Kind == markdown.Link }) && size < fewestApart {
				first[gist] = statement{n, block}
				continue
			}
			repeated[earlier.in] += size
			inList := earlier.in == n && earlier.block.Section == block.Section && earlier.block.Lead == block.Lead
			if block.Kind == markdown.Paragraph && !strings.HasSuffix(block.Text, ":") && (size >= fewestApart && b.System != Cline || inList && size >= fewestInList) {
				repeats = append(repeats, b.repeat(statement{n, block}, earlier))
			}
		}
		if at := slices.IndexFunc(b.notes, func(other *note) bool { return other != n && words >= fewestInList && 10*repeated[other] >= 9*words }); at >= 0 {
			f := memory.RuleDuplicate.At(n.File.Path, 1, fmt.Sprintf("this note says what %s says", b.nameOf(b.notes[at])))
			f.Subject = b.nameOf(b.notes[at])
			repeats = []finding.Finding{f}
		}
		findings = append(findings, repeats...)
	}
	return findings
}

func (b *notebook) nameOf(n *note) string { return strings.TrimPrefix(n.File.Path, b.Dir+"/") }

// repeat is only a note under another heading of one note, where it may be said of something else.
func (b *notebook) repeat(again, earlier statement) finding.Finding {
	f := memory.RuleDuplicate.At(again.in.File.Path, again.block.Line, fmt.Sprintf("%s:%d says this already", b.nameOf(earlier.in), earlier.block.Line))
	f.Claim = memory.Quoted(again.block.Text)
	if earlier.block.Section != again.block.Section && again.in == earlier.in && again.in != b.index {
		f.Severity = finding.Note
	}
	return f
}
