package cite

import (
	"slices"
	"strings"
	"sync"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
)

// judgeUnknown decides about a name that today's files lack.
func (j *judge) judgeUnknown(m *mention) (unknownName, cause) {
	name, line := unknownName{mention: m}, j.lineOfMention(m)
	isOrder := j.isStandingOrder(m.mood) && j.speaksOfToday(line)
	former := sync.OnceValue(func() formerly { return j.formerlyOf(m) })
	if excuse := j.excuseByText(m); excuse != "" && (!isOrder || former().file == "") {
		return name, excuse
	}
	home := j.homeOfMention(m)
	doubt := j.doubtOf(m)
	steps, excuse := j.stepsOfDoubt(m, home, doubt)
	ofToday := j.speaksOfToday(line) && (j.named == nil || j.options.Worktree || j.committedLines() != nil)
	if !ofToday && excuse == "" && steps > 1 {
		excuse = reasonNotOurs
	}
	if excuse != "" && (!ofToday || doubt.excuse == reasonLibrary || doubt.excuse == reasonExample || doubt.excuse == reasonPartlyRead) {
		return name, excuse // history could only excuse it further
	}
	if name.former = former(); name.former.file != "" {
		switch {
		case !ofToday:
			name.drifted, name.severity = true, finding.Note
		case name.former.alongside && (j.options.Predates == nil || !j.options.Predates(j.File.Path)):
			return name, reasonJustRemoved
		case (m.Plain || m.inner && m.Name != strings.ToUpper(m.Name)) && !j.wasDeclared(m, name.former) || j.genre.plan || m.mood&prose.Illustrates != 0 && !isOrder:
			name.severity = finding.Note
		default:
			name.severity = finding.Warning
		}
		return name, ""
	}
	if excuse != "" {
		return name, excuse
	}
	if steps += count(!name.former.sure); steps > 1 && j.isNew(line) {
		steps = 1 // whoever has just written a line can settle a doubt about it cheaply
	}
	name.severity = match.Lowered(finding.Error, steps)
	return name, ""
}

// excuseByText says why the text does not give a name as being there, or is "".
func (j *judge) excuseByText(m *mention) cause {
	switch {
	case m.mood&prose.Unreal != 0 && (m.mood&prose.Unreal != prose.Illustrates || !j.isAmongOurs(m)):
		return excuseOf(m.mood)
	case j.genre.template:
		return reasonExample
	case j.genre.plan && !slices.ContainsFunc(j.within(m.in.block, m.in.Span), func(r *reference) bool { return r.lines != nil }):
		return reasonPlanned
	}
	return ""
}

// stepsOfDoubt says how far below an error a name is that the repository has never had, or why it cannot be checked.
func (j *judge) stepsOfDoubt(m *mention, home home, doubt doubt) (steps int, excuse cause) {
	if home == abroad {
		return 0, reasonOtherRepo
	}
	if doubt.excuse != "" && (doubt.excuse != reasonOnlyTold || home != inSentence) {
		return 0, doubt.excuse
	}
	if doubt.excuse == reasonOnlyTold && strings.HasSuffix(m.Text, ")") && j.speaksOfToday(j.lineOfMention(m)) {
		doubt.steps = 0 // a call is no term, and that it was said before does not make it true
	}
	if home == unplaced && m.Plain && !j.isAmongOurs(m) {
		return 0, reasonNotOurs
	}
	steps = doubt.steps + j.strangenessAt(m.in.block) + j.stepsOfOwning(m, home) + count(m.Kind == match.Name && strings.Contains(m.Name, "-"), j.genre.unfamiliar)
	switch {
	case m.mood&prose.Illustrates != 0:
		steps += 2
	case m.mood&prose.Advises != 0 && j.genre.instructs && j.signsOfOwning(m) > 0:
		steps = max(steps, 1)
	case m.mood&prose.Advises != 0:
		steps += 1 + count(!j.genre.instructs)
	}
	if !j.isNearCitedLines(m) || !j.genre.forward {
		steps += j.genre.doubt()
	}
	if home == unplaced && j.sections[sectionOf(m.in.block)].missing > 1 {
		steps = max(steps, 1) // two strangers together may be another program's
	}
	// An agent believes its instructions on every turn, so a doubt about one is worth a warning.
	if steps == 2 && j.genre.instructs && !m.Plain && m.mood&prose.Illustrates == 0 && (m.fenced || strings.HasSuffix(m.Text, ")") || j.signsOfOwning(m) > 0) {
		steps = 1
	}
	if steps > 4 || steps > 2 && !j.isNew(j.lineOfMention(m)) {
		return 0, reasonNotOurs
	}
	return steps, ""
}

// stepsOfOwning is the doubt that a name is meant as this project's. A record names more that is only thought of than a living document does.
func (j *judge) stepsOfOwning(m *mention, home home) int {
	if m.Plain {
		return 1 + max(0, 3-len(match.Parts(m.Name)))
	}
	isGrounded, isLiving := j.isWellGrounded(), j.standing.Kind == Living
	switch signs := j.signsOfOwning(m); {
	case m.fenced, m.figure, home == inSentence, isType(m.Owner) && j.declarerOf(m.Owner) != "", home == underSubject && signs > 0, isGrounded && signs > count(!isLiving):
		return 0
	case home == underSubject, isType(m.Owner), signs > 0, isGrounded && isLiving:
		return 1
	}
	return 2
}
