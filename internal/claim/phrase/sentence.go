package phrase

import (
	"slices"
	"strings"
)

// A reader goes through a sentence's clauses, holding the subjects that still wait for a verdict.
type reader struct {
	passage
	claims []Claim
	// waiting holds the "build, tests" of "build, tests and lint pass", or the label of "Lint: clean".
	waiting  []subject
	ran      bool      // the waiting subjects were only said to have run
	previous []subject // of the last verdict, for "compiles and passes"
	passed   verdict   // the last one
	topic    []subject // for "they pass"
	opening  bool      // nothing stands before this clause in the text
	// Once the sentence has turned to what may be, nothing is a claim up to a pause, or to a comma if it is not lasting.
	unreal, lasting bool
	mended          bool // the clause before says that work was done, as in "fixed and tested"
	fronted         bool // the last verdict stood before its subject
	ordered         bool // the sentence starts with an order, whose expected result may follow a dash
}

// readSentence returns the claims of a sentence. The sentence before it tells what "they" are.
func readSentence(s sentence, p passage, before []token) []Claim {
	if s.question || p.stance == intended {
		return nil
	}
	if s.tokens = unquoteResults(s.tokens); !p.boxed && !slices.ContainsFunc(s.tokens, mayDecide) {
		return listedCommands(s.tokens, p)
	}
	r := reader{passage: p, topic: mentions(before), opening: p.line == 1, ordered: imperatives.has(s.tokens[0].word)}
	if r.read(s.tokens, true); r.claims == nil {
		return listedCommands(s.tokens, p)
	}
	return r.claims
}

func (r *reader) read(tokens []token, outer bool) {
	clauses := splitClauses(tokens)
	if !outer {
		clauses[0].after.class = label
	}
	for i := range clauses {
		clauses[i].read(r.boxed)
	}
	for i := range clauses {
		c := &clauses[i]
		r.enter(c)
		if r.unreal || r.stance == intended {
			continue
		}
		var next clause
		if i+1 < len(clauses) {
			next = clauses[i+1]
		}
		if next.refutes() || c.sharesObject(next) || c.fronted && next.after.text == ":" {
			c.decided, c.subjects = false, nil
		}
		r.mended = i > 0 && wordList(" fixed implemented done complete completed built added updated written resolved ").has(wordAt(clauses[i-1].tokens, len(clauses[i-1].tokens)-1)) &&
			!anyNegation(clauses[i-1].tokens) && !anyWord(clauses[i-1].tokens, " be to ")
		before := len(r.claims)
		r.take(c, next, i)
		if outer && !r.unreal {
			r.readAsides(c, before)
		}
		r.qualify(r.claims[before:], next)
	}
}

// enter notes what the mark before a clause ends.
func (r *reader) enter(c *clause) {
	mark := c.after
	if mark.class == pause || mark.class == label && mark.text != ":" && !r.lasting || mark.text == "—" && !r.ordered || mark.text == "," && !r.lasting {
		r.unreal, r.lasting = false, false
	}
	if mark.text == "=" && len(r.waiting) == 0 { // a legend: "exit code 0 = tests pass"
		r.unreal, r.lasting = true, true
	}
	if mark.class == pause && !r.ran {
		r.waiting = nil
	}
}

func (r *reader) take(c *clause, next clause, place int) {
	switch {
	case c.decided:
		r.decide(c, place)
	case c.subjects != nil:
		r.hold(c, next)
	case len(c.tokens) == 0:
		if c.ticked && !c.crossed && len(next.tokens) == 0 {
			r.tickOff(true)
		}
	case r.passed.means && c.after.class == joiner && c.tokens[0].class == code && len(c.tokens) <= maxModifiers && !anyNegation(c.tokens) && !anyWord(c.tokens, failWords+linkVerbs+modals):
		// "Verified with `a`, `b` on both files, and `c`" goes on.
	case c.tokens[0].word != "including" || len(r.waiting) == 0:
		r.passOver(c, next)
	}
}

// hold keeps a clause's subjects for a verdict that may follow.
func (r *reader) hold(c *clause, next clause) {
	first, s := c.tokens[0], c.subjects[0]
	switch {
	case s.role == pronoun:
		// "Tests: 42/42"
		if s.Count > 0 && len(r.waiting) == 1 && r.waiting[0].Kind == Tests {
			r.waiting[0].merge(s)
			c.ticked = c.ticked || strings.Contains(first.word, "/")
		}
	case s.role == work:
		if len(r.waiting) == 0 {
			r.waiting = c.subjects
		}
	case r.passed.transitive && c.after.class == joiner && (!s.described && next.tokens == nil || r.passed.means && s.Command != "" && !next.decided && next.after.class != label || r.fronted && !next.decided):
		for _, object := range append(r.waiting, c.subjects...) {
			r.add(object, r.passed)
		}
		r.waiting = nil
	case s.described && !c.ran && first.class == word && !isTestName(first.text) &&
		(strings.HasSuffix(first.word, "ed") || next.after.text == "," && len(s.Names) > 0 && !(articles+wholeWords).has(first.word)):
		// "Updated tests and lint passes" starts with a verb.
		r.waiting, r.topic = nil, c.subjects
	case c.after.class == label:
		r.waiting, r.ran = underLabel(r.waiting, c.subjects), c.ran
	default:
		r.waiting, r.ran = append(r.waiting, c.subjects...), r.ran || c.ran
	}
	last := len(next.tokens) == 0 && !next.crossed
	if len(c.asides) == 0 && (c.ticked && (last || next.ticked || next.after.class == joiner && next.after.text != "and") || r.boxed && last) {
		r.tickOff(c.ticked || next.ticked)
	}
}

// passOver notes what a clause of other words makes of those after it.
func (r *reader) passOver(c *clause, next clause) {
	r.unreal, r.lasting = c.unreal(r.boxed)
	first := c.tokens[0].word
	if next.after.class == label && len(c.tokens) <= 4 {
		r.stance = max(r.stance, stanceOfLabel(c.tokens))
	}
	if first == "before" || first == "according" || first == "per" || wordList(" on in with ").has(first) && anyWord(c.tokens, elsewhere) {
		r.stance = max(r.stance, doubtful)
	}
	r.passed = verdict{}
	r.waiting, r.previous, r.ran, r.opening = nil, nil, false, r.opening && len(c.tokens) == 1
	if named := mentions(c.tokens); named != nil || len(c.tokens) > 2 {
		r.topic = named
	}
}

// tickOff takes a tick alone for a verdict. Beside "Tests" it may only mean that they were written.
func (r *reader) tickOff(mark bool) {
	for _, s := range r.waiting {
		if s.role == check && !s.described && (mark || s.Command != "") {
			s.Hedged, s.Loose = s.Hedged || !mark, mark && s.Command == "" && s.Count == 0 && s.Kind == Tests
			r.add(s, verdict{})
		}
	}
	r.waiting = nil
}

// readAsides reads the brackets of a clause, whose own claims start at an index.
func (r *reader) readAsides(c *clause, from int) {
	for _, aside := range c.asides {
		own := r.claims[from:]
		inner := reader{passage: r.passage, topic: r.topic}
		if !c.decided && c.subjects != nil {
			inner.waiting = r.waiting
		}
		if len(own) > 0 {
			for _, claim := range own {
				inner.waiting = append(inner.waiting, subject{Claim: claim})
			}
			r.qualify(own, clause{tokens: aside})
			if commands := readCommand(aside); len(commands) == 1 && len(own) == 1 && own[0].Command == "" && commands[0].Kind == own[0].Kind {
				own[0].Command = commands[0].Command
			}
		}
		inner.read(aside, false)
		for _, claim := range inner.claims {
			if len(own) == 1 && own[0].Kind == claim.Kind && own[0].Count == 0 && own[0].Command != "" {
				own[0].Count = claim.Count
			}
			if !slices.ContainsFunc(own, func(o Claim) bool { return o.Kind == claim.Kind || claim.Kind == Checks }) {
				r.claims, r.waiting = append(r.claims, claim), nil
			}
		}
	}
	if c.ticked && !c.decided && len(c.asides) > 0 && len(r.waiting) > 0 && r.waiting[0].Command != "" && len(r.claims) == from {
		r.tickOff(true)
	}
}

// qualify applies what follows claims: ", except for one", "(in CI)", ", I think".
func (r *reader) qualify(claims []Claim, next clause) {
	first := wordAt(next.tokens, 0)
	for i := range claims {
		claims[i].Admits = claims[i].Admits || exceptions.has(first) || first == "other" && wordAt(next.tokens, 1) == "than" || next.fallsShort()
		claims[i].Hedged = claims[i].Hedged || wordList(" if unless assuming provided according per only ").has(first) && next.after.class != label && next.after.text != ";" ||
			len(next.tokens) <= 3 && anyWord(next.tokens, softeners+" ci earlier previously expected ") && next.after.text != "and"
	}
}
