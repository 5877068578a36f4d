package match

import (
	"slices"

	"github.com/assay-dev/assay/internal/token"
)

// A Spread is where the lines of a Block stand in a file.
type Spread struct {
	key      *Key
	at       [][]int // by line of the block
	Present  int     // how many stand anywhere
	Stretch  Range   // the lines that hold the most of them in order
	Together int     // how many those hold
	only     bool    // no other stretch holds as many
}

// SpreadOf looks for each line of a Block.
func (p Place) SpreadOf(key *Key) Spread {
	const tooCommon = 40
	s, rarest := Spread{key: key}, -1
	for i, line := range key.Lines {
		at := p.LinesOfCode(line.Text)
		if s.at = append(s.at, at); at != nil {
			if s.Present++; rarest < 0 || len(at) < len(s.at[rarest]) {
				rarest = i
			}
		}
	}
	for anchor, lines := range s.at {
		if anchor != rarest && len(lines) > 2 {
			continue
		}
		for _, line := range lines[:min(len(lines), tooCommon)] {
			stretch, count := s.around(anchor, line)
			switch apart := stretch.From > s.Stretch.To || stretch.To < s.Stretch.From; {
			case count > s.Together:
				s.Stretch, s.Together, s.only = stretch, count, true
			case count == s.Together && apart:
				if s.only = false; p.Cited != nil && p.Cited[0].Distance(stretch.From) < p.Cited[0].Distance(s.Stretch.From) {
					s.Stretch = stretch
				}
			}
		}
	}
	return s
}

// around returns the stretch and number of the block's lines that stand about where they should, if one stands at a given line.
func (s Spread) around(anchor, line int) (stretch Range, count int) {
	lines := s.key.Lines
	slack := 3 + lines[len(lines)-1].Index/2
	if s.key.Elided {
		slack += 60
	}
	stretch = Range{line, line}
	for i, at := range s.at {
		if at == nil {
			continue
		}
		due := line + lines[i].Index - lines[anchor].Index
		expected := Range{due, due}
		if near := slices.MinFunc(at, func(a, b int) int { return expected.Distance(a) - expected.Distance(b) }); expected.Distance(near) <= slack {
			stretch, count = Range{min(stretch.From, near), max(stretch.To, near)}, count+1
		}
	}
	return stretch, count
}

// sightBlock compares fenced code with the file, line by line.
func (p Place) sightBlock(s *Sighting) {
	spread := p.SpreadOf(s.Key)
	near, worst := p.compareRest(s, spread)
	together := spread.Together + near
	mostly := 2*together >= len(s.Lines)
	s.Part = max(0, slices.IndexFunc(spread.at, func(at []int) bool { return at == nil }))
	if spread.Together == 0 {
		spread.Stretch = worst.lines
	}
	switch {
	case together > 0 && p.overlapsAny([]Range{spread.Stretch}, nil) && (mostly || together >= 2):
		s.Where = AtLines
	case mostly && (slices.Contains(p.frame(), spread.Stretch.From) || p.overlapsAny([]Range{{spread.Stretch.From - 2, spread.Stretch.To}}, nil)): // what opens it may say too little to be looked for
		s.Where = InScope
	case mostly:
		s.Where, s.At, s.Only = InFile, spread.Stretch, spread.only && near == 0
	case spread.Present > 0 && (s.Elided || 3*spread.Present >= len(s.Lines)) || p.retells(s.Key):
		s.Change = Respelt
	}
	// Where much differs, the fence retells or rewrites the code, and one more difference says nothing.
	if worst.change > Respelt && (10*together >= 7*len(s.Lines) || mostly && s.Tie >= Bound && worst.matched >= 5) {
		s.Change, s.At, s.Part = worst.change, worst.differingLine(), worst.part
		s.Seen, s.Put = worst.source.written, worst.quoted.written
	}
}

type partAlignment struct {
	alignment
	part int
}

// compareRest aligns each line that the file lacks with those near the rest. It counts the close ones, and gives the one that differs most.
func (p Place) compareRest(s *Sighting, spread Spread) (near int, worst partAlignment) {
	const mostMissing = 12
	if len(s.Lines)-spread.Present > mostMissing {
		return 0, worst
	}
	reach := 2 + 2*(len(s.Lines)-spread.Together)
	isNear := func(line int) bool {
		if spread.Together == 0 {
			return len(s.Lines) <= 2 || p.Cited != nil && p.Covers(line)
		}
		return spread.Stretch.Distance(line) <= reach
	}
	for i, line := range s.Lines {
		if slices.ContainsFunc(spread.at[i], func(n int) bool { return spread.Stretch.Holds(n) }) {
			continue
		}
		a, ok := p.closest(line.Text, isNear)
		// A line that another of the fence accounts for is not the one that was misquoted.
		if !ok || a.change > Respelt && (spread.at[i] != nil && a.change != Altered || slices.ContainsFunc(spread.at, func(at []int) bool { return len(at) == 1 && at[0] == a.differingLine().From })) {
			continue
		}
		if near++; a.change > worst.change {
			worst = partAlignment{a, i}
		}
	}
	return near, worst
}

// retells reports whether the file has most of a block's names, as it has when code is paraphrased.
func (f *File) retells(key *Key) bool {
	total, present := 0, 0
	for _, line := range key.Lines {
		for _, name := range token.Identifiers(line.Text) {
			if total++; f.LinesOfName(name) != nil {
				present++
			}
		}
	}
	return len(key.Lines) > 1 && 4*present >= 3*total
}
