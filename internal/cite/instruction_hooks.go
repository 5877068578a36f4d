package cite

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite/project"
	"github.com/assay-dev/assay/internal/read/manifest"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/shell"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// addHooks checks the commands in the agents' settings that lie in the folders under audit, or that the options name.
func (a *Audit) addHooks(p *check.Pass) {
	names := check.Option[Options](p).AgentSettings
	if len(p.Folders) > 0 && !p.Written {
		names = slices.DeleteFunc(slices.Clone(p.Tree.Files()), func(name string) bool { return !hasOwnHooks(name) || !p.InFolders(name) || p.Excluded(name) })
	}
	for _, name := range names {
		file, err := p.Tree.Read(name)
		if err != nil {
			p.Skip(name, check.Cause(err))
			continue
		}
		hooks, err := manifest.Hooks(file.Text)
		if err != nil {
			p.Skip(name, "its hooks were not checked: "+err.Error())
			continue
		}
		if result := factsOf(p).checkHooks(file, hooks, optionsOf(p)); p.Affected(name, result.Cited...) {
			p.Cover(RuleDeadCommand.ID, name)
			p.Report(result.Findings...)
			p.Skips = append(p.Skips, result.Skips...)
			a.addUncited(result)
		}
	}
}

func hasOwnHooks(name string) bool {
	return manifest.IsAgentSettings(name) && !isTemplate(name) && !tree.InFolder(name, tree.TestDataFolders+" examples")
}

// projectVariable is how a hook names the folder of its project.
var projectVariable = memo.Regexp(`\$\{?[A-Z]+_PROJECT_(?:DIR|ROOT)(?::-[^}]*)?\}?|\$\(git rev-parse --show-toplevel\)`)

func (facts *treeFacts) checkHooks(file *tree.File, hooks []manifest.Hook, opts Options) (result Result) {
	doc := &markdown.Document{File: file}
	j := &judge{checker: newChecker(facts, []*tree.File{file}, opts), page: &page{Document: doc}}
	j.ownMask = maskOf(file)
	home := path.Dir(path.Dir(file.Path))
	if path.Base(home) == ".github" {
		home = path.Dir(home)
	}
	var premises []*premise
	for _, hook := range hooks {
		commands, err := shell.Parse(projectVariable().ReplaceAllLiteralString(hook.Command, "."), hook.Dir)
		if err != nil || slices.ContainsFunc(commands, func(c shell.Command) bool { return wordlist.In(c.Program(), "test [") }) {
			premises = append(premises, &premise{Ruling: project.Ruling{Reason: "a hook that is no plain command"}, line: file.LineAt(hook.Start), text: hook.Command})
			continue
		}
		for _, c := range commands {
			if len(c.Args) > 0 && strings.Contains(c.Args[0], "/") && !isAbsolute(c.Args[0]) && !strings.HasPrefix(c.Args[0], "./") && !strings.Contains(c.Args[0], "$") {
				c.Args[0] = "./" + c.Args[0] // it is surely run, as a path in a fence need not be
			}
			again := func(files *project.Project) []project.Ruling {
				return files.Command(c, project.Place{Folder: home, Exact: true})
			}
			for _, r := range again(j.projectOf(j.work)) {
				p := &premise{Ruling: r, rule: &RuleDeadCommand, line: file.LineAt(hook.Start), text: hook.Command, loaded: true, again: again}
				p.at = span.Of(hook.Start, hook.End)
				if i := strings.Index(file.Text[hook.Start:hook.End], strings.TrimPrefix(r.Word, "./")); i >= 0 {
					p.at = span.Of(i, i+len(strings.TrimPrefix(r.Word, "./"))).Shift(hook.Start)
				}
				if r.Kind == project.Flag {
					j.lookForFlag(p)
				} else if r.Verdict == project.Fails {
					p.Doubt = 0 // its folder is known
				}
				premises = append(premises, p)
			}
		}
	}
	tally := &uncitedTally{}
	j.weighPremises(&result, tally, premises, &commandLog{})
	j.sumUncited(&result, tally, nil)
	return result
}
