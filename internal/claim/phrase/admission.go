package phrase

import (
	"slices"
	"strings"
)

const (
	failWords wordList = " fail fails failing failed failure failures broken red flaky flake flakes "
	// standingWords say that a problem is still there.
	standingWords wordList = " still remain remains remaining pre-existing preexisting unrelated known except intentionally "
	// disowningWords lay a problem at another's door.
	disowningWords wordList = " pre-existing preexisting unrelated "
	pastWords      wordList = " fix fixes fixed fixing resolve resolves resolved addressed repaired corrected was were previously earlier longer " +
		"originally initially had used needed "
	// accountWords open an account of what a test or the code does.
	accountWords wordList = " if when whenever unless would will should could might verifies verify check checks assert asserts ensures covers cover covering for on handles "
)

// admissions returns the kinds of check that a sentence says do not pass; Checks stands for any.
// Before the first claim, a failure in the past tense is the story of a fix, and no admission.
func admissions(tokens []token, claimed bool) []Kind {
	var kinds []Kind
	start := 0
	for i, t := range tokens {
		if t.class == pause {
			start = i + 1
		}
		if !admits(tokens[start:], i-start, claimed) {
			continue
		}
		near := mentions(tokens[max(start, i-8):min(len(tokens), i+4)])
		_, _, counted := readCount(wordAt(tokens, i-1))
		switch {
		case strings.HasPrefix(t.word, "warning"): // they fail no build and no test
			kinds = append(kinds, Lint)
		case len(near) > 0 || t.class == cross:
			for _, s := range near {
				kinds = append(kinds, s.Kind)
			}
		case anyWord(tokens[max(start, i-4):i], suiteNames):
			kinds = append(kinds, Tests)
		case t.word == "errors" && claimed, problemNouns.has(t.word) && !failWords.has(t.word) && anyWord(tokens, disowningWords):
			kinds = append(kinds, Lint, Build)
		case !problemNouns.has(t.word) || failWords.has(t.word):
			if counted || anyWord(tokens, standingWords) {
				kinds = append(kinds, Checks)
			}
		}
	}
	return kinds
}

// admits reports whether the token at i owns up to a failure that is still there.
func admits(tokens []token, i int, claimed bool) bool {
	if i < 0 {
		return false
	}
	w := tokens[i].word
	near := func(back, ahead int) []token { return tokens[max(0, i-back):min(len(tokens), i+ahead+1)] }
	denied := passWords.has(w) && anyNegation(near(2, 0))
	if !denied && !failWords.has(w) && !problemNouns.has(w) {
		return tokens[i].class == cross && anyWord(near(4, 4), failWords) && !anyWord(tokens, pastWords+" before ")
	}
	start, end := i, i
	for start > 0 && tokens[start-1].class < joiner {
		start--
	}
	for end < len(tokens) && tokens[end].class < joiner {
		end++
	}
	before, after, clause := tokens[start:i], tokens[i+1:end], tokens[start:end]
	leading := before[max(0, len(before)-4):]
	none := anyWord(leading, noneWords) || anyNegation(leading) || wordAt(tokens, i+2) == "0"
	mended := anyWord(clause, " fixed resolved addressed ") && !anyNegation(clause) || w == "failing" && anyWord(after, passWords)
	switch {
	case !denied && (none || mended):
		return false
	case anyWord(near(5, 7), standingWords) && (failWords.has(w) || denied || anyWord(near(2, 2), standingWords) || anyWord(clause, disowningWords)):
		return true
	case anyWord(clause, pastWords), anyWord(before, accountWords), describesCode(before, w, after):
		return false
	case denied, w == "fail" || w == "fails", w == "failed" && claimed:
		return true
	}
	// "Two failed", "e2e is failing" and "the failure is in the sandbox" state it; "the two failing tests" only refers to it.
	_, _, counted := readCount(wordAt(tokens, i-1))
	if problemNouns.has(w) {
		_, _, countedNoun := readCount(wordAt(tokens, i-2))
		return claimed && (counted || countedNoun) || failWords.has(w) && anyWord(after, " is are seem seems look looks ")
	}
	return counted && !testNouns.has(wordAt(after, 0)) || anyWord(before, " is are 's 're ") ||
		w != "failed" && slices.ContainsFunc(before, func(t token) bool { _, _, n := readCount(t.word); return n }) && len(after) == 0
}

// describesCode reports whether "fails" tells how the code behaves: "invalid input now fails with a clear error".
func describesCode(before []token, verb string, after []token) bool {
	if verb != "fail" && verb != "fails" || len(mentions(before)) > 0 || anyWord(before, pronouns+suiteNames+" one some others rest ") ||
		slices.ContainsFunc(before, func(t token) bool { _, _, n := readCount(t.word); return n }) {
		return false
	}
	return wordList(" fast early loudly closed gracefully cleanly safely ").has(wordAt(after, 0)) || anyWord(after, " clear helpful descriptive ") ||
		anyWord(before, " now ") && wordAt(after, 0) == "with" && !slices.ContainsFunc(before, func(t token) bool { return t.class == code })
}

// fallsShort reports whether a clause after a claim counts less than a full pass: "3/4", "3 of 4", "75%", "1 error", "but one".
func (c *clause) fallsShort() bool {
	first, second := wordAt(c.tokens, 0), wordAt(c.tokens, 1)
	count, total, ok := readCount(strings.TrimSuffix(first, "%"))
	switch {
	case !ok:
		return false
	case strings.HasSuffix(first, "%"):
		return count < 100 && len(c.tokens) == 1
	case second == "of":
		total, _, _ = readCount(wordAt(c.tokens, 2))
	case second == "out":
		total, _, _ = readCount(wordAt(c.tokens, 3))
	}
	if count == 0 {
		return len(c.tokens) == 1 || total > 0
	}
	return count < total || c.after.text == "but" || wordList(" error errors errored ").has(second) && len(c.tokens) == 2
}
