package cite

import (
	"slices"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/token"
)

// homeOf returns the file that a key is about by its own names, or "" if the subject is as good a guess.
// A file that bears the key out comes first, so that the others are asked only when none does.
func (j *judge) homeOf(m *mention, subject *reference) (home string) {
	var files []string
	switch m.Kind {
	case match.Call, match.Member:
		files = j.holdersOf(m.Owner)
	case match.Number, match.Truth:
		if files = j.holdersOf(m.Name); files == nil && subject == nil && m.Kind == match.Number && m.Token.HasUnit() {
			files = j.filesOfTopic(m)
		}
	case match.Code:
		files = j.holdersOfCode(m.Text)
	case match.Block:
		if class := j.subjectOf(m.in.block, 0, j.classIn); subject == nil && class != nil {
			return class.path
		}
	default:
	}
	for _, name := range files {
		file, err := j.read(j.work, name)
		if err != nil {
			continue
		}
		switch s := file.at(nil).Sight(&m.Key); {
		case s.Holds() && (!s.Common || m.Kind&match.Relation != 0):
			return name
		case s.Change > match.Respelt && home == "" && !isTest(name):
			home = name
		}
	}
	return home
}

// holdersOf lists the files that hold a name, if they are so few that all are known.
func (j *judge) holdersOf(name string) []string {
	if len(match.Parts(name)) < 2 {
		return nil
	}
	usage := j.names().Of(name)
	if usage.Count > len(usage.Files) {
		return nil
	}
	return usage.Files
}

// holdersOfCode lists the files that could hold a piece of code: those that hold its rarest name.
func (j *judge) holdersOfCode(code string) (files []string) {
	for _, name := range token.Identifiers(code) {
		if holders := j.holdersOf(name); len(holders) > 0 && (files == nil || len(holders) < len(files)) {
			files = holders
		}
	}
	return files
}

// filesOfTopic returns the file that declares the name which opens a number's sentence.
func (j *judge) filesOfTopic(m *mention) []string {
	first := firstOf(j.mentionsIn(m.in))
	if first == nil || first.Kind != match.Name || first.at.Start > m.in.Start || len(match.Parts(first.Name)) < 2 {
		return nil
	}
	if there := j.whereIs(j.work, &first.Key, nil); there.file != nil && there.file.Declares(there.line, first.Name) {
		return []string{there.file.Path}
	}
	return nil
}

// isQuotedElsewhere reports whether some file has a piece of code as it is written.
func (j *judge) isQuotedElsewhere(key *match.Key) bool {
	return slices.ContainsFunc(j.holdersOfCode(key.Text), func(name string) bool {
		file, err := j.read(j.work, name)
		return err == nil && file.at(nil).Holds(key)
	})
}

// isTest reports whether a file is a test or an example, which give a name whatever value suits them.
func isTest(name string) bool {
	return slices.ContainsFunc(match.Parts(name), func(part string) bool {
		return isOneOf(part, "test tests spec specs example examples fixtures mock mocks testdata")
	})
}
