package prove

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/buildfile"
	"github.com/assay-dev/assay/internal/proof/proofsrc"
	"github.com/assay-dev/assay/internal/proof/verifier"
)

// driveKani checks every harness of the package with cargo kani, or of each of the files.
func driveKani(j *job) error {
	index, err := j.rustProgram(buildfile.KaniRules())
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
	if at := slices.IndexFunc(command, func(arg string) bool { return strings.HasPrefix(arg+"=", "--export-json=") }); at >= 0 {
		// The export goes to the scratch folder, whatever path was given.
		export, rest := filepath.Join(j.work, verifier.KaniResults), at+2
		if strings.Contains(command[at], "=") {
			rest--
		}
		command = slices.Concat(command[:at], []string{"--export-json", export}, command[min(rest, len(command)):])
		verify.collect = map[string]string{verifier.KaniResults: export}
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
	j.rustTargets(index, func(row string) (crate, inCrate string) { return "", row }, kaniTarget)
	return nil
}

// kaniTarget sees a stub in the source, since only recent versions of Kani print them.
func kaniTarget(name string, found []declaration) verifier.Target {
	if harnesses := slices.DeleteFunc(slices.Clone(found), func(d declaration) bool { return !d.Proof }); len(harnesses) > 0 {
		found = harnesses // another crate may have a plain function of the same path
	}
	t := target(name, found)
	if t.Refused != "" {
		return t
	}
	if at := slices.IndexFunc(found[0].Sites, func(site proofsrc.Site) bool { return site.Kind == "kani::stub" }); at >= 0 {
		t.RefusedAs, t.Refused = verifier.Assumed, fmt.Sprintf("it checks a stub in place of the code, at %s:%d", t.File, found[0].Sites[at].Line)
	}
	return t
}
