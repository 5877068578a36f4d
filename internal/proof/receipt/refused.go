package receipt

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/assay-dev/assay/internal/proof/buildfile"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/read/tree"
)

// refusedToday says why a run of version 1 would not be started now. That release let some arguments through that switch checks off.
func (r Receipt) refusedToday(project tree.Source) error {
	rules, isRust := map[verifier.Kind]buildfile.RustRules{verifier.Kani: buildfile.KaniRules(), verifier.Verus: buildfile.VerusRules()}[r.Run.Kind]
	if r.Version > 1 || !isRust {
		return nil
	}
	for i, arg := range r.Settings.Command {
		if i > 0 && rules.Weakens(arg) {
			return fmt.Errorf("%s is refused, because it switches checks off", arg)
		}
	}
	manifests := slices.DeleteFunc(slices.Sorted(maps.Keys(r.Inputs)), func(name string) bool { return path.Base(name) != "Cargo.toml" })
	for _, name := range append(manifests, ".cargo/config.toml", ".cargo/config") {
		if file, err := project.Read(name); err == nil {
			if err := rules.Refuse(name, file.Text); err != nil {
				return err
			}
		}
	}
	return nil
}
