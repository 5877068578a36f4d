package prove

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/verifier"
)

// driveKani checks every harness of the package with cargo kani, or of each of the files.
func driveKani(j *job) error {
	refused := []string{
		"--no-default-checks", "--no-memory-safety-checks", "--no-overflow-checks", "--no-undefined-function-checks", "--no-unwinding-checks",
		"--no-assertion-reach-checks", "--no-assert-contracts", "--prove-safety-only", "--ignore-global-asm", "--cbmc-args", "--only-codegen",
	}
	all, err := j.rustProgram(refused)
	if err != nil {
		return err
	}
	roots := withExt(j.files, ".rs")
	command := slices.Clip(j.command("kani"))
	if len(j.settings.Command) == 0 && len(roots) == 0 {
		command = []string{"cargo", "kani"}
	}
	at := slices.IndexFunc(command, func(arg string) bool { return strings.HasSuffix(arg, "kani") })
	if err := j.version(slices.Concat(command[:max(at, 0)+1], []string{"--version"})...); err != nil {
		return err
	}
	verify := call{role: verifier.RoleVerify, keep: func(step *verifier.Step) { verifier.TrimKani(step); j.briefErrors(step) }}
	if at := slices.Index(command, "--export-json"); at >= 0 {
		// The export goes to the scratch folder, whatever path was given.
		export := filepath.Join(j.work, verifier.KaniExport)
		command = slices.Concat(command[:at+1], []string{export}, command[min(at+2, len(command)):])
		verify.collect = map[string]string{verifier.KaniExport: export}
	}
	if usesCargo(command) {
		verify.args, verify.env = command, j.freshCargo()
		j.exec(verify)
	} else {
		for _, root := range roots {
			verify.subject, verify.args = root.name, slices.Concat(command, []string{root.path})
			j.exec(verify)
		}
	}
	j.rustTargets(all, func(row string) string { return row }, target)
	return nil
}
