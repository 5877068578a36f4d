package prove

import (
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/assay-dev/assay/internal/proof/buildfile"
	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/proof/verifier"
)

//go:embed inspect.lean
var leanInspector string

// driveLean compiles the inputs into an empty folder, so nothing of an earlier build takes part.
func driveLean(j *job) error {
	if j.run.Axioms = j.settings.Axioms; j.run.Axioms == nil {
		j.run.Axioms = verifier.LeanAxioms()
	}
	if err := refuseLean(j.settings.Command); err != nil {
		return err
	}
	sources, err := j.program(".lean")
	if err != nil {
		return err
	}
	sources = slices.DeleteFunc(sources, func(file source) bool { return path.Base(file.name) == "lakefile.lean" })
	if len(sources) == 0 {
		return errors.New("its files hold no module")
	}
	for i, file := range sources {
		sources[i].imports = buildfile.LeanImports(file.text)
	}
	p, err := j.leanProject(sources)
	if err != nil {
		return err
	}
	if err := j.version(append(p.command, "--version")...); err != nil {
		return err
	}
	sources = p.reached(j.files, sources)
	all := declarations(sources)
	byName := grouped(all, declaredName)
	inspector, err := j.startInspector(p, sources)
	if err != nil {
		return err
	}
	defer inspector.stop()
	modules, ok, err := j.buildLean(p, sources)
	if ok {
		j.run.Graph, err = j.inspectLean(p, inspector, modules, sources, all)
	}
	if j.run.Graph == nil { // the reader tells which of them were in the file that failed
		for _, name := range j.wanted(all, declaredName, func(name string) []declaration { return byName[name] }) {
			if found := byName[name]; found != nil {
				j.run.Targets = append(j.run.Targets, target(name, found))
			}
		}
		return err
	}
	j.leanTargets(byName)
	return nil
}

// leanTargets takes the theorems from Lean, which also knows those that a macro or an attribute declares.
func (j *job) leanTargets(byName map[string][]declaration) {
	added := map[string]bool{}
	for _, name := range j.listed {
		if found := byName[name]; found != nil {
			j.run.Targets, added[name] = append(j.run.Targets, target(name, found)), true
		}
	}
	j.run.Graph.Statements = slices.DeleteFunc(j.run.Graph.Statements, func(s meaning.Statement) bool { return !j.settings.MayAnswer(s.Name) })
	for _, s := range j.run.Graph.Statements {
		if !added[s.Name] {
			j.run.Targets, added[s.Name] = append(j.run.Targets, verifier.Target{Name: s.Name, File: s.File, Line: s.Line, Statement: s.Digest}), true
		}
	}
}

func (j *job) buildLean(p leanProject, sources []source) (modules []string, ok bool, err error) {
	lib, src := filepath.Join(j.work, "lib"), filepath.Join(j.work, "src")
	files, needs := map[string]string{}, map[string][]string{}
	var roots []string
	for _, file := range sources {
		module := p.module(file.name)
		if other, taken := files[module]; taken {
			return nil, false, fmt.Errorf("%s and %s are the same module", other, file.name)
		}
		files[module] = file.name
		_, err := j.write("src/"+module+".lean", file.text)
		if err := errors.Join(err, os.MkdirAll(filepath.Join(lib, path.Dir(module)), 0o700)); err != nil {
			return nil, false, err
		}
		if slices.ContainsFunc(j.files, named(file.name)) {
			roots = append(roots, module)
		}
	}
	for _, file := range sources {
		needs[p.module(file.name)] = slices.DeleteFunc(slices.Clone(file.imports), func(module string) bool { return files[module] == "" })
	}
	env := []string{"LEAN_PATH=" + strings.Join(append([]string{lib}, p.libraries...), string(filepath.ListSeparator))}
	return j.build(roots, needs, func(module string) call {
		// Lean starts in the project, where elan finds lean-toolchain.
		args := slices.Concat(p.command, p.options(module), []string{"-R", src, "-o", filepath.Join(lib, module+".olean"), filepath.Join(src, module+".lean")})
		return call{role: verifier.RoleBuild, subject: files[module], args: args, env: env, dir: p.dir, keep: func(step *verifier.Step) {
			step.Stdout = strings.ReplaceAll(step.Stdout, "{work}/src/", "")
			if at := strings.Index(step.Stdout, ": error"); at >= 0 { // warnings may come first
				step.Stdout = step.Stdout[strings.LastIndex(step.Stdout[:at], "\n")+1:]
			}
			j.brief(step)
		}}
	})
}

// An inspector is inspect.lean, waiting for its input. Lean takes seconds to compile it and to load the libraries, so it starts beside the build.
type inspector struct {
	input chan string
	step  func() verifier.Step
}

func (j *job) startInspector(p leanProject, sources []source) (inspector, error) {
	imported := map[string]bool{}
	for _, file := range sources {
		for _, module := range file.imports {
			imported[module] = true
		}
	}
	for _, file := range sources {
		delete(imported, p.module(file.name))
	}
	search := append([]string{filepath.Join(j.work, "lib")}, p.libraries...)
	known := strings.Join(search, "\t") + "\n" + strings.Join(slices.Sorted(maps.Keys(imported)), "\t") + "\n"
	program, err := j.write("Inspect.lean", leanInspector)
	if err != nil {
		return inspector{}, err
	}
	at, input := slices.IndexFunc(p.command, func(arg string) bool { return filepath.Base(arg) == "lean" }), make(chan string, 1)
	step := sync.OnceValue(func() verifier.Step {
		// With an empty LEAN_PATH, no module of the project can stand in for one that the program imports.
		return j.step(call{
			role: verifier.RoleInspect, args: slices.Concat(p.command[:max(at, 0)+1], []string{"--run", program}), env: []string{"LEAN_PATH="}, dir: p.dir,
			stdin: known, later: input,
		})
	})
	go step()
	return inspector{input, step}, nil
}

func (i inspector) stop() {
	close(i.input)
	i.step()
}

// inspectLean gives no graph if Lean did not finish; the reader says why.
func (j *job) inspectLean(p leanProject, inspector inspector, modules []string, sources []source, all []declaration) (*meaning.Graph, error) {
	written := filepath.Join(j.work, "terms")
	listed := slices.DeleteFunc(slices.Clone(j.listed), func(name string) bool { return strings.ContainsAny(name, " \t\r\n") })
	inspector.input <- strings.Join(modules, "\t") + "\n" + strings.Join(listed, "\t") + "\n" + written + "\n"
	if j.run.Steps = append(j.run.Steps, inspector.step()); inspector.step().Trouble() != "" {
		return nil, nil
	}
	text, err := os.ReadFile(written)
	if err != nil {
		return nil, err
	}
	terms, err := readLeanTerms(string(text))
	if err != nil {
		return nil, err
	}
	files, instances := map[string]string{}, map[meaning.Place]bool{}
	for _, file := range sources {
		files[strings.ReplaceAll(p.module(file.name), "/", ".")] = file.name
	}
	for _, d := range all {
		instances[meaning.Place{File: d.file, Line: d.Line}] = d.Keyword == "instance"
	}
	unquoted := strings.NewReplacer("«", "", "»", "")
	return terms.graph(func(module string) string { return files[unquoted.Replace(module)] }, func(at meaning.Place) bool {
		return instances[meaning.Place{File: at.File, Line: at.Line}]
	}), nil
}
