package prove

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/buildfile"
	"github.com/assay-dev/assay/internal/proof/proofsrc"
	"github.com/assay-dev/assay/internal/proof/verifier"
)

// driveVerus verifies each of the files as the root of a crate, or the package with cargo verus.
func driveVerus(j *job) error {
	index, err := j.rustProgram(buildfile.VerusRules())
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
	split := func(row string) (crate, inCrate string) {
		crate, inCrate, _ = strings.Cut(row, "::")
		return crate, inCrate
	}
	j.rustTargets(index, split, func(name string, found []declaration) verifier.Target {
		found = slices.Clone(found)
		for i := range found {
			found[i].Sites = slices.DeleteFunc(slices.Clone(found[i].Sites), func(site proofsrc.Site) bool { return site.Verifier == string(verifier.Kani) })
		}
		// A method that implements a trait takes its postcondition from there.
		return contractTarget(name, found, len(found) == 1 && strings.Contains(found[0].Name, " as "))
	})
	return nil
}
