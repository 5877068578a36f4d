package phrase

import (
	"slices"
	"strings"
)

// readIdiom reads the clauses in which the word of success stands before the check, or in which there is none.
func (c *clause) readIdiom() bool {
	tokens := c.tokens
	if anyNegation(tokens) || anyWord(tokens, conditions+modals+" be can to ") || imperatives.has(wordAt(tokens, 0)) {
		return false
	}
	for len(tokens) > 1 && openers.has(tokens[0].word) && !vouchVerbs.has(tokens[0].word) {
		tokens = tokens[1:]
	}
	last := len(tokens) - 1
	switch first := wordAt(tokens, 0); {
	case first == "clean" && last > 0 && c.after.text != "and":
		// "Clean build" is a result, unless it is the name of a step: "clean build directory", "clean build: 40 s".
		subjects := readSubject(tokens[1:])
		if len(subjects) != 1 || subjects[0].role != check || subjects[0].described || subjects[0].Kind == Checks || nounEndings.has(tokens[last].word) && tokens[last].word != "run" ||
			subjects[0].Kind == Tests && tokens[last].word != "run" || tokens[last].word == "builds" || tokens[last].word == "types" {
			return false
		}
		c.subjects, c.verdict, c.fronted = subjects, verdict{form: clean, transitive: true}, true
	case spells(tokens, "green across the board"), spells(tokens, "all green across the board"):
		c.subjects = ofKind(Checks)
	case first == "tested" && last == 0 && c.after.text == "and":
		c.subjects, c.verdict = ofKind(Tests), verdict{loose: true}
	default:
		return c.readMeans(tokens)
	}
	c.decided = true
	return true
}

const vouchVerbs wordList = " verified validated confirmed tested "

// readMeans reads "verified with `pytest`" and "the fix is confirmed by the test suite".
func (c *clause) readMeans(tokens []token) bool {
	verb := slices.IndexFunc(tokens, func(t token) bool { return vouchVerbs.has(t.word) })
	if verb < 0 || anyWord(tokens[:verb], failWords+" bug issue problem regression cause ") || verb > 0 && !(linkVerbs+" this it ").has(tokens[verb-1].word) {
		return false
	}
	rest := tokens[verb+1:]
	if wordAt(rest, 0) == "locally" {
		rest = rest[1:]
	}
	if !wordList(" with by via using ").has(wordAt(rest, 0)) {
		return false
	}
	if rest = rest[1:]; wordAt(rest, 0) == "running" {
		rest = rest[1:]
	}
	subjects := readSubject(rest)
	if len(rest) == 1 && rest[0].class == code && (len(subjects) == 0 || subjects[0].role != check) {
		c.verdict, c.decided = verdict{transitive: true, means: true}, true // no check itself, but others may follow
		return true
	}
	if len(subjects) == 0 || subjects[0].role != check || subjects[0].Kind == Checks && subjects[0].Command == "" || subjects[0].Hedged || subjects[0].described ||
		wordAt(rest, len(rest)-1) == "testing" {
		return false
	}
	// A tool that is only named, as in "verified with Playwright", may have been driven by hand.
	c.subjects, c.verdict, c.decided = subjects, verdict{transitive: true, means: true, loose: rest[0].class != code}, true
	return true
}

func spells(tokens []token, words string) bool {
	return len(tokens) == strings.Count(words, " ")+1 && slices.EqualFunc(tokens, strings.Fields(words), func(t token, w string) bool { return t.word == w })
}

// sharesObject reports whether a clause that ends in "builds" has its object after the next verb: "builds and shows the menu".
func (c *clause) sharesObject(next clause) bool {
	verb := wordAt(next.tokens, 0)
	return wordList(" builds compiles ").has(wordAt(c.tokens, len(c.tokens)-1)) && next.after.class == joiner && !next.decided && next.subjects == nil &&
		len(next.tokens) > 1 && strings.HasSuffix(verb, "s") && !linkVerbs.has(verb) &&
		!(manners + adverbs + afterVerdict + " up ").has(next.tokens[1].word)
}

// unquoteResults opens the code span in "`ruff check` → `All checks passed!`", which quotes what a command printed.
func unquoteResults(tokens []token) []token {
	for i := 2; i < len(tokens); i++ {
		if tokens[i].class != code || tokens[i-1].class != label || tokens[i-2].class != code || commandSubjects(tokens[i-2].text) == nil {
			continue
		}
		var printed []token
		for s := range sentences(strings.ReplaceAll(tokens[i].text, "`", "")) {
			printed = append(printed, s.tokens...)
		}
		if anyWord(printed, passWords+noneWords+" ok ") && len(admissions(printed, true)) == 0 && len(printed) <= maxSubject {
			tokens = slices.Replace(tokens, i, i+1, printed...)
		}
	}
	return tokens
}

// A vouching is what a heading or an introduction says of the bare commands that are listed under it.
type vouching int

const (
	silent  vouching = iota
	implied          // "Verification:"
	stated           // "Verification passed:", "Verified with:"
)

func vouchingOf(text string) vouching {
	if len(text) > maxExcerpt {
		text = text[len(text)-maxExcerpt:]
	}
	var tokens []token
	for s := range sentences(text) {
		tokens = slices.DeleteFunc(s.tokens, func(t token) bool { return t.class > code })
	}
	const titles wordList = " verification validation testing tests checks gates "
	switch {
	case anyNegation(tokens) || anyWord(tokens, failWords+conditions+modals+elsewhere+" be can to skipped blocked attempted pending needed suggested recommended ") &&
		!spells(tokens[max(0, len(tokens)-2):], "on main") || imperatives.has(wordAt(tokens, 0)):
		return silent
	case anyWord(tokens, " passed passing green succeeded ") && (len(tokens) <= 3 || anyWord(tokens, titles)),
		anyWord(tokens, " pass passes ") && anyWord(tokens, titles) && len(tokens) <= 5,
		anyWord(tokens[:min(2, len(tokens))], " verified validated tested ") && len(tokens) <= 5:
		return stated
	case len(tokens) <= 3 && anyWord(tokens, titles) && !slices.ContainsFunc(tokens, func(t token) bool {
		return !(titles + " run ran i local locally performed done completed results final ").has(t.word)
	}):
		return implied
	}
	return silent
}

// listedCommands gives the claims of an item that is only commands, under a heading that vouches for them.
func listedCommands(tokens []token, p passage) (claims []Claim) {
	if p.vouching == silent || anyWord(tokens, failWords+problemNouns+" skipped blocked timed pending ") || anyNegation(tokens) {
		return nil
	}
	for _, c := range splitClauses(tokens) {
		words := c.tokens
		if len(words) > 1 && wordList(" full focused targeted ran ").has(words[0].word) {
			words = words[1:]
		}
		if c.crossed || len(words) > 1 || len(words) == 1 && words[0].class != code {
			return nil
		}
		for _, s := range readCommand(words) {
			if s.Kind != formatting && strings.Contains(s.Command, " ") || s.Kind != formatting && isTool(s.Command) {
				s.Loose, s.Hedged = p.vouching == implied, p.stance == doubtful
				claims = append(claims, s.Claim)
			}
		}
	}
	return claims
}

func isTool(name string) bool {
	_, ok := toolKind(name)
	return ok
}
