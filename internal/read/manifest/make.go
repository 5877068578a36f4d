package manifest

import (
	"slices"
	"strings"
)

// A makeReader follows a Makefile as far as that takes no shell. Both branches of a condition count.
type makeReader struct {
	*Manifest
	variables map[string]string
	bodies    map[string][]string
	current   []string // the targets whose recipe is being read
	prefix    string   // what starts a line of a recipe
	defines   int      // how many are open
}

func (m *Manifest) readMakefile(text string) error {
	r := makeReader{Manifest: m, variables: map[string]string{}, bodies: map[string][]string{}, prefix: "\t"}
	last := 0
	for n, line := range logicalLines(text) {
		if last = n; !r.read(line) {
			return invalidAt(n, "in a Makefile")
		}
	}
	if r.defines > 0 {
		return invalidAt(last, "in a Makefile")
	}
	for name, body := range r.bodies {
		m.Tasks[name] = strings.TrimSpace(strings.Join(body, "\n"))
	}
	return nil
}

// read takes a line, and reports whether make would.
func (r *makeReader) read(line string) bool {
	if recipe, ok := strings.CutPrefix(line, r.prefix); ok && r.defines == 0 && r.current != nil {
		r.addToBodies(recipe)
		return true
	}
	line, _, _ = strings.Cut(line, "#")
	words := strings.Fields(strings.Replace(line, "(", " (", 1))
	for len(words) > 1 && (words[0] == "override" || words[0] == "export") {
		words = words[1:]
	}
	switch {
	case len(words) == 0:
	case words[0] == "define":
		r.defines++
	case r.defines > 0:
		if words[0] == "endef" {
			r.defines--
		}
	case slices.Contains([]string{"ifeq", "ifneq", "ifdef", "ifndef", "else", "endif", "vpath", "unexport", "undefine"}, words[0]):
	case slices.Contains([]string{"include", "-include", "sinclude"}, words[0]):
		for _, name := range strings.Fields(r.expand(line, 0))[1:] {
			r.include(name, words[0] != "include")
		}
	default:
		return r.readStatement(strings.TrimSpace(line))
	}
	return true
}

func (r *makeReader) readStatement(line string) bool {
	at := indexOutsideReferences(line, ":=")
	switch {
	case at < 0:
		r.Open = r.Open || strings.Contains(line, "$(eval") || strings.Contains(line, "${eval") || strings.HasPrefix(line, "$(call")
		return line[0] == '$' || line == "export" || strings.HasPrefix(line, "export ")
	case strings.HasPrefix(strings.TrimLeft(line[at:], ":"), "="):
		r.assign(line[:at], strings.TrimSpace(strings.TrimLeft(line[at:], ":")[1:]))
		return at > 0
	}
	const mostTargets = 256
	r.current = []string{}
	for name := range strings.FieldsSeq(strings.TrimSuffix(r.expand(line[:at], 0), "&")) {
		switch {
		case name == ".DEFAULT", strings.Trim(name, "%"+unknown) == "", len(r.current) == mostTargets:
			r.Open = true
		case strings.ContainsAny(name, "%"+unknown):
			r.Patterns = append(r.Patterns, strings.NewReplacer("%", "*", unknown, "*").Replace(name))
		case name[0] != '.' || name != strings.ToUpper(name):
			r.current = append(r.current, strings.ReplaceAll(name, `\:`, ":"))
		}
	}
	r.addToBodies(strings.TrimLeft(line[at:], ":"))
	return true
}

func (r *makeReader) addToBodies(line string) {
	for _, name := range r.current {
		r.bodies[name] = append(r.bodies[name], strings.TrimSpace(line))
	}
}

func (r *makeReader) assign(left, value string) {
	words := strings.Fields(strings.TrimRight(left, "+?!"))
	if r.current = nil; len(words) == 0 {
		return
	}
	name := words[len(words)-1]
	switch earlier, again := r.variables[name]; {
	case name == ".RECIPEPREFIX" && value != "":
		r.prefix = value[:1]
	case strings.HasSuffix(left, "!"), len(earlier) > longestValue:
		r.variables[name] = unknown
	case again: // it may be the other branch of a condition
		r.variables[name] = earlier + " " + value
	default:
		r.variables[name] = value
	}
}

const (
	unknown      = "\x00" // stands for a value that only make can work out
	longestValue = 4096
)

// expand puts in the values of plain variables.
func (r *makeReader) expand(text string, depth int) string {
	const deepest = 3
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(text, "$")
		if out.WriteString(before); !found {
			return out.String()
		}
		if out.Len() > longestValue {
			return out.String() + " " + unknown
		}
		end := referenceEnd(rest)
		value, known := r.variables[strings.Trim(rest[:end], "(){}")]
		if known && depth < deepest {
			out.WriteString(r.expand(value, depth+1))
		} else {
			out.WriteString(unknown)
		}
		text = rest[end:]
	}
}

// referenceEnd gives the length of what follows a dollar sign and belongs to it.
func referenceEnd(text string) int {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(', '{':
			depth++
		case ')', '}':
			depth--
		}
		if depth <= 0 {
			return i + 1
		}
	}
	return len(text)
}

func indexOutsideReferences(line, chars string) int {
	for i := 0; i < len(line); i++ {
		switch {
		case line[i] == '\\':
			i++
		case line[i] == '$':
			i += referenceEnd(line[i+1:])
		case strings.IndexByte(chars, line[i]) >= 0:
			return i
		}
	}
	return -1
}

func (r *makeReader) include(name string, optional bool) {
	switch {
	case strings.HasSuffix(name, ".d"), strings.Contains(name, ".env"): // these hold a compiler's rules, and settings
	case strings.Contains(name, unknown):
		r.Open = true
	default:
		r.Includes = append(r.Includes, Include{Path: name, Optional: optional})
	}
}
