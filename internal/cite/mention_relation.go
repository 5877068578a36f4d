package cite

import (
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// readRelations notes which function is said to call which, and in which the claim is said to happen.
func (p *page) readRelations(s *sentence) {
	reading := p.readingOf(s)
	var previous *mention
	for _, m := range s.mentions {
		if m.Kind != match.Name || m.inner {
			continue
		}
		i := reading.Index(m.at.Start)
		opens := i == 0 || reading.Words[i-1].Clause != reading.Words[i].Clause || !startsWithLetter(reading.Text(i-1)) && reading.Text(i-1) != ""
		next := reading.Text(i + 1)
		acts := opens && strings.HasSuffix(next, "s") && !wordlist.In(next, "is was has as exists") && reading.Words[i+1].Clause == reading.Words[i].Clause
		m.Encloses = acts || wordlist.In(reading.Text(i-1), "in inside within")
		if previous != nil && previous.at != m.at {
			if kind, outer, inner := relationOf(reading, previous, m); kind != 0 && outer.Distinctive() {
				call := *inner
				call.Key = match.Key{Kind: kind, Text: inner.Text, Name: inner.Name, Owner: outer.Name}
				call.at, call.mood = m.at, m.mood&^prose.Likens|previous.mood
				s.mentions = append(s.mentions, &call)
			}
		}
		previous = m
	}
}

// relationOf reads "A calls B", "B is called by A" and "B is defined in A". The kind is 0 if there is none.
func relationOf(reading *prose.Reading, first, second *mention) (kind match.Kind, outer, inner *mention) {
	var words []string
	from, to := reading.Index(first.at.Start), reading.Index(second.at.Start)
	for _, w := range reading.Words[min(from+1, to):to] {
		if w.Clause == reading.Words[to].Clause && !wordlist.In(w.Text, "the method function also then only directly is are") {
			words = append(words, w.Text)
		}
	}
	switch between := strings.Join(words, "-"); {
	case reading.Main(from) != reading.Main(to), from > 0 && wordlist.In(reading.Text(from-1), "in of from for with to on and or"):
	case wordlist.In(between, "calls invokes delegates-to"):
		return match.Call, first, second
	case wordlist.In(between, "called-by called-from called-in invoked-by invoked-from invoked-in"):
		return match.Call, second, first
	case wordlist.In(between, "in defined-in declared-in field-in field-of check-in call-in") && first.Distinctive():
		return match.Member, second, first
	}
	return 0, nil, nil
}
