package cite

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/cite/project"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/token"
)

// Comments, sample settings and retired code outlive what they tell of, just as documents do, so a name that only they have is not borne out.

const reasonOnlyRemarked cause = "only comments, sample settings or retired code have it"

// onlyRemarking lists the files that hold a name of a living document, if none has it in code.
func (j *judge) onlyRemarking(m *mention) []string {
	if m.Kind != match.Name || j.kindAt(j.lineOfMention(m)) != Living || j.names().Of(m.Name).InPath {
		return nil
	}
	files := j.holdersOf(m.Name)
	if slices.ContainsFunc(files, func(file string) bool { return j.usesInCode(j.work, file, m.Name) }) {
		return nil
	}
	return files
}

// usesInCode gives the benefit of any doubt, such as another spelling, to a file of today.
func (j *judge) usesInCode(src *source, file, name string) bool {
	if isSampleSettings(file) || j.isRetired(file) && !project.IsShelved(j.File.Path) && !j.speaksOfShelf(file) {
		return false
	}
	text, err := j.read(src, file)
	if err != nil {
		return src == j.work
	}
	return slices.ContainsFunc(text.LinesOfAnySpelling(name), func(n int) bool {
		return text.Type != match.Source && src == j.work || token.MayHold(match.Fold(token.CodeWithoutComment(text.Line(n))), match.Fold(name))
	})
}

// speaksOfShelf reports whether the document tells of a retired file where it lies.
func (j *judge) speaksOfShelf(file string) bool {
	return slices.ContainsFunc(j.paths, func(written string) bool {
		return strings.Contains(written, "/") && project.IsShelved(written) && endsInPath(file, written)
	})
}

func isSampleSettings(file string) bool {
	name := path.Base(file)
	return strings.Contains(name, "env") && hasOneOf(name, "example sample template dist") && match.TypeOf(name) != match.Source
}

// judgeRemarked fails a name that was code when its line was written, and a variable that nothing reads although its like are read.
func (j *judge) judgeRemarked(m *mention, files []string) (unknownName, cause) {
	name := unknownName{mention: m, severity: finding.Warning, remarkedIn: files[0]}
	if j.excuseByText(m) != "" || m.mood&prose.Likens != 0 {
		return name, reasonOnlyRemarked
	}
	if then := j.sourceAt(j.birthAt(j.lineOfMention(m)).commit); then != nil {
		if i := slices.IndexFunc(files, func(file string) bool { return j.usesInCode(then, file, m.Name) }); i >= 0 {
			name.former = formerly{file: files[i], commit: then.commit}
			return name, ""
		}
		if home := j.declarerOf(m.Name); j.isRetired(home) && then.Stat(home) == tree.Missing {
			name.former = formerly{file: home, commit: then.commit}
			return name, ""
		}
	}
	if slices.ContainsFunc(files, isSampleSettings) && j.isUnreadVariable(m) {
		return name, ""
	}
	return name, reasonOnlyRemarked
}

// isUnreadVariable leaves out those that are named after a dependency, which reads them itself.
func (j *judge) isUnreadVariable(m *mention) bool {
	cut := strings.LastIndexByte(m.Name, '_')
	if cut < 0 || !token.CodeShaped(m.Name) || m.Name != strings.ToUpper(m.Name) || j.projectOf(j.work).Dependency(match.Parts(m.Name)[0]).Verdict != project.Absent {
		return false
	}
	return slices.ContainsFunc(slices.Concat(j.namedMentions(), j.fencedNames()), func(kin *mention) bool {
		return kin.Name != m.Name && strings.HasPrefix(kin.Name, m.Name[:cut+1]) && slices.ContainsFunc(j.names().Of(kin.Name).Files, func(file string) bool {
			return match.TypeOf(file) == match.Source && j.usesInCode(j.work, file, kin.Name)
		})
	})
}

func (j *judge) remnantIn(file string) string {
	switch {
	case j.isRetired(file):
		return "retired code"
	case isSampleSettings(file):
		return "a sample setting"
	}
	return "a comment"
}
