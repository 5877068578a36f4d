package manifest

import (
	"errors"
	"path"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// decodeJSON lets a name be repeated, as the package managers do.
func decodeJSON(text string, into any) error {
	err := json.Unmarshal([]byte(text), into, json.MatchCaseInsensitiveNames(true), jsontext.AllowDuplicateNames(true))
	lineAt := func(offset int64) int {
		return 1 + strings.Count(strings.TrimRight(text[:min(len(text), int(offset)+1)], "\n"), "\n")
	}
	if at, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return invalidAt(lineAt(at.ByteOffset), "JSON")
	}
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		return invalidAt(lineAt(wrong.ByteOffset), "in such a file")
	}
	return err
}

// textsOf gives the members of an object, with "" for a value that is no string.
func textsOf(object any) map[string]string {
	members, _ := object.(map[string]any)
	texts := make(map[string]string, len(members))
	for name, value := range members {
		texts[name], _ = value.(string)
	}
	return texts
}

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
