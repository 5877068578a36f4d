package mask

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/tree"
)

// Data is what a secret finding carries beside its message.
type Data struct {
	Kind        string `json:"kind"`
	Betterleaks string `json:"betterleaks_rule,omitempty"`
	Occurrences int    `json:"occurrences"` // of this secret in this file
}

// maxPlaces limits the findings for one secret: a capture repeats its cookie in every request.
const maxPlaces = 10

// Check reports the secrets in a file. No finding holds any part of one.
func Check(file *tree.File) []finding.Finding {
	c := newCollector(file.Path)
	c.add(file.Text, 0, Scan(file.Text))
	return c.findings()
}

// A collector makes the findings of one file from its matches, which come in order.
type collector struct {
	path         string
	line, column int // of the place that has been read up to
	subjects     *subjects
	occurrences  map[string]int
	places       []place
}

// A place is a finding that still lacks the count of its secret.
type place struct {
	finding.Finding
	match  Match
	secret string
	nth    int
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
		if c.occurrences[secret]++; c.occurrences[secret] > maxPlaces {
			continue
		}
		c.advance(text[offset:match.Start])
		offset = match.Start

		f := match.Rule.At(c.path, c.line, "")
		f.Severity, f.Subject, f.Advice = match.Severity, subject, match.Rule.Fix
		firstLine := secret[:forward(secret, 0, func(c byte) bool { return c != '\n' && c != '\r' })]
		f.Column, f.EndColumn = c.column, c.column+utf8.RuneCountInString(firstLine)
		c.places = append(c.places, place{f, match, secret, c.occurrences[secret]})
	}
	return offset
}

func (c *collector) findings() (findings []finding.Finding) {
	for _, p := range c.places {
		p.Message = message(p.match, p.nth, c.occurrences[p.secret])
		p.Data = Data{Kind: p.match.Kind, Betterleaks: p.match.Shape, Occurrences: c.occurrences[p.secret]}
		findings = append(findings, p.Finding)
	}
	return findings
}

func message(match Match, place, places int) string {
	text := "exposed " + match.Kind
	if match.Severity < finding.Error {
		text = "possibly an " + text
	}
	if place == maxPlaces && places > place {
		text += fmt.Sprintf(" (and %d more of it in this file)", places-place)
	}
	return text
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
	subject := digest(secret)
	if len(secret) < unguessableLength || odd < unguessableOddPairs || basic || match.Rule.ID == rulePassword.ID {
		context := digest(fmt.Sprint(words(before[backUpTo(before, len(before), maxNameLength, func(c byte) bool { return c != '\n' }):])))
		s.byContext[context]++
		subject = fmt.Sprintf("%s %d", context, s.byContext[context])
	}
	s.bySecret[strings.Clone(secret)] = subject
	return subject
}
