package manifest

import (
	"maps"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/memo"
)

func (m *Manifest) readPyproject(text string) error {
	var file struct {
		Project struct {
			Name         string
			Python       string `toml:"requires-python"`
			Dynamic      []string
			Scripts      map[string]any
			GUIScripts   map[string]any `toml:"gui-scripts"`
			Dependencies []any
			Optional     map[string][]any `toml:"optional-dependencies"`
		}
		Groups map[string][]any `toml:"dependency-groups"`
		Tool   struct {
			UV struct {
				Dev []any `toml:"dev-dependencies"`
			}
			Poetry struct {
				Name                  string
				Scripts, Dependencies map[string]any
				Dev                   map[string]any `toml:"dev-dependencies"`
				Group                 map[string]struct{ Dependencies map[string]any }
			}
		}
	}
	if err := decodeTOML(text, &file); err != nil {
		return err
	}
	project, poetry := file.Project, file.Tool.Poetry
	if m.Name = project.Name; m.Name == "" {
		m.Name = poetry.Name
	}
	m.Open = slices.Contains(project.Dynamic, "scripts") || slices.Contains(project.Dynamic, "entry-points")
	m.needToolchain("python", project.Python)
	for _, scripts := range []map[string]any{project.Scripts, project.GUIScripts, poetry.Scripts} {
		maps.Copy(m.Programs[Bin], textsOf(scripts))
	}
	lists := slices.Concat([][]any{project.Dependencies, file.Tool.UV.Dev}, slices.Collect(maps.Values(project.Optional)), slices.Collect(maps.Values(file.Groups)))
	for _, item := range slices.Concat(lists...) {
		if requirement, ok := item.(string); ok {
			m.require(requirement)
		}
	}
	tables := []map[string]any{poetry.Dependencies, poetry.Dev}
	for _, group := range poetry.Group {
		tables = append(tables, group.Dependencies)
	}
	for _, table := range tables {
		for name, value := range table {
			if name == "python" {
				m.needToolchain(name, versionsIn(value))
			} else {
				m.depend(name, versionsIn(value))
			}
		}
	}
	return nil
}

// versionsIn reads "1.2" and { version = "1.2" } alike.
func versionsIn(value any) string {
	if versions, ok := value.(string); ok {
		return versions
	}
	return textsOf(value)["version"]
}

func (m *Manifest) readRequirements(text string) {
	for _, line := range logicalLines(text) {
		m.require(line)
	}
}

var requirement = memo.Regexp(`^\s*([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*(?:\(?([<>=!~][<>=!~\w.*+, ]*)|[;#@]|$)`)

func (m *Manifest) require(line string) {
	if found := requirement().FindStringSubmatch(line); found != nil {
		m.depend(found[1], strings.TrimSpace(found[2]))
	}
}
