package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/wordlist"
	"github.com/assay-dev/assay/internal/token"
)

// A doubt is why a name that the repository lacks may be no mistake.
type doubt struct {
	steps  int   // by which to lower the severity
	excuse cause // if it is enough to leave the name unchecked
}

// doubtOf gathers the evidence that a name is a library's, the writer's own term, or still to come.
func (j *judge) doubtOf(m *mention) doubt {
	switch {
	case j.names().IsPartial():
		return doubt{1, reasonPartlyRead}
	case m.fenced && (j.declaresInFence(m.Name) || isPlaceholder(m.Name)):
		return doubt{1, reasonExample}
	case m.fenced, m.figure:
		return doubt{steps: 1}
	case j.isLibrarys(m), j.isOtherPrograms(m):
		return doubt{2, reasonLibrary}
	case isPlaceholder(m.Name):
		return doubt{1, reasonExample}
	case j.introduces(m.Name):
		return doubt{1, reasonPlanned}
	case j.isInOtherDocument(m.Name):
		return doubt{1, reasonOnlyTold}
	case j.isShortFor(m.Name):
		return doubt{1, reasonShortened}
	}
	return doubt{steps: count(
		m.inner && m.Name != strings.ToUpper(m.Name),
		m.Owner != "" && !isType(m.Owner) && !j.names().Of(m.Owner).InPath,
		m.Kind != match.Name,
		len(j.tree.Submodules()) > 0,                          // their names are not read
		m.Kind == match.Name && strings.Contains(m.Name, "-"), // as often a package, a style or the writer's own compound
		j.followsProduct(m),
		strings.HasSuffix(m.Name, "Error") || strings.HasSuffix(m.Name, "Exception"),
	)}
}

func (j *judge) isInOtherDocument(name string) bool {
	return slices.ContainsFunc(j.names().Documents(name), func(doc string) bool { return doc != j.File.Path })
}

// isShortFor reports whether a name is the start or the end of a real one.
func (j *judge) isShortFor(name string) bool {
	long, short := strings.Join(match.Parts(j.names().Nearest(name).Name), " "), strings.Join(match.Parts(name), " ")
	return strings.HasPrefix(long, short+" ") || strings.HasSuffix(long, " "+short)
}

// isLibrarys reports whether a name is a member of something that the project does not declare, or a failure that a runtime reports.
func (j *judge) isLibrarys(m *mention) bool {
	if stem := strings.TrimSuffix(strings.TrimSuffix(m.Name, "Error"), "Exception"); stem != m.Name && wordlist.In(stem, runtimeFailures) {
		return true
	}
	owner := j.names().Of(m.Owner)
	return m.Owner != "" && !wordlist.In(m.Owner, "this self") && owner.Declaring == "" && !owner.InPath
}

// commandShape is a program with some variables before it or a flag after it.
var commandShape = memo.Regexp(`^(?:(?:[A-Z][A-Z\d_]*=\S* +)+([a-z][\w-]+)(?: |$)|(?:sudo )?([a-z][\w-]+) (?:[^ =(]+ )*--?[a-zA-Z])`)

// isOtherPrograms reports whether a name is given to a program of which the repository shows nothing.
func (j *judge) isOtherPrograms(m *mention) bool {
	code, _ := span.At(j.outlineOf(m.in.block).code, m.at.Start)
	command := commandShape().FindStringSubmatch(m.in.block.Text[code.Start:code.End])
	if command == nil {
		return false
	}
	program := command[1] + command[2]
	return !j.projectOf(j.work).Runs(program) && !j.isRepoName(program) && !j.names().Of(program).InPath
}

const runtimeFailures = "Type Key Index Attribute Value Reference Range ZeroDivision Import ModuleNotFound FileNotFound Runtime IO OS Syntax Name Assertion Timeout " +
	"NullPointer NullReference ClassCast ClassNotFound IllegalArgument IllegalState InvalidOperation StackOverflow OutOfMemory"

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

// introduces reports whether the document itself proposes a name, or shows it in code of its own. An instruction's code shows how to use what is there.
func (j *judge) introduces(name string) bool {
	return slices.ContainsFunc(j.namedMentions(), func(m *mention) bool {
		return m.Name == name && m.mood&(prose.Proposes|prose.Disowns|prose.Recalls) != 0
	}) || (!j.genre.instructs || j.declaresInFence(name)) && slices.ContainsFunc(j.Blocks, func(block *markdown.Block) bool {
		return block.Kind == markdown.Code && !j.trees[block] && len(token.CodeIndex(block.Text, name)) > 0
	})
}

// declaresInFence reports whether the document's own code declares a name.
func (j *judge) declaresInFence(name string) bool {
	return slices.ContainsFunc(j.evidenceOf(j.File).LinesOfName(name), func(line int) bool { return j.evidenceOf(j.File).Declares(line, name) })
}
