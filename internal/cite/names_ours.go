package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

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
	}), isDependency(m.in.text()), m.in.block.Kind == markdown.Row && j.namesOtherLanguage(j.columnAt(m.in.block, m.at.Start)):
		return abroad
	case slices.ContainsFunc(refs, func(r *reference) bool { return !match.Tells(r.path) && j.exists(r.path) }):
		return near
	}
	return unplaced
}

// namesOtherLanguage reports whether a column is about a programming language other than the project's, as in the notes of a port.
func (j *judge) namesOtherLanguage(column string) bool {
	endings := map[string]string{"python": ".py", "typescript": ".ts", "javascript": ".js", "rust": ".rs", "java": ".java", "ruby": ".rb", "kotlin": ".kt", "swift": ".swift"}
	return slices.ContainsFunc(prose.Words(column), func(word string) bool { return endings[word] != "" && !j.work.hasKind(endings[word]) })
}

// signsOfOwning counts what suggests that a name with no file beside it is meant as this project's.
func (j *judge) signsOfOwning(m *mention) int {
	return count(j.looksOurs(m), j.isAmongOurs(m), j.isDescribed(m), j.isNearCitedLines(m) && !isType(m.Name))
}

// isNearCitedLines reports whether a name's sentence, or the file that it is told of, comes with lines. Those were read, and are not planned.
func (j *judge) isNearCitedLines(m *mention) bool {
	subject := j.subjectOf(m.in.block, m.in.End, nil)
	return subject != nil && subject.lines != nil
}

// hasSubstitute reports whether a file has a name much like one that is nowhere, and so shows what was meant.
func (j *judge) hasSubstitute(place match.Place, name string) bool {
	kin := place.NearestName(name)
	return kin.Name != "" && styleOf(kin.Name) == styleOf(name) && place.DeclaresName(kin.Name)
}

// looksOurs reports whether a name is made like one that the project declares.
func (j *judge) looksOurs(m *mention) bool {
	const alike = 0.6
	kin := j.names().Nearest(m.Name)
	if kin.Name == "" || styleOf(kin.Name) != styleOf(m.Name) {
		return false
	}
	if m.Name == strings.ToUpper(m.Name) { // variables of one family share their prefix
		return kin.Likeness >= alike || match.Parts(kin.Name)[0] == match.Parts(m.Name)[0]
	}
	return kin.Likeness >= alike && j.isDeclared(kin.Name)
}

// isAmongOurs reports whether a name is listed with those that the project declares: in its sentence, or at the head of the items or cells beside its own.
func (j *judge) isAmongOurs(m *mention) bool {
	isOurs := func(other *mention) bool {
		if m.Kind == match.Flag {
			return other.Kind == match.Flag && !other.inner && !m.inner && j.names().Has(&other.Key)
		}
		return other != m && other.Kind == match.Name && !other.inner && other.Distinctive() && styleOf(other.Name) == styleOf(m.Name) &&
			(j.isDeclared(other.Name) || (other.Name == strings.ToUpper(other.Name) || isOneFamily(m.Name, other.Name)) && j.names().Has(&other.Key))
	}
	if m.Kind == match.Route {
		return slices.ContainsFunc(j.namedMentions(), func(other *mention) bool {
			return other.Kind == match.Route && len(other.Segments()) > 1 && other.Segments()[0] == m.Segments()[0] && j.names().Has(&other.Key)
		})
	}
	if slices.ContainsFunc(m.in.mentions, isOurs) {
		return true
	}
	block := m.in.block
	cell := cellOpenedBy(m)
	if cell < 0 {
		return false
	}
	return slices.ContainsFunc(j.Blocks[max(0, block.Index-2):min(len(j.Blocks), block.Index+3)], func(other *markdown.Block) bool {
		return other.Lead == block.Lead && other.Section == block.Section && slices.ContainsFunc(j.mentionsIn(j.sentenceAt(other, 0)), func(peer *mention) bool {
			return cellOpenedBy(peer) == cell && isOurs(peer)
		})
	})
}

// isOneFamily reports whether two keys in snake case start alike. Code has such keys in strings, where nothing declares them.
func isOneFamily(a, b string) bool {
	family, _, isSnake := strings.Cut(a, "_")
	return isSnake && family != "" && a != b && strings.HasPrefix(b, family+"_")
}

// cellOpenedBy gives the number of the cell that a mention opens, 0 if it opens an item, and otherwise -1.
func cellOpenedBy(m *mention) int {
	if block := m.in.block; block.Kind == markdown.Row {
		return slices.IndexFunc(cellsOf(block), func(cell span.Span) bool { return cell.Start == m.at.Start })
	} else if block.Item && m.at.Start == 0 {
		return 0
	}
	return -1
}

// isDescribed reports whether a function or type of several words is what its sentence is about, or what does its work, in a document whose other names are all real.
func (j *judge) isDescribed(m *mention) bool {
	const fewestWords = 3
	reading := j.readingOf(m.in)
	i := reading.Index(m.at.Start)
	isLong, isCall := len(match.Parts(m.Name)) >= fewestWords, strings.HasSuffix(m.Text, ")")
	isUsed := isLong && isCall && m.Owner == "" && wordlist.In(reading.Text(i-1), "uses calls via by through")
	return m.Kind == match.Name && (isLong || isCall) && m.Name != strings.ToUpper(m.Name) && (isUsed || position{Reading: reading}.opens(i)) &&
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

func isType(name string) bool { return name != "" && name[0] < 'a' }
