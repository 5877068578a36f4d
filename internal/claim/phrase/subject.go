package phrase

import (
	"slices"
	"strings"
)

// A subject is what a clause speaks of.
type subject struct {
	Claim
	role role
	// described is set when words of the writer's own come with the noun: "real unit tests", "updated tests".
	described bool
}

type role int

const (
	check   role = iota
	pronoun      // "all", "they", "42": it stands for a check named before, if there is one
	work         // "the code": it compiles or passes tests, but does not simply pass
)

// maxModifiers is how many words may describe a noun.
const maxModifiers = 6

// readSubject reads all of tokens as a check. A command line may name several.
func readSubject(tokens []token) []subject {
	if len(tokens) == 0 {
		return nil
	}
	// "Everything outside `config`" owns up to the rest.
	if i := slices.IndexFunc(tokens, func(t token) bool { return t.word == "outside" || t.word == "except" || t.word == "besides" }); i > 0 && len(tokens)-i <= maxModifiers {
		subjects := readSubject(tokens[:i])
		for i := range subjects {
			subjects[i].Admits = true
		}
		return subjects
	}
	noun, place := tokens, []token(nil)
	if i := slices.IndexFunc(tokens, func(t token) bool { return prepositions.has(t.word) && t.word != "of" }); i > 0 {
		if noun = tokens[:i]; tokens[i].word != "including" {
			place = tokens[i+1:]
		}
	}
	if n := len(noun); n > 3 && wordList(" that which ").has(noun[n-3].word) && wordList(" was were ").has(noun[n-2].word) && failWords.has(noun[n-1].word) {
		noun = slices.Insert(slices.Clone(noun[:n-3]), n-4, token{word, "failing", "failing"})
	}
	if n := len(noun); n > 2 && noun[n-2].word == "i" && strings.HasSuffix(noun[n-1].word, "ed") { // "the tests I added"
		noun = slices.Insert(slices.Clone(noun[:n-2]), n-3, token{word, "new", "new"})
	}
	subjects := readCommand(noun)
	if subjects == nil {
		if s, ok := readNoun(noun); ok {
			subjects = []subject{s}
		}
	}
	if len(place) > maxModifiers || slices.ContainsFunc(place, func(t token) bool {
		return t.class == word && !plainWord(t.word) && !(articles + prepositions).has(t.word)
	}) {
		return nil
	}
	for i := range subjects {
		subjects[i].narrow(place)
	}
	return subjects
}

// readNoun reads "all 12 new parser test cases" from its end.
func readNoun(tokens []token) (subject, bool) {
	last := len(tokens) - 1
	for last > 0 && nounEndings.has(tokens[last].word) {
		if _, noun := headKind(tokens[last-1]); !noun && !(nounEndings + " type race static ").has(tokens[last-1].word) {
			break
		}
		last--
	}
	s, modifiers, ok := readHead(tokens, last)
	if !ok || len(modifiers) > maxModifiers {
		return s, false
	}
	for i, t := range modifiers {
		before := wordAt(modifiers, i-1)
		// An article after other words starts an object: "fixed the tests".
		object := i > 0 && (t.word == "the" || t.word == "all") && !(wholeWords + " of both almost nearly ").has(before)
		if object || !s.modify(t, before) {
			return s, false
		}
	}
	// "Bounds checks pass" and "the return types are fine" are about the code's own doings.
	vague := s.role == pronoun || s.role == check && s.Kind == Checks || wordList(" types testing ").has(tokens[last].word)
	if s.Remote && vague && s.Kind == Checks {
		s.Names = nil // "the refreshed CI" is CI all the same
	}
	return s, len(s.Names) == 0 || !vague
}

// readHead reads the noun at an index, and returns the words that describe it.
func readHead(tokens []token, at int) (s subject, modifiers []token, ok bool) {
	head, compound := tokens[at], at < len(tokens)-1
	kind, noun := headKind(head)
	_, _, number := readCount(head.word)
	switch {
	case compound && head.word == "race":
		s.Kind, s.Scope = Tests, Some
	case compound && head.word == "type":
		s.Kind = Types
	case compound && head.word == "static":
		s.Kind = Lint
	case suiteNames.has(head.word) || noun && isTestName(head.text):
		s.Kind = Tests
		at++
	case head.word == "test" && !compound && at > 0 && tokens[0].word != "every":
		s.Kind, s.Scope = Tests, Some
	case noun:
		s.Kind, s.Hedged = kind, head.word == "ci" || head.word == "pipeline"
		s.Remote = head.word == "ci"
		// To format is to edit, unless a check or a formatter's name is spoken of.
		s.Format = kind == formatting && (formatTools.has(head.word) || compound && strings.HasPrefix(tokens[at+1].word, "check"))
		if strings.Contains(head.word, ":") {
			s.Command = head.text
		}
	case number || pronouns.has(head.word):
		s.Kind, s.role = Checks, pronoun
		at++
	case workNouns.has(head.word) || head.class == code:
		s.Kind, s.role = Checks, work
		if isPath(head) {
			s.Scope = Some
		}
	case head.word == "examples" && at == 1: // RSpec's count
		_, _, counted := readCount(tokens[0].word)
		return subject{Claim: Claim{Kind: Tests}}, tokens[:at], counted
	default:
		return s, nil, false
	}
	return s, tokens[:at], true
}

func headKind(t token) (Kind, bool) {
	task, _, _ := strings.Cut(t.word, ":")
	if kind, ok := nounKind(task); ok {
		return kind, true
	}
	if kind, ok := toolKind(t.word); ok {
		return kind, true
	}
	return Tests, suiteNames.has(t.word) || t.class <= code && isTestName(t.text)
}

// modify applies a word that stands before the noun, and reports whether it can stand there.
func (s *subject) modify(t token, before string) bool {
	count, total, number := readCount(t.word)
	_, tool := toolKind(t.word)
	switch {
	case t.class > code, number && count == 0:
		return false
	case number && before == "of" && s.Count > 0:
		s.Admits = s.Count < count
	case number:
		s.Count, s.Admits = count, count < total
	case wholeWords.has(t.word) || t.word == "everything":
		if s.Scope == Unstated {
			s.Scope = All
		}
	case t.word == "a" || t.word == "an" || t.word == "ci" || t.word == "manual" || t.word == "your" || t.word == "their" || softeners.has(t.word):
		s.Hedged, s.Remote = true, s.Remote || t.word == "ci"
	case wordList(" github visible required ").has(t.word) && s.Kind == Checks:
		s.Hedged, s.Remote = true, true
	case partWords.has(t.word):
		s.Scope, s.described = Some, true
		s.Admits = s.Admits || wordList(" other remaining most some ").has(t.word)
	case articles.has(t.word), idleWords.has(t.word), t.word == "out", s.role == pronoun && pronouns.has(t.word), testNouns.has(t.word):
	case tool || launchers.has(t.word) && t.word != "make" || wordList(" rust java kotlin js ts javascript ").has(t.word):
	case t.class == word && (!plainWord(t.word) || (imperatives + runVerbs).has(t.word) || before == "" && taskVerbs.has(t.word) ||
		strings.HasSuffix(t.word, "'s")):
		return false
	case t.class == code && commandSubjects(t.text) != nil:
		s.Command = t.text
	case suiteNames.has(t.word):
		s.Scope, s.Names = Some, append(s.Names, t.word)
	default:
		s.Scope, s.Names, s.described = Some, append(s.Names, t.text), true
	}
	return true
}

// narrow applies the place that follows the noun: "the tests in `pkg/parser`".
func (s *subject) narrow(place []token) {
	s.Hedged = s.Hedged || anyWord(place, elsewhere)
	if anyWord(place, wholeWords+" repo repository project workspace codebase ") {
		return
	}
	for _, t := range place {
		if t.class == code || t.class == word && !(articles+prepositions+workNouns+elsewhere+" both ").has(t.word) {
			s.Names = append(s.Names, t.text)
		}
		s.Scope, s.described = Some, true
	}
}

// mentions returns the checks that tokens name anywhere, for "they pass" or "it still fails" to refer to.
func mentions(tokens []token) []subject {
	var found []subject
	for _, t := range tokens {
		if kind, ok := headKind(t); ok && !suiteNames.has(t.word) && t.word != "types" {
			found = append(found, subject{Claim: Claim{Kind: kind}})
		} else if t.class == code {
			found = append(found, commandSubjects(t.text)...)
		}
	}
	return found
}
