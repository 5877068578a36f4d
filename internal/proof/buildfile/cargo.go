package buildfile

import (
	"maps"
	"slices"
	"strings"
)

// A Manifest is a Cargo.toml.
type Manifest struct{ tables map[string]any }

// ParseManifest reads a Cargo.toml.
func ParseManifest(text string) (Manifest, error) {
	tables, err := decode[map[string]any](text)
	return Manifest{tables}, err
}

// Value gives what stands under the keys, or nil.
func (m Manifest) Value(keys ...string) any {
	var value any = m.tables
	for _, key := range keys {
		table, _ := value.(map[string]any)
		value = table[key]
	}
	return value
}

// Text gives the string under the keys, or "".
func (m Manifest) Text(keys ...string) string {
	text, _ := m.Value(keys...).(string)
	return text
}

// LocalDependencies gives the folders, from the manifest's own, of the dependencies that are given by path.
func (m Manifest) LocalDependencies() (folders []string) {
	var walk func(table map[string]any, inside bool)
	walk = func(table map[string]any, inside bool) {
		for _, key := range slices.Sorted(maps.Keys(table)) {
			if inner, ok := table[key].(map[string]any); ok {
				walk(inner, inside || strings.HasSuffix(key, "dependencies") || key == "patch")
			} else if folder, ok := table[key].(string); ok && inside && key == "path" {
				folders = append(folders, folder)
			}
		}
	}
	walk(m.tables, false)
	return folders
}

// Words gives every string under the keys, however deep, and the names of the switches that are on.
func (m Manifest) Words(keys ...string) []string { return words("", m.Value(keys...)) }

func words(name string, value any) (all []string) {
	switch value := value.(type) {
	case string:
		return strings.Fields(value)
	case bool:
		if value {
			return []string{"--" + name}
		}
	case []any:
		for _, element := range value {
			all = append(all, words(name, element)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			all = append(all, words(key, value[key])...)
		}
	}
	return all
}
