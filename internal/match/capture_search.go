package match

import (
	"slices"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/token"
)

// A presence is how much of a key the evidence holds.
type presence int

const (
	lacking presence = iota
	nearly
	wholly
)

// citedCaptures are those that one claim cites.
type citedCaptures []*capture

func (cs citedCaptures) hold(phrase string) bool {
	return slices.ContainsFunc(cs, func(c *capture) bool { return c.index.Holds(phrase) })
}

func (cs citedCaptures) holdAll(phrases []string) bool {
	return len(phrases) > 0 && !slices.ContainsFunc(phrases, func(p string) bool { return !cs.hold(p) })
}

// countOtherwise reports whether the files put some number before a word.
func (cs citedCaptures) countOtherwise(word string) bool {
	return word != "" && slices.ContainsFunc(cs, func(c *capture) bool { return c.index.Counted(word) })
}

func (cs citedCaptures) presenceOf(key *Key) presence {
	if cs.hold(key.Text) {
		return wholly
	}
	var holds func(*capture) bool
	switch key.Kind {
	case Proper:
		return cs.name(key.Text)
	case Quotation:
		return cs.quotation(key.Text)
	case Number:
		holds = func(c *capture) bool { return c.figures().Holds(key.Token) }
	case Date:
		holds = func(c *capture) bool {
			return c.remembered("date "+key.Text, func() bool { return c.text.Find(key.Token) != nil })
		}
	default:
		return cs.literal(key.Text)
	}
	if slices.ContainsFunc(cs, holds) {
		return wholly
	}
	return lacking
}

func nameWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !token.LetterOrDigit(r) && r != '_' })
}

// name accepts a name whose words are all there, in either number.
func (cs citedCaptures) name(name string) presence {
	words := nameWords(strings.ToLower(name))
	if cs.hold(strings.Join(words, "")) {
		return wholly
	}
	found, lost := 0, 0
	for _, word := range words {
		switch {
		case token.StopWord(word) || len(word) == 1:
		case cs.hold(word), cs.hold(word + "s"), cs.hold(strings.TrimSuffix(word, "s")):
			found++
		default:
			lost++
		}
	}
	switch {
	case found == 0:
		return lacking
	case lost > 0:
		return nearly
	}
	return wholly
}

func (cs citedCaptures) quotation(text string) presence {
	if cs.hold(strings.TrimRight(text, ".,;:!?")) {
		return wholly
	}
	// Only a quotation whose words are mostly there is worth a reading of the whole file.
	words := slices.DeleteFunc(nameWords(strings.ToLower(text)), token.StopWord)
	if all := len(words); 3*len(slices.DeleteFunc(words, cs.hold)) > all {
		return lacking
	}
	if slices.ContainsFunc(cs, func(c *capture) bool {
		return c.remembered("quotation "+text, func() bool { return c.text.Quote(text).Outcome == token.QuoteExact })
	}) {
		return wholly
	}
	return nearly
}

// literal reads a backticked span as the shorthand that it may be. Every name that it stands for must be there.
func (cs citedCaptures) literal(text string) presence {
	least := wholly
	for _, spelling := range token.ExpandBraces(text) {
		if cs.hold(spelling) {
			continue
		}
		// An expression may be abridged or laid out otherwise.
		pieces := strings.FieldsFunc(spelling, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`|,;=&?()[]"'→`, r) })
		for _, piece := range pieces {
			least = min(least, cs.piece(strings.TrimRight(piece, ":")))
		}
	}
	return least
}

// piece looks for a name, path or address that has no blank in it.
func (cs citedCaptures) piece(text string) presence {
	if _, address, ok := strings.Cut(text, "://"); ok {
		text = address
	}
	words := nameWords(text)
	switch {
	case len(words) == 0, cs.hold(text), cs.hold(strings.Trim(text, "/.")), cs.holdPattern(text), cs.holdAlternatives(text):
		return wholly
	case strings.Contains(text, ":") && cs.holdAll(strings.FieldsFunc(text, func(r rune) bool { return r == ':' })):
		return wholly // a key and its value
	case len(words) > 1 && cs.holdAll(words):
		return nearly
	}
	return lacking
}

// holdAlternatives reads A_KEY/CLUSTER as A_KEY and A_CLUSTER.
func (cs citedCaptures) holdAlternatives(text string) bool {
	parts := strings.Split(text, "/")
	first, last := parts[0], parts[len(parts)-1]
	if len(parts) < 2 || first == "" {
		return false
	}
	// The shared part may also be the end, as in READ/WRITE_TOKEN.
	for i := range last {
		if strings.IndexByte("_-.", last[i]) >= 0 && cs.hold(last) &&
			!slices.ContainsFunc(parts[:len(parts)-1], func(part string) bool { return !cs.hold(part + last[i:]) }) {
			return true
		}
	}
	return cs.hold(first) && !slices.ContainsFunc(parts[1:], func(part string) bool {
		for i := range first {
			if strings.IndexByte("_-.:", first[i]) >= 0 && cs.hold(first[:i+1]+part) {
				return false
			}
		}
		return !cs.hold(part)
	})
}

// holdPattern looks for what stands around the stars and placeholders of a pattern.
func (cs citedCaptures) holdPattern(pattern string) bool {
	parts := splitAtWildcards(pattern)
	for i, part := range parts {
		var open token.Open
		if i > 0 {
			open |= token.OpenStart
		}
		if i < len(parts)-1 {
			open |= token.OpenEnd
		}
		holds := func(c *capture) bool {
			return c.remembered(string(rune('0'+open))+part, func() bool { return c.index.Find(part, open) >= 0 })
		}
		if len(nameWords(part)) > 0 && !slices.ContainsFunc(cs, holds) {
			return false
		}
	}
	return len(parts) > 1
}

// splitAtWildcards cuts a pattern at each *, ellipsis, NN, <name>, {name} and /:name.
func splitAtWildcards(pattern string) (parts []string) {
	start := 0
	for i := 0; i < len(pattern); i++ {
		rest, size := pattern[i:], 0
		switch {
		case rest[0] == '*':
			size = 1
		case strings.HasPrefix(rest, "..."), strings.HasPrefix(rest, "…"):
			size = 3
		case strings.HasPrefix(rest, "NN") && (i == 0 || strings.IndexByte("-_/", pattern[i-1]) >= 0):
			size = len(rest) - len(strings.TrimLeft(rest, "N"))
		case rest[0] == '<' && i > 0, rest[0] == '<' && !strings.HasSuffix(rest, ">"):
			size = strings.IndexByte(rest, '>') + 1
		case rest[0] == '{' && (i > 0 || !strings.HasSuffix(rest, "}")):
			size = strings.IndexByte(rest, '}') + 1
		case rest[0] == ':' && i > 0 && pattern[i-1] == '/':
			size = strings.IndexByte(rest+"/", '/')
		}
		if size > 0 {
			parts, start = append(parts, strings.TrimSuffix(pattern[start:i], "$")), i+size
			i += size - 1
		}
	}
	return append(parts, pattern[start:])
}
