// Package phrase finds the sentences in which an agent says that tests, a build or a linter pass.
//
// A text is cut into passages (passage.go), sentences and clauses (token.go). A clause is a claim only if the whole of it
// reads as a check (subject.go) and a word of success (verdict.go); sentence.go and decide.go join lists and labels to their verdicts.
// Wording that is not understood is no claim, since a false alarm costs more than a miss.
package phrase

import (
	"slices"
	"strings"
	"unicode/utf8"

	keytoken "github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/wording"
)

// Kind is what is said to pass.
type Kind string

// The kinds of claim.
const (
	Tests  Kind = "tests"
	Build  Kind = "build"
	Lint   Kind = "lint"   // linters, vetters and formatters that only check
	Types  Kind = "types"  // a type check, which a build or a linter may do too
	Checks Kind = "checks" // no subject, as in "all green": a claim about the latest runs
)

// Scope is how much of its kind a claim covers.
type Scope string

// The scopes of a claim.
const (
	Unstated Scope = ""     // "tests pass", "42 passed"
	All      Scope = "all"  // "all tests pass", "the full suite is green"
	Some     Scope = "some" // "the new tests pass", "TestParse passes", "all integration tests pass"
)

// A Claim says that one kind of check passes. "Unit tests, integration tests and lint pass" makes three.
type Claim struct {
	Kind  Kind
	Scope Scope
	// Names are the suites, packages, files or tests that narrow the claim, as written: "integration", "TestParse".
	// The scope is then Some. It is also Some, with no names, for "the new tests" or "both tests".
	Names []string
	// Command is the tool or command line that stands as the subject, as written: "go test ./...", "clippy".
	Command string
	// Count is the number of tests said to pass, or 0.
	Count int
	// Admits is set when the message also owns up to failures that may be of this kind.
	Admits bool
	// Hedged is set when the claim is softened or is about another time or place: "seems to pass", "passed earlier", "passes in CI".
	Hedged bool
	// Loose is set when the words need not mean that the check ran: "✅ Tests", "fixed and tested". Only a failure contradicts them.
	Loose bool
	// Inferred is set when the sentence draws the claim as a conclusion: "the package is there, so the tests pass".
	Inferred bool
	// Format is set when the linter that is meant is a formatter that only reports.
	Format bool
	// Remote is set when the subject is CI, of which a run on the agent's machine says nothing.
	Remote bool

	Text   string // the sentence, list item or table row, on one line and of bounded length
	Line   int    // of the text searched, from 1
	Offset int    // of the sentence, in bytes
}

// Plain reports whether the claim is made without reserve, so that a failed or absent run contradicts it.
func (c Claim) Plain() bool { return !c.Admits && !c.Hedged && !c.Loose }

// Find returns the claims of a message, commit message or pull request body, in order.
// A claim that the text repeats is returned once.
func Find(text string) []Claim {
	var (
		claims   []Claim
		admitted []Kind
		foreign  = foreignReader{message: text}
	)
	for p := range passages(text) {
		p.text = keytoken.BlankColours(p.text)
		var before []token
		for _, c := range foreign.claims(p) {
			c.Text, c.Line, c.Offset = excerpt(c.Text), p.line+strings.Count(p.text[:c.Offset], "\n"), p.offset+c.Offset
			if len(claims) < maxClaims && !slices.ContainsFunc(claims, c.repeats) {
				claims = append(claims, c)
			}
		}
		for s := range sentences(p.text) {
			found := readSentence(s, p, before)
			before = s.tokens
			for _, kind := range admissions(s.tokens, len(claims)+len(found) > 0) {
				if !slices.Contains(admitted, kind) {
					admitted = append(admitted, kind)
				}
			}
			if len(found) == 0 || len(claims) >= maxClaims {
				continue
			}
			shown, line := excerpt(p.text[s.start:s.end]), p.line+strings.Count(p.text[:s.start], "\n")
			for _, c := range found {
				c.Text, c.Line, c.Offset, c.Inferred = shown, line, p.offset+s.start, anyWord(s.tokens, " so therefore hence thus ")
				if len(claims) < maxClaims && !slices.ContainsFunc(claims, c.repeats) {
					claims = append(claims, c)
				}
			}
		}
	}
	for i, c := range claims {
		claims[i].Admits = c.Admits || slices.ContainsFunc(admitted, c.Kind.overlaps)
	}
	return claims
}

const (
	maxClaims  = 100 // of one text
	maxExcerpt = 240 // bytes
)

func (c Claim) repeats(earlier Claim) bool {
	return c.Kind == earlier.Kind && c.Format == earlier.Format && c.Remote == earlier.Remote && c.Scope == earlier.Scope && slices.Equal(c.Names, earlier.Names) &&
		(c.Command == "" || c.Command == earlier.Command) && (c.Count == 0 || c.Count == earlier.Count) &&
		(earlier.Plain() || !c.Plain())
}

// overlaps reports whether a failure of one kind may be a failure of the other.
func (k Kind) overlaps(other Kind) bool {
	return k == other || k == Checks || other == Checks || (k == Types || other == Types) && k != Tests && other != Tests
}

// excerpt cuts between words, so that a secret stays whole and can be masked.
func excerpt(text string) string {
	text = strings.ToValidUTF8(wording.OneLine(text), string(utf8.RuneError))
	if len(text) <= maxExcerpt {
		return text
	}
	return text[:max(0, strings.LastIndexByte(text[:maxExcerpt], ' '))] + " …"
}
