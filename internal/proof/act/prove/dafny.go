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
)

// driveDafny names every input on the command line: Dafny believes an included file without verifying it.
func driveDafny(j *job) error {
	refused := []string{
		"--no-verify", "--filter*", "--boogie*", "--prelude", "--library", "--plugin", "--relax-definite-assignment",
		"--solver-option", "--solver-plugin", "--log-format", "*.toml", "*.doo", "*.dfy", "@*",
		"--hidden-no-verify", "--dont-verify-dependencies", "--find-project", "--stdin", "--input-format",
	}
	for _, flag := range []string{
		"noVerify", "dafnyVerify", "proc", "noProc", "dprelude", "library", "plugin", "loopUnroll", "verifySnapshots", "allocated",
		"definiteAssignment", "noIncludes", "proverOpt", "p", "z3opt", "proverDll", "noResolve", "noTypecheck", "verificationLogger",
		"inline", "stratifiedInline", "extractLoops", "stdin",
	} {
		refused = append(refused, "/"+flag, "-"+flag)
	}
	if err := j.refuse(refused...); err != nil {
		return err
	}
	sources, err := j.program(".dfy")
	if err != nil {
		return err
	}
	if err := checkIncludes(sources); err != nil {
		return err
	}
	verify, modern, err := j.dafnyCall()
	if err != nil {
		return err
	}
	for _, file := range sources {
		if strings.HasPrefix(file.name, "{out}") {
			verify.args = append(verify.args, file.path)
		} else {
			verify.args = append(verify.args, "."+string(filepath.Separator)+filepath.FromSlash(file.name))
		}
	}
	j.exec(verify)
	j.dafnyTargets(declarations(sources), modern)
	return nil
}

// dafnyCall asks for the version, since Dafny 4 has another command line than its forerunners.
func (j *job) dafnyCall() (verify call, modern bool, err error) {
	command := j.command("dafny")
	at := slices.Index(command, "verify")
	if at < 0 {
		command, at = slices.Insert(command, 1, "verify"), 1
	}
	program, flags := slices.Clip(command[:at]), command[at+1:]
	step := j.exec(call{role: verifier.RoleVersion, args: append(program, "--version")})
	if step.Broken != "" {
		return call{}, false, errors.New(step.Trouble())
	}
	verify = call{role: verifier.RoleVerify, keep: verifier.TrimDafny}
	major := 0
	if _, err := fmt.Sscanf(strings.TrimPrefix(step.Stdout, "Dafny "), "%d.", &major); err == nil && major >= 4 {
		log := filepath.Join(j.work, verifier.DafnyJSON)
		j.run.Version = verifier.Excerpt(step.Stdout)
		verify.args = slices.Concat(command, []string{"--log-format", "json;LogFileName=" + log})
		verify.collect = map[string]string{verifier.DafnyJSON: log}
		return verify, true, nil
	}
	verify.args = slices.Concat(program, flags, []string{"/compile:0", "/trace"})
	verify.keep = func(step *verifier.Step) {
		verifier.TrimDafny(step)
		if first, _, _ := strings.Cut(step.Stdout, "\n"); !strings.Contains(first, "verifier") {
			j.run.Version = verifier.Excerpt(first)
		}
	}
	return verify, false, nil
}

// checkIncludes fails if a file includes one that would be neither verified nor digested.
func checkIncludes(sources []source) error {
	for _, file := range sources {
		for _, included := range buildfile.DafnyIncludes(file.text) {
			name := path.Join(path.Dir(file.name), strings.ReplaceAll(included, `\`, "/"))
			if !slices.ContainsFunc(sources, named(name)) {
				return fmt.Errorf("%s includes %s, which Dafny would believe unverified: add it to the verifier's inputs", file.name, name)
			}
		}
	}
	return nil
}

// dafnyTargets notes the row that each name needs.
func (j *job) dafnyTargets(all []declaration, modern bool) {
	rows, byName, byEnd := map[string]bool{}, grouped(all, declaredName), map[string][]declaration{}
	for _, row := range verifier.Names(j.run) {
		rows[row] = true
	}
	for _, d := range all {
		for _, end := range dafnyEnds(d.Name) {
			byEnd[end] = append(byEnd[end], d)
		}
	}
	for _, name := range j.wanted(all, declaredName, func(name string) []declaration { return byName[name] }) {
		found := byName[name]
		if len(found) == 0 {
			continue
		}
		t, ends := contractTarget(name, found, false), dafnyEnds(name)
		if modern {
			ends = ends[:1]
		}
		t.Note = dafnyRows(name, found[0])[0]
		for _, end := range ends {
			spellings := dafnyRows(end, found[0])
			if at := slices.IndexFunc(spellings, func(row string) bool { return rows[row] }); at >= 0 {
				if t.Note = spellings[at]; end != name && t.Refused == "" {
					// Dafny 2 leaves out the outer modules, so the row must fit no other declaration.
					t.Refused = target(name, byEnd[end]).Refused
				}
				break
			}
		}
		j.run.Targets = append(j.run.Targets, t)
	}
}

// dafnyEnds gives a name, and then what is left of it without each of its leading parts.
func dafnyEnds(name string) (ends []string) {
	for more := true; more; _, name, more = strings.Cut(name, ".") {
		ends = append(ends, name)
	}
	return ends
}

// dafnyRows gives the names under which Dafny may report a declaration's proof.
func dafnyRows(name string, d declaration) []string {
	if strings.Contains(d.Keyword, "function") || strings.Contains(d.Keyword, "predicate") {
		return []string{name + verifier.DafnyWellFormed}
	}
	if class, anonymous := strings.CutSuffix(name, ".constructor"); anonymous {
		name = class + "._ctor"
	}
	if isExtremeLemma(d) { // it is proved as its prefix lemma, whose # is _h to Boogie
		return []string{name + "#" + verifier.DafnyCorrect, name + "_h" + verifier.DafnyCorrect}
	}
	return []string{name + verifier.DafnyCorrect}
}

func isExtremeLemma(d declaration) bool {
	modifiers, _, _ := strings.Cut(d.Statement(), "lemma")
	return d.Keyword == "colemma" || d.Keyword == "lemma" && slices.ContainsFunc(strings.Fields(modifiers), func(word string) bool {
		return word == "least" || word == "greatest" || word == "inductive"
	})
}
