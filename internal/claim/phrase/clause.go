package phrase

import (
	"slices"
	"strings"
)

// A clause is the words between two marks of punctuation. It may hold a subject, a verdict, both or neither.
type clause struct {
	after   token // the mark before it
	tokens  []token
	asides  [][]token // what stands in brackets
	ticked  bool
	crossed bool

	subjects []subject
	verdict  verdict
	decided  bool // it has a verdict
	ran      bool // "I ran the tests"
	hedged   bool
	fronted  bool // "clean build"
}

// splitClauses cuts a sentence at its marks. A tick after words ends their clause, and any other starts one.
func splitClauses(tokens []token) []clause {
	clauses := []clause{{}}
	leading := len(tokens) > 0 && tokens[0].class == tick
	for i := 0; i < len(tokens); i++ {
		t, c := tokens[i], &clauses[len(clauses)-1]
		empty := len(c.tokens) == 0 && len(c.asides) == 0
		switch {
		case t.class == opening:
			end := closingOf(tokens, i)
			c.asides = append(c.asides, tokens[i+1:end])
			i = end
		case t.class == cross:
			c.crossed = true
		case t.class == tick && empty:
			c.ticked = true
		case t.class == tick:
			c.ticked = c.ticked || !leading
			clauses = append(clauses, clause{after: token{class: label}, ticked: leading})
		case t.class >= joiner && t.class <= pause && empty && !c.ticked && !c.crossed:
			if t.class > c.after.class {
				c.after = t
			}
		case t.class >= joiner && t.class <= pause:
			clauses = append(clauses, clause{after: t})
		case t.word == "so" && !empty:
			clauses = append(clauses, clause{after: token{class: joiner, text: t.word}})
		case t.class != closing:
			c.tokens = append(c.tokens, t)
		}
	}
	return clauses
}

func closingOf(tokens []token, open int) int {
	depth := 0
	for i := open; i < len(tokens); i++ {
		switch tokens[i].class {
		case opening:
			depth++
		case closing:
			if depth--; depth == 0 {
				return i
			}
		default:
		}
	}
	return len(tokens)
}

// maxSubject is the most words that a subject is looked for in.
const maxSubject = 14

// read finds the clause's subject and verdict. After a ticked box, an order counts as carried out.
func (c *clause) read(boxed bool) {
	if c.crossed || c.readIdiom() || c.readStatement(c.skipOpeners(boxed)) && (len(c.subjects) == 0 || c.subjects[0].role != work || c.verdict.of != nil) {
		return
	}
	// "After the fix all tests pass", "the fix is in with all tests passing".
	opened := wordList(" after with following at ").has(wordAt(c.tokens, 0))
	for i := 1; i < len(c.tokens); i++ {
		first, before := c.tokens[i].word, c.tokens[i-1].word
		reason := before == "since" || before == "as" && first == "all"
		starts := reason || wordList(" with now verified confirmed ").has(before) || opened && (first == "all" || first == "the")
		if !starts || anyNegation(c.tokens[:i]) || anyWord(c.tokens[:i], conditions+reporting) || !reason && anyWord(c.tokens[:i], modals) {
			continue
		}
		var inner clause
		if inner.readStatement(c.tokens[i:]) && inner.decided &&
			(len(inner.subjects) > 0 && inner.subjects[0].role == check || len(inner.verdict.of) > 0 && noneWords.has(first)) {
			c.subjects, c.verdict, c.decided = inner.subjects, inner.verdict, true
			return
		}
	}
}

// skipOpeners returns the words after "I have confirmed that" and the like.
func (c *clause) skipOpeners(boxed bool) []token {
	for i, t := range c.tokens {
		w, rest := t.word, c.tokens[i:]
		soft := softeners.has(w) || elsewhere.has(w) && w != "ci"
		carriedOut := boxed && (imperatives + " ensure sure ").has(w) && readCommand(rest[:min(2, len(rest))]) == nil
		assured := w == "confirm" && wordAt(c.tokens, i-1) == "can" || w == "made" && wordAt(rest, 1) == "sure" || w == "sure" && wordAt(c.tokens, i-1) == "made"
		verb := len(rest) == 1 && okWords.has(w) || w == "successfully" && compileVerbs.has(wordAt(rest, 1)) || w == "can" && wordAt(rest, 1) != "confirm"
		if verb || !openers.has(w) && !soft && !carriedOut && !assured {
			return rest
		}
		c.hedged = c.hedged || soft
		c.ran = c.ran || wordList(" ran reran re-ran run running ").has(w)
	}
	return nil
}

// readStatement tries each place where the subject may end and the verdict begin.
func (c *clause) readStatement(tokens []token) bool {
	if c.readTally(tokens) {
		return true
	}
	for i := range min(len(tokens), maxSubject) {
		v, ok := readVerdict(tokens[i:])
		// "All" is the subject of "all pass", and "build" that of "build clean".
		if !ok || i == 0 && (pronouns+" build compile typecheck type-check ").has(tokens[0].word) {
			continue
		}
		subjects := readSubject(tokens[:i])
		// "A compiler pass" and "second lint pass" are things.
		thing := len(subjects) > 0 && tokens[i].text == "pass" && subjects[0].Kind != Tests && subjects[0].Kind != Checks &&
			(subjects[0].described || subjects[0].Hedged) && !strings.HasSuffix(tokens[i-1].word, "s")
		if i == 0 || subjects != nil && !thing {
			c.subjects, c.verdict, c.decided = subjects, v, true
			return true
		}
	}
	return len(tokens) <= maxSubject && c.readRun(tokens)
}

// readTally reads "42 passing tests", which counts them where "passing tests" only describes them, and "none of the tests fail".
func (c *clause) readTally(tokens []token) bool {
	last := len(tokens) - 1
	if last < 2 || last > maxSubject {
		return false
	}
	var counted []subject
	if i := slices.IndexFunc(tokens[:last], func(t token) bool { return t.word == "passing" }); i > 0 {
		counted = slices.DeleteFunc(readSubject(slices.Concat(tokens[:i], tokens[i+1:])), func(s subject) bool { return s.Count == 0 })
	} else if tokens[0].word == "none" && wordList(" fail fails failed ").has(tokens[last].word) {
		counted = readSubject(tokens[1:last])
	}
	if len(counted) != 1 || counted[0].Kind != Tests {
		return false
	}
	c.subjects, c.decided = counted, true
	return true
}

// readRun reads a subject with no verb of success: "lint", "I ran the tests without errors", "the test has been added".
func (c *clause) readRun(tokens []token) bool {
	end := slices.IndexFunc(tokens, func(t token) bool { return wordList(" successfully cleanly with without ").has(t.word) })
	if c.ran && end > 0 {
		v, ok := readVerdict(slices.Insert(slices.Clone(tokens[end:]), 0, token{word, "ran", "ran"}))
		c.subjects = readSubject(tokens[:end])
		c.verdict, c.decided = v, ok && c.subjects != nil
		return c.subjects != nil
	}
	if n := len(tokens) - 1; n > 0 && wordList(" added updated fixed written rewritten run ran verified ").has(tokens[n].word) {
		for n > 1 && (linkVerbs + adverbs).has(tokens[n-1].word) {
			n--
		}
		if c.subjects = readSubject(tokens[:n]); c.subjects != nil {
			c.ran, c.ticked, c.subjects[0].described = true, false, true
			return true
		}
	}
	c.subjects = readSubject(tokens)
	c.decided = c.subjects != nil && c.ran && anyWord(c.tokens, " successfully ")
	return c.subjects != nil
}

// refutes reports whether the clause answers the one before it with a no, as in "Tests pass: not yet".
func (c *clause) refutes() bool {
	return c.after.class == label && (c.crossed && len(c.tokens) <= 1 ||
		wordList(" no false pending unknown todo tbd n/a not ").has(wordAt(c.tokens, 0)) && (len(c.tokens) == 1 || wordList(" yet run checked verified ").has(wordAt(c.tokens, 1))))
}

// unreal reports whether the clause wishes, orders, supposes, denies or quotes, and whether that holds beyond the next comma.
func (c *clause) unreal(boxed bool) (unreal, lasting bool) {
	first := wordAt(c.tokens, 0)
	if !boxed && imperatives.has(first) && first != "then" || first == "to" {
		return true, true
	}
	i := slices.IndexFunc(c.tokens, func(t token) bool {
		return (conditions + modals + reporting + " verify confirm whether e.g ").has(t.word)
	})
	if i < 0 {
		// A denial reaches as far as the list of checks that it denies: "I have not confirmed that tests pass and lint is clean".
		return (anyNegation(c.tokens) || anyWord(c.tokens, " to that ")) && anyWord(c.tokens, passWords+compileVerbs), false
	}
	governs := i == 0 || i <= 2 && (!modals.has(c.tokens[i].word) || wordList(" i we you please make ").has(first))
	return true, governs || anyWord(c.tokens[i:], passWords+cleanWords+compileVerbs)
}
