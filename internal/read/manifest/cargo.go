package manifest

import "cmp"

type cargoDependencies struct {
	Dependencies map[string]any
	Dev          map[string]any `toml:"dev-dependencies"`
	Build        map[string]any `toml:"build-dependencies"`
}

type cargoPackage struct {
	Name string
	Rust any `toml:"rust-version"`
}

func (m *Manifest) readCargo(text string) error {
	type targets []struct{ Name, Path string }
	var file struct {
		cargoDependencies
		Package   cargoPackage
		Target    map[string]cargoDependencies
		Workspace struct {
			cargoDependencies
			Package cargoPackage
		}
		Bin, Example, Test, Bench targets
	}
	if err := decodeTOML(text, &file); err != nil {
		return err
	}
	m.Name = file.Package.Name
	if oldest := cmp.Or(versionsIn(file.Package.Rust), versionsIn(file.Workspace.Package.Rust)); oldest != "" {
		m.needToolchain("rust", ">="+oldest)
	}
	for role, declared := range map[Role]targets{Bin: file.Bin, Example: file.Example, Test: file.Test, Bench: file.Bench} {
		for _, target := range declared {
			m.Programs[role][target.Name] = target.Path
		}
	}
	m.dependOnCrates(file.cargoDependencies)
	m.dependOnCrates(file.Workspace.cargoDependencies)
	for _, forTarget := range file.Target {
		m.dependOnCrates(forTarget)
	}
	return nil
}

func (m *Manifest) dependOnCrates(all cargoDependencies) {
	for _, table := range []map[string]any{all.Dependencies, all.Dev, all.Build} {
		for name, value := range table {
			versions := versionsIn(value)
			if versions != "" && versions[0] >= '0' && versions[0] <= '9' {
				versions = "^" + versions
			}
			m.depend(name, versions)
			if crate := textsOf(value)["package"]; crate != "" {
				m.depend(crate, versions)
			}
		}
	}
}
