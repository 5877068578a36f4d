package prove

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/verifier"
)

// A leanProject says how to call Lean, and where modules are.
type leanProject struct {
	command   []string
	dir       string   // where the lakefile is, absolute; empty without one
	roots     []string // the folders of the project at which module names start
	libraries []string // compiled dependencies, absolute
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
	return p, nil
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
		names[file.name], imports = true, append(imports, leanImports(file.text)...)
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

// leanImports gives, as paths, the modules that a file's header imports.
func leanImports(text string) []string {
	var modules []string
	importing := false
	for text = skipLeanBlanks(text); text != ""; text = skipLeanBlanks(text) {
		end := strings.IndexAny(text, " \t\r\n")
		if end < 0 {
			end = len(text)
		}
		switch word := text[:end]; {
		case word == "import":
			importing = true
		case importing && word != "all":
			word, _, _ = strings.Cut(word, "--")
			modules, importing = append(modules, strings.NewReplacer(".", "/", "«", "", "»", "").Replace(word)), false
			end = len(word)
		case !slices.Contains([]string{"module", "prelude", "public", "private", "meta", "all"}, word):
			return modules
		}
		text = text[end:]
	}
	return modules
}

func skipLeanBlanks(text string) string { return skipBlanks(text, "--", "/-", "-/") }
