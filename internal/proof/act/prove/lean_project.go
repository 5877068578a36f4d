package prove

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/buildfile"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A leanProject says how to call Lean, and where modules are.
type leanProject struct {
	command   []string
	dir       string   // where the lakefile is, absolute; empty without one
	roots     []string // the folders of the project at which module names start
	libraries []string // compiled dependencies, absolute
	lakefile  buildfile.Lakefile
}

// refuseLean fails if a command holds a flag that runs code, moves the output or switches the kernel off.
func refuseLean(command []string) error {
	return refuseIn(command, "--run", "--stdin", "--plugin", "--load-dynlib", "--setup", "--incr-*", "-o*", "--o", "-R*", "--root", "*debug.*")
}

// leanProject asks Lake for its paths, if there is a lakefile. Lean is then called without Lake,
// which would put the project's own build, however stale, first on the search path.
func (j *job) leanProject(sources []source) (leanProject, error) {
	p, lake := leanProject{command: slices.Clip(j.command("lean"))}, "lake"
	if len(p.command) >= 3 && p.command[1] == "env" {
		lake, p.command = p.command[0], p.command[2:]
	}
	lakefile, err := j.projectFile(sources[0], "lakefile.lean", "lakefile.toml")
	if err != nil || lakefile == nil {
		p.roots = []string{leanRoot(sources)}
		return p, err
	}
	home := path.Dir(lakefile.Path)
	p.dir, p.roots = filepath.Join(j.project.Dir(), filepath.FromSlash(home)), []string{home}
	step := j.exec(call{role: verifier.RoleSetup, args: []string{lake, "env"}, dir: p.dir, keep: func(step *verifier.Step) {
		p.readLake(j, step.Stdout)
		j.brief(step)
	}})
	if why := step.Trouble(); why != "" {
		return p, errors.New(why)
	}
	if p.lakefile, err = j.lakefile(lakefile, lake, p.dir); err != nil {
		return p, fmt.Errorf("%s: %w", lakefile.Path, err)
	}
	for _, file := range p.reached(j.files, sources) {
		if err := refuseLean(append([]string{"lean"}, p.options(p.module(file.name))...)); err != nil {
			return p, fmt.Errorf("%s: %w", lakefile.Path, err)
		}
	}
	return p, nil
}

// lakefile reads the options of a package. Those of a lakefile.lean are computed, so Lake writes them out.
func (j *job) lakefile(file *tree.File, lake, dir string) (buildfile.Lakefile, error) {
	if path.Ext(file.Path) == ".toml" {
		return buildfile.ParseLakefile(file.Text)
	}
	if !strings.Contains(file.Text, "leanOptions") && !strings.Contains(file.Text, "LeanArgs") {
		return buildfile.Lakefile{}, nil
	}
	const name = "lakefile.toml"
	translated, text := filepath.Join(j.work, name), ""
	step := j.exec(call{
		role: verifier.RoleSetup, args: []string{lake, "translate-config", "toml", translated}, dir: dir, collect: map[string]string{name: translated},
		keep: func(step *verifier.Step) { text, step.Files = step.Files[name], nil; j.brief(step) },
	})
	if why := step.Trouble(); why != "" {
		return buildfile.Lakefile{}, errors.New(why)
	}
	return buildfile.ParseLakefile(text)
}

// options gives the lakefile's flags for a module, less the options that the command sets itself.
func (p leanProject) options(module string) []string {
	return slices.DeleteFunc(p.lakefile.LeanArgs(module), func(flag string) bool {
		option, _, _ := strings.Cut(flag, "=")
		return strings.HasPrefix(flag, "-D") && slices.ContainsFunc(p.command, func(arg string) bool { return strings.HasPrefix(arg, option+"=") })
	})
}

// reached gives those of the sources that are among the files, or that those import. No build takes in the rest.
func (p leanProject) reached(files, sources []source) []source {
	imports := map[string][]string{}
	for _, file := range sources {
		imports[p.module(file.name)] = file.imports
	}
	var roots []string
	for _, file := range files {
		roots = append(roots, p.module(file.name))
	}
	reached := buildfile.Reached(roots, func(module string) []string { return imports[module] })
	return slices.DeleteFunc(slices.Clone(sources), func(file source) bool { return !reached[p.module(file.name)] })
}

// readLake reads the variables that lake env prints. By now, paths in the project are relative to it.
func (p *leanProject) readLake(j *job, output string) {
	for line := range strings.Lines(output) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		for _, dir := range filepath.SplitList(value) {
			slashed := path.Clean(filepath.ToSlash(dir))
			own := filepath.IsLocal(dir) && !strings.Contains(slashed, ".lake/packages/")
			switch {
			case name == "LEAN_SRC_PATH" && own:
				p.roots = append(p.roots, slashed)
			case name == "LEAN_PATH" && filepath.IsAbs(dir):
				p.libraries = append(p.libraries, dir)
			case name == "LEAN_PATH" && !own:
				p.libraries = append(p.libraries, filepath.Join(j.project.Dir(), dir))
			}
		}
	}
}

// module gives a file's module, as a path from the innermost root that holds it.
func (p leanProject) module(file string) string {
	module := scratchName(file)
	for _, root := range p.roots {
		if rest, ok := strings.CutPrefix(file, root+"/"); ok && len(rest) < len(module) {
			module = rest
		}
	}
	return strings.TrimSuffix(module, ".lean")
}

// leanRoot finds the folder from which the files import each other most, and of equals the innermost.
func leanRoot(sources []source) string {
	names := map[string]bool{}
	var imports []string
	for _, file := range sources {
		names[file.name], imports = true, append(imports, file.imports...)
	}
	best, most := ".", -1
	for dir := path.Dir(sources[0].name); ; dir = path.Dir(dir) {
		found := 0
		for _, module := range imports {
			if names[path.Join(dir, module+".lean")] {
				found++
			}
		}
		if found > most {
			best, most = dir, found
		}
		if dir == "." {
			return best
		}
	}
}
