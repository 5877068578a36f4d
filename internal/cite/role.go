package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// A role is what a citation is to its sentence.
type role uint8

const (
	mentioned role = iota // one thing among others
	located               // "X in a.go", "In a.go, X"
	topic                 // "a.go defines X", "a.go: X", or a row's first cell
	sourced               // "X (a.go)", "X, see a.go": it is given as the evidence
)

// A position is a citation's place among the words of its sentence.
type position struct {
	*prose.Reading
	role        role
	first, last int  // its words, and those of the citations that are listed with it
	isPure      bool // it is given as the source with no other word
	isApposed   bool // it is all of a cell, or all that follows a dash
	closes      bool // it is the last of its clause
	ownsCell    bool // it opens a cell, and so is its row's source or subject
	hasLines    bool
	leads       bool // it has lines and opens a cell, which is all about them
	heads       bool // what follows its clause is about it
}

// positionOf reads the role of some citations that stand together.
func (p *page) positionOf(r *reference, s *sentence, group span.Span) position {
	pos := position{Reading: p.readingOf(s)}
	if len(pos.Words) == 0 {
		return pos
	}
	pos.first, pos.last = pos.Index(group.Start), pos.Index(max(group.Start, group.End-1))
	clause := pos.Clauses[pos.Words[pos.first].Clause]
	opens := pos.first == 0 || pos.Words[pos.first-1].Clause != pos.Words[pos.first].Clause
	closes := pos.last == len(pos.Words)-1 || pos.Words[pos.last+1].Clause != pos.Words[pos.last].Clause
	before := pos.Text(pos.first - 1)
	pos.heads = pos.last+1 < len(pos.Words) && closes && pos.Clauses[pos.Words[pos.last+1].Clause].Join != prose.Turns && pos.Clauses[pos.Words[pos.last+1].Clause].Join != prose.Goes
	pos.closes, pos.ownsCell = closes, opens && (clause.Join == prose.Cell || pos.first == 0)
	pos.isApposed = opens && closes && pos.first > 0 && (clause.Join == prose.Cell || clause.Join == prose.Expands)
	pos.hasLines = r.lines != nil
	pos.leads = opens && clause.Join == prose.Cell && r.lines != nil
	switch {
	case r.form == treeForm:
		pos.role = topic
	case r.form == linkForm && r.lines == nil && r.block.Kind == markdown.Row &&
		(invitesReading(r.block.Text[r.at.Start:r.at.End]) || invitesReading(p.columnAt(r.block, r.at.Start))):
	case s.block != r.block, group.Empty(), r.form == linkForm && linksEvidence(r):
		pos.role = sourced
	case clause.Join == prose.Brackets && (opens || wordlist.In(before, "see in from at per source ref cf")),
		wordlist.In(before, "per source sources evidence ref"), before == "to" && pos.Text(pos.first-2) == "according",
		before == "see" && r.lines != nil && pos.first > 1,
		opens && closes && pos.first > 0 && (clause.Join == prose.Cell || clause.Join == prose.Expands && r.lines != nil && !pos.heads):
		pos.role = sourced
	case opens && (closes || p.saysNext(s, pos.last)), before == "as" && wordlist.In(pos.Text(pos.last+1), "shows says"):
		pos.role = topic
	case pos.followsPlaceWord():
		pos.role = located
	}
	pos.isPure = pos.role == sourced && (opens && closes || clause.Join != prose.Brackets || before == "see" || closes && wordlist.In(pos.Text(pos.first-2), "configured set"))
	return pos
}

// saysNext reports whether a word or code comes right after word i, and no comma, quotation or other citation.
func (p *page) saysNext(s *sentence, i int) bool {
	next := p.readingOf(s).Words[i+1]
	return !next.Comma && (next.Text != "" || span.Covered(p.outlineOf(s.block).code, next.Start) && !p.covered(s.block, next.Span))
}

// followsPlaceWord reports whether the word before the citation makes it the place of something.
func (pos position) followsPlaceWord() bool {
	switch pos.Text(pos.first - 1) {
	case "in", "at", "inside", "within":
		return true
	case "from":
		return pos.closes || pos.hasLines
	case "of":
		return pos.hasLines || pos.first > 1 && pos.Text(pos.first-2) == ""
	}
	return false
}

// invitesReading reports whether a link's text, or its column's name, offers more to read and so no evidence for the row.
func invitesReading(label string) bool {
	const invitations = "read reading more also guide guides tutorial tutorials"
	words := prose.Words(label)
	return hasAny(words, invitations) &&
		!slices.ContainsFunc(words, func(word string) bool {
			return !wordlist.In(word, invitations+" learn further see find out info information details")
		})
}

// linksEvidence reports whether a link is written as [1], or has a statement for its text.
func linksEvidence(r *reference) bool {
	label := strings.Trim(r.block.Text[r.at.Start:r.at.End], "[]")
	return label != "" && (skipDigits(label, 0) == len(label) ||
		strings.Contains(label, " ") && hasAny(prose.Words(label), "is are was were"))
}

// tie says how firmly the sentence places one of its keys in the cited file.
func (pos position) tie(m *mention) match.Tie {
	if len(pos.Words) == 0 {
		return match.Bound
	}
	i := pos.Index(m.at.Start)
	var tie match.Tie
	if i <= pos.last {
		tie = pos.tieBefore(min(pos.Index(m.at.End-1), max(i, pos.first-1)))
	} else {
		tie = pos.tieAfter(i)
	}
	switch {
	case m.Kind == match.Proper && !pos.isPure, m.Kind&figures != 0 && i > pos.last && pos.Clauses[pos.Words[i].Clause].Join == prose.Brackets && !pos.leads && pos.Words[i].Clause != pos.Words[pos.last].Clause:
		return match.Near // "a.txt (3 KB)" is about the file, and not from it
	case m.Kind&figures != 0 && pos.isPure && i == pos.last+1 && pos.Words[i].Comma:
		return match.Near // a remark after the source
	case !pos.ownsCell && pos.cellOf(i) != pos.cellOf(pos.first):
		return min(tie, match.Loose)
	case m.attributed && (tie >= match.Bound || pos.isSaidTo()):
		return match.Direct
	case m.mood&prose.Likens != 0 && m.Kind != match.Number && (i > pos.last || pos.first-i > 2 || pos.role != sourced):
		return match.Loose
	case m.Kind&(match.Quotation|figures) != 0 && pos.role == sourced && !pos.isPure && pos.Words[i].Clause != pos.Words[pos.first].Clause:
		return min(tie, match.Loose)
	case m.inner:
		return min(tie, match.Bound)
	}
	return tie
}

func (pos position) tieBefore(i int) match.Tie {
	const beside = 2 // words
	gap := pos.first - i - 1
	if wordlist.In(pos.Text(i+1), "is are") && pos.role == located {
		gap--
	}
	main := pos.Main(pos.first)
	if pos.role == sourced && pos.Clauses[main].Words == pos.last-pos.first+1 && pos.first > 0 {
		main = pos.Main(pos.first - 1) // it has a cell or a clause to itself
	}
	own := pos.Words[i].Clause == pos.Words[pos.first].Clause || pos.Main(i) == main
	switch {
	case pos.role == mentioned, pos.role == topic && (pos.first == 0 || gap > beside || !pos.closes || pos.Clauses[pos.Words[pos.first].Clause].Join == prose.Turns):
		return match.Loose
	case pos.Clauses[pos.Words[i].Clause].Join == prose.Brackets && pos.Words[i].Clause != pos.Words[pos.first].Clause && (!pos.isPure || gap > beside):
		return match.Loose
	case own && (gap <= beside || pos.isListed(i) || pos.opens(i) && pos.role == sourced && !pos.hasThing(i+1, pos.first)):
		return match.Direct
	case own && (pos.role == sourced || pos.opens(i) || gap <= 2*beside && !pos.hasThing(i+1, pos.first)):
		return match.Bound
	case pos.role != located && pos.runsOn(i, pos.first) && pos.Clauses[pos.Words[i].Clause].Join != prose.Brackets:
		if pos.opens(i) && pos.Clauses[pos.Words[i].Clause].Words == 1 {
			return match.Direct
		}
		return match.Bound
	}
	return match.Loose
}

func (pos position) tieAfter(i int) match.Tie {
	const beside = 2 // words
	main, clause := pos.Main(pos.last), pos.Words[i].Clause
	if pos.heads {
		main = pos.Main(pos.last + 1)
	}
	if next := pos.Words[pos.last+1].Clause; clause == next && pos.Clauses[next].Join == prose.Brackets && pos.Clauses[next].Words <= 3 && pos.opens(i) {
		return match.Direct // a.go (Pool type)
	}
	fronted := pos.role == located && pos.Words[pos.last+1].Comma && pos.first <= 3
	switch own := pos.Words[pos.last].Clause; {
	case clause == own && pos.Clauses[own].Join == prose.Brackets && pos.role != mentioned:
		if i == pos.last+1 {
			return match.Direct
		}
		return match.Bound
	case (pos.leads || pos.hasLines && i == pos.last+1) && pos.Clauses[clause].Join == prose.Brackets && pos.Words[pos.last+1].Clause == clause:
		return match.Bound
	case pos.role == mentioned && (!pos.heads || !pos.isListed(i)), pos.role == located && !fronted && !pos.heads, pos.Main(i) != main && !pos.runsOn(pos.last, i),
		pos.role == located && pos.Clauses[main].Join == prose.Cell:
		return match.Loose
	case clause == main && (pos.isListed(i) || pos.opens(i) || pos.role == sourced && pos.heads && i == len(pos.Words)-1 || pos.role == topic && i-pos.last-1 <= beside):
		return match.Direct
	case pos.Clauses[clause].Join == prose.Brackets && !pos.isListed(i):
		return match.Loose
	}
	return match.Bound
}

// isSaidTo reports whether the file is what a verb of saying is about.
func (pos position) isSaidTo() bool {
	return isSaying(pos.Text(pos.first-1)) || isSaying(pos.Text(pos.last+1)) || isSaying(pos.Text(pos.last+2))
}

// cellOf returns the clause that opens the cell of word i, or 0 outside a table.
func (pos position) cellOf(i int) int {
	n := pos.Main(i)
	for n > 0 && pos.Clauses[n].Join != prose.Cell {
		n--
	}
	return n
}

func (pos position) hasThing(from, to int) bool {
	return slices.ContainsFunc(pos.Words[from:to], func(w prose.Word) bool { return w.Text == "" })
}

// opens reports whether word i is the first of its clause, articles and numbering aside.
func (pos position) opens(i int) bool {
	for k := i - 1; k >= 0 && pos.Words[k].Clause == pos.Words[i].Clause; k-- {
		if text := pos.Words[k].Text; !wordlist.In(text, "the a an") && (text == "" || startsWithLetter(text)) {
			return false
		}
	}
	return true
}

// isListed reports whether word i is an item of a list that makes up its clause, but for a verb such as "exports".
func (pos position) isListed(i int) bool {
	if i+1 < len(pos.Words) && !pos.Words[i+1].Comma && pos.Words[i+1].Clause == pos.Words[i].Clause && pos.Text(i+1) != "and" {
		return false
	}
	for ; !pos.opens(i); i-- {
		switch before := pos.Text(i - 1); {
		case pos.Words[i].Comma, before == "and", pos.Text(i) == "and":
		default:
			return wordlist.In(before, "exports defines declares contains has provides implements")
		}
	}
	return true
}

// runsOn reports whether only colons, dashes and cells part two words, so that they are one statement.
func (pos position) runsOn(from, to int) bool {
	for i := from + 1; i <= to; i++ {
		if join := pos.Clauses[pos.Main(i)].Join; pos.Main(i) != pos.Main(i-1) && join != prose.Expands && join != prose.Cell || wordlist.In(pos.Words[i].Text, "→ ⇒") {
			return false
		}
	}
	return true
}

// supportedSentence returns the sentence before a citation's own, if that says no more than "Source:" or "See", and otherwise nil.
func (p *page) supportedSentence(r *reference, s *sentence) *sentence {
	if s.Start == 0 || s.block != r.block || r.fenced() || s.End-s.Start > longestCitation || s.block.Kind != markdown.Paragraph {
		return nil
	}
	words := prose.Words(p.prose(s, s.Span))
	// Without lines, "See" offers further reading.
	if len(words) != 1 || !wordlist.In(words[0], "source sources evidence ref") && (words[0] != "see" || r.lines == nil) {
		return nil
	}
	previous := p.sentenceAt(s.block, s.Start-1)
	if len(p.within(s.block, previous.Span)) > 0 || !strings.HasSuffix(strings.TrimRight(previous.text(), "\"” \n"), ".") {
		return nil
	}
	return previous
}
