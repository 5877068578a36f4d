package cite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/wordlist"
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
		if m.Name == "" {
			if m.Name = j.settingOf(m); m.Name != "" {
				m.Doubt++
			}
		}
		if files = j.holdersOf(m.Name); m.Kind == match.Number && j.isFunction(m.Name) {
			files = j.fileDeclaring(m.Name) // its callers have numbers of their own
		} else if files == nil && subject == nil && len(j.within(m.in.block, m.in.Span)) == 0 && m.Kind == match.Number && !m.Tally {
			files = j.fileDeclaring(m.Owner)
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
		case s.Change > match.Respelt && home == "" && !isTest(name) && file.Type != match.Prose:
			home = name
		}
	}
	return home
}

// holdersOf lists the files that hold a name, if they are so few that all are known.
func (j *judge) holdersOf(name string) []string {
	usage := j.names().Of(name)
	if len(name) < len("retry") || usage.Count > len(usage.Files) {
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

func (j *judge) isFunction(name string) bool {
	if isType(name) {
		return false
	}
	there := j.declarationOf(name)
	return there.file != nil && there.file.ScopeAt(there.line).Size() > 1 && strings.Contains(there.file.Line(there.line), name+"(")
}

func (j *judge) fileDeclaring(name string) []string {
	if file := j.declarerOf(name); file != "" {
		return []string{file}
	}
	return nil
}

// declarerOf returns the one file that declares a name, or "".
func (j *judge) declarerOf(name string) string {
	if there := j.declarationOf(name); there.file != nil {
		return there.file.Path
	}
	return ""
}

// declarationOf has no file unless just one declares the name.
func (j *judge) declarationOf(name string) whereabouts {
	if usage := j.names().Of(name); !token.CodeShaped(name) || usage.Declarations > 1 || usage.Declarations == 0 && j.holdersOf(name) == nil {
		return whereabouts{}
	}
	if there := j.whereIs(j.work, &match.Key{Name: name}, nil); there.file != nil && there.file.Declares(there.line, name) && !isTest(there.file.Path) {
		return there
	}
	return whereabouts{}
}

// declarerIn stands in a citation for the file that declares the last name in backticks in a span.
func (j *judge) declarerIn(block *markdown.Block, in span.Span) *reference {
	for _, mark := range slices.Backward(block.Marks) {
		if mark.Kind != markdown.CodeSpan || !in.Holds(mark.Start) {
			continue
		}
		name, _, _ := strings.Cut(block.Text[mark.Start:mark.End], "(")
		if names := token.Identifiers(name); len(names) > 0 && nameShape().MatchString(name) {
			if file := j.declarerOf(names[len(names)-1]); file != "" {
				return &reference{target: target{path: file}, block: block}
			}
		}
		break
	}
	return nil
}

// settingOf returns the name in the code that the words before a number spell, as "Capture timeout: 30 s" does CAPTURE_TIMEOUT_MS, or "".
func (j *judge) settingOf(m *mention) string {
	const mostWords = 3
	reading := j.readingOf(m.in)
	end := reading.Index(m.at.Start)
	if wordlist.In(reading.Text(end-1), "is of") {
		end--
	}
	for n := mostWords; n > 1; n-- {
		var words []string
		for _, w := range reading.Words[max(0, end-n):end] {
			words = append(words, w.Text)
		}
		if len(words) < n || slices.Contains(words, "") {
			continue
		}
		for _, form := range []string{"%s", "%s_ms", "%s_millis", "%s_seconds", "%s_secs", "default_%s", "default_%s_ms"} {
			if name := fmt.Sprintf(form, strings.Join(words, "_")); j.holdersOf(name) != nil {
				return name
			}
		}
	}
	return ""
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
	return hasAny(match.Parts(name), "test tests spec specs example examples fixtures mock mocks testdata")
}
