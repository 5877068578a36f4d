package match

import (
	"slices"
	"strconv"
	"strings"
)

// A Range is an inclusive range of lines, from 1.
type Range struct{ From, To int }

// Size counts its lines.
func (r Range) Size() int { return r.To - r.From + 1 }

// Holds reports whether a line is in it.
func (r Range) Holds(line int) bool { return r.From <= line && line <= r.To }

// Distance is how many lines lie between the range and a line.
func (r Range) Distance(line int) int { return max(0, r.From-line, line-r.To) }

func (r Range) String() string {
	if r.From == r.To {
		return strconv.Itoa(r.From)
	}
	return strconv.Itoa(r.From) + "-" + strconv.Itoa(r.To)
}

// A Place is the cited lines of a file, or all of it.
type Place struct {
	*File
	Cited []Range
}

// Covers reports whether a line is cited.
func (p Place) Covers(line int) bool {
	return p.Cited == nil || slices.ContainsFunc(p.Cited, func(r Range) bool { return r.Holds(line) })
}

// frame returns the lines that name the cited ones: those that open the scopes around them.
func (p Place) frame() (lines []int) {
	parents := p.parents()
	for _, r := range p.Cited {
		first := r.From
		for first < min(r.To, len(parents)-1) && strings.TrimSpace(p.Line(first)) == "" {
			first++
		}
		for n := first; n < len(parents) && parents[n] != 0; n = parents[n] {
			lines = append(lines, parents[n])
		}
	}
	return lines
}

// opensAround reports whether a line opens a block that closes after the cited lines begin.
// Unlike the frame, this is not misled by a long string whose text starts at the margin.
func (p Place) opensAround(line int) bool {
	opener := p.Line(line)
	if p.Cited == nil || line >= p.Cited[0].From || p.Cited[0].From > p.LineCount() || !strings.HasSuffix(strings.TrimSpace(opener), "{") {
		return false
	}
	closer := opener[:indentOf(opener)] + "}"
	if strings.Count(opener, "(") > strings.Count(opener, ")") {
		closer += ")"
	}
	return !strings.Contains(p.Lines(line, p.Cited[0].From-1), "\n"+closer)
}

// surroundings adds to the frame the comment above the cited lines, and the declaration below them if they are its comment.
func (p Place) surroundings() []int {
	const longestComment = 30
	lines := p.frame()
	decorates := func(n int) bool { return strings.TrimSpace(p.Line(n)) != "" && isDecoration(p.Line(n)) }
	for _, r := range p.Cited {
		if p.Type != Source {
			break
		}
		for n := r.From - 1; n > r.From-longestComment && decorates(n); n-- {
			lines = append(lines, n)
		}
		for n := r.To; n < r.To+longestComment && decorates(n); n++ {
			lines = append(lines, n+1)
		}
	}
	return lines
}

// HoldsAny reports whether one of the lines is cited, or is among the extra ones.
func (p Place) HoldsAny(lines, extra []int) bool {
	return slices.ContainsFunc(lines, func(n int) bool { return p.Covers(n) || slices.Contains(extra, n) })
}

func (p Place) overlapsAny(ranges []Range, extra []int) bool {
	return slices.ContainsFunc(ranges, func(r Range) bool {
		return p.Cited == nil || slices.Contains(extra, r.From) ||
			slices.ContainsFunc(p.Cited, func(cited Range) bool { return r.From <= cited.To && cited.From <= r.To })
	})
}

// Each yields the cited lines that exist.
func (p Place) Each(yield func(int) bool) {
	ranges := p.Cited
	if ranges == nil {
		ranges = []Range{{1, p.LineCount()}}
	}
	for _, r := range ranges {
		for n := r.From; n <= min(r.To, p.LineCount()); n++ {
			if !yield(n) {
				return
			}
		}
	}
}

// Size counts the cited lines. It is 0 for a whole file.
func (p Place) Size() (n int) {
	for _, r := range p.Cited {
		n += r.Size()
	}
	return n
}

// Nearest returns the line closest to the cited ones.
func (p Place) Nearest(lines []int) int {
	if p.Cited == nil {
		return lines[0]
	}
	return slices.MinFunc(lines, func(a, b int) int { return p.Cited[0].Distance(a) - p.Cited[0].Distance(b) })
}

// LiesIn reports whether a name is on the lines, or on one that opens a block around them.
func (p Place) LiesIn(name string) bool {
	return p.HoldsAny(p.LinesOfName(name), nil) || p.IsUnder(name)
}

// IsUnder reports whether a name is on a line that opens a block around the place.
func (p Place) IsUnder(name string) bool {
	named, parents := p.LinesOfName(name), p.parents()
	return slices.ContainsFunc(p.Cited, func(r Range) bool {
		if r.To = min(r.To, p.LineCount()); r.From > r.To {
			return false
		}
		n := parents[p.CodeFrom(r)]
		for n > 0 && !slices.Contains(named, n) {
			n = parents[n]
		}
		return n > 0
	})
}

// Openers gives the lines that open the scopes or sections around the place, from the innermost.
func (p Place) Openers() []int {
	return slices.DeleteFunc(p.frame(), p.Covers)
}
