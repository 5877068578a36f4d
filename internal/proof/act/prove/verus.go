package prove

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/verifier"
)

// driveVerus verifies each of the files as the root of a crate, or the package with cargo verus.
func driveVerus(j *job) error {
	refused := []string{"--no-verify", "--verify-root", "--verify-module", "--verify-only-module", "--verify-function", "--no-lifetime", "--no-erasure-check", "--smt-option", "focus"}
	all, err := j.rustProgram(refused)
	if err != nil {
		return err
	}
	roots := withExt(j.files, ".rs")
	command := j.command("verus")
	if len(j.settings.Command) == 0 && len(roots) == 0 {
		command = []string{"cargo", "verus", "verify"}
	}
	verify := call{role: verifier.RoleVerify, keep: func(step *verifier.Step) {
		j.run.Version = verifier.TrimVerus(step)
		j.briefErrors(step)
	}}
	report := slices.DeleteFunc([]string{"--output-json", "--time"}, func(flag string) bool { return slices.Contains(command, flag) })
	if usesCargo(command) {
		if !slices.Contains(command, "--") {
			command = append(command, "--")
		}
		verify.args, verify.env = slices.Concat(command, report), j.freshCargo()
		j.exec(verify)
	} else {
		for _, root := range roots {
			verify.subject, verify.args = root.name, slices.Concat(command, report, []string{root.path})
			j.exec(verify)
		}
	}
	inCrate := func(row string) string { _, path, _ := strings.Cut(row, "::"); return path }
	j.rustTargets(all, inCrate, func(name string, found []declaration) verifier.Target {
		// A method that implements a trait takes its postcondition from there.
		return contractTarget(name, found, len(found) == 1 && strings.Contains(found[0].Name, " as "))
	})
	return nil
}
