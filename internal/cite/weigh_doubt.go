package cite

import (
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/token"
)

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
			s.Kind == match.Proper && (w.Cited == nil || w.Type != match.Prose) || s.Doubt > 0 && len(w.siblings) > 0 || s.Text == "0" ||
			isCode && (!m.stated || w.Size() != 1 || s.Kind != match.Number) {
			s.Tie = match.Loose
		} else if isCode {
			s.Doubt++
		}
	case s.Kind == match.Quotation && !m.attributed:
		// In code, a message may be put together from parts, or come from what the code calls.
		if w.role != sourced && w.Cited == nil || w.opensWithLetter(s.Text) {
			s.Tie = match.Loose
		} else if s.Tie < match.Direct || w.Cited == nil && isCode {
			s.Doubt += 2
		} else if isCode && (s.Tie < match.Direct || w.Cited == nil || !strings.ContainsAny(w.Lines(w.Cited[0].From, w.Cited[0].To), `"'`) || w.Size() > 3) {
			s.Doubt++
		}
	case s.Kind == match.Code && (w.Size() != 1 || !strings.ContainsAny(w.Line(w.Cited[0].From), `"'`)):
		if s.Doubt += 2; s.Plain || w.Cited == nil {
			s.Tie = match.Loose
		}
	}
}

// allowForChange doubts that what differs is what the text meant, unless it stands at the cited lines or the two have much in common.
func (w weighing) allowForChange(s *match.Sighting, m *mention) {
	const fewNames = 2
	isCited := w.Cited != nil && w.Covers(s.At.From)
	if s.Change == match.Reworded && s.Seen != "" && token.CodeShaped(s.Put) && !w.judge.names().Of(s.Put).Exists() && (s.Kind == match.Block || s.Put == strings.ToUpper(s.Put) || isCited && (strings.Contains(s.Text, s.Put+"(") || strings.Contains(s.Text, "."+s.Put))) {
		s.Change = match.Altered // no other variable, but a name that is made up
	}
	switch s.Kind {
	case match.Code:
		isShort := len(token.Identifiers(s.Text)) < fewNames
		switch {
		case !isCited && w.judge.isQuotedElsewhere(s.Key):
			s.Tie = match.Near
		case isCited && s.Change == match.Altered:
			s.Tie = max(s.Tie, match.Bound)
		case isCited:
			s.Tie, s.Doubt = max(s.Tie, match.Bound), s.Doubt+1
		case s.Change == match.Reworded && s.Seen != "" && w.Declares(s.At.From, token.Identifiers(s.Text)[0]) && isSignature(s.Text):
		case s.Change == match.Reworded && (s.Seen == "" || w.LinesOfName(s.Put) != nil), isShort && (w.Cited != nil || s.Tie < match.Direct && len(w.LinesOfName(token.Identifiers(s.Text)[0])) > 2 || m.mood&prose.Conditions != 0):
			s.Tie = match.Near // the names in a call are often the writer's own, and a setting may be given at run time
		default:
			s.Doubt++
		}
	case match.Block:
		if s.Change == match.Reworded && s.Tie < match.Bound && (s.Seen == "" || !isCited && len(s.Lines) <= fewNames) {
			s.Tie = match.Near
		}
	case match.Quotation:
		if s.Tie < match.Direct || w.Cited == nil && !w.isPure && !m.attributed {
			s.Doubt++
		}
	case match.Call, match.Member:
		if !w.judge.names().Of(s.Name).Exists() {
			s.Tie = match.Near // the name itself is reported
		}
	case match.Number, match.Date:
		if w.Type == match.Prose && w.role != sourced && s.Tie < match.Direct && (w.Cited == nil || w.role == mentioned) {
			s.Tie = match.Near
		} else if s.Tally && w.Type != match.Prose && w.Type != match.Doubtful {
			s.Doubt += 2
		}
	default:
	}
}

func (w weighing) allowForName(s *match.Sighting, m *mention, borneOut bool) {
	switch {
	case w.Type == match.Prose && (s.Tie < match.Direct || w.Cited == nil && !w.isPure), s.Where == match.Elsewhere && (m.inner || s.Owner != "" && w.LinesOfName(s.Owner) != nil && s.Owner[0] >= 'a'):
		s.Tie = match.Loose
	case s.Kind == match.Name && len(match.Parts(s.Name)) == 1 && (s.Where == match.Elsewhere || !s.Distinctive()):
		// One word is somewhere in any repository, and may be a language's or a library's.
		if s.Where = match.Elsewhere; s.Tie < match.Direct || w.Cited == nil && borneOut {
			s.Tie = match.Loose
		} else if w.Cited == nil && !w.judge.isDeclared(s.Name) {
			s.Doubt += 2
		} else if w.Cited == nil && s.Name[0] >= 'a' {
			s.Doubt += 2
		} else if w.Cited == nil || s.Name[0] >= 'a' {
			s.Doubt++
		}
	case s.Where == match.Elsewhere:
		// A real name may be an aside, the more so where the file has the sentence's others.
		isOurs := w.judge.isDeclared(s.Name) || w.Type != match.Source
		if (s.Tie < match.Direct || s.Plain && (isType(s.Name) || w.Cited == nil)) && !isOurs {
			s.Tie = match.Loose
		} else if s.Tie < match.Direct || borneOut || s.Plain || !isOurs || isTest(w.judge.names().Of(s.Name).Declaring) != isTest(w.Path) {
			s.Doubt++
		}
	default:
		doubt := w.judge.doubtOf(m)
		if w.Type != match.Source && (s.Tie < match.Direct || s.Plain) {
			s.Doubt++
		}
		if s.Plain && s.Tie < match.Direct && (len(match.Parts(s.Name)) < 3 || doubt.excuse != "") {
			doubt.steps, s.Doubt = 0, 2 // as likely a product or the writer's shorthand
		}
		switch {
		case doubt.excuse == reasonLibrary, doubt.excuse != "" && s.Tie < match.Direct && w.Cited == nil:
			s.Tie = match.Loose
		case doubt.excuse != reasonOnlyTold || s.Tie < match.Direct || w.Cited == nil: // that it was said before does not put it at these lines
			s.Doubt += min(1, doubt.steps)
		}
		if doubt.excuse == "" && s.Doubt == 1 && !w.judge.genre.plan && m.mood&prose.Advises == 0 && w.judge.hasSubstitute(w.Place, s.Name) {
			s.Doubt = 0
		}
	}
}
