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

// Code in a fence is often an example, with names of its own. What it takes from the project must be there all the same.
var (
	memberCall = memo.Regexp(`(?:^|[^\w.])(\w+)(?:\.|::)(\w+)([(.])`)
	ownImport  = memo.Regexp(`import (?:type )?\{([\w, ]+)\} from ['"](?:\.\.?|[@~])/([\w./-]+)|^from ([\w.]+) import ([\w, ]+)`)
)

// fencedNames lists what the fences of a living document call on the project's own types and packages, import from its modules, or set in its environment.
func (j *judge) fencedNames() (names []*mention) {
	const mostNames, longestLine = 200, 300
	if j.standing.Kind == Record || j.genre.plan || j.genre.prompt || j.genre.template {
		return nil
	}
	for _, block := range j.Blocks {
		if block.Kind != markdown.Code || !isSourceLanguage(block.Info) && !isEnvironment(block.Info) {
			continue
		}
		fence := j.fenceAt(block, j.previous(block))
		if fence == nil || fence.mood&prose.Unreal&^prose.Illustrates != 0 || fence.remarks != nil {
			continue
		}
		if isEnvironment(block.Info) {
			names = append(names, j.assignedVariables(block)...)
			continue
		}
		at := 0
		for line := range strings.Lines(block.Text) {
			if len(line) <= longestLine && len(names) < mostNames {
				for _, m := range j.takenFromProject(line, block.Info) {
					m.at = m.at.Shift(at)
					m.in, m.fenced = j.sentenceAt(block, m.at.Start), true
					names = append(names, m)
				}
			}
			at += len(line)
		}
	}
	return names
}

func isSourceLanguage(info string) bool {
	language := languageOf(info)
	return wordlist.In(language, "python typescript javascript rust ruby kotlin csharp golang") || match.TypeOf("a."+language) == match.Source && !strings.HasSuffix(language, "sh")
}

func (j *judge) takenFromProject(line, language string) (names []*mention) {
	code := token.CodeWithoutComment(line)
	add := func(name, owner string) {
		if at := token.CodeIndex(line, name); token.CodeShaped(name) && isASCII(name) && at != nil {
			names = append(names, &mention{Key: match.Key{Kind: match.Name, Text: name, Name: name, Owner: owner}, at: span.Of(at[0].Start, at[0].End)})
		}
	}
	for _, call := range memberCall().FindAllStringSubmatch(code, -1) {
		if owner := call[1]; call[3] == "(" && isType(owner) && j.declarerOf(owner) != "" || isType(call[2]) && j.isPackage(owner, language) {
			add(call[2], owner)
		}
	}
	if found := ownImport().FindStringSubmatch(strings.TrimSpace(code)); found != nil && j.isModule(strings.TrimLeft(found[2], "./")+strings.ReplaceAll(found[3], ".", "/")) {
		for imported := range strings.SplitSeq(found[1]+found[4], ",") {
			name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(imported), "type "), " ")
			add(name, "")
		}
	}
	return names
}

// isPackage reports whether a name is that of one of the project's packages, in a language that writes it before their types.
func (j *judge) isPackage(name, language string) bool {
	if wordlist.In(language, "python py") {
		return !wordlist.In(name, "models forms types typing logging utils exceptions errors serializers views admin") && len(j.work.endingIn(name+"/__init__.py")) > 0
	}
	return language == "go" && j.isGoPackage(name)
}

// isGoPackage leaves out the names that the standard library has too.
func (j *judge) isGoPackage(name string) bool {
	return !wordlist.In(name, "log errors context http json time sync template testing url sql io os") && slices.ContainsFunc(j.work.endingIn(name+"/"), func(folder string) bool {
		return slices.ContainsFunc(j.work.inFolder(folder), func(file string) bool { return strings.HasSuffix(file, ".go") })
	})
}

func (j *judge) isModule(stem string) bool {
	return slices.ContainsFunc([]string{"", ".ts", ".tsx", ".js", ".py", "/index.ts", "/__init__.py"}, func(ending string) bool {
		return match.TypeOf(stem+ending) == match.Source && len(j.work.endingIn(stem+ending)) > 0
	})
}
