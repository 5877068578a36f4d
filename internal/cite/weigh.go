package cite

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/finding"
)

// A weighing compares one claim with one place.
type weighing struct {
	place
	*claim
	others []place // what the sentence's other citations point at; a token may be in any
}

// weigh gives the verdict of the claim's tokens, and falls back on its words.
func (w weighing) weigh() outcome {
	quoted, fenced, valued, named := w.weighQuotations(), w.weighSnippet(), w.weighValues(), w.weighLiterals()
	held := slices.ContainsFunc([]outcome{quoted, fenced, valued, named}, func(o outcome) bool { return o.verdict == Found })

	// A quotation, quoted code and a value must each be there. Of the names, one is enough.
	o := cmp.Or(
		pick(TokenAbsent, quoted, valued, fenced, w.weighSetting()),
		pick(Moved, quoted),
		pick(Found, quoted, fenced, valued, named),
		pick(Moved, fenced, named, valued),
		pick(TokenAbsent, named),
	)
	if o == nil {
		return w.pastEnd(w.weighWords())
	}
	if o.verdict == TokenAbsent {
		if excuse := w.excuse(o.quoted); excuse != "" {
			// "Never more than 7" and "will retry 7 times" describe as often as they deny or propose.
			if o.contradicted && w.sourced && !w.subject && w.lines != nil && w.stance&(instructs|illustrates) == 0 && !slices.ContainsFunc(lowerWords(w.sentence), isInstruction) {
				return o.atMost(finding.Warning)
			}
			if valued.verdict == TokenAbsent && w.sourced {
				return unchecked(excuse) // the rest may fit, but the value is the claim
			}
			if rest := pick(Found, quoted, fenced, valued, named); rest != nil {
				return *rest
			}
			if rest := pick(Moved, quoted, fenced, named); rest != nil {
				return *rest
			}
			if words := w.weighWords(); words.verdict == Found && words.footing == onWords {
				return words
			}
			return unchecked(excuse)
		}
		if w.stance|w.setting != 0 && !o.quoted || held && fenced.verdict == TokenAbsent {
			return o.atMost(finding.Warning)
		}
	}
	return *o
}

func pick(verdict Verdict, outcomes ...outcome) *outcome {
	for _, o := range outcomes {
		if o.verdict == verdict {
			return &o
		}
	}
	return nil
}

// excuse says why a missing token is no fault. Words that a source is said to hold have no excuse but being an example.
func (w weighing) excuse(quoted bool) cause {
	if quoted && slices.ContainsFunc(w.quotations, func(q quotation) bool { return q.attributed }) {
		return (w.stance & illustrates).excuse()
	}
	if w.sourced && !w.subject && w.lines != nil && len(w.words) > 1 && w.snippet == nil {
		return w.stance.excuse() // a heading such as "Usage" does not unsay a claim that is given with its lines
	}
	return (w.stance | w.setting&^denies).excuse()
}

// pastEnd fails a citation that starts after the file's last line.
func (w weighing) pastEnd(o outcome) outcome {
	if o.verdict == Found || o.verdict == Moved || w.lines == nil || w.lines[0].from <= w.LineCount()+1 {
		return o
	}
	if excuse := (w.stance &^ denies).excuse(); excuse != "" {
		return unchecked(excuse)
	}
	return outcome{
		verdict: TokenAbsent, footing: onTokens, severity: finding.Error,
		reason: fmt.Sprintf("%s ends at line %d, before the cited line %d", w.Path, w.LineCount(), w.lines[0].from),
	}
}

// elsewhere reports whether another citation of the sentence accounts for a token.
func (w weighing) elsewhere(holds func(place) bool) bool { return slices.ContainsFunc(w.others, holds) }
