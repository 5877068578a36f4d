package cite

import (
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
)

// A weighing compares one claim with one place.
type weighing struct {
	match.Place
	*claim
	judge  *judge
	file   *evidence
	isPast bool          // the file is that of a commit
	others []match.Place // what the sentence's other citations point at; a token may be in any
}

func (j *judge) weighing(file *evidence, lines []match.Range, c *claim) weighing {
	return weighing{Place: file.at(lines), claim: c, judge: j, file: file}
}

// sight looks for each of the claim's own keys, and lets what it sees bear on how each was meant.
func (w weighing) sight() []match.Sighting {
	keys := make([]*match.Key, len(w.keys))
	for i, k := range w.keys {
		keys[i] = new(k.Key)
		if k.Kind == match.Block && k.from.showsOtherThan(w.File, k.Tie) {
			keys[i].Excused = true
		}
		// Most texts have these, and they are dear to look for where they can decide nothing.
		if k.Kind == match.Proper && (w.Type != match.Prose || w.Cited == nil || k.Tie < match.Bound) || k.Kind&figures != 0 && k.Tie == match.Near {
			keys[i].Kind, keys[i].Tie = 0, match.Near
		}
		// Code and settings keep only today's values, and none that is worked out.
		if k.Kind&figures != 0 && (w.KeepsSettings() && (k.from.mood&prose.Estimates != 0 || k.Token.Hedged()) || w.Type != match.Prose && k.from.mood&prose.Recalls != 0) {
			keys[i].Excused = true
		}
	}
	all, sightings := match.Evidence{Place: w.Place, Others: w.others, Repository: w.judge.names}, make([]match.Sighting, len(keys))
	for i, key := range keys {
		if sightings[i].Key = key; key.Tie > match.Near {
			sightings[i] = all.Find(key)
		}
	}
	borneOut := slices.ContainsFunc(sightings, func(s match.Sighting) bool {
		return s.Tie >= match.Bound && s.Kind&(codeKind|match.Block) != 0 && s.Where&match.Missing == 0 && s.Distinctive()
	})
	for i := range sightings {
		if s := &sightings[i]; s.Tie > match.Near && !s.Excused {
			w.allowFor(s, w.keys[i].from, borneOut)
		}
	}
	return sightings
}

// weigh gives the verdict of the claim's keys, and falls back on its words.
func (w weighing) weigh() (o outcome) {
	sightings := w.sight()
	switch ruling, absent := policy.Decide(sightings); ruling.Verdict {
	case match.Absent:
		o = w.blame(ruling, absent, sightings)
	case match.Holds:
		o = found(shown(ruling.Sighting))
	case match.Moved, match.Astray:
		o = w.weighMove(ruling, sightings)
	case match.Excused:
		if o = w.weighWords(sightings); o.footing != onWords || o.verdict != Found || ruling.Kind&figures != 0 && w.role == sourced {
			o = unchecked(excuseOf(w.mentionOf(ruling, sightings).mood))
		}
	default:
		o = w.pastEnd(w.weighWords(sightings))
	}
	for i, s := range sightings {
		if s.Tie > match.Near && s.Where&match.Missing == 0 && (s.Kind&match.Named != 0 || s.Change == match.Unchanged) {
			o.settled = append(o.settled, w.keys[i].from)
		}
	}
	return o
}

func (w weighing) mentionOf(r match.Ruling, sightings []match.Sighting) *mention {
	return w.keys[slices.IndexFunc(sightings, func(s match.Sighting) bool { return s.Key == r.Key })].from
}

// blame fails a claim for its worst key, and lets that finding answer for the others of the sentence.
func (w weighing) blame(worst match.Ruling, absent []match.Ruling, sightings []match.Sighting) outcome {
	o := w.lacks(worst)
	o.culprit, o.part = w.mentionOf(worst, sightings), worst.Part
	o.settled = append(o.settled, o.culprit)
	for _, other := range absent {
		if m := w.mentionOf(other, sightings); other.Key != worst.Key && other.Severity > finding.Note && m.in == o.culprit.in {
			o.sought, o.settled = append(o.sought, soughtOf(other.Sighting)), append(o.settled, m)
		}
	}
	o.sought = slices.Compact(o.sought)
	for _, m := range o.culprit.in.mentions {
		if m.at == o.culprit.at && (worst.Severity > finding.Note || worst.Put == m.Name && w.Cited != nil) {
			o.settled = append(o.settled, m) // one span is one finding
		}
	}
	return o
}

// weighMove judges a claim with a key at other lines than those cited.
func (w weighing) weighMove(r match.Ruling, sightings []match.Sighting) outcome {
	fit := w.FitOf(w.words)
	// A name that is only mentioned does not outweigh a description that fits.
	if r.Verdict == match.Moved && r.Tie < match.Direct && w.role != sourced && fit.Shared >= 2 && 2*fit.Shared >= fit.Words {
		return w.weighWords(sightings)
	}
	o := w.movedTo(backtickedKey(r.Sighting), r.At, r.Only && (r.Seen == "" || r.Kind == match.Name))
	isWeak := r.Tie < match.Direct || r.Kind == match.Name && (r.Plain || !r.Only && fit.Shared > 0)
	if isWeak && !r.Declared && r.Kind&(match.Block|match.Quotation) == 0 || len(w.others) > 2 || len(w.others) > 0 && r.Tie < match.Direct {
		o.severity = finding.Note
	}
	if r.Kind&codeKind != 0 {
		o.sought = []string{r.Text}
	}
	return o
}

// excuseOf says why a text of some mood cannot fail.
func excuseOf(mood prose.Mood) cause {
	switch {
	case mood&prose.Disowns != 0:
		return reasonOtherRepo
	case mood&(prose.Proposes|prose.Predicts) != 0:
		return reasonPlanned
	case mood&prose.Illustrates != 0:
		return reasonExample
	case mood&(prose.Denies|prose.Recalls) != 0:
		return reasonAbsence
	case mood&(prose.Supposes|prose.Estimates|prose.Yields) != 0:
		return reasonNotClaimed
	}
	return reasonPlanned
}

// pastEnd fails a citation that starts after the file's last line.
func (w weighing) pastEnd(o outcome) outcome {
	if o.verdict == Found || o.verdict == Moved && o.footing == onTokens || w.Cited == nil || w.Cited[0].From <= w.LineCount()+1 {
		return o
	}
	if mood := w.ownMood & (prose.Unreal &^ prose.Denies); mood != 0 {
		return unchecked(excuseOf(mood))
	}
	return outcome{
		verdict: TokenAbsent, footing: onTokens, severity: finding.Error,
		reason: fmt.Sprintf("%s ends at line %d, before the cited line %d", w.Path, w.LineCount(), w.Cited[0].From),
	}
}
