package markdown

import (
	"fmt"
	"strings"
)

// Frontmatter is the top-level fields of a document's opening block. It is read
// line by line, because agents write YAML that strict parsers reject as a whole.
type Frontmatter []Field

// A Field is a key with its value, or an item of a list.
type Field struct {
	Key     string // empty for an item
	Value   string // a scalar without its quotes, with its lines joined; a flow list or map as written
	Comment string // what follows "#" on its lines, and on indented lines of their own below it
	Line    int
	// Start and End are the value's offsets in the file, quotes included.
	Start, End int
	Items      []Field     // of a list
	Fields     Frontmatter // of a map
}

// Get returns the field of a key, in any case, or nil.
func (f Frontmatter) Get(key string) *Field {
	for i := range f {
		if strings.EqualFold(f[i].Key, key) {
			return &f[i]
		}
	}
	return nil
}

// Value returns the value of a key, in any case, or "".
func (f Frontmatter) Value(key string) string {
	for _, field := range f {
		if strings.EqualFold(field.Key, key) {
			return field.Value
		}
	}
	return ""
}

// readFrontmatter returns the fields, the offset at which the body starts, and what was not understood.
func readFrontmatter(text string) (fields Frontmatter, body int, problems []string) {
	var fence, separator string
	number, offset := 0, 0
	for raw := range strings.Lines(text) {
		number++
		offset += len(raw)
		line := strings.TrimRight(raw, " \t\n")
		switch {
		case line == "":
		case fence == "" && line == "---":
			fence, separator = line, ":"
		case fence == "" && line == "+++":
			fence, separator = line, "="
		case fence == "":
			return nil, 0, nil
		case line == fence || line == "...":
			if len(fields) == 0 {
				return nil, 0, nil // two rules, with a heading or list between them
			}
			return fields, offset, problems
		case len(fields) > 0 && line[0] == '#' && strings.HasSuffix(text[:offset-len(raw)], "\n\n") && !closes(text[offset:], fence):
			return fields, offset - len(raw), []string{"the frontmatter is never closed; it was read up to the first heading"}
		case strings.ContainsRune(" \t#-[]}", rune(line[0])):
			// A comment, or more of the last field.
		default:
			key, value, ok := strings.Cut(line, separator)
			key = strings.Trim(key, " \t\"'")
			switch {
			case ok && isKey(key):
				fields = append(fields, Field{Key: key, Value: scalar(value), Line: number})
			case len(fields) == 0:
				return nil, 0, nil // a rule above ordinary text
			case problems == nil:
				problems = []string{fmt.Sprintf("line %d of the frontmatter is not a field, and was not read", number)}
			}
		}
	}
	if len(fields) == 0 {
		return nil, 0, nil
	}
	return fields, 0, []string{"the frontmatter is never closed; it was read as text too"}
}

// closes reports whether the fence comes before any blank line, as it does after a comment and not after a heading.
func closes(rest, fence string) bool {
	for line := range strings.Lines(rest) {
		if line = strings.TrimSpace(line); line == fence || line == "" {
			return line == fence
		}
	}
	return false
}

func isKey(s string) bool {
	return s != "" && strings.Count(s, " ") < 3 && !strings.ContainsAny(s, "`*()[]<>|,")
}

func scalar(value string) string {
	value = strings.TrimSpace(value)
	if value != "" && (value[0] == '"' || value[0] == '\'') {
		if inner, _, closed := strings.Cut(value[1:], value[:1]); closed {
			return inner
		}
		return value[1:]
	}
	value, _, _ = strings.Cut(" "+value, " #")
	return strings.TrimSpace(value)
}
