package prove

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/proof/verifier"
)

// A coqJob compiles a copy that holds only the inputs, so no stale .vo and no undigested source can take part.
type coqJob struct {
	*job
	*coqProject
	dir   string            // of the copy
	names map[string]string // a source's name, by its place in the copy
}

// A coqQuestion is an obligation as Coq knows it.
type coqQuestion struct{ obligation, file, library, name string }

func driveCoq(j *job) error {
	j.run.Axioms = j.settings.Axioms
	sources, err := j.coqSources()
	if err != nil {
		return err
	}
	c := coqJob{job: j, dir: filepath.Join(j.work, "src"), names: map[string]string{}}
	if c.coqProject, err = j.coqProject(sources[0]); err != nil {
		return err
	}
	for _, file := range sources {
		copied := scratchName(file.name)
		if _, err := j.write("src/"+copied, file.text); err != nil {
			return err
		}
		if _, mapped := c.library(copied); !mapped {
			c.paths, c.libraries[path.Dir(copied)] = append(c.paths, "-Q", path.Dir(copied), ""), ""
		}
		c.names[copied] = file.name
	}
	questions := c.questions(sources)
	if err := j.version(append(c.compiler, "--version")...); err != nil {
		return err
	}
	var needs map[string][]string
	step := j.exec(call{
		role: verifier.RoleSetup, dir: c.dir, args: slices.Concat(c.coqdep, c.paths, slices.Sorted(maps.Keys(c.names))),
		keep: func(step *verifier.Step) { needs = coqNeeds(step.Stdout, c.names); j.brief(step) },
	})
	if why := step.Trouble(); why != "" {
		return errors.New(why)
	}
	var roots []string
	for _, file := range withExt(j.files, ".v") {
		roots = append(roots, scratchName(file.name))
	}
	for _, q := range questions {
		roots = append(roots, q.file)
	}
	_, ok, err := j.build(roots, needs, func(file string) call {
		return call{role: verifier.RoleBuild, subject: c.names[file], dir: c.dir, args: c.coqc(file), keep: j.brief}
	})
	if !ok {
		return err
	}
	return c.ask(questions)
}

func (c coqJob) coqc(file string) []string {
	return slices.Concat(c.compiler, []string{"-q"}, c.flags, c.paths, []string{file})
}

// questions adds the targets. A name is a theorem's full name, or that with any of the library's parts left out.
func (c coqJob) questions(sources []source) []coqQuestion {
	all := declarations(sources)
	libraryOf := func(file string) string { name, _ := c.library(scratchName(file)); return name }
	fullName := func(d declaration) string { return libraryOf(d.file) + "." + d.Name }
	var questions []coqQuestion
	for _, name := range c.wanted(all, fullName) {
		var found []declaration
		for _, d := range all {
			if endsWith(name, ".", d.Name) && endsWith(fullName(d), ".", name) {
				found = append(found, d)
			}
		}
		q, t := coqQuestion{obligation: name, name: name}, target(name, found)
		if len(found) > 0 {
			q.library, q.name = libraryOf(t.File), fullName(found[0])
		}
		for _, file := range sources { // what a functor or a tactic declares has no declaration, but has a full name
			if library := libraryOf(file.name); len(found) == 0 && strings.HasPrefix(name, library+".") && len(library) > len(q.library) {
				q.library, t = library, verifier.Target{Name: name, File: file.name}
			}
		}
		if q.library == "" || !isCoqName(q.name) {
			continue
		}
		if q.file = scratchName(t.File); t.Refused == "" {
			questions = append(questions, q)
		}
		c.run.Targets = append(c.run.Targets, t)
	}
	return questions
}

// isCoqName keeps anything but a name out of a query.
func isCoqName(name string) bool {
	return !slices.ContainsFunc(strings.Split(name, "."), func(part string) bool {
		return part == "" || strings.ContainsFunc(part, func(c rune) bool {
			return !unicode.IsLetter(c) && !unicode.IsNumber(c) && c != '_' && c != '\''
		})
	})
}

// ask puts each question in a process of its own, since an unknown name ends one.
func (c coqJob) ask(questions []coqQuestion) error {
	calls := make([]call, len(questions))
	for i, q := range questions {
		var err error
		calls[i], err = c.query(verifier.RoleInspect, i, q, map[string]string{
			verifier.CoqAssumptions: "Print Assumptions " + q.name,
			verifier.CoqStatement:   "Check @" + q.name,
			verifier.CoqSort:        "Check ltac:(let t := type of @" + q.name + " in let s := type of t in exact s)",
			verifier.CoqAbout:       "About " + q.name,
		})
		if err != nil {
			return err
		}
	}
	var locating []call
	for i, step := range c.execAll(calls) {
		axioms, _, _ := verifier.CoqAxioms(step.Files[verifier.CoqAssumptions])
		commands := map[string]string{}
		for _, axiom := range axioms {
			if len(c.run.Axioms) > 0 && isCoqName(axiom) {
				commands[axiom] = "About " + axiom
			}
		}
		if len(commands) > 0 {
			locate, err := c.query(verifier.RoleLocate, i, questions[i], commands)
			if err != nil {
				return err
			}
			locating = append(locating, locate)
		}
	}
	c.execAll(locating)
	return nil
}

// query loads the library without importing it, so that none of its notations or short names apply.
func (c coqJob) query(role string, number int, q coqQuestion, commands map[string]string) (call, error) {
	stem := "assay_" + role + strconv.Itoa(number)
	var text strings.Builder
	fmt.Fprintf(&text, "Require %s.\nSet Printing All.\nSet Printing Width 1000000.\nSet Printing Depth 1000000.\n", q.library)
	collect := map[string]string{}
	for i, name := range slices.Sorted(maps.Keys(commands)) {
		out := fmt.Sprintf("%s_%d", stem, i)
		fmt.Fprintf(&text, "Redirect %q %s.\n", out, commands[name])
		collect[name] = filepath.Join(c.dir, out+".out")
	}
	_, err := c.write("src/"+stem+".v", text.String())
	return call{role: role, subject: q.obligation, dir: c.dir, args: c.coqc(stem + ".v"), collect: collect, keep: c.brief}, err
}
