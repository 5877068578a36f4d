package cite

import (
	"slices"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/token"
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
	switch {
	case home == inSentence, isType(m.Owner):
	case m.Plain:
		steps++
	case home == unplaced && !j.looksOurs(m) && !j.isAmongOurs(m) && !j.isDescribed(m):
		steps += 2
	}
	if m.mood&(prose.Illustrates|prose.Advises) != 0 {
		steps += 2
	}
	if !name.former.sure || j.genre.plan {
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

// A home is what the files that a text names say of whose a name is.
type home uint8

const (
	unplaced     home = iota
	abroad            // it is told of a file that is not here
	underSubject      // the text above is about a file of the project
	inSentence        // its own sentence is
)

func (j *judge) homeOfMention(m *mention) home {
	refs, near := slices.DeleteFunc(slices.Clone(j.within(m.in.block, m.in.Span)), func(r *reference) bool { return !namesFile(r) }), inSentence
	if len(refs) == 0 {
		if subject := j.subjectOf(m.in.block, m.in.Start, nil); subject != nil {
			refs, near = []*reference{subject}, underSubject
		}
	}
	switch {
	case slices.ContainsFunc(refs, func(r *reference) bool {
		return !j.exists(r.path) && (match.TypeOf(r.path) == match.Source || r.lines != nil) || r.repo != "" && !j.isRepo(r.repo)
	}), isDependency(m.in.text()):
		return abroad
	case slices.ContainsFunc(refs, func(r *reference) bool { return !match.Tells(r.path) && j.exists(r.path) }):
		return near
	}
	return unplaced
}

// looksOurs reports whether a name is made like one that the project declares.
func (j *judge) looksOurs(m *mention) bool {
	const alike = 0.6
	kin := j.names().Nearest(m.Name)
	return kin.Likeness >= alike && styleOf(kin.Name) == styleOf(m.Name) && (m.Name == strings.ToUpper(m.Name) || j.isDeclared(kin.Name))
}

// isAmongOurs reports whether a name is listed with those that the project declares: in its sentence, or at the head of the items beside its own.
func (j *judge) isAmongOurs(m *mention) bool {
	isOurs := func(other *mention) bool {
		return other != m && other.Kind == match.Name && !other.inner && len(match.Parts(other.Name)) > 1 && styleOf(other.Name) == styleOf(m.Name) &&
			(j.isDeclared(other.Name) || other.Name == strings.ToUpper(other.Name) && j.names().Has(&other.Key))
	}
	if slices.ContainsFunc(m.in.mentions, isOurs) {
		return true
	}
	block := m.in.block
	if m.at.Start > 0 || !block.Item && block.Kind != markdown.Row {
		return false
	}
	return slices.ContainsFunc(j.Blocks[max(0, block.Index-2):min(len(j.Blocks), block.Index+3)], func(other *markdown.Block) bool {
		first := firstOf(j.mentionsIn(j.sentenceAt(other, 0)))
		return other.Lead == block.Lead && other.Section == block.Section && first != nil && first.at.Start == 0 && isOurs(first)
	})
}

// isDescribed reports whether a function or type of several words is what its sentence is about, in a document whose other names are all real.
func (j *judge) isDescribed(m *mention) bool {
	const fewestWords = 3
	reading := j.readingOf(m.in)
	i := reading.Index(m.at.Start)
	return m.Kind == match.Name && len(match.Parts(m.Name)) >= fewestWords && m.Name != strings.ToUpper(m.Name) && (standing{Reading: reading}).opens(i) &&
		reading.Clauses[reading.Words[i].Clause].Join != prose.Brackets && j.isWellGrounded()
}

// styleOf reduces a name to how it is cased and joined.
func styleOf(name string) [3]bool {
	return [3]bool{name[0] < 'a', name == strings.ToUpper(name) || name == strings.ToLower(name), strings.Contains(name, "-")}
}

// isDeclared reports whether the project's own code declares a name, rather than only using it.
func (j *judge) isDeclared(name string) bool {
	there := j.whereIs(j.work, &match.Key{Name: name}, nil)
	return there.file != nil && there.file.Declares(there.line, name)
}

// isNew reports whether a line has not been committed, so that its writer is at hand to settle a doubt.
func (j *judge) isNew(line int) bool {
	born := j.birthAt(line)
	return born.commit == "" && !born.original
}

// A doubt is why a name that the repository lacks may be no mistake.
type doubt struct {
	steps  int   // by which to lower the severity
	excuse cause // if it is enough to leave the name unchecked
}

// doubtOf gathers the evidence that a name is a library's, the writer's own term, or still to come.
func (j *judge) doubtOf(m *mention) (d doubt) {
	usage := j.names().Of(m.Name)
	switch {
	case j.isLibrarys(m):
		return doubt{2, reasonLibrary}
	case isPlaceholder(m.Name):
		return doubt{1, reasonExample}
	case j.introduces(m.Name):
		return doubt{1, reasonPlanned}
	case slices.ContainsFunc(usage.Documents, func(doc string) bool { return doc != j.File.Path }):
		return doubt{1, reasonOnlyTold}
	case j.isShortFor(m.Name):
		return doubt{1, reasonShortened}
	}
	for _, doubtful := range []bool{m.Plain && m.Name[0] < 'a' && len(match.Parts(m.Name)) < 3, m.inner && m.Name != strings.ToUpper(m.Name), m.Owner != "" && !isType(m.Owner) && !j.names().Of(m.Owner).InPath, m.Kind != match.Name, strings.Contains(m.Name, "-"), j.genre.prompt, j.followsProduct(m),
		strings.HasSuffix(m.Name, "Error") || strings.HasSuffix(m.Name, "Exception")} {
		if doubtful {
			d.steps++
		}
	}
	return d
}

func isType(name string) bool { return name != "" && name[0] < 'a' }

// isShortFor reports whether a name is the start or the end of a real one.
func (j *judge) isShortFor(name string) bool {
	long, short := strings.Join(match.Parts(j.names().Nearest(name).Name), " "), strings.Join(match.Parts(name), " ")
	return strings.HasPrefix(long, short+" ") || strings.HasSuffix(long, " "+short)
}

// isLibrarys reports whether a name is a member of something that the project does not declare.
func (j *judge) isLibrarys(m *mention) bool {
	if m.Owner == "" || isOneOf(m.Owner, "this self") {
		return isOneOf(m.Name, "TypeError KeyError IndexError AttributeError ValueError ReferenceError RangeError ZeroDivisionError "+
			"NullPointerException NullReferenceException ClassCastException")
	}
	owner := j.names().Of(m.Owner)
	return owner.Declaring == "" && !owner.InPath
}

// followsProduct reports whether a name is given as someone's: "React's `useId`", "the Postgres `pg_trgm`".
func (j *judge) followsProduct(m *mention) bool {
	reading := j.readingOf(m.in)
	i := reading.Index(m.at.Start) - 1
	if i < 0 || reading.Words[i].Clause != reading.Words[i+1].Clause || reading.Words[i+1].Comma || reading.Text(i) == "" {
		return false
	}
	written := m.in.block.Text[reading.Words[i].Start:reading.Words[i].End]
	name, possessive := strings.CutSuffix(reading.Text(i), "'s")
	opens := i == 0 || reading.Words[i-1].Clause != reading.Words[i].Clause
	return written[0] < 'a' && (possessive || !opens) && j.names().Of(name).Declaring == ""
}

// introduces reports whether the document itself proposes a name, or shows it in code of its own.
func (j *judge) introduces(name string) bool {
	return slices.ContainsFunc(j.namedMentions(), func(m *mention) bool {
		return m.Name == name && m.mood&(prose.Proposes|prose.Disowns|prose.Recalls) != 0
	}) || slices.ContainsFunc(j.Blocks, func(block *markdown.Block) bool {
		return block.Kind == markdown.Code && !j.trees[block] && len(token.CodeIndex(block.Text, name)) > 0
	})
}
