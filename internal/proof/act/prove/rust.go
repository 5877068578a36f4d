package prove

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/buildfile"
	"github.com/assay-dev/assay/internal/proof/verifier"
)

// rustProgram gives what the Rust inputs declare, unless the verifier would be given a refused
// argument: by the command, by a manifest, or by cargo's own settings.
func (j *job) rustProgram(rules buildfile.RustRules) (rustIndex, error) {
	command := j.command("")
	if at := slices.IndexFunc(command[1:], rules.Weakens); at >= 0 {
		return rustIndex{}, refuseIn(command, command[at+1])
	}
	sources, err := j.program(".rs")
	if err != nil {
		return rustIndex{}, err
	}
	index, err := j.rustCrates(sources)
	if err != nil || !j.runsCargo() {
		return index, err
	}
	if _, err := j.projectFile(sources[0], "Cargo.toml"); err != nil {
		return index, err
	}
	for _, name := range j.cargoFiles(command) {
		file, err := j.project.Read(name)
		if err != nil {
			continue
		}
		if err := rules.Refuse(name, file.Text); err != nil {
			return index, err
		}
	}
	return index, nil
}

// cargoFiles lists the files from which cargo may take arguments, whether or not they are inputs.
func (j *job) cargoFiles(command []string) []string {
	names := []string{"Cargo.toml", ".cargo/config.toml", ".cargo/config"}
	for _, arg := range command {
		if arg = filepath.ToSlash(strings.TrimPrefix(arg, "--manifest-path=")); path.Base(arg) == "Cargo.toml" {
			names = append(names, path.Clean(arg))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(j.inputs)) {
		if path.Base(name) == "Cargo.toml" {
			names = append(names, name)
		}
	}
	return names
}

func (j *job) runsCargo() bool { return len(withExt(j.files, ".rs")) == 0 || usesCargo(j.command("")) }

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

// rustTargets adds a target for each listed name that is a row's whole path, with or without the
// crate, and for each other row that is a proof. split parts a row into its crate and the rest.
func (j *job) rustTargets(index rustIndex, split func(row string) (crate, inCrate string), target func(string, []declaration) verifier.Target) {
	rows := slices.Compact(slices.Sorted(slices.Values(verifier.Names(j.run))))
	fits, found, meant := map[string][]string{}, map[string][]declaration{}, map[string]bool{}
	for _, row := range rows {
		crate, inCrate := split(row)
		declared, ownCrate := index.find(crate, inCrate)
		if crate == "vstd" && !ownCrate { // cargo verifies it too
			continue
		}
		if found[row], fits[row] = declared, append(fits[row], row); inCrate != row {
			fits[inCrate] = append(fits[inCrate], row)
		}
	}
	add := func(name string, rows []string) {
		t := target(name, found[rows[0]])
		if t.Note, meant[rows[0]] = rows[0], true; len(rows) > 1 {
			t.RefusedAs, t.Refused = "", fmt.Sprintf("the name fits both %s and %s", rows[0], rows[1])
		}
		j.run.Targets = append(j.run.Targets, t)
	}
	for _, name := range j.listed {
		if len(fits[name]) > 0 {
			add(name, fits[name])
		}
	}
	for _, row := range rows {
		_, listed := slices.BinarySearch(j.listed, row)
		if !meant[row] && !listed && j.settings.MayAnswer(row) && slices.ContainsFunc(found[row], func(d declaration) bool { return d.Proof }) {
			add(row, []string{row})
		}
	}
}
