package manifest

import (
	"path"
	"strings"
)

func (m *Manifest) readPackage(text string) error {
	var file struct {
		Name, PackageManager string
		Scripts              map[string]any
		Bin, Engines, Volta  any

		Dependencies, DevDependencies, PeerDependencies, OptionalDependencies any
	}
	if err := decodeJSON(text, &file); err != nil {
		return err
	}
	m.Name, m.Tasks, m.Programs[Bin] = file.Name, textsOf(file.Scripts), textsOf(file.Bin)
	if source, ok := file.Bin.(string); ok {
		m.Programs[Bin][path.Base(file.Name)] = source
	}
	for _, group := range []any{file.Dependencies, file.DevDependencies, file.PeerDependencies, file.OptionalDependencies} {
		for name, versions := range textsOf(group) {
			m.depend(name, versions)
		}
	}
	for _, group := range []any{file.Engines, file.Volta} {
		for name, versions := range textsOf(group) {
			m.needToolchain(name, versions)
		}
	}
	if name, version, ok := strings.Cut(file.PackageManager, "@"); ok {
		version, _, _ = strings.Cut(version, "+")
		m.needToolchain(name, version)
	}
	return nil
}
