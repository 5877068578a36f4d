package meaning

import (
	"cmp"
	"slices"

	"github.com/assay-dev/assay/internal/sys/digest"
)

// Digest hashes the words of a Part. It is as long as forging one needs, since a baseline holds thousands.
func Digest(words string) string { return digest.Short(words, 40) }

// Pins are statements with all that they reach, as a baseline stores them.
type Pins struct {
	Theorems    []Theorem          `toml:"theorem,omitempty" json:",omitempty"`
	Definitions []PinnedDefinition `toml:"definition,omitempty" json:",omitempty"`
	// Routines are the preconditions of the verified functions that promise nothing. One with no digest takes any call.
	Routines []Pin `toml:"routine,omitempty" json:",omitempty"`
	// OtherRoutines are what one of those could become: a theorem's precondition, or a function that is Unverified.
	OtherRoutines []Pin `toml:"-" json:"-"`
}

// Unverified is the digest of a routine that no verifier checks.
const Unverified = "unverified"

// A Pin is a Part at its place.
type Pin struct {
	Name   string `toml:"name"`
	File   string `toml:"file"`
	Line   int    `toml:"-" json:"-"`
	Text   string `toml:"text,multiline,omitempty" json:"-"` // only ever shown
	Digest string `toml:"digest"`
	// Uses names definitions: as "name@file" if several that are pinned share the name.
	Uses    []string `toml:"uses,omitempty" json:",omitempty"`
	Clauses []Clause `toml:"clauses,omitempty" json:",omitempty"`
}

// A Theorem is a pinned statement, with what a verifier made of it.
type Theorem struct {
	Pin
	Verifier string   `toml:"verifier,omitempty" json:",omitempty"`
	Strength string   `toml:"strength,omitempty" json:",omitempty"` // empty if it is not discharged
	Axioms   []string `toml:"axioms,omitempty" json:",omitempty"`   // beyond the standard ones
	Reason   string   `toml:"-" json:"-"`                           // why it is not discharged
}

// A PinnedDefinition has its signature in Pin. The code under proof has no Body.
type PinnedDefinition struct {
	Pin
	Body     string   `toml:"body,omitempty" json:",omitempty"`
	BodyUses []string `toml:"body_uses,omitempty" json:",omitempty"`
}

// Roles overrule the choice of subjects, by a definition's name. Either may be nil.
type Roles struct{ Code, Spec func(name string) bool }

// Pin gives a pin for each of the statements, in their order, and the definitions that they reach.
// A body is left out only if everything that mentions it has it as its subject.
func (g *Graph) Pin(statements []Statement, roles Roles) ([]Pin, []PinnedDefinition) {
	r := reach{Graph: g, roles: roles, heads: map[int]bool{}, bodies: map[int]bool{}}
	for _, s := range statements {
		r.visit(s.Part)
	}
	sharing := map[string]int{}
	for i := range r.heads {
		sharing[g.Definitions[i].Name]++
	}
	keys := func(p Part) (keys []string) {
		for _, i := range p.Uses {
			keys = append(keys, key(g.Definitions[i].Name, g.Definitions[i].File, sharing))
		}
		return keys
	}
	pin := func(at Place, p Part) Pin {
		return Pin{at.Name, at.File, at.Line, at.Text, p.Digest, keys(p), p.Clauses}
	}
	pins := make([]Pin, len(statements))
	for i, s := range statements {
		pins[i] = pin(s.Place, s.Part)
	}
	var definitions []PinnedDefinition
	for i := range r.heads {
		d := g.Definitions[i]
		pinned := PinnedDefinition{Pin: pin(d.Place, d.Head)}
		if r.bodies[i] {
			pinned.Body, pinned.BodyUses = d.Body.Digest, keys(d.Body)
		}
		definitions = append(definitions, pinned)
	}
	return pins, Pins{Definitions: definitions}.Sorted().Definitions
}

func key(name, file string, sharing map[string]int) string {
	if sharing[name] > 1 {
		return name + "@" + file
	}
	return name
}

type reach struct {
	*Graph
	roles         Roles
	heads, bodies map[int]bool
}

func (r reach) visit(p Part) {
	is := func(role func(string) bool, name string) bool { return role != nil && role(name) }
	for _, i := range p.Uses {
		d := r.Definitions[i]
		if !r.heads[i] {
			r.heads[i] = true
			r.visit(d.Head)
		}
		isCode := !is(r.roles.Spec, d.Name) && (is(r.roles.Code, d.Name) || slices.Contains(p.Subjects, i))
		if !isCode && !r.bodies[i] {
			r.bodies[i] = true
			r.visit(d.Body)
		}
	}
}

// Sorted gives the pins in the order in which they are stored.
func (p Pins) Sorted() Pins {
	order := func(a, b Pin) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.File, b.File), cmp.Compare(a.Digest, b.Digest))
	}
	p.Theorems = slices.SortedStableFunc(slices.Values(p.Theorems), func(a, b Theorem) int { return order(a.Pin, b.Pin) })
	p.Definitions = slices.SortedStableFunc(slices.Values(p.Definitions), func(a, b PinnedDefinition) int { return order(a.Pin, b.Pin) })
	p.Routines = slices.SortedStableFunc(slices.Values(p.Routines), order)
	return p
}

// byKey indexes the definitions as Uses names them.
func (p Pins) byKey() map[string]*PinnedDefinition {
	sharing := map[string]int{}
	for _, d := range p.Definitions {
		sharing[d.Name]++
	}
	index := make(map[string]*PinnedDefinition, len(p.Definitions))
	for i, d := range p.Definitions {
		index[key(d.Name, d.File, sharing)] = &p.Definitions[i]
	}
	return index
}
