package project

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/manifest"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

func (p *Project) python(s site, args []string) []Ruling {
	if i := slices.Index(args, "-m"); i >= 0 && i+1 < len(args) && split(args[:i], "-W -X", 0).operands == nil {
		return p.pythonModule(s, args[i+1], args[i+2:])
	}
	if a := split(args, "-W -X -c", 1); !a.has("-c") && path.Ext(a.first()) == ".py" {
		return p.source(s, a.first(), a.rest)
	}
	return nil
}

// pythonModule rules on a module whose top package is the project's. Any other is installed, for all that the files show.
func (p *Project) pythonModule(s site, module string, args []string) []Ruling {
	if judgeOf(module) != nil {
		return p.run(s, append([]string{module}, args...))
	}
	r, name := Ruling{Kind: Module, Word: module}, strings.ReplaceAll(module, ".", "/")
	if isOpen(module) {
		return []Ruling{r.unchecked(Placeholder)}
	}
	isRetired := func(file string) bool { return IsShelved(file) && !IsShelved(name) && !IsShelved(s.dirs[0]+"/") }
	if files := slices.DeleteFunc(slices.Concat(p.files.EndingIn(name+".py"), p.files.EndingIn(name+"/__main__.py")), isRetired); len(files) > 0 {
		return append([]Ruling{r.holds(files[0])}, p.fileFlags(files[0], args)...)
	}
	top, _, nested := strings.Cut(name, "/")
	folders := slices.DeleteFunc(slices.Clone(p.files.EndingIn(top+"/")), func(folder string) bool {
		// A package inside another is not imported by its own name.
		return isRetired(folder) || p.isFile(path.Join(path.Dir(folder), "__init__.py")) && path.Dir(folder) != "." && path.Base(path.Dir(folder)) != "src" || p.firstMatch(".", escape(folder)+"/**/*.py") == ""
	})
	if len(folders) == 0 || !nested && !p.isFile(folders[0]+"/__init__.py") || wordlist.In(top, "build test http json") {
		return []Ruling{r.fails("", "the repository has no module `%s`", module).excused(OthersProgram)}
	}
	meant := path.Join(path.Dir(folders[0]), name)
	if p.isFolder(meant) {
		return []Ruling{r.fails(meant+"/__main__.py", "the package `%s` cannot be run, since %s has no __main__.py", module, meant)}
	}
	if p.files.Foreign(meant + ".py") {
		return []Ruling{r.unchecked(Ignored)}
	}
	r = r.fails(meant+".py", "there is no module `%s`: %s.py does not exist", module, meant)
	r.Nearest = p.missingFile(r, name+".py", []string{r.In}).Nearest
	return []Ruling{r}
}

// pythonServer rules on the module of an application that is given as module:name.
func (p *Project) pythonServer(s site, args []string) []Ruling {
	for _, arg := range split(args, "-b --bind --host", 0).operands {
		if module, _, isApp := strings.Cut(arg, ":"); isApp && judgeOf(module) == nil {
			return p.pythonModule(s, module, nil)
		}
	}
	return nil
}

// pythonRunner rules on what uv run and its like start.
func (p *Project) pythonRunner(tool string, s site, args []string) []Ruling {
	const valued = "--directory --project -C -P --with --with-requirements --with-editable --python -p --extra --group --only-group --package --env-file --index"
	outer := split(args, valued, 1)
	if tool == "uv" && outer.first() == "pip" {
		return p.inputs("pip", s, outer.rest)
	}
	a := split(outer.rest, valued, 1)
	name := a.first()
	if outer.first() != "run" || name == "" {
		return nil
	}
	s = p.enterAll(s, append(outer.values("--directory -C"), a.values("--directory")...))
	switch {
	case a.has("-m --module"):
		return s.settle(p.pythonModule(s, name, a.rest))
	case path.Ext(name) == ".py":
		return s.settle(p.source(s, name, a.rest))
	case judgeOf(name) != nil, isScriptPath(name):
		return s.settle(p.run(s, append([]string{name}, a.rest...)))
	case a.has("--with"):
		return nil
	}
	return s.settle(p.entryPoint(name, a.rest))
}

// entryPoint rules on a program of a Python environment. One that the project lacks is a dependency's, unless it is named after the project.
func (p *Project) entryPoint(name string, args []string) []Ruling {
	r, ours := Ruling{Kind: Program, Word: name}, false
	var names []string
	for _, file := range p.all(manifest.Pyproject) {
		m, err := p.manifest(manifest.Pyproject, file)
		switch {
		case err != nil:
			r = r.malformed(file, err)
			continue
		case m.Open && r.Err == nil:
			r = r.unchecked(Computed)
		}
		if _, ok := m.Programs[manifest.Bin][name]; ok {
			return append([]Ruling{{Kind: Program, Word: name, Verdict: Holds, In: file}}, flags(name, file, args)...)
		}
		names = append(names, slices.Sorted(maps.Keys(m.Programs[manifest.Bin]))...)
		ours = ours || m.Name != "" && strings.HasPrefix(normal(name), normal(m.Name))
	}
	switch all := p.all(manifest.Pyproject); {
	case r.Reason != "":
	case isOpen(name):
		r = r.unchecked(Placeholder)
	case len(all) == 0:
		r = r.unchecked(NoManifest)
	case p.declared(false).byName[normal(name)] != nil:
		r = r.unchecked(OthersProgram)
	default:
		r = r.fails(all[0], "%s declares no script `%s`", all[0], name)
		if r.Nearest, r.Doubt = nearest(name, names), 1; !ours {
			r = r.excused(OthersProgram)
		}
	}
	return []Ruling{r}
}
