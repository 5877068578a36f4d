package phrase

import (
	"slices"
	"strings"
)

// A verdict says that its subject succeeded.
type verdict struct {
	form form
	// of holds the checks that the verdict names itself: "compiles", "passes lint", "no type errors".
	of             []subject
	besides        []subject // "with no lint errors"
	hedged, admits bool
	means          bool // "verified with", which a list of commands may follow
	loose          bool
	narrow         bool // "in the files I changed"
	transitive     bool // "passes lint", which "and tests" may follow
	singular       bool // its verb cannot belong to a list of subjects
}

// form is how surely a verdict speaks of a check.
type form int

const (
	passes form = iota // "passes", "is green"
	clean              // "is clean", "no issues": said of code and work trees too
	fine               // "is fine", "works": as likely an opinion as a result
)

// mayDecide reports whether a token can be the heart of a verdict. Most sentences have none, and are not parsed.
func mayDecide(t token) bool {
	const hearts = passWords + cleanWords + okWords + compileVerbs + typeVerbs + manners + noneWords +
		" verified validated confirmed tested works none nothing lints lint-clean lint-free lint-compliant clippy-clean "
	return t.class == tick || hearts.has(t.word) || strings.Contains(t.word, "/") && t.word[0] <= '9'
}

// readVerdict reads all of tokens as a verb of success and what may follow it.
func readVerdict(tokens []token) (v verdict, ok bool) {
	i, linked := 0, false
	for ; i < len(tokens); i++ {
		w := tokens[i].word
		if (softeners + " previously originally initially ").has(w) || (w == "was" || w == "were") && anyWord(tokens, " passing green ") {
			v.hedged = true
		} else if !linkVerbs.has(w) && !adverbs.has(w) && (w != "to" || i == 0) {
			break
		}
		if w == "to" && !softeners.has(tokens[i-1].word) && !wordList(" continue continues back ").has(tokens[i-1].word) {
			return v, false
		}
		linked = linked || linkVerbs.has(w)
	}
	if i == len(tokens) {
		return v, false
	}
	v.singular = anyWord(tokens[:i+1], singular)
	rest, ok := v.readVerb(tokens[i:], anyWord(tokens[:i], manners), linked)
	return v, ok && v.readTail(rest)
}

// readVerb reads the words that state the success, and returns those after them.
func (v *verdict) readVerb(tokens []token, mannered, linked bool) (rest []token, ok bool) {
	verb, rest := tokens[0].word, tokens[1:]
	next := wordAt(rest, 0)
	if next == "just" || next == "with" && noneWords.has(wordAt(rest, 1)) {
		next = wordAt(rest, 1)
	}
	well := mannered || manners.has(next) || noneWords.has(next)
	switch {
	case passWords.has(verb):
		if object := readObject(rest); object != nil && verb != "green" {
			v.of, v.transitive = object, true
			return nil, verb != "passing" || linked // "passing tests" are a kind of test
		}
		return rest, true
	case cleanWords.has(verb):
		v.form = clean
		return rest, true
	case okWords.has(verb):
		if linked {
			v.form = fine
		}
		return rest, true
	case verb == "lint-clean" || verb == "lint-free" || verb == "lint-compliant" || verb == "clippy-clean" || (verb == "lints" || verb == "linted") && well:
		v.of = ofKind(Lint)
		return rest, true
	case typeVerbs.has(verb):
		v.of = ofKind(Types)
		return rest, well || v.singular || verb[len(verb)-1] == 's'
	case compileVerbs.has(verb):
		v.of = ofKind(Build)
		// "Built with Go" and "builds on the last change" tell of no run.
		if object := readSubject(rest); mannered && len(object) == 1 && object[0].role != check && anyWord(rest, " project code workspace crate binary everything ") {
			return nil, true
		}
		return rest, well || (verb == "compiles" || verb == "compile" || verb == "builds") && (len(rest) == 0 || adverbs.has(next))
	case runVerbs.has(verb):
		if verb == "work" || verb == "works" {
			v.form = fine
		}
		if i := slices.IndexFunc(rest, func(t token) bool { return t.word == "0" }); i == len(rest)-1 && i >= 0 && verb[0] == 'e' { // "exits with code 0"
			return nil, true
		}
		return rest, well || verb == "works"
	case reportVerbs.has(verb) && next == "nothing" && len(rest) == 1:
		v.form = clean
		return nil, true
	case reportVerbs.has(verb):
		return v.readAbsence(rest)
	}
	return v.readAbsence(tokens)
}

// readAbsence reads "no lint errors", "0 issues" and "no failing tests".
func (v *verdict) readAbsence(tokens []token) (rest []token, ok bool) {
	if !noneWords.has(wordAt(tokens, 0)) || tokens[0].word == "without" {
		return nil, false
	}
	v.form = clean
	for i := 1; i < len(tokens); i++ {
		w := tokens[i].word
		kind, noun := headKind(token{word, tokens[i].text, w})
		switch {
		case problemNouns.has(w), wordList(" fail failed failing ").has(w) && !testNouns.has(wordAt(tokens, i+1)):
			if wordAt(tokens, i+1) == "or" && problemNouns.has(wordAt(tokens, i+2)) {
				i += 2
			}
			// Tests can be without "issues" in a review, and with "no regressions" while some fail.
			v.admits = v.admits || w == "regressions"
			if len(v.of) == 0 && wordList(" from in ").has(wordAt(tokens, i+1)) {
				if source := readSubject(tokens[i+2:]); len(source) > 0 && source[0].role == check && (source[0].Kind != Tests || source[0].Command != "") {
					v.of = source
					return nil, true
				}
			}
			return tokens[i+1:], len(v.of) == 0 || v.of[0].Kind != Tests || w[0] == 'f'
		case testNouns.has(w) && wordList(" failing failed ").has(tokens[i-1].word):
			v.of = ofKind(Tests)
			return tokens[i+1:], true
		case noun:
			v.of = append(v.of, ofKind(kind)...)
		case w == "type":
			v.of = append(v.of, ofKind(Types)...)
		case w == "new" || w == "additional":
			v.admits = true
		case !wordList(" more remaining or failing failed are ").has(w):
			return nil, false
		}
	}
	return nil, false
}

func ofKind(kind Kind) []subject { return []subject{{Claim: Claim{Kind: kind}}} }

// readObject reads the check in "passes all tests" and "passes `go vet` cleanly".
func readObject(tokens []token) []subject {
	end := slices.IndexFunc(tokens, func(t token) bool { return afterVerdict.has(t.word) || manners.has(t.word) || t.word == "now" })
	if end < 0 {
		end = len(tokens)
	}
	if anyWord(tokens, conditions+explanations+exceptions+elsewhere+" to ") {
		return nil
	}
	object := readSubject(tokens[:end])
	if len(object) == 0 || object[0].role != check || len(object[0].Names) > 0 && object[0].described {
		return nil
	}
	// "Passes the test file" hands something over.
	if last := tokens[end-1].word; nounEndings.has(last) && !wordList(" suite suites check checks checking checker cases ").has(last) {
		return nil
	}
	return object
}

// readTail reports whether the words after the verb leave it a report of success.
func (v *verdict) readTail(tokens []token) bool {
	if anyWord(tokens, conditions+explanations+" long ") {
		// "With only two warnings" limits the success, but reports it.
		if wordAt(tokens, 0) != "with" || wordAt(tokens, 1) != "only" {
			return false
		}
		v.admits = true
	}
	v.hedged = v.hedged || anyWord(tokens, elsewhere+softeners)
	v.admits = v.admits || anyWord(tokens, exceptions+" other ")
	for len(tokens) > 0 && (adverbs.has(tokens[0].word) || manners.has(tokens[0].word) || tokens[0].word == "just") {
		tokens = tokens[1:]
	}
	if len(tokens) == 0 {
		return true
	}
	if spells(tokens, "end to end") {
		return true
	}
	first := tokens[0].word
	if first == "with" {
		var absent verdict
		if _, ok := absent.readAbsence(tokens[1:]); ok {
			v.besides = absent.of
		}
	}
	v.narrow = wordList(" in for on ").has(first) && !anyWord(tokens, wholeWords) &&
		(anyWord(tokens, " changed modified touched edited new my this these ") || slices.ContainsFunc(tokens, isPath))
	if first == "in" && wordList(" a an their its ").has(wordAt(tokens, 1)) {
		return false
	}
	if count, total, ok := readCount(first); ok && strings.Contains(first, "/") { // "passed 42/42"
		v.admits = v.admits || count < total
		return count > 0
	}
	return afterVerdict.has(first) || first == "this" && wordAt(tokens, 1) == "time"
}

// isPath reports whether a token names a file or folder, and not a number or a pattern such as ./...
func isPath(t token) bool {
	return t.class <= code && strings.ContainsAny(t.text, "./") && !strings.Contains(t.text, " ") && !strings.HasSuffix(t.text, "...") && t.text[0] > '9'
}
