package secret

import (
	"fmt"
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
	text := file.Text
	matches := Scan(text)
	if len(matches) == 0 {
		return nil
	}
	occurrences, reported := map[string]int{}, map[string]int{}
	for _, match := range matches {
		occurrences[text[match.Start:match.End]]++
	}
	var findings []finding.Finding
	subjects := subjects{text: text, bySecret: map[string]string{}, byContext: map[string]int{}}
	var line, column, offset int
	for _, match := range matches {
		secret := text[match.Start:match.End]
		subject := subjects.of(match)
		if reported[secret]++; reported[secret] > maxPlaces {
			continue
		}
		// Counting on from the last finding keeps a long line linear.
		if at := file.LineAt(match.Start); at == line {
			column += utf8.RuneCountInString(text[offset:match.Start])
		} else {
			line, column = at, file.Column(match.Start)
		}
		offset = match.Start

		f := match.Rule.At(file.Path, line, message(match, reported[secret], occurrences[secret]))
		f.Severity, f.Subject, f.Advice = match.Severity, subject, match.Rule.Fix
		firstLine := secret[:forward(secret, 0, func(c byte) bool { return c != '\n' && c != '\r' })]
		f.Column, f.EndColumn = column, column+utf8.RuneCountInString(firstLine)
		f.Data = Data{Kind: match.Kind, Betterleaks: match.Shape, Occurrences: occurrences[secret]}
		findings = append(findings, f)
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
	text        string
	previousEnd int
	bySecret    map[string]string
	byContext   map[string]int
}

// A random value of this length has 96 bits, even in hexadecimal.
const unguessableLength, unguessableOddPairs = 24, 10

func (s *subjects) of(match Match) string {
	secret, before := s.text[match.Start:match.End], s.text[s.previousEnd:match.Start]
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
	s.bySecret[secret] = subject
	return subject
}
