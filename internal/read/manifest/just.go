package manifest

import (
	"cmp"
	"strings"

	"github.com/assay-dev/assay/internal/sys/memo"
)

var (
	justRecipe     = memo.Regexp(`^(?:\[[^\]]*\]\s*)*@?([A-Za-z_][\w-]*)((?:\s[^:'"]*(?:(?:'[^']*'|"[^"]*")[^:'"]*)*)?:(?:[^=].*)?)$`)
	justAssignment = memo.Regexp(`^(?:(alias|export|set|eager)\s+)?([\w-]+)\s*:=\s*(.*)`)
	justImport     = memo.Regexp(`^(?:import(\?)?|mod(\?)?\s+([\w-]+))\s*(?:['"]([^'"]+)['"])?\s*(?:#.*)?$`)
)

func (m *Manifest) readJustfile(text string) error {
	bodies, current, closer := map[string][]string{}, "", ""
	for n, line := range logicalLines(text) {
		trimmed := strings.TrimSpace(line)
		switch {
		case closer != "":
			if strings.Contains(line, closer) {
				closer = ""
			}
		case trimmed == "", line[0] == '#':
		case line[0] == ' ', line[0] == '\t':
			bodies[current] = append(bodies[current], trimmed)
		default:
			recipe := justRecipe().FindStringSubmatch(trimmed)
			if current = ""; recipe != nil {
				current = recipe[1]
				bodies[current] = append(bodies[current], recipe[2])
			} else if closer = openQuote(line); !m.readJustStatement(trimmed) {
				return invalidAt(n, "in a justfile")
			}
		}
	}
	delete(bodies, "")
	for name, body := range bodies {
		m.Tasks[name] = strings.TrimSpace(strings.TrimPrefix(strings.Join(body, "\n"), ":"))
	}
	return nil
}

// openQuote returns what ends a string that a line opens and does not close.
func openQuote(line string) string {
	for _, quote := range []string{`'''`, `"""`, "```"} {
		if strings.Count(line, quote)%2 == 1 {
			return quote
		}
	}
	return ""
}

// readJustStatement takes a line that is no recipe, and reports whether just would.
func (m *Manifest) readJustStatement(line string) bool {
	m.Open = m.Open || strings.HasPrefix(line, "set fallback") && !strings.Contains(line, "false")
	if found := justImport().FindStringSubmatch(line); found != nil {
		include := Include{Path: cmp.Or(found[4], found[3]), Optional: found[1]+found[2] != ""}
		if found[3] != "" {
			include.Namespace, m.Tasks[found[3]] = found[3]+"::", ""
		}
		m.Includes = append(m.Includes, include)
		return true
	}
	if found := justAssignment().FindStringSubmatch(line); found != nil {
		if found[1] == "alias" {
			m.Tasks[found[2]] = ""
		}
		return true
	}
	return strings.ContainsAny(line[:1], `[])}'"`) || strings.HasPrefix(line, "set ") || strings.HasPrefix(line, "unexport ")
}
