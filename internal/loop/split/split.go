// Package split cuts the change to a document into edits that can be kept or dropped one by one.
// An edit is whole sentences, rows, items or blocks of code, so that leaving it out garbles nothing.
package split

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/token"
)

// An Edit replaces the bytes Start to End of the old text with New.
type Edit struct {
	Start, End int
	New        string
	// Was and Is are the lines that it spans in the old text and in the new.
	Was, Is Lines
}

// Lines is a range of lines, from 1. The zero value is empty.
type Lines struct{ First, Last int }

// Has reports whether a line is in the range.
func (l Lines) Has(line int) bool { return line > 0 && l.First <= line && line <= l.Last }

// Edits gives the edits that turn one text into another, in order.
func Edits(before, after string) (edits []Edit) {
	was, is := cut(before), cut(after)
	for _, hunk := range lcs.DiffLines(was.pieces, is.pieces) {
		for _, d := range align(was.pieces, is.pieces, hunk) {
			if d.End > d.Start || d.ReplEnd > d.ReplStart {
				edits = append(edits, Edit{was.offsets[d.Start], was.offsets[d.End], after[is.offsets[d.ReplStart]:is.offsets[d.ReplEnd]],
					was.span(d.Start, d.End), is.span(d.ReplStart, d.ReplEnd)})
			}
		}
	}
	return edits
}

// Apply makes some of the edits of a text, which must be in order.
func Apply(before string, edits []Edit) string {
	var out strings.Builder
	done := 0
	for _, e := range edits {
		out.WriteString(before[done:e.Start] + e.New)
		done = e.End
	}
	return out.String() + before[done:]
}

// A text is its pieces, with the offset and line at which each starts, and those of its end.
type text struct {
	pieces         []string
	offsets, lines []int
}

var (
	opensBlock  = memo.Regexp("^\\s*(?:$|[-*+] |\\d+[.)] |[#|]|```|~~~|<!--|\\[[^\\]]+\\]:)")
	sentenceEnd = memo.Regexp(`[.!?][*_"”)]*(?:[ \t]*\r?\n| +)`)
)

func cut(whole string) text {
	t := text{offsets: []int{0}, lines: []int{1}}
	endAt := func(offset int) {
		if last := len(t.pieces); offset > t.offsets[last] {
			piece := whole[t.offsets[last]:offset]
			t.pieces, t.offsets, t.lines = append(t.pieces, piece), append(t.offsets, offset), append(t.lines, t.lines[last]+strings.Count(piece, "\n"))
		}
	}
	var fence markdown.Fence
	at, inCode := 0, false
	for line := range strings.Lines(whole) {
		trimmed, wasCode := strings.TrimSpace(line), inCode
		inCode = fence.Next(line) != markdown.Outside
		if inCode != wasCode || !inCode && opensBlock().MatchString(line) {
			endAt(at)
		}
		switch {
		case inCode:
		case trimmed == "" || trimmed[0] == '#' || trimmed[0] == '|':
			endAt(at + len(line))
		default:
			for _, end := range sentenceEnd().FindAllStringIndex(line, -1) {
				// Neither an item's number nor "e.g. this" ends a sentence.
				if rest := line[end[1]:]; strings.Trim(line[:end[0]], " \t0123456789") != "" && (rest == "" || !opensInLowerCase(rest)) {
					endAt(at + end[1])
				}
			}
		}
		at += len(line)
	}
	endAt(at)
	return t
}

func opensInLowerCase(text string) bool { return text[0] >= 'a' && text[0] <= 'z' || text[0] == '(' }

func (t text) span(start, end int) Lines {
	if start == end {
		return Lines{}
	}
	if strings.HasSuffix(t.pieces[end-1], "\n") {
		return Lines{t.lines[start], t.lines[end] - 1}
	}
	return Lines{t.lines[start], t.lines[end]}
}

// align cuts a hunk at each old piece that stands corrected among the new ones. What lies between two such is one edit.
func align(was, is []string, hunk lcs.Diff) (parts []lcs.Diff) {
	const reach, leastLikeness = 8, 50 // pieces to look ahead, and percent of words
	for i := hunk.Start; i < hunk.End; i++ {
		best, most := -1, leastLikeness-1
		for j := hunk.ReplStart; j < min(hunk.ReplEnd, hunk.ReplStart+reach); j++ {
			// Of similar rows, the one that was corrected is the likest.
			own := likeness(was[i], is[j])
			if own > most && !slices.ContainsFunc(was[i+1:min(hunk.End, i+reach)], func(later string) bool { return likeness(later, is[j]) > own }) {
				best, most = j, own
			}
		}
		if best >= 0 {
			parts = append(parts, lcs.Diff{Start: hunk.Start, End: i, ReplStart: hunk.ReplStart, ReplEnd: best}, lcs.Diff{Start: i, End: i + 1, ReplStart: best, ReplEnd: best + 1})
			hunk.Start, hunk.ReplStart = i+1, best+1
		}
	}
	return append(parts, hunk)
}

// likeness is the share of two pieces' words that both have, in percent.
func likeness(a, b string) int {
	left, right, both := token.LowerWords(a), token.LowerWords(b), 0
	total := len(left) + len(right)
	for _, word := range left {
		if at := slices.Index(right, word); at >= 0 {
			right, both = slices.Delete(right, at, at+1), both+2
		}
	}
	return 100 * both / max(total, 1)
}
