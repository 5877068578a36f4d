package cite

import (
	"slices"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
)

// An unknownName is a name that a document asserts and the repository lacks.
type unknownName struct {
	*mention
	severity finding.Severity
	former   formerly
	drifted  bool // the document's own commit has it
}

// namedMentions lists the names, flags and routes of a document that could not be ordinary words.
func (j *judge) namedMentions() []*mention {
	if j.mentions == nil {
		j.mentions = []*mention{}
		for _, block := range j.Blocks {
			if block.Kind == markdown.Code && !j.trees[block] {
				continue
			}
			for _, s := range j.outlineOf(block).sentences {
				for _, m := range j.mentionsIn(s) {
					if m.Kind&match.Named != 0 && m.Distinctive() && isASCII(m.Name) && !looksRandom(m.Name) {
						j.mentions = append(j.mentions, m)
					}
				}
			}
		}
	}
	return j.mentions
}

// looksRandom reports whether a word has digits all through it, as an id or a key has and no name.
func looksRandom(word string) bool {
	const mostNumbers = 2
	return len(strings.FieldsFunc(word, func(r rune) bool { return !unicode.IsDigit(r) })) > mostNumbers
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= 0x80 })
}

// checkNames looks in the whole repository for each name that no citation has settled.
func (j *judge) checkNames(tally *uncitedTally) (unknown []unknownName) {
	type place struct {
		line int
		name string
	}
	seen := map[place]bool{}
	for _, m := range j.namedMentions() {
		at := place{j.lineOfMention(m), m.Name}
		repeated := seen[at]
		if seen[at] = true; repeated || m.settled {
			continue
		}
		if j.names().Has(&m.Key) {
			tally.add(m, Found, "")
			continue
		}
		switch name, excuse := j.judgeUnknown(m); {
		case excuse == "" && j.ownMask().Apply(m.Text) != m.Text: // a secret, which has a rule of its own
		case excuse != "":
			tally.add(m, Unchecked, excuse)
		case name.drifted:
			tally.add(m, Found, "")
			unknown = append(unknown, name)
		default:
			tally.add(m, TokenAbsent, "")
			unknown = append(unknown, name)
		}
	}
	return unknown
}

// judgeUnknown decides about a name that today's files lack.
func (j *judge) judgeUnknown(m *mention) (unknownName, cause) {
	name := unknownName{mention: m, severity: finding.Error}
	switch {
	case m.mood&prose.Unreal != 0 && (m.mood&prose.Unreal != prose.Illustrates || !j.isAmongOurs(m)):
		return name, excuseOf(m.mood)
	case j.genre.template:
		return name, reasonExample
	case j.genre.plan && !slices.ContainsFunc(j.within(m.in.block, m.in.Span), func(r *reference) bool { return r.lines != nil }):
		return name, reasonPlanned
	}
	home := j.homeOfMention(m)
	if home == abroad {
		return name, reasonOtherRepo
	}
	doubt := j.doubtOf(m)
	if name.former = j.formerlyOf(m); name.former.file != "" && doubt.excuse != reasonLibrary && doubt.excuse != reasonExample {
		switch {
		case name.former.pinned:
			name.drifted, name.severity = true, finding.Note
		case name.former.alongside:
			return name, reasonJustRemoved
		case m.Plain || m.inner || j.genre.plan || m.mood&prose.Illustrates != 0:
			name.severity = finding.Note
		default:
			name.severity = finding.Warning
		}
		return name, ""
	}
	if doubt.excuse != "" && (doubt.excuse != reasonOnlyTold || home != inSentence) {
		return name, doubt.excuse
	}
	steps := doubt.steps + j.strangenessAt(m.in.block)
	if home == unplaced && m.Plain && !j.isAmongOurs(m) {
		return name, reasonNotOurs
	}
	switch signs := j.signsOfOwning(m); {
	case m.Plain:
		steps += 1 + max(0, 3-len(match.Parts(m.Name)))
	case home == inSentence, isType(m.Owner), home == underSubject && signs > 0, signs > 1 && j.isWellGrounded():
	case home == underSubject, signs > 0:
		steps++
	default:
		steps += 2
	}
	if strings.Contains(m.Name, "-") {
		steps++ // as often a package, a style or the writer's own compound
	}
	if m.mood&(prose.Illustrates|prose.Advises) != 0 {
		steps += 2
	}
	if !j.isNearCitedLines(m) || !j.genre.forward {
		steps += j.genre.doubt()
	}
	if !name.former.sure {
		steps++
	}
	if j.genre.unfamiliar {
		steps++
	}
	// Whoever has just written a line can settle a doubt about it cheaply.
	if steps > 1 && steps <= 4 && j.isNew(j.lineOfMention(m)) {
		steps = 1
	}
	if steps > 2 {
		return name, reasonNotOurs
	}
	name.severity = match.Lowered(finding.Error, steps)
	return name, ""
}

// isNew reports whether a line has not been committed, so that its writer is at hand to settle a doubt.
func (j *judge) isNew(line int) bool {
	born := j.birthAt(line)
	return born.commit == "" && !born.original
}
