package cite

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/wording"
)

// A weighing compares one claim with one place.
type weighing struct {
	match.Place
	*claim
	judge  *judge
	file   *evidence
	others []match.Place // what the sentence's other citations point at; a token may be in any
}

func (j *judge) weighing(file *evidence, lines []match.Range, c *claim) weighing {
	return weighing{Place: file.at(lines), claim: c, judge: j, file: file}
}

// sight looks for each of the claim's keys, and lets what it sees bear on how each was meant.
func (w weighing) sight() []match.Sighting {
	keys := make([]*match.Key, len(w.keys))
	for i, k := range w.keys {
		keys[i] = new(k.Key)
		if k.Key.Kind == match.Block && k.showsOtherThan(w.File, k.Key.Tie) {
			keys[i].Excused = true
		}
		// Code and settings keep only today's values, and none that is worked out.
		if k.Key.Kind&figures != 0 && w.KeepsSettings() && (k.mood&(prose.Recalls|prose.Estimates) != 0 || k.Key.Token.Hedged()) {
			keys[i].Excused = true
		}
	}
	sightings := match.Find(keys, match.Evidence{Place: w.Place, Others: w.others, Repository: w.judge.names})
	borneOut := slices.ContainsFunc(sightings, func(s match.Sighting) bool {
		return s.Tie >= match.Bound && s.Kind&(codeKind|match.Block) != 0 && s.Where&match.Missing == 0 && s.Distinctive()
	})
	for i := range sightings {
		if s := &sightings[i]; s.Tie > match.Near && !s.Excused {
			w.allowFor(s, w.keys[i].mention, borneOut)
		}
	}
	return sightings
}

// allowFor weakens a key whose absence the kind of file, or the rest of the repository, goes some way to explain.
func (w weighing) allowFor(s *match.Sighting, m *mention, borneOut bool) {
	isCode := w.Type == match.Source
	switch {
	case s.Change > match.Respelt:
		w.allowForChange(s, m)
	case s.Where&match.Missing == 0:
	case s.Kind&match.Named != 0 && s.Tie >= match.Bound:
		w.allowForName(s, m, borneOut)
	case s.Kind&(figures|match.Proper) != 0:
		// Code works out what it does not spell, and a file that is only mentioned need not hold the sentence's figures.
		if w.role != sourced && (s.Tie < match.Direct && w.Size() != 1 || w.Cited == nil && !m.stated) || s.Tally && w.Type != match.Prose && w.Type != match.Doubtful ||
			s.Kind == match.Proper && w.Cited == nil || s.Doubt > 0 && len(w.siblings) > 0 || s.Text == "0" ||
			isCode && (!m.stated || w.Size() != 1 || s.Kind != match.Number) {
			s.Tie = match.Loose
		} else if isCode {
			s.Doubt++
		}
	case s.Kind == match.Quotation && !m.attributed:
		// In code, a message may be put together from parts, or come from what the code calls.
		if w.role != sourced && w.Cited == nil || w.opensWithLetter(s.Text) {
			s.Tie = match.Loose
		} else if isCode && (s.Tie < match.Direct || w.Cited == nil || !strings.ContainsAny(w.Lines(w.Cited[0].From, w.Cited[0].To), `"'`) || w.Size() > 3) {
			s.Doubt++
		}
	case s.Kind == match.Code && (w.Size() != 1 || !strings.ContainsAny(w.Line(w.Cited[0].From), `"'`)):
		if s.Doubt++; s.Plain || w.Cited == nil {
			s.Tie = match.Loose
		}
	}
}

// allowForChange doubts that what differs is what the text meant, unless it stands at the cited lines or the two have much in common.
func (w weighing) allowForChange(s *match.Sighting, m *mention) {
	const fewNames = 2
	isCited := w.Cited != nil && w.Covers(s.At.From)
	if s.Change == match.Reworded && s.Seen != "" && token.CodeShaped(s.Put) && !w.judge.names().Of(s.Put).Exists() && (s.Kind == match.Block || s.Put == strings.ToUpper(s.Put)) {
		s.Change = match.Altered // no other variable, but a name that is made up
	}
	switch s.Kind {
	case match.Code:
		isShort := len(token.Identifiers(s.Text)) < fewNames
		switch {
		case !isCited && w.judge.isQuotedElsewhere(s.Key):
			s.Tie = match.Near
		case isCited && s.Change == match.Altered:
		case isCited:
			if s.Tie = max(s.Tie, match.Bound); s.Seen == "" || len(token.Identifiers(s.Text)) <= 3 {
				s.Doubt++
			}
		case s.Change == match.Reworded && s.Seen != "" && w.Declares(s.At.From, token.Identifiers(s.Text)[0]) && isSignature(s.Text):
			s.Doubt++
		case s.Change == match.Reworded && (s.Seen == "" || w.LinesOfName(s.Put) != nil), isShort && (w.Cited != nil || s.Tie < match.Direct && len(w.LinesOfName(token.Identifiers(s.Text)[0])) > 2 || m.mood&prose.Conditions != 0):
			s.Tie = match.Near // the names in a call are often the writer's own, and a setting may be given at run time
		default:
			s.Doubt++
		}
	case match.Block:
		if s.Change == match.Reworded && s.Tie < match.Bound && (s.Seen == "" || !isCited && len(s.Lines) <= fewNames) {
			s.Tie = match.Near
		} else if s.Change == match.Reworded && s.Tie < match.Bound {
			s.Doubt++
		}
	case match.Call, match.Member:
		if !w.judge.names().Of(s.Name).Exists() {
			s.Tie = match.Near // the name itself is reported
		}
	case match.Number, match.Date:
		if w.Type == match.Prose && w.role != sourced && s.Tie < match.Direct && (w.Cited == nil || w.role == mentioned) {
			s.Tie = match.Near
		} else if s.Tally && w.KeepsSettings() {
			s.Doubt++
		}
	default:
	}
}

func (w weighing) allowForName(s *match.Sighting, m *mention, borneOut bool) {
	switch {
	case w.Type == match.Prose && w.role != sourced && (s.Tie < match.Direct || w.Cited == nil), s.Where == match.Elsewhere && (m.inner || s.Owner != "" && w.LinesOfName(s.Owner) != nil && s.Owner[0] >= 'a'):
		s.Tie = match.Loose
	case s.Kind == match.Name && len(match.Parts(s.Name)) == 1 && (s.Where == match.Elsewhere || !s.Distinctive()):
		// One word is somewhere in any repository, and may be a language's or a library's.
		if s.Where = match.Elsewhere; s.Tie < match.Direct || w.Cited == nil && borneOut {
			s.Tie = match.Loose
		} else if w.Cited == nil && !w.judge.isDeclared(s.Name) {
			s.Doubt += 2
		} else if w.Cited == nil || s.Name[0] >= 'a' {
			s.Doubt++
		}
	case s.Where == match.Elsewhere:
		// A real name may be an aside, the more so where the file has the sentence's others.
		isOurs := w.judge.isDeclared(s.Name) || w.Type != match.Source
		if (s.Tie < match.Direct || s.Plain) && !isOurs {
			s.Tie = match.Loose
		} else if s.Tie < match.Direct && (borneOut || w.Cited == nil && m.at.Start > m.in.Start) || s.Tie == match.Direct && (borneOut || s.Plain || !isOurs) {
			s.Doubt++
		}
	default:
		doubt := w.judge.doubtOf(m)
		switch {
		case doubt.excuse == reasonLibrary, doubt.excuse != "" && s.Tie < match.Direct && w.Cited == nil:
			s.Tie = match.Loose
		case doubt.excuse != reasonOnlyTold || s.Tie < match.Direct || w.Cited == nil: // that it was said before does not put it at these lines
			s.Doubt += min(1, doubt.steps)
		}
	}
}

// weigh gives the verdict of the claim's keys, and falls back on its words.
func (w weighing) weigh() outcome {
	sightings := w.sight()
	ruling, absent := policy.Decide(sightings)
	mentionOf := func(s match.Sighting) *mention {
		return w.keys[slices.IndexFunc(sightings, func(other match.Sighting) bool { return other.Key == s.Key })].mention
	}
	var o outcome
	switch ruling.Verdict {
	case match.Absent:
		o = w.lacks(ruling)
		o.culprit, o.part = mentionOf(ruling.Sighting), ruling.Part
		o.settled = append(o.settled, o.culprit)
		for _, other := range absent {
			if other.Key != ruling.Key && other.Severity > finding.Note && mentionOf(other.Sighting).in == o.culprit.in {
				o.sought, o.settled = append(o.sought, soughtOf(other.Sighting)), append(o.settled, mentionOf(other.Sighting))
			}
		}
		o.sought = slices.Compact(o.sought)
		for _, m := range o.culprit.in.mentions {
			if m.at == o.culprit.at && ruling.Severity > finding.Note {
				o.settled = append(o.settled, m) // one span is one finding
			}
		}
	case match.Holds:
		o = found(shown(ruling.Sighting))
	case match.Moved, match.Astray:
		// A name that is only mentioned does not outweigh a description that fits.
		if fit := w.FitOf(w.words); ruling.Verdict == match.Moved && ruling.Tie < match.Direct && w.role != sourced && fit.Shared >= 2 && 2*fit.Shared >= fit.Words {
			o = w.weighWords(sightings)
			break
		}
		o = w.movedTo(backtickedKey(ruling.Sighting), ruling.At, ruling.Only && (ruling.Seen == "" || ruling.Kind == match.Name))
		if ruling.Kind == match.Name && ruling.Plain && !ruling.Declared || ruling.Tie < match.Direct && ruling.Kind&(match.Block|match.Quotation) == 0 && w.FitOf(w.words).Shared >= 2 {
			o.severity = finding.Note
		}
		if ruling.Kind&codeKind != 0 {
			o.sought = []string{ruling.Text}
		}
	case match.Excused:
		if o = w.weighWords(sightings); o.footing != onWords || o.verdict != Found || ruling.Kind&figures != 0 && w.role == sourced {
			o = unchecked(excuseOf(mentionOf(ruling.Sighting).mood))
		}
	default:
		o = w.pastEnd(w.weighWords(sightings))
	}
	for i, s := range sightings {
		if s.Tie > match.Near && s.Where&match.Missing == 0 && (s.Kind&match.Named != 0 || s.Change == match.Unchanged) {
			o.settled = append(o.settled, w.keys[i].mention)
		}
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

func soughtOf(s match.Sighting) string {
	if s.Kind == match.Block {
		return s.Lines[s.Part].Text
	}
	return s.Text
}

// shown words what was found, with no text that did not match.
func shown(s match.Sighting) string {
	if s.Seen != "" && s.Kind != match.Block {
		return backticked(s.Seen)
	}
	return backtickedKey(s)
}

func backtickedKey(s match.Sighting) string {
	switch s.Kind {
	case match.Block:
		return "the quoted code"
	case match.Quotation:
		return "“" + wording.OneLine(strings.Trim(s.Text, unknown)) + "”"
	case match.Number, match.Date, match.Proper:
		return s.Text
	default:
		return backticked(s.Text)
	}
}

// lacks words the failure of one key.
func (w weighing) lacks(r match.Ruling) outcome {
	what := backtickedKey(r.Sighting)
	o := w.absent(what, r.Severity)
	o.sought, o.quoted = []string{soughtOf(r.Sighting)}, r.Kind == match.Quotation
	if r.Change > match.Respelt {
		o.show, o.contradicted = r.At.From, true
	}
	switch {
	case r.Kind == match.Call:
		o.reason = fmt.Sprintf("%s in %s does not call %s", backticked(r.Owner), w.Path, what)
	case r.Kind == match.Member:
		o.reason = fmt.Sprintf("%s is not in %s in %s", what, backticked(r.Owner), w.Path)
	case r.Change == match.Negated:
		o.reason = fmt.Sprintf("the ellipsis in %s leaves out a negation that %s has", what, w.Path)
	case o.contradicted && o.quoted:
		o.reason = fmt.Sprintf("%s is worded otherwise in %s", what, w.Path)
	case o.contradicted && r.Kind == match.Block:
		o.reason = fmt.Sprintf("the quoted line %s reads otherwise in %s", backticked(o.sought[0]), w.Path)
	case o.contradicted && r.Kind == match.Code:
		o.reason = fmt.Sprintf("%s reads otherwise in %s", what, w.Path)
	case o.contradicted && (r.Declared || r.Kind == match.Truth):
		o.reason = fmt.Sprintf("%s sets %s to %s, not %s", w.Path, backticked(cmp.Or(r.Put, r.Name)), w.file.mask.Value(r.Seen), strings.Trim(what, "`"))
	case r.Kind == match.Number && o.contradicted && w.hasAnywhere(r.Key):
		o.reason = fmt.Sprintf("the value %s is not at line %d of %s, which has another value", what, r.At.From, w.Path)
	case r.Kind == match.Number:
		o.reason = "the number " + o.reason
	case r.Kind&match.Named != 0 && r.Where == match.Nowhere:
		o.unknown, o.reason = r.Name, o.reason+", nor anywhere else in the repository"
	}
	if o.show == 0 && r.Kind&match.Named != 0 {
		o.show = w.NearestLine(r.Text)
	} else if o.show == 0 {
		o.show = w.NearestLine(w.sentence)
	}
	return o
}

// hasAnywhere reports whether the file holds a number at all.
func (w weighing) hasAnywhere(key *match.Key) bool {
	return w.file.at(nil).Holds(&match.Key{Kind: key.Kind, Text: key.Text, Token: key.Token})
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
