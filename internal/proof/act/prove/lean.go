package prove

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/buildfile"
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
	p, err := j.leanProject(sources)
	if err != nil {
		return err
	}
	if err := j.version(append(p.command, "--version")...); err != nil {
		return err
	}
	sources = p.reached(j.files, sources)
	all := declarations(sources)
	names := slices.DeleteFunc(j.wanted(all, declaredName), func(name string) bool { return strings.ContainsAny(name, " \t\r\n") })
	modules, ok, err := j.buildLean(p, sources)
	answers := ""
	if ok {
		answers, err = j.inspectLean(p, modules, names)
	}
	for _, name := range names {
		found := slices.DeleteFunc(slices.Clone(all), func(d declaration) bool { return d.Name != name })
		if len(found) > 0 {
			j.run.Targets = append(j.run.Targets, target(name, found))
		} else if strings.Contains(answers, "'"+name+"' states ") { // declared by a macro or an attribute
			j.run.Targets = append(j.run.Targets, verifier.Target{Name: name})
		}
	}
	return err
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
		needs[p.module(file.name)] = slices.DeleteFunc(buildfile.LeanImports(file.text), func(module string) bool { return files[module] == "" })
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

func (j *job) inspectLean(p leanProject, modules, names []string) (string, error) {
	program, err := j.write("Inspect.lean", leanInspector)
	if err != nil {
		return "", err
	}
	search := append([]string{filepath.Join(j.work, "lib")}, p.libraries...)
	stdin := strings.Join(search, "\t") + "\n" + strings.Join(modules, "\t") + "\n" + strings.Join(names, "\t") + "\n"
	at := slices.IndexFunc(p.command, func(arg string) bool { return filepath.Base(arg) == "lean" })
	// With an empty LEAN_PATH, no module of the project can stand in for one that the program imports.
	return j.exec(call{
		role: verifier.RoleInspect, args: slices.Concat(p.command[:max(at, 0)+1], []string{"--run", program}), env: []string{"LEAN_PATH="}, dir: p.dir, stdin: stdin,
	}).Stdout, nil
}
