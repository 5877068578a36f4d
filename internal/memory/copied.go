package memory

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
)

// A supportCheck spares most memories the reading of tokens, which costs as much as
// a hundred records' invariants. It takes the passages of a memory in which a key token
// could stand. If there are none, or each is copied from the evidence, no token is missing.
// It only ever accepts: any doubt goes to Unsupported.
type supportCheck struct {
	plainWords map[string]bool
	unitWords  map[string]bool
	// shortWords holds plain words of up to eight bytes, as numbers, four to a bucket.
	shortWords *[1 << shortWordBits][4]uint64
	words      []span.Span
	passages   []passage
}

// A passage is open at an end where the memory has no plain words beside its tokens.
type passage struct {
	text               string
	openStart, openEnd bool
}

// margin is how many words on each side can change what a token means, as in "5 per cent".
const margin = 2

// maxPlainWords bounds what is remembered of a log's vocabulary.
const maxPlainWords = 1 << 16

// shortWordBits keeps the table small enough to stay in the processor's cache.
const shortWordBits = 11

// prepare finds the passages of a memory, and reports whether it has any.
func (s *supportCheck) prepare(text string) bool {
	text = strings.TrimRight(text, ". \n")
	s.words, s.passages = s.words[:0], s.passages[:0]
	for start := 0; start <= len(text); {
		end := wordEnd(text, start)
		s.words = append(s.words, span.Of(start, end))
		start = end + 1
	}
	first, last, quoting := -1, -1, false
	for i, where := range s.words {
		if s.isPlainAt(text, where) {
			continue
		}
		word := text[where.Start:where.End]
		if first >= 0 && i-last > s.reach(text, last)+1 && !quoting {
			s.addPassage(text, first, last)
			first = -1
		}
		if last = i; first < 0 {
			first = i
		}
		// A quotation or code span makes tokens of plain words, up to some later mark.
		quoting = quoting || strings.ContainsFunc(word, func(r rune) bool { return r == '"' || r == '\'' || r == '`' || r > '~' })
	}
	if first >= 0 {
		s.addPassage(text, first, last)
	}
	return len(s.passages) > 0
}

// wordEnd finds the next space or the end, eight bytes at a time: words are too short for IndexByte.
func wordEnd(text string, i int) int {
	const each = 0x0101010101010101
	for ; i+8 <= len(text); i += 8 {
		word := binary.LittleEndian.Uint64([]byte(text[i:i+8])) ^ each*' '
		if spaces := (word - each) &^ word & (each * 0x80); spaces != 0 {
			return i + bits.TrailingZeros64(spaces)/8
		}
	}
	for i < len(text) && text[i] != ' ' {
		i++
	}
	return i
}

func (s *supportCheck) addPassage(text string, first, last int) {
	from, to := first, min(last+s.reach(text, last), len(s.words)-1)
	for from > max(0, first-margin) && qualifies(s.word(text, from-1)) {
		from--
	}
	s.passages = append(s.passages, passage{text[s.words[from].Start:s.words[to].End], from == first, to == last})
}

func (s *supportCheck) word(text string, i int) string { return text[s.words[i].Start:s.words[i].End] }

// reach is how many words after a token's last can belong to it: its unit, or the rest of a range or date.
func (s *supportCheck) reach(text string, last int) int {
	if last+1 == len(s.words) {
		return 0
	}
	next := strings.TrimRight(s.word(text, last+1), ",.")
	if qualifies(next) {
		return margin
	}
	unit, known := s.unitWords[next]
	if !known {
		if s.unitWords == nil || len(s.unitWords) == maxPlainWords {
			s.unitWords = map[string]bool{}
		}
		tokens := token.Extract("5 " + next)
		unit = len(tokens) != 1 || tokens[0].Text != "5"
		s.unitWords[strings.Clone(next)] = unit
	}
	if unit {
		return 1
	}
	return 0
}

// qualifies reports whether a plain word can join a token, or change what the one beside it means.
func qualifies(word string) bool {
	switch word {
	case "a", "A", "an", "and", "or", "to", "of", "the", "per", "square", "cubic", "minus", "negative", "between", "from", "through":
		return true
	}
	if len(word) >= 3 {
		switch word[:3] {
		case "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec":
			return true
		}
	}
	return word != "" && word[0]-'A' < 26
}

// isPlainAt is isPlain, mostly without a look at each letter or into the map.
func (s *supportCheck) isPlainAt(text string, word span.Span) bool {
	size := word.End - word.Start
	if size == 0 || size > 8 || word.Start+8 > len(text) || text[word.End-1] == 0 {
		return s.isPlain(text[word.Start:word.End])
	}
	if s.shortWords == nil {
		s.shortWords = new([1 << shortWordBits][4]uint64)
	}
	packed := binary.LittleEndian.Uint64([]byte(text[word.Start:word.Start+8])) & (math.MaxUint64 >> (64 - 8*size))
	b := &s.shortWords[packed*goldenRatio>>(64-shortWordBits)]
	if min(b[0]^packed, b[1]^packed, b[2]^packed, b[3]^packed) == 0 { // one branch, not four
		return true
	}
	plain := s.isPlain(text[word.Start:word.End])
	if plain {
		*b = [4]uint64{packed, b[0], b[1], b[2]}
	}
	return plain
}

// isPlain reports whether a word can be part of a key token only next to one that is not plain.
func (s *supportCheck) isPlain(word string) bool {
	if last := len(word) - 1; last > 0 && (word[last] == ',' || word[last] == '.') {
		word = word[:last]
	}
	for i := range len(word) {
		if c := word[i]; c-'a' >= 26 && (i > 0 || c-'A' >= 26) {
			return false
		}
	}
	plain, known := s.plainWords[word]
	if !known {
		if s.plainWords == nil || len(s.plainWords) == maxPlainWords {
			s.plainWords = map[string]bool{}
		}
		// In this setting every name, number word and scale word gives a token, and so would "a".
		plain = word == "a" || word == "A" || word != "" && !strings.EqualFold(word, "half") && len(token.Extract("a "+word+" hundred")) == 0
		s.plainWords[strings.Clone(word)] = plain
	}
	return plain
}

// copied reports whether each passage of the prepared memory stands in some piece of evidence.
func (s *supportCheck) copied(evidence []Evidence) bool {
	for _, p := range s.passages {
		if !slices.ContainsFunc(evidence, func(e Evidence) bool { return s.standsIn(p, e.Text) }) {
			return false
		}
	}
	return true
}

// standsIn looks at the first place only, so that no text can make it slow. Nothing
// beside the passage may run on into it, as "million" would after "30".
func (s *supportCheck) standsIn(p passage, text string) bool {
	before, after, found := strings.Cut(text, p.text)
	if !found {
		return false
	}
	if before != "" {
		words := strings.TrimRight(before, " \n")
		if words == before || p.openStart && !s.isPlain(words[strings.LastIndexAny(words, " \n")+1:]) {
			return false
		}
	}
	rest := strings.TrimLeft(after, ".,;")
	words := strings.TrimLeft(rest, " \n")
	if words == "" {
		return true
	}
	next, _, _ := strings.Cut(words, " ")
	return words != rest && (!p.openEnd || after[0] == '.' && next != "" && next[0]-'A' < 26 || s.isPlainAt(words, span.Span{End: len(next)}))
}

// holdsTokens takes the memory that was last prepared.
func (s *supportCheck) holdsTokens(text string, evidence []Evidence) bool {
	return s.copied(evidence) || !slices.ContainsFunc(match.NewCopies(union(evidence)).FindTokens(token.ReadClaim(text)), func(s match.Sighting) bool {
		return !s.Holds() && s.Kind != match.Proper
	})
}
