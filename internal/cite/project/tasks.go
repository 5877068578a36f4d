package project

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/manifest"
)

// A taskList is the tasks of a manifest and of all that it includes.
type taskList struct {
	files    map[string]string // where each is declared
	patterns []string
	open     bool
	broken   string // the first file that is malformed
	err      error
}

func (p *Project) tasksOf(format manifest.Format, name string) *taskList {
	return p.taskLists.Of(located{format, name}, func() *taskList {
		list := &taskList{files: map[string]string{}}
		p.gather(list, located{format, name}, path.Dir(name), "", map[string]bool{})
		return list
	})
}

func (p *Project) gather(list *taskList, file located, top, namespace string, seen map[string]bool) {
	const mostFiles = 200
	if seen[namespace+file.path] || len(seen) > mostFiles {
		list.open = list.open || len(seen) > mostFiles
		return
	}
	seen[namespace+file.path] = true
	m, err := p.manifest(file.format, file.path)
	if err != nil {
		if list.err == nil {
			list.broken, list.err = file.path, err
		}
		return
	}
	list.open = list.open || m.Open
	for name := range m.Tasks {
		list.files[namespace+name] = file.path
	}
	for _, pattern := range m.Patterns {
		list.patterns = append(list.patterns, namespace+pattern)
	}
	for _, include := range m.Includes {
		from := path.Dir(file.path)
		if file.format == manifest.Make {
			from = top
		}
		name := path.Join(from, include.Path)
		found := p.included(file.format, name)
		switch {
		case len(found) > 0 && isLocal(include.Path):
			for _, name := range found {
				p.gather(list, located{file.format, name}, top, namespace+include.Namespace, seen)
			}
		case include.Namespace != "":
			list.patterns = append(list.patterns, namespace+include.Namespace+"*")
		case !include.Optional, !isLocal(include.Path), !inRoot(name), p.files.Foreign(name):
			list.open = true
		}
	}
}

// included lists the files that an include stands for.
func (p *Project) included(format manifest.Format, name string) []string {
	if strings.Contains(name, "*") {
		return slices.Collect(p.matches(name))
	}
	for _, file := range []string{name, name + ".just", name + "/mod.just", p.in(format, name)} {
		if file != "" && p.isFile(file) {
			return []string{file}
		}
	}
	return nil
}

// find returns the file that declares a task, or "". A task that a pattern gives is the manifest's own.
func (l *taskList) find(name, manifest string) string {
	if l.files[name] == "" && slices.ContainsFunc(l.patterns, func(pattern string) bool { return fits(pattern, name) }) {
		return manifest
	}
	return l.files[name]
}

// fits matches a name against a pattern in which * stands for any text, slashes included.
func fits(pattern, name string) bool {
	flat := strings.NewReplacer("/", "\x00", "[", `\[`, "?", `\?`)
	matched, _ := path.Match(flat.Replace(pattern), strings.ReplaceAll(name, "/", "\x00"))
	return matched
}

// taskIn rules on a task that one of some manifests should have.
func (p *Project) taskIn(s site, r Ruling, name string, manifests []string) Ruling {
	for _, file := range manifests {
		if in := p.tasksOf(r.Format, file).find(name, file); in != "" {
			return r.holds(in)
		}
	}
	if isOpen(name) {
		return r.unchecked(Placeholder)
	}
	var names []string
	for _, file := range manifests {
		switch list := p.tasksOf(r.Format, file); {
		case list.err != nil:
			return r.malformed(list.broken, list.err)
		case list.open:
			return r.unchecked(Computed)
		default:
			names = append(names, slices.Sorted(maps.Keys(list.files))...)
		}
	}
	var others []string
	for _, file := range p.all(r.Format) {
		switch list := p.tasksOf(r.Format, file); {
		case list.files[name] != "":
			others = append(others, file)
		case list.err != nil && len(manifests) == 0:
			return r.malformed(list.broken, list.err)
		case len(manifests) == 0:
			names = append(names, slices.Sorted(maps.Keys(list.files))...)
		}
	}
	r.Nearest = nearest(name, names)
	switch all := p.all(r.Format); {
	case len(manifests) > 0:
		r = r.fails(manifests[0], "%s has no %s `%s`", manifests[0], r.Kind, name)
	case len(all) == 0:
		return r.fails("", "the repository has no %s to run `%s` from", titleOf(r.Format), name).excused(NoManifest)
	case s.Exact:
		r = r.fails("", "%s has no %s to run `%s` from", s.dirs[0], titleOf(r.Format), name).excused(NoManifest)
	default:
		r = r.fails("", "no %s has a %s `%s`", titleOf(r.Format), r.Kind, name)
		r.Doubt++
	}
	if r = s.elsewhere(r, others); r.In == "" && len(manifests) == 0 {
		r.In = p.all(r.Format)[0]
	}
	return r
}

func titleOf(format manifest.Format) string {
	if format == manifest.Make {
		return "Makefile"
	}
	return format.Names()[0]
}

// Tasks gives the tasks that one version of a manifest declares, each with what it does, or nil if it is malformed.
func Tasks(format manifest.Format, name, text string) map[string]string {
	m, err := manifest.Parse(format, name, text)
	if err != nil {
		return nil
	}
	return m.Tasks
}

// manifestsFor gives the files that a flag names, or else those that the program would find.
func (p *Project) manifestsFor(s site, format manifest.Format, named []string) (files []string, failed []Ruling) {
	for _, name := range named {
		r := p.file(s, name)
		if r.Verdict != Holds || path.Ext(name) == ".md" { // just reads the fences of a document
			return nil, []Ruling{r}
		}
		files = append(files, r.In)
	}
	switch {
	case files != nil:
	case format == manifest.Make: // it alone does not look in the folders above
		for _, dir := range s.dirs {
			if name := p.in(format, dir); name != "" {
				files = append(files, name)
			}
		}
	default:
		files = p.above(format, s.dirs)
	}
	return files, nil
}

func (p *Project) make(s site, args []string) (rulings []Ruling) {
	a := split(args, "-C --directory -f --file --makefile -I -o -W", 0)
	s = p.enterAll(s, a.values("-C --directory"))
	makefiles, failed := p.manifestsFor(s, manifest.Make, a.values("-f --file --makefile"))
	if failed != nil {
		return s.settle(failed)
	}
	for _, name := range a.operands {
		if strings.Contains(name, "=") || strings.Trim(name, "0123456789") == "" || a.has("-j --jobs") && name[0] == '$' {
			continue
		}
		r := p.taskIn(s, Ruling{Kind: Target, Word: name, Format: manifest.Make}, name, makefiles)
		// Make needs no rule for a file that is there, or that it can build from a source of the same name.
		if r.Verdict == Fails && slices.ContainsFunc([]string{".c", ".cc", ".cpp"}, func(ending string) bool { return p.isFile(path.Join(path.Dir(r.In), name+ending)) }) {
			r = r.holds(r.In)
		}
		if makefiles == nil && slices.ContainsFunc([]string{"CMakeLists.txt", "configure", "configure.ac"}, func(name string) bool { return len(p.files.EndingIn(name)) > 0 }) {
			r = r.excused(Computed)
		}
		rulings = append(rulings, r)
	}
	return s.settle(rulings)
}

// just rules on the first recipe alone, since the words after it may be its arguments.
func (p *Project) just(s site, args []string) []Ruling {
	a := split(args, "-f --justfile -d --working-directory --shell --dotenv-path -E --color", 0)
	words := slices.DeleteFunc(a.operands, func(word string) bool { return strings.Contains(word, "=") })
	if len(words) == 0 || a.has("-g --global-justfile --set --completions -l --list -c --command --evaluate") {
		return nil
	}
	name := words[0]
	if dir, recipe := path.Split(name); dir != "" {
		s, name = p.enter(s, dir), recipe
	}
	justfiles, failed := p.manifestsFor(s, manifest.Just, a.values("-f --justfile"))
	if failed != nil || name == "" {
		return failed
	}
	return s.settle([]Ruling{p.taskIn(s, Ruling{Kind: Recipe, Word: name, Format: manifest.Just}, name, justfiles)})
}

func (p *Project) task(s site, args []string) (rulings []Ruling) {
	a := split(args, "-d --dir -t --taskfile -o --output -C --concurrency -I --interval --completion --sort --output-group-begin --output-group-end", 0)
	s = p.enterAll(s, a.values("-d --dir"))
	taskfiles, failed := p.manifestsFor(s, manifest.Taskfile, a.values("-t --taskfile"))
	if failed != nil || a.has("-g --global") {
		return s.settle(failed)
	}
	for _, name := range a.operands {
		if !strings.Contains(name, "=") {
			rulings = append(rulings, p.taskIn(s, Ruling{Kind: Task, Word: name, Format: manifest.Taskfile}, name, taskfiles))
		}
	}
	return s.settle(rulings)
}

// gradle rules on the module of each task. Plugins give the tasks themselves.
func (p *Project) gradle(s site, args []string) (rulings []Ruling) {
	a := split(args, "-p --project-dir --tests --dependency --configuration --args -P -D", 0)
	s = p.enterAll(s, a.values("-p --project-dir"))
	for _, task := range a.operands {
		module := strings.TrimPrefix(task[:max(0, strings.LastIndexByte(task, ':'))], ":")
		if module == "" || module == "buildSrc" || strings.ContainsAny(task, "=/") {
			continue
		}
		settings := p.above(manifest.GradleSettings, s.dirs)
		r := p.taskIn(s, Ruling{Kind: Module, Word: module, Format: manifest.GradleSettings}, module, settings)
		// Gradle takes the start of a name for the name, and a path without its first colon starts in the current folder.
		if r.Verdict == Fails && settings != nil {
			for name := range p.tasksOf(r.Format, settings[0]).files {
				if strings.HasPrefix(name, module) || task[0] != ':' && strings.HasSuffix(name, ":"+module) {
					r = r.excused(NotOurs)
				}
			}
		}
		rulings = append(rulings, r)
	}
	return s.settle(rulings)
}
