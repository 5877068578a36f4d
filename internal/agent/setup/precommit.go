package setup

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
)

// PreCommitPath holds the settings of pre-commit.
const PreCommitPath = ".pre-commit-config.yaml"

const (
	entryStart = "- repo: local # added by `assay init`"
	reposLine  = "repos:"
	// reposPointer keys the record of how an empty list was written.
	reposPointer = "/repos"
	// Without stages a hook also runs for each message, checkout and merge. pre-commit before 3.2 knows only these names.
	stages = "commit, merge-commit, push, manual"
	// migratedStages is what `pre-commit migrate-config` makes of them.
	migratedStages = "pre-commit, pre-merge-commit, pre-push, manual"
)

var errReposLayout = errors.New(`"repos" is written in a way that no line can extend`)

// PreCommit is the entry in pre-commit's settings. Like the agents' hooks, it calls the assay on the PATH.
func PreCommit(warnOnly bool) Item {
	return Item{"the pre-commit hook", PreCommitPath, preCommit{warnOnly}}
}

// LacksPreCommit reports whether the repository uses pre-commit, and no hook of it runs assay.
func LacksPreCommit(t *tree.Tree) bool {
	file, err := readSettings(t, PreCommitPath)
	if err != nil || file == nil {
		return false
	}
	config, err := parsePreCommit(file.Text)
	return err == nil && !config.runsAssay()
}

type preCommit struct{ warnOnly bool }

// entry has no line end after it. Its hooks are indented as the list that holds it is.
func (p preCommit) entry(indent, stages string) string {
	hook := []string{"- id: assay", "  name: assay", "  entry: assay check", "  language: system", "  pass_filenames: false", "  always_run: true"}
	if stages != "" {
		hook = append(hook, "  stages: ["+stages+"]")
	}
	if p.warnOnly {
		// pre-commit hides the output of a hook that passes.
		hook = append(hook, "  args: [--fail-on, never]", "  verbose: true")
	}
	hookLine := "\n" + indent + "  " + indent
	return indent + entryStart + "\n" + indent + "  hooks:" + hookLine + strings.Join(hook, hookLine)
}

// writtenEntry finds an entry whose lines are as init writes them, with the line end before it. An earlier release wrote no stages.
func writtenEntry(text string) (place tree.Edit, indent, itsStages string, ok bool) {
	before, _, found := strings.Cut(text, entryStart)
	start := strings.LastIndex(before, "\n")
	if !found || start < 0 {
		return place, "", "", false
	}
	indent = before[start+1:]
	for _, itsStages := range []string{stages, migratedStages, ""} {
		for _, p := range []preCommit{{warnOnly: true}, {}} {
			if entry := "\n" + p.entry(indent, itsStages); strings.HasPrefix(text[start:]+"\n", entry+"\n") {
				return tree.Edit{Start: start, End: start + len(entry)}, indent, itsStages, true
			}
		}
	}
	return place, "", "", false
}

func (p preCommit) add(d *draft) error {
	text := d.text()
	config, err := parsePreCommit(text)
	if err != nil {
		return err
	}
	if place, indent, written, ok := writtenEntry(text); ok && config.isWithout(text[:place.Start]+text[place.End:]) {
		place.New = "\n" + p.entry(indent, cmp.Or(written, stages))
		return d.edit(place)
	}
	if config.runsAssay() {
		return nil
	}
	var edits []tree.Edit
	switch list, found := findRepos(text); {
	case found:
		if len(config.repos) == 0 {
			d.was.Empty = maps.Collect(maps.All(d.was.Empty))
			d.was.Empty[reposPointer] = text[list.brackets.Start:list.brackets.End]
		}
		if list.brackets.End > list.brackets.Start {
			edits = append(edits, list.brackets)
		}
		edits = append(edits, tree.Edit{Start: list.end, End: list.end, New: "\n" + p.entry(list.indent, stages)})
	case text == "" || strings.HasSuffix(text, "\n"):
		edits = []tree.Edit{{Start: len(text), End: len(text), New: reposLine + "\n" + p.entry("  ", stages) + "\n"}}
	default:
		edits = []tree.Edit{{Start: len(text), End: len(text), New: "\n" + reposLine + "\n" + p.entry("  ", stages)}}
	}
	if err := d.edit(edits...); err != nil {
		return err
	}
	// Lines alone cannot tell every layout of YAML, so the parser has the last word.
	if merged, err := parsePreCommit(d.text()); err != nil || !merged.runsAssay() || !merged.isWithout(text) {
		return errReposLayout
	}
	return nil
}

func (preCommit) remove(d *draft) error {
	text := d.text()
	if !strings.Contains(text, entryStart) {
		return nil
	}
	config, err := parsePreCommit(text)
	if err != nil {
		return err
	}
	place, _, _, ok := writtenEntry(text)
	// A line that the user added to the entry would fall to the one before.
	if !ok || !config.isWithout(text[:place.Start]+text[place.End:]) {
		return errors.New("the entry was edited after init wrote it")
	}
	if err := d.edit(place); err != nil {
		return err
	}
	brackets, hadList := d.was.Empty[reposPointer]
	delete(d.was.Empty, reposPointer)
	list, found := findRepos(d.text())
	switch {
	case len(config.repos) > 1 || !found:
		return nil
	case hadList:
		return d.edit(tree.Edit{Start: list.brackets.Start, End: list.brackets.Start, New: brackets})
	case list.end < len(d.text()):
		return d.edit(tree.Edit{Start: list.start, End: list.end + 1})
	}
	return d.edit(tree.Edit{Start: max(list.start-1, 0), End: list.end})
}

// A reposList is where the top-level list lies in the text.
type reposList struct {
	start, end int       // of the key, and of the last line less its line end
	brackets   tree.Edit // cuts the " []" of an empty list; else an empty span after the colon
	indent     string    // of its items
}

func findRepos(text string) (list reposList, found bool) {
	list.indent = "  "
	offset, items := 0, 0
	for whole := range strings.Lines(text) {
		start, line := offset, strings.TrimSuffix(whole, "\n")
		offset += len(whole)
		content := strings.TrimLeft(line, " \t")
		key, rest, _ := strings.Cut(line, ":")
		switch {
		case !found && slices.Contains([]string{"repos", `"repos"`, "'repos'"}, strings.TrimRight(key, " ")) && key != line:
			found, list.start, list.end = true, start, start+len(line)
			list.brackets = tree.Edit{Start: list.end - len(rest), End: list.end - len(rest)}
			if space, _, empty := strings.Cut(rest, "[]"); empty && strings.TrimSpace(space) == "" {
				list.brackets.End += len(space) + len("[]")
			}
		case !found, content == "", content[0] == '#':
		case content == line && !strings.HasPrefix(line+" ", "- "):
			return list, true
		default:
			if items++; items == 1 {
				list.indent = line[:len(line)-len(content)]
			}
			list.end = start + len(line)
		}
	}
	return list, found
}
