package match

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/token"
)

// Limits on comparing code, far above what anyone quotes on one line.
const (
	longestLine    = 1500 // bytes
	mostLexemes    = 120  // in one piece
	mostCandidates = 40   // places at which one piece is tried
)

func (p Place) sightCode(s *Sighting) {
	exact := p.LinesOfCode(s.Text)
	if p.locate(s, exact, p.surroundings); s.Where&Held != 0 {
		return
	}
	if exact != nil {
		s.Common = s.Common || len(s.Text) < len("a = b + c") && !strings.ContainsAny(s.Text, `"'`)
	}
	// Code that stands elsewhere in the file may still be a short or a false account of the cited line.
	a, ok := p.closest(s.Text, func(line int) bool { return exact == nil || p.Covers(line) })
	if !ok || exact != nil && a.change > Respelt && (a.change != Altered || p.Size() > shortPlace || a.matched < 3) {
		return
	}
	p.locate(s, []int{a.lines.From, a.lines.To}, p.surroundings)
	s.Change, s.Only, s.Seen = a.change, a.change == Unchanged && s.Where == InFile, longestMatch(s.Text, p.File)
	s.Common = s.Where == InFile && a.matched < 3
	if a.change > Respelt {
		s.At, s.Seen, s.Put = a.differingLine(), a.source.written, a.quoted.written
	}
}

// shortPlace is how many lines can be taken as the one statement that a citation is about.
const shortPlace = 3

func (a alignment) differingLine() Range {
	if a.source.line > 0 {
		return Range{a.source.line, a.source.line}
	}
	return Range{a.lines.From, a.lines.From}
}

// longestMatch gives what can be shown to have matched of abridged code.
func longestMatch(code string, f *File) (longest string) {
	for _, name := range token.Identifiers(code) {
		if len(name) > len(longest) && f.LinesOfName(name) != nil {
			longest = name
		}
	}
	return longest
}

// closest aligns a piece of code with the lines that hold its rarest names, and returns the best that is close.
func (p Place) closest(code string, eligible func(line int) bool) (best alignment, ok bool) {
	quoted := lex(nil, code, 0)
	if len(quoted) > mostLexemes {
		return best, false
	}
	room := scratches.Get().(*scratch) //nolint:errcheck // it holds nothing else
	defer scratches.Put(room)
	for _, line := range p.candidates(quoted, eligible) {
		if p.lacksNames(quoted, line) {
			continue
		}
		room.source = p.lexAround(room.source[:0], line, len(quoted))
		a := room.align(quoted, room.source)
		if !a.isClose() {
			continue
		}
		isCited := func(a alignment) bool { return p.overlapsAny([]Range{a.lines}, nil) }
		switch agrees := a.change <= Respelt; {
		case !ok, agrees && best.change > Respelt:
			best, ok = a, true
		case agrees != (best.change <= Respelt):
		case isCited(a) != isCited(best):
			if isCited(a) {
				best = a
			}
		case a.cost < best.cost:
			best = a
		}
	}
	return best, ok
}

func (p Place) candidates(quoted []lexeme, eligible func(line int) bool) (lines []int) {
	var byName [][]int
	for _, l := range quoted {
		if (l.class == word || l.class == str) && len(l.text) > 1 {
			if at := slices.DeleteFunc(slices.Clone(p.LinesOfName(l.text)), func(n int) bool { return !eligible(n) || isComment(p.Line(n)) }); len(at) > 0 {
				byName = append(byName, at)
			}
		}
	}
	slices.SortStableFunc(byName, func(a, b []int) int { return len(a) - len(b) })
	lines = slices.Concat(byName[:min(len(byName), 2)]...)
	slices.Sort(lines)
	if lines = slices.Compact(lines); len(lines) > mostCandidates && p.Cited != nil {
		slices.SortStableFunc(lines, func(a, b int) int { return p.Cited[0].Distance(a) - p.Cited[0].Distance(b) })
	}
	return lines[:min(len(lines), mostCandidates)]
}

// lacksNames reports whether so many of some code's names are far from a line that no alignment there can be close.
func (f *File) lacksNames(quoted []lexeme, line int) bool {
	const mostLacking = 2
	lacking, reach := 0, reachOf(len(quoted))
	for i, l := range quoted {
		if l.class != word || len(l.text) < 3 || isOptional(quoted, i) {
			continue
		}
		lines := f.LinesOfName(l.text)
		if at, _ := slices.BinarySearch(lines, line-reach); at == len(lines) || lines[at] > line+reach {
			lacking++
		}
	}
	return lacking > mostLacking
}

// reachOf is over how many lines on each side a statement of some length may be wrapped.
func reachOf(lexemes int) int { return 1 + lexemes/3 }

// lexAround cuts a line, with enough of its neighbours for a statement of some length that is wrapped.
func (f *File) lexAround(lexemes []lexeme, line, length int) []lexeme {
	reach := reachOf(length)
	for n := max(1, line-reach); n <= min(line+reach, f.LineCount()); n++ {
		if code := f.Line(n); len(code) <= longestLine {
			lexemes = lex(lexemes, token.CodeWithoutComment(code), n)
		}
	}
	return lexemes
}

func isComment(line string) bool {
	return strutil.HasAnyPrefix(strings.TrimSpace(line), "//", "/*", "* ", "# ", "<!--")
}
