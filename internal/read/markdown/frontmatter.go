package markdown

import (
	"fmt"
	"strings"
)

// Frontmatter is the top-level fields of the block that opens a document or follows its title.
// It is read line by line, because agents write YAML that strict parsers reject as a whole.
type Frontmatter []Field

// A Field is a key with its value, or an item of a list.
type Field struct {
	Key     string // empty for an item
	Value   string // a scalar without its quotes, with its lines joined; a flow list or map as written
	Comment string // what follows "#" on its lines, and on indented lines of their own below it
	Above   string // the comment lines just above its key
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
	if field := f.Get(key); field != nil {
		return field.Value
	}
	return ""
}

// readFrontmatter returns the fields, the offsets of the block that holds them, and what was not understood.
func readFrontmatter(text string) (fields Frontmatter, start, body int, problems []string) {
	if fields, body, problems = readBlock(text, 0); fields != nil {
		return fields, 0, body, problems
	}
	// After a title, "---" is more often a rule, so only a closed block that opens with a name counts.
	if start = afterTitle(text); start > 0 && opensWithName(text[start:]) {
		if fields, body, problems = readBlock(text, start); body > 0 && strings.HasSuffix(strings.TrimSpace(text[:body]), "\n---") {
			return fields, start, body, problems
		}
	}
	return nil, 0, 0, nil
}

// afterTitle gives the offset of what follows the opening heading and any comments, or 0.
func afterTitle(text string) int {
	for rest, titled := text, false; ; {
		switch rest = strings.TrimLeft(rest, " \t\n"); {
		case strings.HasPrefix(rest, "<!--"):
			_, rest, _ = strings.Cut(rest, "-->")
		case strings.HasPrefix(rest, "# ") && !titled:
			_, rest, _ = strings.Cut(rest, "\n")
			titled = true
		default:
			return len(text) - len(rest)
		}
	}
}

// opensWithName reports whether a fence is followed by a key such as coverage_scorecard.
func opensWithName(text string) bool {
	fence, rest, _ := strings.Cut(text, "\n")
	for strings.HasPrefix(rest, "#") {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	rest, _, _ = strings.Cut(rest, "\n")
	key, value, found := strings.Cut(rest, ":")
	return strings.TrimSpace(fence) == "---" && found && key != "" && (value == "" || value[0] == ' ') &&
		strings.Trim(key, "abcdefghijklmnopqrstuvwxyz0123456789_-") == ""
}

// readBlock reads the fenced block at an offset. Body is 0 when the block is to be read as text too.
func readBlock(text string, offset int) (fields Frontmatter, body int, problems []string) {
	var fence, separator string
	number, first, keys := strings.Count(text[:offset], "\n"), 0, 0
	read := func(end int) Frontmatter {
		return fieldReader{text, separator}.mapping(splitFieldLines(text, first, end), 0)
	}
	for raw := range strings.Lines(text[offset:]) {
		number++
		start := offset
		offset += len(raw)
		line := strings.TrimRight(raw, " \t\n")
		switch {
		case line == "":
		case fence == "" && line == "---":
			fence, separator, first = line, ":", offset
		case fence == "" && line == "+++":
			fence, separator, first = line, "=", offset
		case fence == "":
			return nil, 0, nil
		case line == fence || line == "...":
			if fields = read(start); keys == 0 || fields == nil {
				return nil, 0, nil // two rules, with a heading or list between them
			}
			return fields, offset, problems
		case keys > 0 && line[0] == '#' && strings.HasSuffix(text[:start], "\n\n") && !closes(text[offset:], fence):
			return read(start), start, []string{"the frontmatter is never closed; it was read up to the first heading"}
		case strings.ContainsRune(" \t#-[]}", rune(line[0])):
			// A comment, or more of the last field.
		default:
			key, _, ok := strings.Cut(line, separator)
			switch {
			case ok && isKey(strings.Trim(key, " \t\"'")):
				keys++
			case keys == 0:
				return nil, 0, nil // a rule above ordinary text
			case problems == nil:
				problems = []string{fmt.Sprintf("line %d of the frontmatter is not a field, and was not read", number)}
			}
		}
	}
	if keys == 0 {
		return nil, 0, nil
	}
	return read(len(text)), 0, []string{"the frontmatter is never closed; it was read as text too"}
}

// closes reports whether the block goes on to its fence, as it does after a comment and not after a heading.
// What follows a blank line tells the two apart: more fields, or prose, or a rule.
func closes(rest, fence string) bool {
	afterBlank := false
	for line := range strings.Lines(rest) {
		key, _, found := strings.Cut(line, ":")
		indented := line[0] == ' ' || line[0] == '\t'
		switch line = strings.TrimSpace(line); {
		case line == fence:
			return !afterBlank
		case line == "":
			afterBlank = true
		case line[0] == '#':
			// A comment or a heading, and only the line after it shows which.
		case afterBlank && !indented && (!found || key != strings.ToLower(key) || !isKey(strings.TrimSpace(key))):
			return false
		default:
			afterBlank = false
		}
	}
	return false
}

func isKey(s string) bool {
	return s != "" && strings.Count(s, " ") < 3 && !strings.ContainsAny(s, "`*()[]<>|,")
}
