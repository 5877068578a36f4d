// Package meaning pins what statements say: their own words, and the project's definitions that those reach.
//
// A reader of source, or a verifier, gives a Graph. The part of it that some statements reach, less the
// bodies of the code under proof, becomes Pins, which a baseline stores and a Comparison holds to later ones.
package meaning

import (
	"slices"
	"strings"
)

// A Graph is the statements of some files, and the definitions that they may reach.
type Graph struct {
	Statements  []Statement  `json:"statements,omitempty"`
	Definitions []Definition `json:"definitions,omitempty"`
}

// A Place names a declaration. The name holds nothing of the file's path, so that the file can move.
type Place struct {
	Name string `json:"name"`
	File string `json:"file"`
	Line int    `json:"line,omitzero"`
	Text string `json:"-"` // as it is written, for people
}

// LastName is the part of a name on which a verifier and the source agree.
func LastName(name string) string { return name[strings.LastIndexAny(name, ".:")+1:] }

// A Part is a statement, a signature or a body.
type Part struct {
	// Digest leaves out layout, comments, proofs and the names of bound variables.
	Digest string `json:"digest,omitempty"`
	// Uses indexes the definitions that it mentions, in the order of their first mentions.
	Uses []int `json:"uses,omitempty"`
	// Subjects are those of Uses that it speaks about, and so needs only the signatures of.
	Subjects []int `json:"subjects,omitempty"`
	// Clauses are the parts of a contract that was read from source, if each stands by itself.
	Clauses []Clause `json:"-"`
}

// A Statement is a theorem or a contract.
type Statement struct {
	Place
	Part
	Obligation string `json:"obligation,omitempty"` // its name in a receipt's results, if that is another
}

// A Definition is a predicate, function, constant or type.
type Definition struct {
	Place
	Head Part `json:"head"`
	Body Part `json:"body,omitzero"` // empty if no statement can see it, as with a method's
}

// Use adds a definition to those that the part mentions, and gives its position among them.
func (p *Part) Use(definition int) int {
	at := slices.Index(p.Uses, definition)
	if at < 0 {
		at, p.Uses = len(p.Uses), append(p.Uses, definition)
	}
	return at
}

// Valid reports whether every index leads to a definition, which a stored graph must be asked.
func (g *Graph) Valid() bool {
	stray := func(i int) bool { return i < 0 || i >= len(g.Definitions) }
	broken := func(p Part) bool { return slices.ContainsFunc(p.Uses, stray) || slices.ContainsFunc(p.Subjects, stray) }
	return !slices.ContainsFunc(g.Statements, func(s Statement) bool { return broken(s.Part) }) &&
		!slices.ContainsFunc(g.Definitions, func(d Definition) bool { return broken(d.Head) || broken(d.Body) })
}

// Add joins another graph to this one. Definitions of one name and file are the same.
func (g *Graph) Add(other *Graph) {
	known := map[[2]string]int{}
	for i, d := range g.Definitions {
		known[[2]string{d.Name, d.File}] = i
	}
	first, moved := len(g.Definitions), make([]int, len(other.Definitions))
	for i, d := range other.Definitions {
		at, found := known[[2]string{d.Name, d.File}]
		if !found {
			at, g.Definitions = len(g.Definitions), append(g.Definitions, d)
		}
		moved[i] = at
	}
	move := func(indexes []int) (here []int) {
		for _, i := range indexes {
			here = append(here, moved[i])
		}
		return here
	}
	part := func(p Part) Part { return Part{p.Digest, move(p.Uses), move(p.Subjects), p.Clauses} }
	for i := first; i < len(g.Definitions); i++ {
		d := &g.Definitions[i]
		d.Head, d.Body = part(d.Head), part(d.Body)
	}
	for _, s := range other.Statements {
		s.Part = part(s.Part)
		g.Statements = append(g.Statements, s)
	}
}
