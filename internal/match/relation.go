package match

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/token"
)

// sightRelation looks for a name within its owner, or within a function of the same file that the owner calls.
// A type's methods may stand outside it, so its whole file counts.
func (p Place) sightRelation(s *Sighting) {
	callers := p.declarations(s.Owner)
	if len(callers) == 0 {
		s.Where = Elsewhere
		return
	}
	for _, caller := range callers {
		body := p.ScopeAt(caller)
		if !strings.Contains(p.Line(caller), "(") && !strings.Contains(p.Line(caller), "def ") || strings.Contains(p.Line(caller), "class ") {
			body = Range{1, p.LineCount()}
		}
		if body.Size() == 1 && len(callers) == 1 && !strings.Contains(p.Line(caller), "}") {
			s.Where = Elsewhere // only its signature, or a body that indentation does not show
			return
		}
		if p.reaches(body, s.Name) {
			s.Where, s.Common = InScope, true // which says nothing of the cited lines
			return
		}
	}
	s.Where, s.Change, s.At = InFile, Reworded, Range{callers[0], callers[0]}
}

func (f *File) reaches(body Range, name string) bool {
	holders := f.LinesOfAnySpelling(name)
	if slices.ContainsFunc(holders, body.Holds) {
		return true
	}
	// The callees that matter are those around the name.
	text, parents := f.Lines(body.From+1, body.To), f.parents()
	for _, n := range holders[:min(len(holders), mostCandidates)] {
		for ; n > 0; n = parents[n] {
			if slices.ContainsFunc(token.Identifiers(f.Line(n)), func(callee string) bool { return f.Declares(n, callee) && strings.Contains(text, callee+"(") }) {
				return true
			}
		}
	}
	return false
}
