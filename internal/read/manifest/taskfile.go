package manifest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
)

func (m *Manifest) readTaskfile(text string) error {
	// Tasks stay syntax, so that the aliases of YAML are never expanded.
	var file struct {
		Tasks    map[string]ast.Node
		Includes map[string]ast.Node
	}
	if err := yaml.Unmarshal([]byte(text), &file); err != nil {
		if at, ok := errors.AsType[yaml.Error](err); ok && at.GetToken() != nil {
			return invalidAt(at.GetToken().Position.Line, "in a Taskfile")
		}
		return errors.New("it is not valid YAML")
	}
	for name, node := range file.Tasks {
		if m.Tasks[name] = ""; node == nil {
			continue
		}
		if m.Tasks[name] = strings.Join(strings.Fields(node.String()), " "); strings.Contains(name, "*") {
			m.Patterns = append(m.Patterns, name)
		}
		for _, alias := range scalarsAt(node, "aliases") {
			m.Tasks[alias] = ""
		}
	}
	slices.Sort(m.Patterns)
	for _, name := range slices.Sorted(maps.Keys(file.Includes)) {
		m.includeTaskfile(name, file.Includes[name])
	}
	return nil
}

func (m *Manifest) includeTaskfile(name string, node ast.Node) {
	paths := slices.Concat(scalarsOf(node), scalarsAt(node, "taskfile"))
	namespaces := append(scalarsAt(node, "aliases"), name)
	if slices.Contains(scalarsAt(node, "flatten"), "true") {
		namespaces = []string{""}
	}
	for _, namespace := range namespaces {
		if namespace != "" {
			m.Tasks[namespace] = "" // it runs the default task
			namespace += ":"
		}
		include := Include{Namespace: namespace, Optional: slices.Contains(scalarsAt(node, "optional"), "true")}
		if len(paths) > 0 {
			include.Path = paths[0]
		}
		m.Includes = append(m.Includes, include)
	}
}

func scalarsAt(node ast.Node, key string) []string {
	if mapping, ok := node.(ast.MapNode); ok {
		for entries := mapping.MapRange(); entries.Next(); {
			if entries.Key().String() == key {
				return scalarsOf(entries.Value())
			}
		}
	}
	return nil
}

func scalarsOf(node ast.Node) (values []string) {
	switch node := node.(type) {
	case *ast.SequenceNode:
		for _, item := range node.Values {
			values = append(values, scalarsOf(item)...)
		}
	case ast.ScalarNode:
		values = []string{fmt.Sprint(node.GetValue())}
	}
	return values
}
