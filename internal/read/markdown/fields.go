package markdown

import (
	"strings"

	"github.com/assay-dev/assay/internal/wording"
)

// maxFieldDepth bounds nesting; what is deeper is read as text.
const maxFieldDepth = 16

// ReadFields reads text[start:end] as YAML, as leniently as frontmatter. It is
// for fields that stand elsewhere, such as in a code block.
func ReadFields(text string, start, end int) Frontmatter {
	return fieldReader{text, ":"}.mapping(splitFieldLines(text, start, end), 0)
}

// A fieldLine is a line that is not blank, without the space around it.
type fieldLine struct{ start, end, indent, number int }

func splitFieldLines(text string, start, end int) (lines []fieldLine) {
	number := strings.Count(text[:start], "\n")
	for raw := range strings.Lines(text[start:end]) {
		number++
		indent := len(raw) - len(strings.TrimLeft(raw, " \t"))
		if stop := len(strings.TrimRight(raw, " \t\n")); stop > indent {
			lines = append(lines, fieldLine{start + indent, start + stop, indent, number})
		}
		start += len(raw)
	}
	return lines
}

type fieldReader struct{ text, separator string }

func (r fieldReader) of(l fieldLine) string      { return r.text[l.start:l.end] }
func (r fieldReader) isComment(l fieldLine) bool { return strings.HasPrefix(r.of(l), "#") }
func (r fieldReader) isItem(l fieldLine) bool {
	return r.of(l) == "-" || strings.HasPrefix(r.of(l), "- ")
}

// after gives what follows the first n bytes of a line.
func (r fieldReader) after(l fieldLine, n int) fieldLine {
	skipped := len(r.of(l)) - len(strings.TrimLeft(r.of(l)[n:], " \t"))
	l.start, l.indent = l.start+skipped, l.indent+skipped
	return l
}

// key splits a line into its key and the rest.
func (r fieldReader) key(l fieldLine) (key string, rest fieldLine, ok bool) {
	written, _, found := strings.Cut(r.of(l), r.separator)
	key = strings.Trim(written, " \t\"'")
	if !found || !isKey(key) || r.isComment(l) || r.isItem(l) {
		return "", l, false
	}
	return key, r.after(l, len(written)+1), true
}

// opensMap is stricter than key, to tell a nested map from a URL or a sentence.
func (r fieldReader) opensMap(l fieldLine) bool {
	key, rest, ok := r.key(l)
	return ok && !strings.Contains(key, " ") && strings.HasPrefix(r.of(l), key) && (rest.start == l.end || r.text[rest.start-1] == ' ')
}

func (r fieldReader) mapping(lines []fieldLine, depth int) (fields Frontmatter) {
	var above []string
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		key, rest, ok := r.key(line)
		if !ok {
			if r.isComment(line) {
				above = append(above, commentText(r.of(line)))
			}
			continue
		}
		last := i
		for j := i + 1; j < len(lines); j++ {
			next := lines[j]
			if next.indent > line.indent || r.isItem(next) || r.separator == ":" && strings.ContainsRune("[]}", rune(r.text[next.start])) {
				last = j
			} else if !r.isComment(next) {
				break
			}
		}
		field := r.value(rest, lines[i+1:last+1], depth)
		field.Key, field.Above = key, strings.Join(above, " ")
		fields, above, i = append(fields, field), nil, last
	}
	return fields
}

func (r fieldReader) list(lines []fieldLine, depth int) (items []Field) {
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		if !r.isItem(line) {
			continue
		}
		end := i + 1
		for end < len(lines) && (lines[end].indent > line.indent+1 || !r.isItem(lines[end])) {
			end++
		}
		rest, below := r.after(line, 1), lines[i+1:end]
		// "- RESOLVED: retried" is a sentence and "- claim: x" a map, so an item is read as both.
		item := r.value(rest, below, depth)
		if r.opensMap(rest) {
			item.Fields = r.mapping(append([]fieldLine{rest}, below...), depth+1)
		}
		items, i = append(items, item), end-1
	}
	return items
}

// value reads what follows a key or a dash, and the lines that belong to it.
func (r fieldReader) value(first fieldLine, below []fieldLine, depth int) Field {
	field := Field{Line: first.number, Start: first.start, End: first.start}
	if first.start == first.end || r.isComment(first) {
		field.addComment(r.of(first))
		for len(below) > 0 && r.isComment(below[0]) {
			field.addComment(r.of(below[0]))
			below = below[1:]
		}
		switch {
		case len(below) == 0:
			return field
		case depth < maxFieldDepth && r.isItem(below[0]):
			field.Items, field.End = r.list(below, depth+1), below[len(below)-1].end
			return field
		case depth < maxFieldDepth && r.opensMap(below[0]):
			field.Fields, field.End = r.mapping(below, depth+1), below[len(below)-1].end
			return field
		}
		first, below = below[0], below[1:]
	}
	field.Start = first.start
	end := first.end
	if len(below) > 0 {
		end = below[len(below)-1].end
	}
	if head, comment := cutComment(r.of(first)); head != "" && strings.ContainsRune("|>", rune(head[0])) && strings.Trim(head[1:], "+-123456789") == "" {
		field.addComment(comment)
		field.Value, field.End = joinLines(r.text[first.end:end]), end
		return field
	}
	f := flowReader{text: r.text[:end], at: first.start, line: first.number}
	switch r.text[first.start] {
	case '[', '{':
		flow := f.value(depth)
		field.Value, field.Items, field.Fields = flow.Value, flow.Items, flow.Fields
		field.Comment = strings.TrimSpace(field.Comment + " " + strings.Join(f.comments, " "))
	case '"', '\'':
		field.Value = f.quoted()
	}
	field.End = f.at
	field.addPlain(r.text, f.at, end)
	return field
}

// addPlain appends the unquoted text of text[at:end], and its comments.
func (f *Field) addPlain(text string, at, end int) {
	words, comments := []string{f.Value}, []string{f.Comment}
	for line := range strings.Lines(text[at:end]) {
		plain, comment := cutComment(line)
		if plain != "" {
			words, f.End = append(words, plain), at+strings.Index(line, plain)+len(plain)
		}
		if comment != "" {
			comments = append(comments, commentText(comment))
		}
		at += len(line)
	}
	f.Value, f.Comment = strings.TrimSpace(strings.Join(words, " ")), strings.TrimSpace(strings.Join(comments, " "))
}

func (f *Field) addComment(comment string) {
	f.Comment = strings.TrimSpace(f.Comment + " " + commentText(comment))
}

func cutComment(line string) (value, comment string) {
	for i := range len(line) {
		if line[i] == '#' && (i == 0 || line[i-1] == ' ' || line[i-1] == '\t') {
			return strings.TrimSpace(line[:i]), line[i:]
		}
	}
	return strings.TrimSpace(line), ""
}

func commentText(comment string) string { return strings.TrimSpace(strings.TrimLeft(comment, "#")) }

func joinLines(text string) string {
	if !strings.Contains(text, "\n") {
		return text
	}
	return wording.OneLine(text)
}
