package cite

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
)

// isSure is the gate that every repair passes. A verdict of moved may rest on a hint, since a person
// reads it. An edit must be proved afresh: by the same text at the new place, or by the claim's tokens.
func (j *judge) isSure(r *reference, c *claim, o outcome) bool {
	if !o.certain || len(r.usedAt) > 1 || !j.standsAlone(r) || j.work.Stat(j.File.Path) != tree.Regular {
		return false
	}
	src, repaired := j.sourceOf(o), *r
	if o.newLines != nil {
		repaired.lines = o.newLines
	}
	// The text is compared, since a link may give the document a second name.
	file, err := j.read(src, o.path)
	if o.path == j.File.Path || err == nil && file.Text == j.File.Text {
		return false
	}
	// A repair must not call for another.
	verdict := j.at(src, o.path, &repaired, c).verdict
	if verdict.failed() || o.newPath != "" && j.tellsOfMove(r, c, o.newPath) {
		return false
	}
	if err != nil {
		return o.rename.alike && r.lines == nil
	}
	there := weighing{place: place{file, repaired.lines}, claim: c, others: j.placesOf(src, c.siblings)}
	var then outcome
	switch {
	case o.newPath == "":
		if o.commit == "" {
			then = j.whenWritten(r, c, o.path)
		}
	case o.rename.to == "":
		// Only the name leads here, and what has spaces may be a command that ends in it.
		if strings.Contains(r.path, " ") && r.form != linkForm || !there.identifiesFile(r.symbol) {
			return false
		}
		if o.newLines == nil {
			return there.keepsOwners(then, r.lines)
		}
	case !o.rename.alike:
		return false
	default:
		then = j.at(j.sourceAt(o.rename.commit), o.rename.from, r, c)
		if r.lines == nil {
			return then.file == nil || there.keepsTokensOf(place{then.file, nil})
		}
	}

	if !there.keepsOwners(then, r.lines) {
		return false
	}
	if then.file != nil && !then.verdict.failed() && there.continues(place{then.file, r.lines}) {
		trusted := !r.guessed || then.footing == onTokens || j.birthOf(r).original
		return trusted && there.bearsOut(verdict)
	}
	if o.newLines == nil {
		return there.holdsToken() // a renamed file, at the same lines
	}
	sighted := j.at(src, o.path, r, c)
	return !r.guessed && sighted.verdict == Moved && sighted.certain && slices.Equal(sighted.newLines, o.newLines) &&
		there.marksPlace(sighted.sought, then, r.lines)
}

// sourceOf returns the files that an outcome was judged against.
func (j *judge) sourceOf(o outcome) *source {
	if o.commit != "" {
		return j.sourceAt(o.commit)
	}
	return j.work
}

// standsAlone reports whether a citation is not part of a quoted command or message.
func (j *judge) standsAlone(r *reference) bool {
	return r.form != plainForm || !span.Covered(j.outlineOf(r.block).code, r.at.Start)
}

// tellsOfMove reports whether a sentence names the new path too, and so means the old one as it is.
func (j *judge) tellsOfMove(r *reference, c *claim, newPath string) bool {
	return slices.ContainsFunc(c.siblings, func(other *reference) bool {
		return other.path != r.path && other.path != "" && (endsInPath(newPath, path.Clean(other.path)) || slices.Contains(j.readings(other), newPath))
	})
}

// continues reports whether each range is still mostly the old one. With the claim's token in it, a third is enough.
func (w weighing) continues(old place) bool {
	const slack = 5
	share := 2
	if w.holdsToken() {
		share = 3
	}
	for i, from := range old.lines {
		to := w.lines[i]
		if from.from > old.LineCount() {
			return false
		}
		sameStart := strings.TrimSpace(old.Line(from.from)) == strings.TrimSpace(w.Line(to.from))
		// A range may grow with the one block that it shows, but not take in others.
		if to.size() > 2*from.size()+slack && (!sameStart || to.to > w.scopeAt(w.codeFrom(to)).to+slack) {
			return false
		}
		text := w.Lines(to.from, to.to)
		total, kept := 0, 0
		for line := range strings.Lines(old.Lines(from.from, from.to)) {
			if line = strings.TrimSpace(line); saysSomething(line) {
				if total++; strings.Contains(text, line) {
					kept++
				}
			}
		}
		if share*kept < total || total == 0 && !sameStart {
			return false
		}
	}
	return true
}

// keepsOwners reports whether the lines belong to the type that the claim names, as with `A.run`, and not to a
// namesake's. Then is the citation's outcome when it was written, at the lines that it gives.
func (w weighing) keepsOwners(then outcome, cited []lineRange) bool {
	old := place{then.file, cited}
	return w.lines == nil || !slices.ContainsFunc(w.literals, func(l literal) bool {
		if !l.isName() {
			return false
		}
		head, _, _ := strings.Cut(l.text, "(")
		names := strings.FieldsFunc(head, func(r rune) bool { return !isWordRune(r) })
		if then.file != nil && !then.verdict.failed() {
			// History shows which of the names stood around the lines, so a variable or a subclass is not asked for.
			return slices.ContainsFunc(names, func(name string) bool {
				return (name != l.keys[0] && old.liesIn(name) || l.marked && old.isUnder(name)) && !w.liesIn(name)
			})
		}
		if len(names) < 2 {
			return false
		}
		owner := names[len(names)-2]
		declared := w.isUnder(l.keys[0]) || w.declares(w.codeFrom(w.lines[0]), l.keys[0])
		return declared && unicode.IsUpper(rune(owner[0])) && !w.liesIn(owner) && !w.isOwnName(owner)
	})
}

// liesIn reports whether a name is on the lines, or on one that opens a block around them.
func (p place) liesIn(name string) bool {
	return p.holdsAny(p.linesOfName(name), nil) || p.isUnder(name)
}

// isUnder reports whether a name is on a line that opens a block around the place.
func (p place) isUnder(name string) bool {
	named, parents := p.linesOfName(name), p.parents()
	return slices.ContainsFunc(p.lines, func(r lineRange) bool {
		if r.to = min(r.to, p.LineCount()); r.from > r.to {
			return false
		}
		n := parents[p.codeFrom(r)]
		for n > 0 && !slices.Contains(named, n) {
			n = parents[n]
		}
		return n > 0
	})
}

// holdsToken reports whether the place has one of the claim's key tokens.
func (w weighing) holdsToken() bool {
	return pick(Found, w.weighQuotations(), w.weighSnippet(), w.weighValues(), w.weighLiterals()) != nil
}

// bearsOut reports whether lines that history followed fit the claim. A name in plain
// prose may be an aside, if the words fit; one in backticks or a quotation has to be there.
func (w weighing) bearsOut(verdict Verdict) bool {
	if w.holdsToken() {
		return true
	}
	return len(w.quotations) == 0 && !slices.ContainsFunc(w.literals, func(l literal) bool {
		return (l.marked || verdict != Found) && !w.isAccountedFor(l)
	})
}

// isAccountedFor reports whether a literal is the file's own name, or belongs to another citation of the sentence.
func (w weighing) isAccountedFor(l literal) bool {
	return len(l.keys) == 1 && w.isOwnName(l.keys[0]) || w.elsewhere(func(p place) bool { return p.holdsLiteral(l) })
}

// keepsTokensOf reports whether a renamed file still has the names and quotations that the claim took from it.
func (w weighing) keepsTokensOf(old place) bool {
	return !slices.ContainsFunc(w.literals, func(l literal) bool {
		return (l.marked || l.distinctive()) && old.holdsLiteral(l) && !w.holdsLiteral(l)
	}) && !slices.ContainsFunc(w.quotations, func(q quotation) bool { return old.holdsQuotation(q.text) && !w.holdsQuotation(q.text) })
}

// identifiesFile reports whether the place has a token that a mere namesake of the cited file would lack.
func (w weighing) identifiesFile(symbol string) bool {
	if symbol != "" || pick(Found, w.weighQuotations(), w.weighSnippet()) != nil {
		return true
	}
	return w.holdsEveryName(nil) && slices.ContainsFunc(w.literals, func(l literal) bool {
		return l.isName() && w.holdsLiteral(l) && (l.distinctive() && (w.kind != sourceType || w.lines != nil) || w.declaresName(l.keys[0]))
	})
}

// holdsEveryName reports whether each name in backticks is at the place, or on one of some more lines.
func (w weighing) holdsEveryName(more []lineRange) bool {
	wider := place{w.evidence, slices.Concat(w.lines, more)}
	return !slices.ContainsFunc(w.literals, func(l literal) bool {
		return l.marked && l.isName() && l.distinctive() && !wider.holdsLiteral(l) && !w.isAccountedFor(l)
	})
}

// marksPlace reports whether the token that a search found shows where the author pointed.
// Then is the citation's outcome when it was written, at the lines that it gives.
func (w weighing) marksPlace(sought []string, then outcome, cited []lineRange) bool {
	const shortRange = 3
	at := w.lines[0]
	lead := w.passage[:w.at.Start]
	if w.stance&denies != 0 || endsInPhrase(lead, "before,after,above,below") {
		return false
	}
	scope := w.scopeAt(at.from)
	extent := scope.size()
	switch i := slices.IndexFunc(w.literals, func(l literal) bool { return slices.Contains(sought, l.text) }); {
	case i >= 0:
		l := w.literals[i]
		// Where the citation once held without the name on its lines, it was not pointing at the name.
		if then.file != nil && !then.verdict.failed() && !(place{then.file, cited}).spells(l) || !w.marksLine(l) {
			return false
		}
		switch declared := l.isName() && w.declares(at.from, l.keys[0]); {
		case declared && at.size() > 1 && 2*at.size() < extent:
			return false // a few lines of its body, and nothing says which
		case !declared && l.isName() && then.file != nil && then.file.declaresName(l.keys[0]):
			return false // the declaration has left, and this is a use
		}
	case w.weighSnippet().verdict == Found:
		block, together, _ := w.sight(w.snippet).block(w.snippet, w.place)
		if extent = block.size(); 4*together < 3*len(w.snippet.lines) {
			return false
		}
	default:
		for _, q := range w.quotations {
			for _, quoted := range w.linesOfSpans(w.text.Quote(q.text).Spans) {
				extent = max(extent, quoted.size())
			}
		}
	}
	// A range keeps its length, which is right only if what was found fills it.
	return at.size() <= max(shortRange, 2*extent) && w.holdsEveryName([]lineRange{scope})
}

// marksLine reports whether a literal is written out at the place, in the role that the claim gives it.
func (w weighing) marksLine(l literal) bool {
	const mostWords = 3
	m, _ := w.mentionOf(l.text)
	if !w.spells(l) || !l.marked && strings.ContainsAny(m.gap, "0123456789") { // a name in prose may belong to another line number
		return false
	}
	if !l.isName() {
		return true
	}
	saysCalled := hasPhrase(w.passage, "call,called,calling,invoked,invocation,used,usage")
	if !w.declares(w.lines[0].from, l.keys[0]) {
		// "`run()` in a.go" gives where a function lives, which a call of it does not.
		if !saysCalled && !hasPhrase(m.lead, "calls,invokes,uses") && skipAny(strings.TrimLeft(m.tail, "`() "), 0, "in ", "is defined ") > 0 && strings.Contains(w.Line(w.lines[0].from), "."+l.keys[0]+"(") {
			return false
		}
		return (l.distinctive() || strings.Contains(l.text[1:], ".")) && (l.marked || len(lowerWords(m.gap)) <= mostWords)
	}
	// A declaration is not the place of a call, nor of something in its body.
	called := saysCalled && len(w.linesOfName(l.keys[0])) > 1
	return !called && !endsInPhrase(m.lead, "in,inside,within,calls,invokes,uses")
}

// spells reports whether a literal's names are on the cited lines themselves. Only a qualifier may be left out: `Pool.Run`.
func (p place) spells(l literal) bool {
	names := token.Identifiers(l.text)
	if l.isName() {
		names = names[max(0, slices.Index(names, l.keys[0])):]
	}
	return !slices.ContainsFunc(names, func(name string) bool { return !p.holdsAny(p.linesOfName(name), nil) })
}

func (e *evidence) declaresName(name string) bool {
	return slices.ContainsFunc(e.linesOfName(name), func(n int) bool { return e.declares(n, name) })
}

// scopeAt returns a line with the block that it opens.
func (e *evidence) scopeAt(line int) lineRange {
	scope, parents := lineRange{line, line}, e.parents()
	for n := line + 1; n < len(parents); n++ {
		if strings.TrimSpace(e.Line(n)) == "" {
			continue
		}
		if parents[n] < line {
			break
		}
		scope.to = n
	}
	return scope
}

// codeFrom returns the first line of a range that is not blank or a comment.
func (e *evidence) codeFrom(r lineRange) int {
	for r.from < r.to && isDecoration(e.Line(r.from)) {
		r.from++
	}
	return r.from
}
