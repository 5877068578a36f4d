package mask

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/read/tree"
)

// A Sighting is a secret at its place in a file. It holds no part of the secret.
type Sighting struct {
	Secret
	Path                    string
	Line, Column, EndColumn int
	Subject                 string // tells it from the file's other secrets
	Nth, Of                 int    // among the places of the same secret
}

// MaxPlaces limits the sightings of one secret: a capture repeats its cookie in every request.
const MaxPlaces = 10

// Locate gives the secrets in a file.
func Locate(file *tree.File) []Sighting {
	c := newCollector(file.Path)
	c.add(file.Text, 0, Scan(file.Text))
	return c.counted()
}

// A collector makes the sightings of one file from its matches, which come in order.
type collector struct {
	path         string
	line, column int // of the place that has been read up to
	subjects     *subjects
	occurrences  map[string]int
	sightings    []Sighting
	secrets      []string // of each sighting
}

func newCollector(path string) *collector {
	return &collector{path: path, line: 1, column: 1, subjects: newSubjects(), occurrences: map[string]int{}}
}

func (c *collector) advance(over string) {
	if last := strings.LastIndexByte(over, '\n'); last >= 0 {
		c.line, c.column, over = c.line+strings.Count(over, "\n"), 1, over[last+1:]
	}
	c.column += utf8.RuneCountInString(over)
}

// add takes the matches in a text that has been read up to an offset, and returns the new offset.
func (c *collector) add(text string, offset int, matches []Match) int {
	c.subjects.previousEnd = 0
	for _, match := range matches {
		secret := strings.Clone(text[match.Start:match.End])
		subject := c.subjects.of(text, match)
		if c.occurrences[secret]++; c.occurrences[secret] > MaxPlaces {
			continue
		}
		c.advance(text[offset:match.Start])
		offset = match.Start

		firstLine := secret[:forward(secret, 0, func(c byte) bool { return c != '\n' && c != '\r' })]
		c.sightings = append(c.sightings, Sighting{Secret: match.Secret, Path: c.path, Subject: subject, Nth: c.occurrences[secret],
			Line: c.line, Column: c.column, EndColumn: c.column + utf8.RuneCountInString(firstLine)})
		c.secrets = append(c.secrets, secret)
	}
	return offset
}

func (c *collector) counted() []Sighting {
	for i, secret := range c.secrets {
		c.sightings[i].Of = c.occurrences[secret]
	}
	return c.sightings
}

// subjects tells the secrets of one file apart. Identities are published in
// baselines and SARIF, where the digest of a password could be tried against a
// dictionary. So only a secret too random to guess is known by its digest; any
// other is known by the words before it.
type subjects struct {
	previousEnd int
	bySecret    map[string]string
	byContext   map[string]int
}

func newSubjects() *subjects {
	return &subjects{bySecret: map[string]string{}, byContext: map[string]int{}}
}

// A random value of this length has 96 bits, even in hexadecimal.
const unguessableLength, unguessableOddPairs = 24, 10

func (s *subjects) of(text string, match Match) string {
	secret, before := text[match.Start:match.End], text[s.previousEnd:match.Start]
	s.previousEnd = match.End
	if subject, known := s.bySecret[secret]; known {
		return subject
	}
	odd, _ := oddPairs(secret)
	_, _, basic := basicCredentials(secret)
	subject := shortDigest(secret)
	if len(secret) < unguessableLength || odd < unguessableOddPairs || basic || match.Class == Password {
		context := shortDigest(fmt.Sprint(words(before[backUpTo(before, len(before), maxNameLength, func(c byte) bool { return c != '\n' }):])))
		s.byContext[context]++
		subject = fmt.Sprintf("%s %d", context, s.byContext[context])
	}
	s.bySecret[strings.Clone(secret)] = subject
	return subject
}
