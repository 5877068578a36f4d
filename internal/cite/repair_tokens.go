package cite

import (
	"slices"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/sys/wordlist"
	"github.com/assay-dev/assay/internal/token"
)

// keepsOwners reports whether the lines belong to the type that the claim names, as with `A.run`, and not to a
// namesake's. Then is the citation's outcome when it was written, at the lines that it gives.
func (w weighing) keepsOwners(then outcome, cited []match.Range) bool {
	return w.Cited == nil || !slices.ContainsFunc(w.own(match.Name), func(k *match.Key) bool {
		if then.file != nil && !then.verdict.failed() {
			// History shows which of the names stood around the lines, so a variable or a subclass is not asked for.
			old := then.file.at(cited)
			return k.Owner != "" && (old.LiesIn(k.Owner) && !w.LiesIn(k.Owner)) || !k.Plain && old.IsUnder(k.Name) && !w.LiesIn(k.Name)
		}
		declared := w.IsUnder(k.Name) || w.Declares(w.CodeFrom(w.Cited[0]), k.Name)
		return k.Owner != "" && declared && unicode.IsUpper(rune(k.Owner[0])) && !w.LiesIn(k.Owner) && !w.IsOwnName(k.Owner)
	})
}

// holdsSome reports whether the place has one of the claim's keys of some kinds.
func (w weighing) holdsSome(kinds match.Kind) bool {
	return slices.ContainsFunc(w.own(kinds), func(k *match.Key) bool { return policy.Rule(w.Sight(k)).Verdict == match.Holds })
}

// bearsOut reports whether lines that history followed fit the claim. A name in plain
// prose may be an aside, if the words fit; one in backticks or a quotation has to be there, whatever numbers are.
func (w weighing) bearsOut(verdict Verdict) bool {
	return w.holdsSome(anyKind&^figures) || w.own(match.Quotation) == nil && !slices.ContainsFunc(w.own(codeKind), func(k *match.Key) bool {
		return (!k.Plain || verdict != Found) && !w.isAccountedFor(k)
	})
}

// isAccountedFor reports whether a key is the file's own name, or belongs to another citation of the sentence.
func (w weighing) isAccountedFor(k *match.Key) bool {
	return k.Kind == match.Name && w.IsOwnName(k.Name) || slices.ContainsFunc(w.others, func(p match.Place) bool { return p.Holds(k) })
}

// keepsTokensOf reports whether a renamed file still has the names and quotations that the claim took from it.
func (w weighing) keepsTokensOf(old match.Place) bool {
	return !slices.ContainsFunc(w.own(codeKind|match.Quotation), func(k *match.Key) bool { return old.Holds(k) && !w.Holds(k) })
}

// identifiesFile reports whether the place has a token that a mere namesake of the cited file would lack.
func (w weighing) identifiesFile(symbol string) bool {
	if symbol != "" || w.holdsSome(match.Quotation|match.Block) {
		return true
	}
	return w.holdsEveryName(nil) && slices.ContainsFunc(w.own(match.Name), func(k *match.Key) bool {
		return w.Holds(k) && (k.Distinctive() && (w.Type != match.Source || w.Cited != nil) || w.DeclaresName(k.Name))
	})
}

// holdsEveryName reports whether each name in backticks is at the place, or on one of some more lines.
func (w weighing) holdsEveryName(more []match.Range) bool {
	wider := w.file.at(slices.Concat(w.Cited, more))
	return !slices.ContainsFunc(w.keys, func(k *key) bool {
		name := &k.Key
		return name.Kind == match.Name && name.Tie > match.Near && !name.Plain && !k.from.inner && name.Distinctive() && !wider.Holds(name) && !w.isAccountedFor(name)
	})
}

// marksPlace reports whether the token that a search found shows where the author pointed.
// Then is the citation's outcome when it was written, at the lines that it gives.
func (w weighing) marksPlace(sought []string, then outcome, cited []match.Range) bool {
	const shortRange = 3
	at := w.Cited[0]
	if w.ownMood&(prose.Denies|prose.Recalls) != 0 || wordlist.In(lastWord(w.passage[:w.at.Start]), "before after above below") {
		return false
	}
	scope := w.ScopeAt(at.From)
	extent, wasRight := scope.Size(), then.file != nil && !then.verdict.failed()
	switch i := slices.IndexFunc(w.keys, func(k *key) bool { return k.Kind&codeKind != 0 && slices.Contains(sought, k.Text) }); {
	case i >= 0:
		k := w.keys[i]
		// Where the citation once held without the name on its lines, it was not pointing at the name.
		if wasRight && !spells(then.file.at(cited), &k.Key) || !w.marksLine(k) {
			return false
		}
		isName := k.Kind == match.Name
		switch declared := isName && w.Declares(at.From, k.Name); {
		case declared && at.Size() > 1 && 2*at.Size() < extent:
			return false // a few lines of its body, and nothing says which
		case !declared && isName && then.file != nil && then.file.DeclaresName(k.Name):
			return false // the declaration has left, and this is a use
		}
	case w.holdsSome(match.Block):
		fence := w.own(match.Block)[0]
		spread := w.SpreadOf(fence)
		if extent = spread.Stretch.Size(); 4*spread.Together < 3*len(fence.Lines) {
			return false
		}
	default:
		for _, q := range w.own(match.Quotation) {
			for _, quoted := range w.RangesOf(w.Words.Quote(q.Text).Spans) {
				extent = max(extent, quoted.Size())
			}
		}
	}
	// A range keeps its length, which is right only if what was found fills it.
	return at.Size() <= max(shortRange, 2*extent) && w.holdsEveryName([]match.Range{scope})
}

// marksLine reports whether a name or code is written out at the place, in the role that the claim gives it.
func (w weighing) marksLine(k *key) bool {
	name, line := &k.Key, w.Cited[0].From
	if !spells(w.Place, name) || k.from.mood&(prose.Denies|prose.Recalls) != 0 || name.Plain && name.Tie < match.Direct {
		return false
	}
	if name.Kind != match.Name {
		return true
	}
	reading := w.judge.readingOf(k.from.in)
	i := reading.Index(k.from.at.Start)
	saysCalled := slices.ContainsFunc(reading.Words, func(w prose.Word) bool {
		return wordlist.In(w.Text, "call called calling invoked invocation used usage")
	})
	isCallee := wordlist.In(lastWord(k.from.in.block.Text[k.from.in.Start:k.from.at.Start]), "calls invokes uses")
	if !w.Declares(line, name.Name) {
		// "`run()` in a.go" gives where a function lives, which a call of it does not.
		livesThere := reading.Text(i+1) == "in" || reading.Text(i+2) == "defined"
		return (saysCalled || isCallee || !livesThere || !strings.Contains(w.Line(line), "."+name.Name+"(")) && (name.Distinctive() || name.Owner != "")
	}
	// A declaration is not the place of a call, nor of something in its body.
	return (!saysCalled || len(w.LinesOfName(name.Name)) == 1) && !isCallee && !wordlist.In(reading.Text(i-1), "in inside within")
}

// spells reports whether a key's names are on the cited lines themselves. Only a qualifier may be left out: `Pool.Run`.
func spells(p match.Place, key *match.Key) bool {
	names := token.Identifiers(key.Text)
	if key.Kind == match.Name {
		names = names[max(0, slices.Index(names, key.Name)):]
	}
	return !slices.ContainsFunc(names, func(name string) bool { return !p.HoldsAny(p.LinesOfName(name), nil) })
}
