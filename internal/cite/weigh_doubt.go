package cite

import (
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/token"
)

// allowFor weakens a key whose absence the kind of file, or the rest of the repository, goes some way to explain.
// A claim is borne out if the file has another of its names.
func (w weighing) allowFor(s *match.Sighting, m *mention, borneOut bool) {
	switch {
	case s.Change > match.Respelt:
		w.allowForChange(s, m)
	case s.Kind == match.Code && s.Where == match.InFile && w.usesConstant(s.Text):
		s.Where = match.InScope
	case s.Where&match.Missing == 0:
	case s.Kind&match.Named != 0 && s.Tie >= match.Bound:
		w.allowForName(s, m, borneOut)
	case s.Kind&(figures|match.Proper) != 0:
		w.allowForValue(s, m)
	case s.Kind == match.Quotation && !m.attributed:
		w.allowForQuotation(s)
	case s.Kind == match.Code && (w.Size() != 1 || !w.citesString()):
		if s.Doubt += 2; s.Plain || w.Cited == nil {
			s.Tie = match.Loose
		}
	}
}

// usesConstant reports whether some code gives a constant its value, and the cited lines use that constant.
func (w weighing) usesConstant(code string) bool {
	name, _, isSet := strings.Cut(code, " = ")
	return isSet && w.Size() > 1 && name == strings.ToUpper(name) && w.HoldsAny(w.LinesOfName(name), nil)
}

func (w weighing) citesString() bool {
	return w.Cited != nil && strings.ContainsAny(w.Lines(w.Cited[0].From, w.Cited[0].To), `"'`)
}

// allowForValue knows that code works out what it does not spell, and that a file which is only mentioned need not hold the sentence's figures.
func (w weighing) allowForValue(s *match.Sighting, m *mention) {
	switch {
	case w.role != sourced && (s.Tie < match.Direct && w.Size() != 1 || w.Cited == nil && !m.stated),
		s.Tally && (!w.statesCounts() || w.role != sourced),
		m.in.block.Kind == markdown.Row && w.Type == match.Source && s.Name == "",
		s.Kind == match.Proper && (w.Cited == nil || w.Type != match.Prose),
		s.Doubt > 0 && len(w.siblings) > 0,
		s.Text == "0",
		w.Type == match.Source && (!m.stated || w.Size() != 1 || s.Kind != match.Number):
		s.Tie = match.Loose
	case w.Type == match.Source:
		s.Doubt++
	}
}

// statesCounts reports whether the file is of a kind that says how many of a thing there are.
func (w weighing) statesCounts() bool { return w.Type == match.Prose || w.Type == match.Doubtful }

// allowForQuotation knows that in code a message may be put together from parts, or come from what the code calls.
func (w weighing) allowForQuotation(s *match.Sighting) {
	const fewLines = 3
	switch isCode := w.Type == match.Source; {
	case w.role != sourced && w.Cited == nil, w.opensWithLetter(s.Text):
		s.Tie = match.Loose
	case s.Tie < match.Direct, w.Cited == nil && isCode:
		s.Doubt += 2
	case isCode && (!w.citesString() || w.Size() > fewLines):
		s.Doubt++
	}
}

// allowForChange doubts that what differs is what the text meant, unless it stands at the cited lines or the two have much in common.
func (w weighing) allowForChange(s *match.Sighting, m *mention) {
	isCited := w.Cited != nil && w.Covers(s.At.From)
	if w.putsMadeUpName(s, isCited) {
		s.Change = match.Altered
	}
	switch s.Kind {
	case match.Code:
		w.allowForChangedCode(s, m, isCited)
	case match.Block:
		const fewLines = 2
		if s.Change == match.Reworded && s.Tie < match.Bound && (s.Seen == "" || !isCited && len(s.Lines) <= fewLines) {
			s.Tie = match.Near
		}
	case match.Quotation:
		if s.Tie < match.Direct || w.Cited == nil && !w.isPure && !m.attributed {
			s.Doubt++
		}
	case match.Call, match.Member:
		if !w.judge.names().Exists(s.Name) {
			s.Tie = match.Near // the name itself is reported
		}
	case match.Number, match.Date:
		w.allowForChangedValue(s)
	default:
	}
}

func (w weighing) allowForChangedValue(s *match.Sighting) {
	switch {
	case w.Type == match.Prose && w.role != sourced && s.Tie < match.Direct && (w.Cited == nil || w.role == mentioned), (s.Tally || s.Common) && isTest(w.Path):
		s.Tie = match.Near
	case s.Tally && !w.statesCounts():
		s.Doubt += 2
	case s.Common:
		s.Doubt++
	}
}

// putsMadeUpName reports whether quoted code differs by a name that is nowhere, and that cannot be just the writer's own variable.
func (w weighing) putsMadeUpName(s *match.Sighting, isCited bool) bool {
	return s.Change == match.Reworded && s.Seen != "" && token.CodeShaped(s.Put) && !w.judge.names().Exists(s.Put) &&
		(s.Kind == match.Block || s.Put == strings.ToUpper(s.Put) || isCited && (strings.Contains(s.Text, s.Put+"(") || strings.Contains(s.Text, "."+s.Put)))
}

func (w weighing) allowForChangedCode(s *match.Sighting, m *mention, isCited bool) {
	names := token.Identifiers(s.Text)
	switch {
	case !isCited && (w.Type == match.Prose && s.Tie < match.Direct || w.judge.isQuotedElsewhere(s.Key)):
		s.Tie = match.Near
	case isCited && s.Change == match.Altered:
		s.Tie = max(s.Tie, match.Bound)
	case isCited:
		s.Tie, s.Doubt = max(s.Tie, match.Bound), s.Doubt+1
	case s.Change == match.Reworded && s.Seen != "" && w.Declares(s.At.From, names[0]) && isSignature(s.Text):
	case s.Change == match.Reworded && (s.Seen == "" || w.LinesOfName(s.Put) != nil):
		s.Tie = match.Near // the names in a call are often the writer's own
	case len(names) == 1 && (w.Cited != nil || s.Tie < match.Direct && len(w.LinesOfName(names[0])) > 2 || m.mood&prose.Conditions != 0):
		s.Tie = match.Near // a setting may be given at run time
	default:
		s.Doubt++
	}
}

func (w weighing) allowForName(s *match.Sighting, m *mention, borneOut bool) {
	switch {
	case w.Type == match.Prose && (s.Tie < match.Direct || w.Cited == nil && !w.isPure), w.Type == match.Unknown && w.Cited == nil && w.role == topic,
		// Settings shorten a package's name: ponder for eslint-config-ponder.
		s.Where == match.Elsewhere && w.Type != match.Source && strings.Contains(s.Name, "-") && w.LinesOfName(s.Name[strings.LastIndexByte(s.Name, '-')+1:]) != nil,
		// A name is often listed beside the page that explains it, or the file that it loads.
		s.Where == match.Elsewhere && w.Type != match.Source && w.Cited == nil && w.isApposed,
		s.Where == match.Elsewhere && (m.inner || s.Owner != "" && !isType(s.Owner) && w.LinesOfName(s.Owner) != nil):
		s.Tie = match.Loose
	case s.Kind == match.Name && len(match.Parts(s.Name)) == 1 && (s.Where == match.Elsewhere || !s.Distinctive()):
		w.allowForWord(s, borneOut)
	case s.Where == match.Elsewhere:
		w.allowForRealName(s, borneOut)
	default:
		w.allowForUnknownName(s, m)
	}
}

// allowForWord knows that one word is somewhere in any repository, and may be a language's or a library's.
func (w weighing) allowForWord(s *match.Sighting, borneOut bool) {
	switch s.Where = match.Elsewhere; {
	case s.Tie < match.Direct, w.Cited == nil && borneOut:
		s.Tie = match.Loose
	case w.Cited == nil && (!isType(s.Name) || !w.judge.isDeclared(s.Name)):
		s.Doubt += 2
	case w.Cited == nil, !isType(s.Name):
		s.Doubt++
	}
}

// allowForRealName knows that a name from another file may be an aside, the more so where this one has the sentence's others.
func (w weighing) allowForRealName(s *match.Sighting, borneOut bool) {
	switch isOurs := w.Type != match.Source || w.judge.isDeclared(s.Name); {
	case !isOurs && (s.Tie < match.Direct || s.Plain && (isType(s.Name) || w.Cited == nil)):
		s.Tie = match.Loose
	case w.Cited == nil && isTest(w.Path) && !isTest(w.judge.names().Of(s.Name).Declaring):
		s.Doubt += 2 // what it tests
	case s.Tie < match.Direct, borneOut, s.Plain, !isOurs, isTest(w.judge.names().Of(s.Name).Declaring) != isTest(w.Path):
		s.Doubt++
	}
}

func (w weighing) allowForUnknownName(s *match.Sighting, m *mention) {
	doubt := w.judge.doubtOf(m)
	if w.Type != match.Source && (s.Tie < match.Direct || s.Plain) {
		s.Doubt++
	}
	if s.Plain && (s.Tie < match.Direct || w.Cited == nil && w.role == sourced && !w.isApposed && s.Name != strings.ToUpper(s.Name)) && (len(match.Parts(s.Name)) < 3 || doubt.excuse != "") {
		doubt.steps, s.Doubt = 0, 2 // as likely a product or the writer's shorthand
	}
	switch {
	case doubt.excuse == reasonLibrary && (s.Tie < match.Direct || w.Cited == nil || w.Type != match.Source), doubt.excuse != "" && s.Tie < match.Direct && w.Cited == nil:
		s.Tie = match.Loose
	case doubt.excuse != reasonOnlyTold || s.Tie < match.Direct || w.Cited == nil: // that it was said before does not put it at these lines
		s.Doubt += min(1, doubt.steps)
	}
	if doubt.excuse == "" && s.Doubt == 1 && !w.judge.genre.plan && m.mood&prose.Advises == 0 && w.judge.hasSubstitute(w.Place, s.Name) {
		s.Doubt = 0
	}
}
