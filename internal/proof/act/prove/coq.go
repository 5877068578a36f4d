package prove

import (
	"errors"
	"maps"
	"path"
	"path/filepath"
	"slices"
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
type coqQuestion struct {
	obligation, file, library, name string
	target                          int // in the run
}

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
	all := declarations(sources)
	questions := c.questions(sources, all)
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
	return c.ask(questions, all)
}

func (c coqJob) coqc(file string) []string {
	return slices.Concat(c.compiler, []string{"-q"}, c.flags, c.paths, []string{file})
}

// questions adds the targets. A name is a theorem's full name, or that with any of the library's parts left out.
func (c coqJob) questions(sources []source, all []declaration) []coqQuestion {
	libraryOf := func(file string) string { name, _ := c.library(scratchName(file)); return name }
	fullName := func(d declaration) string { return libraryOf(d.file) + "." + d.Name }
	var questions []coqQuestion
	byLast := grouped(all, func(d declaration) string { return d.Name[strings.LastIndexByte(d.Name, '.')+1:] })
	meant := func(name string) []declaration {
		return slices.DeleteFunc(slices.Clone(byLast[name[strings.LastIndexByte(name, '.')+1:]]), func(d declaration) bool {
			return !endsWith(name, ".", d.Name) || !endsWith(fullName(d), ".", name)
		})
	}
	for _, name := range c.wanted(all, fullName, meant) {
		found := meant(name)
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
		if q.file, q.target = scratchName(t.File), len(c.run.Targets); t.Refused == "" {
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
