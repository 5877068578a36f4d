package match

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/token"
)

func (p Place) sightValue(s *Sighting) {
	switch {
	case s.Kind == Number && s.Token.IsPlainNumber() && p.KeepsSettings():
		if p.sightQuantity(s); p.Cited == nil && s.Owner != "" && s.Change == Unchanged && (s.Where&Held == 0 || s.Common) {
			p.sightWithin(s)
		}
	case p.Type != Source || s.Kind == Number && (p.Size() == 1 || strings.Contains(p.Text, s.Text)):
		p.sightStated(s)
	default:
		s.Where = Elsewhere // code seldom spells out a date, a version or a proper name
	}
}

// KeepsSettings reports whether the file gives its numbers to names, as code does, rather than telling or tabulating them.
func (f *File) KeepsSettings() bool {
	return f.Type == Source || f.Type == Data && !strings.HasSuffix(f.Path, "sv") && !strings.Contains(f.Path, ".json") || strings.Contains(f.Path, ".env")
}

// sightStated looks for a value in prose or data.
func (p Place) sightStated(s *Sighting) {
	if p.statesAsWritten(s.Token) {
		s.Where = AtLines
		return
	}
	var lines []int
	for _, r := range p.RangesOf(p.Words.Find(s.Token)) {
		lines = append(lines, r.From)
	}
	if s.Kind == Number && p.Type != Prose {
		lines = append(lines, p.linesOfRelease(strings.TrimPrefix(s.Token.Text, "v"))...)
	}
	slices.Sort(lines)
	if p.locate(s, slices.Compact(lines), p.frame); s.Where&Held != 0 || s.Kind == Proper {
		return
	}
	const longest = 12 // a longer range has numbers about everything
	if p.Size() > longest || p.Cited == nil && p.LineCount() > longest {
		return
	}
	rival, most := 0, 0
	for n := range p.Each {
		if line := p.Line(n); len(line) <= longestLine && strings.ContainsAny(line, "0123456789") {
			if shared := p.onTopic(s.Key, n); shared > most && slices.ContainsFunc(token.Extract(line), func(t token.Token) bool { return t.Kind == s.Token.Kind }) {
				rival, most = n, shared
			}
		}
	}
	if rival != 0 && (s.Where == Nowhere || p.onTopic(s.Key, s.At.From) <= most) {
		s.Where, s.Change, s.At = AtLines, Altered, Range{rival, rival}
	}
}

// statesAsWritten tries the first few cited lines that spell a value as the claim does. That mostly spares a long file its preparing.
func (p Place) statesAsWritten(value token.Token) bool {
	const longFile, mostLines = 8 << 10, 3
	if len(p.Text) < longFile {
		return false
	}
	tried := 0
	for _, n := range p.LinesOfName(value.Text) {
		if line := p.Line(n); p.Covers(n) && len(line) <= longestLine {
			// A unit may be wrapped onto the next line.
			if spans := token.NewTextOf(p.Path, p.Lines(n, n+1)).Find(value); len(spans) > 0 && spans[0].Start < len(line) {
				return true
			}
			if tried++; tried == mostLines {
				break
			}
		}
	}
	return false
}

// linesOfRelease finds the 18.2.0 that a claim calls 18.
func (f *File) linesOfRelease(number string) (lines []int) {
	for from := 0; ; {
		i := strings.Index(f.Text[from:], number+".")
		if i < 0 {
			return lines
		}
		start := from + i
		from = start + len(number)
		rest := f.Text[from:]
		rest = rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789."))]
		if strings.Count(number+rest, ".") == 2 && (start == 0 || !isDigit(f.Text[start-1]) && f.Text[start-1] != '.') {
			lines = append(lines, f.LineAt(start))
		}
	}
}

// onTopic counts the words of what a value measures that a line has. Its name counts for two.
func (f *File) onTopic(key *Key, line int) (shared int) {
	held := newPassage(f.Line(line))
	for _, stem := range key.Topic {
		if held.hasStem(stem) {
			shared++
		}
	}
	if key.Name != "" && slices.Contains(f.LinesOfName(key.Name), line) {
		shared += 2
	}
	return shared
}

// A bid is a quantity with how well it answers what a claim speaks of.
type bid struct {
	quantity
	fit int
}

func (b *bid) raise(other bid) {
	if b.line == 0 || other.fit > b.fit {
		*b = other
	}
}

// bids are the best of a file's quantities in each way of answering a number.
type bids struct {
	equal, astray bid // the same value, at the place and away from it
	given, rival  bid // another, given to the number's own name, and on its topic
	rivals        int
}

func (p Place) bidsFor(key *Key) (all bids) {
	scope := p.frame()
	for _, q := range p.quantities() {
		isEqual := key.Token.Equals(q.Quantity)
		isNamed := q.assigned && !q.remark && key.Name != "" && Fold(q.name) == Fold(key.Name)
		isCited := p.Covers(q.line) || slices.Contains(scope, q.line) || q.assigned && p.uses(q.name)
		if !isEqual && (q.remark || !isCited && !isNamed || !q.assigned && q.Value <= 1) {
			continue
		}
		switch b := (bid{q, p.fit(key, q)}); {
		case isEqual && isCited:
			all.equal.raise(b)
		case isEqual:
			all.astray.raise(b)
		case key.Token.HasUnit() && (q.HasUnit() && !key.Token.Measures(q.Quantity) || strings.HasPrefix(q.written, "0x")):
		case isNamed && (q.Value != 0 || p.Cited != nil): // zero is how a counter starts
			all.given.raise(b)
		default:
			all.rivals++
			all.rival.raise(b)
		}
	}
	return all
}

// sightQuantity compares a number with those of the code that are about the same thing.
// That an equal one stands somewhere says little, since small numbers stand everywhere.
func (p Place) sightQuantity(s *Sighting) {
	all := p.bidsFor(s.Key)
	equal, astray, given, rival := all.equal, all.astray, all.given, all.rival
	differs := func(b bid, change Change) {
		s.Where, s.Change, s.At, s.Seen = AtLines, change, Range{b.line, b.line}, b.written
	}
	switch {
	case given.line != 0 && max(equal.fit, astray.fit) < given.fit:
		differs(given, Altered)
		s.Declared, s.Put = true, given.name
	case equal.line != 0 && (equal.fit > 0 || p.Cited != nil || rival.fit <= 2 || !rival.assigned), s.Tally && (rival.fit < 2 || !rival.assigned):
		if s.Where = Elsewhere; equal.line != 0 {
			s.Where, s.Common = AtLines, equal.fit == 0 && (p.Size() != 1 || equal.Value <= 2)
		}
	case astray.line != 0 && astray.fit > 0 && astray.fit >= rival.fit && p.Cited != nil && astray.assigned && !astray.remark:
		s.Where, s.At, s.Only = InFile, Range{astray.line, astray.line}, true
	case p.Cited == nil:
		// A whole file has numbers about everything, so the name must agree in more than one way, or the number be nowhere among those of its kind.
		isAbsent := equal.line == 0 && !s.Tally
		isSure := rival.assigned && (rival.fit > 2 || rival.fit > 1 && s.Tie == Direct)
		if rival.Value != 0 && (isSure || isAbsent && (rival.assigned && rival.fit > 1 || p.isOfKind(s.Key, rival.quantity))) {
			differs(rival, Reworded)
			s.Common = !isSure
		}
	case rival.fit > 1 && rival.assigned && p.Size() <= shortPlace:
		differs(rival, Altered)
	case rival.fit > 1, rival.fit > 0 && astray.line == 0 && !s.Tally:
		differs(rival, Reworded)
	case all.rivals == 1 && p.Size() == 1 && rival.assigned && astray.line == 0:
		differs(rival, Reworded)
	case astray.line != 0:
		s.Where, s.Common = InFile, true
	}
}

// sightWithin narrows a whole file to the function or type that a number is told of, and asks whether that gives another.
func (p Place) sightWithin(s *Sighting) {
	if declared := p.declarations(s.Owner); len(declared) == 1 && p.ScopeAt(declared[0]).Size() > 1 {
		within := Sighting{Key: s.Key, Where: Nowhere, Change: Unchanged}
		p.Cited = []Range{p.ScopeAt(declared[0])}
		if p.sightQuantity(&within); within.Change != Unchanged {
			// "`client()`: 45 s" gives the function's own setting.
			if *s = within; s.Name == s.Owner && s.Token.IsDuration() && p.isTimer(s.At.From) {
				s.Change, s.Declared, s.Put = Altered, true, s.Name
			}
		}
	}
}

// uses reports whether the cited lines use a constant.
func (p Place) uses(name string) bool {
	return len(name) > 2 && token.CodeShaped(name) && slices.ContainsFunc(p.LinesOfName(name), p.Covers)
}

// fit says how surely a quantity is about what a number measures.
func (f *File) fit(key *Key, q quantity) int {
	fit := f.onTopic(key, q.line)
	if q.assigned {
		fit += CountShared(key.Topic, stemsOf(q.name))
		if key.Name != "" && Fold(q.name) == Fold(key.Name) {
			fit += 4
		}
	}
	if f.isOfKind(key, q) {
		fit++
	}
	return fit
}

// isOfKind reports whether a quantity measures what a number's unit does, by its own unit or by its look.
func (f *File) isOfKind(key *Key, q quantity) bool {
	return key.Token.Measures(q.Quantity) || key.Token.IsDuration() && !q.HasUnit() && f.isTimer(q.line)
}

// isTimer reports whether a line, or the call that it continues, waits for something.
func (f *File) isTimer(line int) bool {
	text := strutil.LowerASCII(f.Line(line))
	if above := strings.TrimSpace(f.Line(line - 1)); strings.HasSuffix(above, ",") || strings.HasSuffix(above, "(") {
		text += strutil.LowerASCII(above)
	}
	if strutil.HasAnyPrefix(strings.TrimSpace(text), "},") { // the end of a callback
		for n := line - 1; n > 0; n-- {
			if above := f.Line(n); strings.TrimSpace(above) != "" && indentOf(above) <= indentOf(f.Line(line)) {
				text += strutil.LowerASCII(above)
				break
			}
		}
	}
	return strutil.ContainsAny(text, "timeout", "interval", "delay", "sleep", "ttl", "duration", "wait", "period", "debounce")
}

// sightTruth compares true or false with what the one line that sets a name gives it.
func (p Place) sightTruth(s *Sighting) {
	s.Where = Elsewhere
	var given []lexeme
	for _, n := range p.LinesOfName(s.Name) {
		if !p.Covers(n) || len(p.Line(n)) > longestLine {
			continue
		}
		line := lex(nil, token.CodeWithoutComment(p.Line(n)), n)
		for i, l := range line {
			if name, assigned := receiver(line[:i]); l.class == truth && assigned && name == s.Name {
				given = append(given, l)
			}
		}
	}
	if len(given) > 0 {
		s.Where = AtLines
		if !slices.ContainsFunc(given, func(l lexeme) bool { return strings.EqualFold(l.text, s.Text) }) {
			s.Change, s.At, s.Seen = Reworded, Range{given[0].line, given[0].line}, given[0].written
		}
	}
}
