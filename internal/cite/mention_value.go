package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/sys/wordlist"
	"github.com/assay-dev/assay/internal/token"
)

func valueKey(tok token.Token) match.Key {
	key := match.Key{Kind: match.Number, Text: tok.Text, Token: tok, Tally: tok.Weak}
	switch tok.Kind {
	case token.Date:
		key.Kind = match.Date
	case token.Name:
		key.Kind = match.Proper
	default:
	}
	return key
}

// keysIn gives the mentions in part of a sentence with its numbers, dates and proper names, which are dear to read and mean nothing without a file.
func (p *page) keysIn(s *sentence, in span.Span) (found []*mention) {
	for _, m := range p.mentionsIn(s) {
		if in.Holds(m.at.Start) {
			found = append(found, m)
		}
	}
	from := max(in.Start, s.Start)
	for _, tok := range token.Extract(p.prose(s, in)) {
		at := span.Of(tok.Offset, tok.Offset+len(tok.Text)).Shift(from)
		if _, known := s.values[at]; !known {
			if s.values == nil {
				s.values = map[span.Span]*mention{}
			}
			s.values[at] = p.readValue(s, tok, at)
		}
		if m := s.values[at]; m != nil {
			found = append(found, m)
		}
	}
	slices.SortStableFunc(found, func(a, b *mention) int { return a.at.Start - b.at.Start })
	for _, m := range found {
		if m.Kind&(match.Number|match.Truth|match.Date) != 0 && m.Topic == nil && m.Name == "" {
			p.readTopic(m, found)
		}
	}
	return slices.DeleteFunc(found, func(m *mention) bool { return m.Kind == match.Truth && m.Name == "" })
}

// readValue decides what a number, date or name is to its sentence. Labels such as "Phase 2" are nothing.
func (p *page) readValue(s *sentence, tok token.Token, at span.Span) *mention {
	if tok.Kind == token.Quotation || tok.Weak && tok.Kind != token.Number || at.End > s.End || tok.Kind == token.Name && (token.CodeShaped(tok.Text) || tok.Text == strings.ToUpper(tok.Text)) {
		return nil
	}
	m := &mention{Key: valueKey(tok), in: s, at: at, mood: p.moodAt(s, at.Start), stated: true}
	reading := p.readingOf(s)
	i := reading.Index(at.Start)
	if tok.Kind == token.Date && reading.Words[i].Start < at.Start { // REQ-01/02/03
		return nil
	}
	if tok.Kind != token.Number {
		m.stated = tok.Kind != token.Date // a date beside a file is as often the file's own
		return m
	}
	before, after := s.block.Text[s.Start:at.Start], s.block.Text[at.End:s.End]
	last, next := reading.Text(i-1), reading.Text(reading.Index(at.End-1)+1)
	if _, joined, ok := strings.Cut(reading.Text(i), "-"); ok && startsWithLetter(joined) && reading.Words[i].Start == at.Start {
		next = joined // a 3-failure threshold
	} else if !startsWithLetter(strings.TrimPrefix(after, " ")) {
		next = ""
	}
	switch {
	case wordlist.In(last, "phase step issue bug strategy option priority section part task test case line lines chapter figure table item fix pr problem "+
		"category stage level scenario rule criterion truth plan requirement goal milestone sprint wave finding gap decision question "+
		"appendix story epic ticket pitfall approach invariant lesson adr rfc tier layer round pass") &&
		strings.HasSuffix(strings.ToLower(before), last+" "),
		reading.Words[i].Start < at.Start && !strings.HasSuffix(before, "x") && !strings.HasSuffix(before, "v"), strings.HasSuffix(before, "#"), strings.HasPrefix(after, "×"), strings.HasPrefix(after, " * "), strings.HasSuffix(before, " * "), strings.HasSuffix(before, "§"), strings.HasSuffix(before, "/"),
		i == 0 && (next == "" || s.block.Kind == markdown.Heading) && !tok.HasUnit(), strutil.HasAnyPrefix(after, "+", "/", ".x"), strings.HasPrefix(after, "-") && next == "",
		wordlist.In(next, "lines line loc"), s.block.Kind == markdown.Row && wordlist.In(strings.ToLower(p.columnAt(s.block, at.Start)), "# id no no. lines line loc commit commits hash sha pr issue"):
		return nil
	}
	m.stated = tok.HasUnit() || strings.HasSuffix(strings.TrimSpace(before), "=") || next == "times" ||
		wordlist.In(last, "is are was were at to of after every default defaults max maximum minimum limit most least port version returns equals timeout exceed exceeds")
	isPlural := func(word string) bool { return len(word) > len("has") && strings.HasSuffix(word, "s") }
	counts := isPlural(next) || next != "" && !token.StopWord(next) && isPlural(reading.Text(reading.Index(at.End-1)+2))
	m.Tally = !m.stated && (tok.Weak || counts && !tok.HasUnit()) || wordlist.In(next, "tests files test")
	if tok.Weak && (next == "" || strings.EqualFold(tok.Text, "one")) { // as often a pronoun
		return nil
	}
	return m
}

// readTopic finds what a value measures: the words around it in its clause, and the name that it is given to.
func (p *page) readTopic(m *mention, others []*mention) {
	const wordsBefore, wordsAfter = 6, 2
	s, reading := m.in, p.readingOf(m.in)
	i, last := reading.Index(m.at.Start), reading.Index(m.at.End-1)
	from, to := i, last
	isAlone := reading.Clauses[reading.Words[i].Clause].Words <= last-i+3
	for from > max(0, i-wordsBefore) && (isAlone || !reading.Words[from].Comma && reading.Main(from-1) == reading.Main(i) || reading.Clauses[reading.Words[i].Clause].Join == prose.Expands) {
		from--
	}
	for to+1 < min(len(reading.Words), last+1+wordsAfter) && reading.Words[to+1].Clause == reading.Words[i].Clause && !reading.Words[to+1].Comma {
		to++
	}
	m.Topic = append([]string{}, p.stems(s, span.Of(reading.Words[from].Start, m.at.Start))...)
	m.Topic = append(m.Topic, p.stems(s, span.Of(m.at.End, reading.Words[to].End))...)
	for _, other := range slices.Backward(others) {
		if other.Kind != match.Name || other.inner || other.at.End > m.at.Start || other.at.Start < reading.Words[from].Start {
			continue
		}
		between := reading.Words[min(i, reading.Index(other.at.Start)+1):i]
		if !slices.ContainsFunc(between, func(w prose.Word) bool {
			return !wordlist.In(w.Text, "is defaults default to of set constant with at currently now value its") || w.Comma && w.Text != "default"
		}) && (m.Kind != match.Truth || m.mood&prose.Conditions == 0) {
			m.Name = other.Name
		}
		for _, part := range match.Parts(other.Name) {
			m.Topic = append(m.Topic, claimWords(part)...)
		}
		break
	}
	for _, other := range others {
		// The name that opens the statement, in this sentence or before a dash or in a row's first cell.
		if k := reading.Index(other.at.Start); other.Kind == match.Name && !other.inner && other.at.End <= m.at.Start && (k == 0 || reading.Words[k-1].Clause != reading.Words[k].Clause) {
			m.Owner = other.Name
		}
	}
	// "`LIMIT` — how many to keep (default: 5)", or a row with a column of defaults.
	isDefault := wordlist.In(reading.Text(i-1), "default defaults") || reading.Text(i-2) == "defaults" || s.block.Kind == markdown.Row && wordlist.In(strings.ToLower(p.columnAt(s.block, m.at.Start)), "default value")
	if first := others[0]; m.Name == "" && isDefault && first.Kind == match.Name && first.at.Start == s.Start {
		m.Name = first.Name
	}
	slices.Sort(m.Topic)
	m.Topic = slices.Compact(m.Topic)
}
