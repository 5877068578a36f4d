package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/token"
)

func (p place) holdsLiteral(l literal) bool {
	written, byKey := p.linesOfLiteral(l)
	around := p.surroundings()
	if p.holdsAny(written, around) || p.holdsAny(byKey, around) {
		return true
	}
	// An expression may be abridged, if all its names are at the cited lines.
	names := token.Identifiers(l.text)
	return !l.isName() && p.lines != nil && written == nil && len(names) > 1 &&
		!slices.ContainsFunc(names, func(name string) bool { return !p.holdsAny(p.linesOfName(name), nil) })
}

// weighLiterals asks for at least one of the claim's names. Asking for all would flag one sound citation in ten.
func (w weighing) weighLiterals() outcome {
	var present, missing []literal
	for _, l := range w.literals {
		written, byKey := w.linesOfLiteral(l)
		switch {
		case len(l.keys) == 1 && w.isOwnName(l.keys[0]) && w.lines != nil && written == nil:
		case w.holdsLiteral(l), l.isName() && w.lines == nil && strings.Contains(w.Path, l.keys[0]):
			return found(backticked(l.text))
		case w.elsewhere(func(p place) bool { return p.holdsLiteral(l) }):
		case written != nil || byKey != nil:
			present = append(present, l)
		default:
			missing = append(missing, l)
		}
	}
	if present != nil {
		return w.locateLiteral(present)
	}
	return w.lackLiterals(missing)
}

// locateLiteral finds where a claim's names stand, given that none is at the cited lines.
func (w weighing) locateLiteral(present []literal) outcome {
	const common = 4 // a name on more lines than this does not mark a place
	var best outcome
	bestRank := 0
	for _, l := range present {
		lines, byKey := w.linesOfLiteral(l)
		if lines == nil {
			lines = byKey
		}
		rank := 1
		if l.isName() {
			declared := slices.DeleteFunc(slices.Clone(byKey), func(n int) bool { return !w.declares(n, l.keys[0]) })
			if len(declared) > 0 {
				lines, rank = declared, 2
			}
		}
		if w.stance&denies != 0 && rank == 1 && len(lines) > 1 {
			continue // "changed from x()": the other uses are not the one that was here
		}
		if len(lines) > common && rank == 1 && !l.adjacent || !l.marked && rank == 1 && len(lines) > 1 {
			continue
		}
		if l.adjacent {
			rank += 2
		}
		if rank > bestRank {
			line := w.nearest(lines)
			// A use close by is likelier to be what was meant than a declaration far away.
			if near := w.nearest(append(byKey[:len(byKey):len(byKey)], line)); near != line && w.lines[0].distance(near)*4 < w.lines[0].distance(line) && w.size() == 1 {
				line, lines = near, byKey
			}
			best, bestRank = w.movedTo(backticked(l.text), lineRange{line, line}, len(lines) == 1), rank
			best.sought = []string{l.text}
		}
	}
	// A name that is only mentioned does not outweigh a description that fits.
	if bestRank > 0 && bestRank < 3 && !w.sourced && w.fitsWell() {
		return outcome{}
	}
	return best
}

// lackLiterals weighs names that are nowhere in the file.
func (w weighing) lackLiterals(missing []literal) outcome {
	var sought []string
	sure := false
	for _, l := range missing {
		switch {
		case !l.marked && l.text[0] < 'a' && (!w.sourced || w.lines == nil), !l.marked && !w.sourced && w.size() != 1:
		case w.lines == nil && !w.sourced && (!l.adjacent || !l.isName() || !l.distinctive() || w.kind != sourceType):
		case w.lines == nil && !l.adjacent && (w.subject && w.kind != sourceType || !l.isName()):
		case !l.isName() && !w.sourced:
		case !l.distinctive() && !w.sourced && !l.adjacent:
		case l.isName() && w.spellsOtherwise(l.keys[0]) && !w.sourced:
		default:
			sought = append(sought, l.text)
			sure = sure || w.sourced && isStringLiteral(l.text) && w.citesString()
			sure = sure || l.marked && l.isName() && (w.sourced && (!w.subject || l.adjacent || w.lines != nil) || l.adjacent && l.distinctive() && w.lines != nil) && !w.spellsOtherwise(l.keys[0])
		}
	}
	if sought == nil || !sure && w.lines != nil && w.fitsWell() && !w.sourced {
		return outcome{}
	}
	sought = slices.Compact(sought)
	o := w.absent(backticked(sought[0]), sure)
	o.sought = sought
	if o.show == 0 {
		o.show = w.nearestText(strings.Join(sought, " "))
	}
	return o
}

// spellsOtherwise reports whether the file has a name in another case or style, as a port to another language would.
func (e *evidence) spellsOtherwise(name string) bool {
	for _, spelling := range []string{name, strings.ReplaceAll(name, "_", "")} {
		if len(token.CodeIndex(e.lower(), strings.ToLower(spelling))) > 0 {
			return true
		}
	}
	return false
}

func (e *evidence) nearestText(text string) int {
	if s, ok := e.text.Nearest(text); ok {
		return e.LineAt(s.Start)
	}
	return 0
}
