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

// A standing is a citation's place among the words of its sentence.
type standing struct {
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

// standingOf reads the role of some citations that stand together.
func (p *page) standingOf(r *reference, s *sentence, group span.Span) standing {
	st := standing{Reading: p.readingOf(s)}
	if len(st.Words) == 0 {
		return st
	}
	st.first, st.last = st.Index(group.Start), st.Index(max(group.Start, group.End-1))
	clause := st.Clauses[st.Words[st.first].Clause]
	opens := st.first == 0 || st.Words[st.first-1].Clause != st.Words[st.first].Clause
	closes := st.last == len(st.Words)-1 || st.Words[st.last+1].Clause != st.Words[st.last].Clause
	before := st.Text(st.first - 1)
	st.heads = st.last+1 < len(st.Words) && closes && st.Clauses[st.Words[st.last+1].Clause].Join != prose.Turns && st.Clauses[st.Words[st.last+1].Clause].Join != prose.Goes
	st.closes, st.ownsCell = closes, opens && (clause.Join == prose.Cell || st.first == 0)
	st.isApposed = opens && closes && st.first > 0 && (clause.Join == prose.Cell || clause.Join == prose.Expands)
	st.hasLines = r.lines != nil
	st.leads = opens && clause.Join == prose.Cell && r.lines != nil
	switch {
	case r.form == treeForm:
		st.role = topic
	case r.form == linkForm && r.lines == nil && r.block.Kind == markdown.Row &&
		(invitesReading(r.block.Text[r.at.Start:r.at.End]) || invitesReading(p.columnAt(r.block, r.at.Start))):
	case s.block != r.block, group.Empty(), r.form == linkForm && linksEvidence(r):
		st.role = sourced
	case clause.Join == prose.Brackets && (opens || wordlist.In(before, "see in from at per source ref cf")),
		wordlist.In(before, "per source sources evidence ref"), before == "to" && st.Text(st.first-2) == "according",
		before == "see" && r.lines != nil && st.first > 1,
		opens && closes && st.first > 0 && (clause.Join == prose.Cell || clause.Join == prose.Expands && r.lines != nil && !st.heads):
		st.role = sourced
	case opens && (closes || p.saysNext(s, st.last)), before == "as" && wordlist.In(st.Text(st.last+1), "shows says"):
		st.role = topic
	case st.followsPlaceWord():
		st.role = located
	}
	st.isPure = st.role == sourced && (opens && closes || clause.Join != prose.Brackets || before == "see" || closes && wordlist.In(st.Text(st.first-2), "configured set"))
	return st
}

// saysNext reports whether a word or code comes right after word i, and no comma, quotation or other citation.
func (p *page) saysNext(s *sentence, i int) bool {
	next := p.readingOf(s).Words[i+1]
	return !next.Comma && (next.Text != "" || span.Covered(p.outlineOf(s.block).code, next.Start) && !p.covered(s.block, next.Span))
}

// followsPlaceWord reports whether the word before the citation makes it the place of something.
func (st standing) followsPlaceWord() bool {
	switch st.Text(st.first - 1) {
	case "in", "at", "inside", "within":
		return true
	case "from":
		return st.closes || st.hasLines
	case "of":
		return st.hasLines || st.first > 1 && st.Text(st.first-2) == ""
	}
	return false
}

// invitesReading reports whether a link's text, or its column's name, offers more to read and so no evidence for the row.
func invitesReading(label string) bool {
	words := prose.Words(label)
	return slices.ContainsFunc(words, func(word string) bool { return wordlist.In(word, "read reading more also") }) &&
		!slices.ContainsFunc(words, func(word string) bool {
			return !wordlist.In(word, "read reading more also learn further see find out info information details")
		})
}

// linksEvidence reports whether a link is written as [1], or has a statement for its text.
func linksEvidence(r *reference) bool {
	label := strings.Trim(r.block.Text[r.at.Start:r.at.End], "[]")
	return label != "" && (skipDigits(label, 0) == len(label) ||
		strings.Contains(label, " ") && slices.ContainsFunc(prose.Words(label), func(word string) bool { return wordlist.In(word, "is are was were") }))
}

// tie says how firmly the sentence places one of its keys in the cited file.
func (st standing) tie(m *mention) match.Tie {
	if len(st.Words) == 0 {
		return match.Bound
	}
	i := st.Index(m.at.Start)
	var tie match.Tie
	if i <= st.last {
		tie = st.tieBefore(min(st.Index(m.at.End-1), max(i, st.first-1)))
	} else {
		tie = st.tieAfter(i)
	}
	switch {
	case m.Kind == match.Proper && !st.isPure, m.Kind&figures != 0 && i > st.last && st.Clauses[st.Words[i].Clause].Join == prose.Brackets && !st.leads && st.Words[i].Clause != st.Words[st.last].Clause:
		return match.Near // "a.txt (3 KB)" is about the file, and not from it
	case m.Kind&figures != 0 && st.isPure && i == st.last+1 && st.Words[i].Comma:
		return match.Near // a remark after the source
	case !st.ownsCell && st.cellOf(i) != st.cellOf(st.first):
		return min(tie, match.Loose)
	case m.attributed && (tie >= match.Bound || st.isSaidTo()):
		return match.Direct
	case m.mood&prose.Likens != 0 && m.Kind != match.Number && (i > st.last || st.first-i > 2 || st.role != sourced):
		return match.Loose
	case m.Kind&(match.Quotation|figures) != 0 && st.role == sourced && !st.isPure && st.Words[i].Clause != st.Words[st.first].Clause:
		return min(tie, match.Loose)
	case m.inner:
		return min(tie, match.Bound)
	}
	return tie
}

func (st standing) tieBefore(i int) match.Tie {
	const beside = 2 // words
	gap := st.first - i - 1
	if wordlist.In(st.Text(i+1), "is are") && st.role == located {
		gap--
	}
	main := st.Main(st.first)
	if st.role == sourced && st.Clauses[main].Words == st.last-st.first+1 && st.first > 0 {
		main = st.Main(st.first - 1) // it has a cell or a clause to itself
	}
	own := st.Words[i].Clause == st.Words[st.first].Clause || st.Main(i) == main
	switch {
	case st.role == mentioned, st.role == topic && (st.first == 0 || gap > beside || !st.closes || st.Clauses[st.Words[st.first].Clause].Join == prose.Turns):
		return match.Loose
	case st.Clauses[st.Words[i].Clause].Join == prose.Brackets && st.Words[i].Clause != st.Words[st.first].Clause && (!st.isPure || gap > beside):
		return match.Loose
	case own && (gap <= beside || st.isListed(i) || st.opens(i) && st.role == sourced && !st.hasThing(i+1, st.first)):
		return match.Direct
	case own && (st.role == sourced || st.opens(i) || gap <= 2*beside && !st.hasThing(i+1, st.first)):
		return match.Bound
	case st.role != located && st.runsOn(i, st.first) && st.Clauses[st.Words[i].Clause].Join != prose.Brackets:
		if st.opens(i) && st.Clauses[st.Words[i].Clause].Words == 1 {
			return match.Direct
		}
		return match.Bound
	}
	return match.Loose
}

func (st standing) tieAfter(i int) match.Tie {
	const beside = 2 // words
	main, clause := st.Main(st.last), st.Words[i].Clause
	if st.heads {
		main = st.Main(st.last + 1)
	}
	if next := st.Words[st.last+1].Clause; clause == next && st.Clauses[next].Join == prose.Brackets && st.Clauses[next].Words <= 3 && st.opens(i) {
		return match.Direct // a.go (Pool type)
	}
	fronted := st.role == located && st.Words[st.last+1].Comma && st.first <= 3
	switch own := st.Words[st.last].Clause; {
	case clause == own && st.Clauses[own].Join == prose.Brackets && st.role != mentioned:
		if i == st.last+1 {
			return match.Direct
		}
		return match.Bound
	case (st.leads || st.hasLines && i == st.last+1) && st.Clauses[clause].Join == prose.Brackets && st.Words[st.last+1].Clause == clause:
		return match.Bound
	case st.role == mentioned && (!st.heads || !st.isListed(i)), st.role == located && !fronted && !st.heads, st.Main(i) != main && !st.runsOn(st.last, i),
		st.role == located && st.Clauses[main].Join == prose.Cell:
		return match.Loose
	case clause == main && (st.isListed(i) || st.opens(i) || st.role == sourced && st.heads && i == len(st.Words)-1 || st.role == topic && i-st.last-1 <= beside):
		return match.Direct
	case st.Clauses[clause].Join == prose.Brackets && !st.isListed(i):
		return match.Loose
	}
	return match.Bound
}

// isSaidTo reports whether the file is what a verb of saying is about.
func (st standing) isSaidTo() bool {
	return isSaying(st.Text(st.first-1)) || isSaying(st.Text(st.last+1)) || isSaying(st.Text(st.last+2))
}

// cellOf returns the clause that opens the cell of word i, or 0 outside a table.
func (st standing) cellOf(i int) int {
	n := st.Main(i)
	for n > 0 && st.Clauses[n].Join != prose.Cell {
		n--
	}
	return n
}

func (st standing) hasThing(from, to int) bool {
	return slices.ContainsFunc(st.Words[from:to], func(w prose.Word) bool { return w.Text == "" })
}

// opens reports whether word i is the first of its clause, articles and numbering aside.
func (st standing) opens(i int) bool {
	for k := i - 1; k >= 0 && st.Words[k].Clause == st.Words[i].Clause; k-- {
		if text := st.Words[k].Text; !wordlist.In(text, "the a an") && (text == "" || startsWithLetter(text)) {
			return false
		}
	}
	return true
}

// isListed reports whether word i is an item of a list that makes up its clause, but for a verb such as "exports".
func (st standing) isListed(i int) bool {
	if i+1 < len(st.Words) && !st.Words[i+1].Comma && st.Words[i+1].Clause == st.Words[i].Clause && st.Text(i+1) != "and" {
		return false
	}
	for ; !st.opens(i); i-- {
		switch before := st.Text(i - 1); {
		case st.Words[i].Comma, before == "and", st.Text(i) == "and":
		default:
			return wordlist.In(before, "exports defines declares contains has provides implements")
		}
	}
	return true
}

// runsOn reports whether only colons, dashes and cells part two words, so that they are one statement.
func (st standing) runsOn(from, to int) bool {
	for i := from + 1; i <= to; i++ {
		if join := st.Clauses[st.Main(i)].Join; st.Main(i) != st.Main(i-1) && join != prose.Expands && join != prose.Cell || wordlist.In(st.Words[i].Text, "→ ⇒") {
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
