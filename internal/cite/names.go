package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/token"
)

// NameCounts says what became of the names that no citation answers for.
type NameCounts struct {
	Found     int `json:"found"`
	Unknown   int `json:"unknown"`
	Unchecked int `json:"unchecked"`
}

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
			if block.Kind == markdown.Code {
				continue
			}
			for _, s := range j.outlineOf(block).sentences {
				for _, m := range j.mentionsIn(s) {
					if m.Kind&match.Named != 0 && m.Distinctive() && isASCII(m.Name) {
						j.mentions = append(j.mentions, m)
					}
				}
			}
		}
	}
	return j.mentions
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= 0x80 })
}

// checkNames looks in the whole repository for each name that no citation has settled.
func (j *judge) checkNames(result *Result) (unknown []unknownName) {
	type place struct {
		line int
		name string
	}
	seen := map[place]bool{}
	for _, m := range j.namedMentions() {
		at := place{j.lineOfMention(m), m.Name}
		if seen[at] || m.settled {
			seen[at] = true
			continue
		}
		seen[at] = true
		if j.names().Has(&m.Key) {
			result.Names.Found++
			continue
		}
		name, excuse := j.judgeUnknown(m)
		switch {
		case excuse != "":
			result.Names.Unchecked++
			result.NameReasons = append(result.NameReasons, string(excuse))
			continue
		case name.drifted:
			result.Names.Found++
		default:
			result.Names.Unknown++
		}
		unknown = append(unknown, name)
	}
	return unknown
}

// judgeUnknown decides about a name that today's files lack.
func (j *judge) judgeUnknown(m *mention) (unknownName, cause) {
	name := unknownName{mention: m, severity: finding.Error}
	switch {
	case m.mood&prose.Unreal != 0:
		return name, excuseOf(m.mood)
	case j.genre.template:
		return name, reasonExample
	case j.genre.plan && m.mood&prose.Attests == 0:
		return name, reasonPlanned
	}
	doubt := j.doubtOf(m)
	if name.former = j.formerlyOf(m); name.former.file != "" && doubt.excuse != reasonLibrary {
		switch {
		case name.former.uncommitted:
			return name, reasonJustRemoved
		case name.former.pinned:
			name.drifted, name.severity = true, finding.Note
		case m.Plain || m.inner || j.genre.plan:
			name.severity = finding.Note
		default:
			name.severity = finding.Warning
		}
		return name, ""
	}
	if doubt.excuse != "" {
		return name, doubt.excuse
	}
	steps := doubt.steps + j.strangenessAt(m.in.block)
	if j.subjectOf(m.in.block, m.in.End, nil) == nil && j.names().Nearest(m.Name).Name == "" || !name.former.sure {
		steps++
	}
	if j.genre.unfamiliar {
		steps++
	}
	if steps > 1 && (steps > 2 || !j.isNew(m) || m.Plain) {
		return name, reasonNotOurs
	}
	name.severity = match.Lowered(finding.Error, min(steps, 1))
	return name, ""
}

// isNew reports whether a mention's line has not been committed, so that its writer is at hand to settle a doubt.
func (j *judge) isNew(m *mention) bool {
	born := j.birthAt(j.lineOfMention(m))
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
	case j.introduces(m.Name):
		return doubt{1, reasonPlanned}
	case slices.ContainsFunc(usage.Documents, func(doc string) bool { return doc != j.File.Path }):
		return doubt{1, reasonOnlyTold}
	case isPlaceholder(m.Name):
		return doubt{1, reasonExample}
	}
	for _, doubtful := range []bool{m.Plain && !j.standsAmongNames(m), m.inner, m.Kind != match.Name, strings.Contains(m.Name, "-"), j.genre.prompt, j.followsProduct(m),
		strings.HasSuffix(m.Name, "Error") || strings.HasSuffix(m.Name, "Exception")} {
		if doubtful {
			d.steps++
		}
	}
	return d
}

// standsAmongNames reports whether a sentence cites a file, or has another name that is real.
func (j *judge) standsAmongNames(m *mention) bool {
	return len(j.within(m.in.block, m.in.Span)) > 0 || slices.ContainsFunc(m.in.mentions, func(other *mention) bool {
		return other.Kind == match.Name && other.Distinctive() && j.names().Of(other.Name).Declaring != ""
	})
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
		return m.Name == name && m.mood&(prose.Proposes|prose.Illustrates|prose.Disowns|prose.Recalls) != 0
	}) || slices.ContainsFunc(j.Blocks, func(block *markdown.Block) bool {
		return block.Kind == markdown.Code && len(token.CodeIndex(block.Text, name)) > 0
	})
}
