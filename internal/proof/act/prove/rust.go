package prove

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/verifier"
)

// rustProgram gives what the Rust inputs declare, unless the command or a manifest holds a refused flag.
func (j *job) rustProgram(refused []string) ([]declaration, error) {
	if err := j.refuse(refused...); err != nil {
		return nil, err
	}
	sources, err := j.program(".rs")
	if err != nil {
		return nil, err
	}
	all := declarations(sources)
	if err := j.checkModules(sources, all); err != nil || len(withExt(j.files, ".rs")) > 0 && !usesCargo(j.command("")) {
		return all, err
	}
	if _, err := j.projectFile(sources[0], "Cargo.toml"); err != nil {
		return nil, err
	}
	manifests, err := j.program(".toml")
	if err != nil {
		return nil, err
	}
	for _, manifest := range manifests {
		for line := range strings.Lines(manifest.text) {
			line, _, _ = strings.Cut(line, "#")
			for _, flag := range refused {
				if key, ok := strings.CutPrefix(flag, "--"); ok && path.Base(manifest.name) == "Cargo.toml" && strings.Contains(line, key) {
					return nil, fmt.Errorf("%s in %s is refused, because it switches checks off", key, manifest.name)
				}
			}
		}
	}
	return all, nil
}

func usesCargo(command []string) bool {
	return slices.ContainsFunc(command, func(arg string) bool {
		return slices.Contains([]string{"cargo", "cargo-verus", "cargo-kani"}, strings.TrimSuffix(filepath.Base(arg), ".exe"))
	})
}

// freshCargo gives cargo an empty target folder: a cached build verifies nothing.
func (j *job) freshCargo() []string {
	return []string{"CARGO_TARGET_DIR=" + filepath.Join(j.work, "target"), "CARGO_TERM_COLOR=never"}
}

// briefErrors drops the compiler's progress, and keeps its errors.
func (j *job) briefErrors(step *verifier.Step) {
	if at := strings.Index("\n"+step.Stderr, "\nerror"); at >= 0 {
		step.Stderr = step.Stderr[at:]
	}
	if step.Stderr = j.start(step.Stderr); step.Code == 0 {
		step.Stderr = ""
	}
}

// rustTargets adds a target for each wanted name that is a row's whole path, with or without the crate.
func (j *job) rustTargets(all []declaration, inCrate func(row string) string, target func(string, []declaration) verifier.Target) {
	rows := verifier.Names(j.run)
	slices.Sort(rows)
	rows = slices.Compact(rows)
	names := j.listed
	if len(names) == 0 {
		names = slices.DeleteFunc(slices.Clone(rows), func(row string) bool { return !j.settings.MayAnswer(row) })
	}
	for _, name := range names {
		fits := slices.DeleteFunc(slices.Clone(rows), func(row string) bool { return row != name && inCrate(row) != name })
		if len(fits) == 0 {
			continue
		}
		found := rustDeclarations(all, inCrate(fits[0]))
		if len(j.listed) == 0 && !slices.ContainsFunc(found, func(d declaration) bool { return d.Proof }) {
			continue
		}
		t := target(name, found)
		if t.Note = fits[0]; len(fits) > 1 {
			t.RefusedAs, t.Refused = "", fmt.Sprintf("the name fits both %s and %s", fits[0], fits[1])
		}
		j.run.Targets = append(j.run.Targets, t)
	}
}

// rustDeclarations finds the functions that a path in a crate may mean. What the path has before
// an item's own name must be the modules that its file stands for; the longest such fit wins.
func rustDeclarations(all []declaration, inCrate string) []declaration {
	var found []declaration
	best := 0
	for _, d := range all {
		name := withoutTrait(d.Name)
		if d.Keyword != "fn" || !endsWith(inCrate, "::", name) {
			continue
		}
		outer := strings.ReplaceAll(strings.TrimSuffix(strings.TrimSuffix(inCrate, name), "::"), "::", "/")
		file := strings.TrimSuffix(strings.TrimSuffix(d.file, ".rs"), "/mod")
		fit := 0
		if base := path.Base(file); outer != "" && endsWith(file, "/", outer) || outer == "" && (base == "lib" || base == "main") {
			fit = 2
		} else if outer == "" {
			fit = 1 // any file can be named as a crate's root
		}
		if fit > best {
			found, best = nil, fit
		}
		if fit == best && fit > 0 {
			found = append(found, d)
		}
	}
	return found
}

// withoutTrait turns "m::<Till as Door>::open" into "m::Till::open", as Verus names it.
func withoutTrait(name string) string {
	outer, rest, _ := strings.Cut(name, "<")
	own, rest, _ := strings.Cut(rest, " as ")
	_, inner, _ := strings.Cut(rest, ">")
	return outer + own + inner
}

// checkModules fails if an input declares a module whose file is no input, and so could change unnoticed.
func (j *job) checkModules(sources []source, all []declaration) error {
	for _, d := range all {
		if d.Keyword != "mod" {
			continue
		}
		module := strings.ReplaceAll(d.Name, "::", "/")
		dir := strings.TrimSuffix(d.file, ".rs")
		if base := path.Base(dir); base == "lib" || base == "main" || base == "mod" || slices.ContainsFunc(j.files, named(d.file)) {
			dir = path.Dir(dir)
		}
		for _, name := range []string{path.Join(dir, module+".rs"), path.Join(dir, module, "mod.rs")} {
			if _, err := j.project.Read(name); err == nil && !slices.ContainsFunc(sources, named(name)) {
				return fmt.Errorf("%s is a module of %s: add it to the verifier's inputs", name, d.file)
			}
		}
	}
	return nil
}
