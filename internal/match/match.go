// Package match weighs the key tokens of a claim against its evidence.
//
// It observes first and decides after. Find gives every key a sighting of its own: at the cited lines, in their
// scope, in the file, elsewhere in the repository or nowhere, and whether the evidence has something else in its
// place. A Policy, which is a table, then turns the sightings into one verdict. So a true name never covers for an
// invented one, and the checkers differ only in their tables.
package match

import (
	"slices"

	"github.com/assay-dev/assay/internal/token"
)

// A Kind is a sort of key, and says how it is compared. Kinds can be joined into a set.
type Kind uint16

// The kinds.
const (
	Name      Kind = 1 << iota // of a function, type, constant, variable or setting
	Flag                       // --dry-run
	Route                      // /api/jobs/:id
	Code                       // an expression or statement, quoted inline
	Block                      // fenced code
	Number                     // with its unit
	Truth                      // true or false, as the value of a name
	Date                       //
	Wording                    // the content words of a claim, taken together
	Proper                     // the name of a person, place or product
	Quotation                  // words in quotation marks
	Call                       // that one function calls another

	Member // that a function or type holds a name

	Relation = Call | Member
	Named    = Name | Flag | Route
)

// A Tie is how firmly a text places a key in the evidence.
type Tie uint8

// The ties, from the weakest.
const (
	Near   Tie = iota // it stands in the text around the claim
	Loose             // in the same sentence, or under a heading that names the file
	Bound             // in the clause for which the evidence is given
	Direct            // right beside the citation, or in a list of what the file holds
)

// A Key is a token that a claim rests on.
type Key struct {
	Kind Kind
	Text string // as written
	Tie  Tie
	// Doubt is how many steps a failure's severity is lowered by, for a wording that may have been misread.
	Doubt int
	// Excused says that the text does not assert the key, which can then bear a claim out but not be missed.
	Excused bool

	Name  string // the identifier that stands for a Name or a Relation, or that a Number or Truth is given to
	Owner string // what qualifies a Name, holds the Name of a Relation, or is what a Number is told of
	Plain bool   // a Name that is not marked as code
	// Encloses says that a Name is given as the function in which the rest of the claim happens.
	Encloses bool

	Token token.Token // of a Number, Date or Proper
	Topic []string    // the stems of what a Number measures
	Tally bool        // a Number that counts things, which code seldom states

	Bold   bool   // the writer stresses it
	Counts string // the word after a Number, in lower case

	Lines  []token.CodeLine // of a Block
	Elided bool             // the Block admits to being abridged
}

// Where is how near to the cited place a key was seen.
type Where uint8

// The places, from the furthest. They can be joined into a set.
const (
	Nowhere   Where = 1 << iota
	Elsewhere       // in another file of the repository
	Beside          // at a place that the same sentence cites too
	InFile
	InScope // in what encloses or introduces the cited lines
	AtLines // anywhere in the file, if no lines are cited

	Held    = InScope | AtLines
	Missing = Nowhere | Elsewhere
)

// A Change is how the evidence differs from a key that it nearly has. Changes can be joined into a set.
type Change uint8

// The changes.
const (
	Unchanged Change = 1 << iota
	Respelt          // a name in another case or style, or as part of a longer one
	Reworded         // other names or words, or another number on the same topic
	Negated          // an ellipsis hides a negation
	Altered          // another literal or operator, or another value for the same name
	Derivable        // it is not stated, but a reader might work it out
)

// A Sighting is what was seen of one key.
type Sighting struct {
	*Key
	Where  Where
	Change Change
	Seen   string // the text that matched, if that is not the key's own; for a change, what stands in its place

	Put string // for a change in code, what the key has there; for a value, its name as the file spells it

	At       Range // for InFile, the likeliest place; for a change, the line that differs
	Only     bool  // no other place fits as well
	Declared bool  // the name is declared there
	Common   bool  // it says little of a place: it stands on many lines, or is there by chance
	Part     int   // of a Block, the index in Lines of the one that differs or is missing

	Alone     bool             // no token of the claim is held; Text and Captures note it
	Shortfall *token.Shortfall // of a Wording
}

// Evidence is what a claim is held against.
type Evidence struct {
	Place
	Others []Place // what the sentence's other citations point at
	// Repository tells Elsewhere from Nowhere. It is called only for a name that the places lack, and may be nil.
	Repository func() *Names
}

// Find looks for a key.
func (e Evidence) Find(key *Key) Sighting {
	s := e.Sight(key)
	switch {
	case s.Where&Held != 0 && s.Change == Unchanged, key.Tie == Near:
	case slices.ContainsFunc(e.Others, func(p Place) bool { return p.accountsFor(key, s) }):
		s = Sighting{Key: key, Where: Beside, Change: Unchanged}
	case s.Where == Nowhere && key.Kind&Named != 0 && key.Tie >= Bound && !key.Excused && e.Repository != nil && e.Repository().Has(key):
		s.Where = Elsewhere
	}
	return s
}

// accountsFor reports whether another cited place has a key that was sighted so at the first.
func (p Place) accountsFor(key *Key, first Sighting) bool {
	s := p.Sight(key)
	return s.Change == Unchanged && (s.Where&Held != 0 || s.Where == InFile && first.Where == Nowhere)
}

// Sight looks for one key in one file.
func (p Place) Sight(key *Key) Sighting {
	s := Sighting{Key: key, Where: Nowhere, Change: Unchanged}
	switch key.Kind {
	case Name:
		p.sightName(&s)
	case Flag, Route:
		p.sightAddress(&s)
	case Code:
		p.sightCode(&s)
	case Block:
		p.sightBlock(&s)
	case Number, Date, Proper:
		p.sightValue(&s)
	case Truth:
		p.sightTruth(&s)
	case Quotation:
		p.sightQuotation(&s)
	case Call, Member:
		p.sightRelation(&s)
	default:
	}
	return s
}

// Holds reports whether the place has a key as it is written.
func (p Place) Holds(key *Key) bool { return p.Sight(key).Holds() }

// Holds reports whether the key was at the cited place, as it is written.
func (s Sighting) Holds() bool { return s.Where&Held != 0 && s.Change == Unchanged }

// locate records which of the lines that hold a key is nearest to the place. The scope is the lines that count as its own.
func (p Place) locate(s *Sighting, lines []int, scope func() []int) {
	switch {
	case len(lines) == 0:
	case slices.ContainsFunc(lines, p.Covers):
		s.Where = AtLines
	case p.HoldsAny(lines, scope()):
		s.Where = InScope
	default:
		const common = 4
		// A comment or an import is seldom what was cited.
		code := slices.DeleteFunc(slices.Clone(lines), func(n int) bool { return p.Type == Source && (isComment(p.Line(n)) || p.isImport(n)) })
		s.Where, s.Only, s.Common = InFile, len(lines) == 1, len(code) > common || len(code) == 0
		if len(code) > 0 {
			lines = code
		}
		s.At = Range{p.Nearest(lines), p.Nearest(lines)}
	}
}
