// Package mask finds credentials in documents and data files, and keeps
// them out of everything that assay prints.
//
// One pass looks for keywords. A provider's keyword leads to its betterleaks
// pattern (shapes.go); a word such as "cookie" or "token" leads to a reader of
// the text around it. Nothing in the scanned text can switch a rule off.
package mask

import (
	"cmp"
	"hash/maphash"
	"slices"
	"sync"

	"github.com/assay-dev/assay/internal/sys/span"
)

// A Class is a broad kind of secret. Of two matches in one place, the lesser class tells more.
type Class int

// The classes.
const (
	PrivateKey Class = iota
	Key              // in a provider's known format
	SignedURL
	Cookie
	AuthHeader
	Password
	Generic       // a random value that is labelled as a secret
	RedactionMiss // a long token beside a marker
)

// A Secret says what was found, without its value.
type Secret struct {
	Class Class
	Sure  bool
	Kind  string // such as "GitHub personal access token"
	Shape string // the id of the betterleaks rule, if one matched
}

// A Match is one secret in a text.
type Match struct {
	Secret
	Start, End int // its bytes
}

// Scan returns the secrets in text, in order and without overlaps.
func Scan(text string) []Match {
	if len(text) < minRemembered {
		return scan(text)
	}
	return slices.Clone(recent().scan(text))
}

// A scanner holds the state of one scan. Its cursors keep the scan linear:
// what has been read for one keyword is not read again for the next.
type scanner struct {
	text    string
	matches []Match
	windows map[int]span.Span // by shape: the stretch that still has to be searched

	nameEnd, cookieStart, cookieEnd, cookieListEnd, pemEnd, prefixedEnd, markerEnd int
}

func scan(text string) []Match {
	matches := scanWritten(text)
	eachReading(text, func(p plainText) {
		for _, match := range scanWritten(p.text) {
			at := p.written(span.Of(match.Start, match.End))
			match.Start, match.End = at.Start, at.End
			matches = append(matches, match)
		}
	})
	return disjoint(matches)
}

func scanWritten(text string) []Match {
	s := scanner{text: text}
	keywords().visit(text, func(k *keyword, at int) {
		if k.read != nil {
			k.read(&s, at)
		} else {
			s.queueShape(k.shape, at)
		}
	})
	s.searchQueuedShapes()
	s.readTables()
	s.readCSV()
	return s.matches
}

func (s *scanner) add(class Class, kind string, at span.Span, sure bool) *Match {
	s.matches = append(s.matches, Match{Secret{Class: class, Sure: sure && !s.shipsToClients(at), Kind: kind}, at.Start, at.End})
	return &s.matches[len(s.matches)-1]
}

func (s *scanner) at(where span.Span) string { return s.text[where.Start:where.End] }

// disjoint joins matches that overlap. The most telling one names the result,
// and the result covers them all, so that no byte is left unmasked.
func disjoint(matches []Match) []Match {
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Or(cmp.Compare(a.Start, b.Start), moreTelling(a, b)) })
	joined := matches[:0]
	for _, match := range matches {
		if len(joined) == 0 || joined[len(joined)-1].End <= match.Start {
			joined = append(joined, match)
			continue
		}
		last := &joined[len(joined)-1]
		start, end := last.Start, max(last.End, match.End)
		if moreTelling(match, *last) < 0 {
			*last = match
		}
		last.Start, last.End = start, end
	}
	return joined
}

func moreTelling(a, b Match) int {
	if a.Sure != b.Sure {
		if a.Sure {
			return -1
		}
		return 1
	}
	return cmp.Or(cmp.Compare(a.Class, b.Class),
		cmp.Compare(b.End-b.Start, a.End-a.Start), cmp.Compare(a.Shape, b.Shape), cmp.Compare(a.Kind, b.Kind))
}

const (
	minRemembered = 1 << 10 // bytes; shorter texts are as quickly scanned again
	maxRemembered = 1 << 12 // texts
)

// A scanCache spares a document its second scan, as it is both checked and masked.
// It is keyed by a hash, so it keeps no text alive.
type scanCache struct {
	seed    maphash.Seed
	mu      sync.Mutex
	matches map[scanKey][]Match
}

type scanKey struct {
	hash   uint64
	length int
}

var recent = sync.OnceValue(func() *scanCache {
	//assay:ignore det/random the seed only keys a cache
	return &scanCache{seed: maphash.MakeSeed(), matches: map[scanKey][]Match{}}
})

func (m *scanCache) scan(text string) []Match {
	key := scanKey{maphash.String(m.seed, text), len(text)}
	m.mu.Lock()
	matches, known := m.matches[key]
	m.mu.Unlock()
	if known {
		return matches
	}
	matches = scan(text)
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.matches) == maxRemembered {
		clear(m.matches)
	}
	m.matches[key] = matches
	return matches
}
