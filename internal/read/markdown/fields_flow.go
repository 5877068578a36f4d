package markdown

import "strings"

// A flowReader reads YAML's one-line forms: quoted text, [lists] and {maps}.
// Whatever is left open ends with the text.
type flowReader struct {
	text     string
	at, line int
	comments []string
}

func (f *flowReader) moveTo(at int) {
	f.line += strings.Count(f.text[f.at:at], "\n")
	f.at = at
}

// skip passes space, comments and any of the given characters, and reports whether text is left.
func (f *flowReader) skip(characters string) bool {
	for f.at < len(f.text) {
		switch c := f.text[f.at]; {
		case c == '#':
			comment, _, _ := strings.Cut(f.text[f.at:], "\n")
			f.comments = append(f.comments, commentText(comment))
			f.at += len(comment)
		case c == ' ' || c == '\t' || c == '\n' || strings.IndexByte(characters, c) >= 0:
			f.moveTo(f.at + 1)
		default:
			return true
		}
	}
	return false
}

func (f *flowReader) value(depth int) Field {
	field := Field{Line: f.line, Start: f.at}
	switch open := f.text[f.at]; {
	case depth < maxFieldDepth && (open == '[' || open == '{'):
		f.at++
		f.entries(&field, open, depth+1)
		field.Value = joinLines(f.text[field.Start:f.at])
	case open == '"' || open == '\'':
		field.Value = strings.TrimSpace(f.quoted() + " " + f.plain())
	default:
		field.Value = f.plain()
	}
	field.End = f.at
	return field
}

func (f *flowReader) entries(into *Field, open byte, depth int) {
	for f.skip(",") {
		if c := f.text[f.at]; c == ']' || c == '}' {
			f.at++
			return
		}
		if open == '[' {
			into.Items = append(into.Items, f.value(depth))
			continue
		}
		colon := strings.IndexAny(f.text[f.at:], ":,}\n")
		if colon < 0 || f.text[f.at+colon] != ':' {
			// More of the last value, which held a comma and no quotes.
			more := f.value(depth)
			if n := len(into.Fields); n > 0 {
				last := &into.Fields[n-1]
				last.Value, last.End = f.text[last.Start:more.End], more.End
			}
			continue
		}
		key := strings.Trim(f.text[f.at:f.at+colon], " \t\"'")
		f.at += colon + 1
		field := Field{Line: f.line, Start: f.at, End: f.at}
		if f.skip("") {
			field = f.value(depth)
		}
		field.Key = key
		into.Fields = append(into.Fields, field)
	}
}

// plain reads up to a comment, or a comma or closing bracket that is not in brackets of its own.
func (f *flowReader) plain() string {
	start, end, open := f.at, f.at, 0
	for i := f.at; i < len(f.text); i++ {
		c := f.text[i]
		if open == 0 && (c == ',' || c == ']' || c == '}') || c == '#' && i > start && end < i {
			break
		}
		switch c {
		case ' ', '\t', '\n':
			continue
		case '(', '[', '{':
			open++
		case ')', ']', '}':
			open = max(0, open-1)
		}
		end = i + 1
	}
	f.moveTo(end)
	return strings.TrimSpace(joinLines(f.text[start:end]))
}

func (f *flowReader) quoted() string {
	quote := f.text[f.at]
	var out strings.Builder
	i := f.at + 1
	for ; i < len(f.text); i++ {
		c, more := f.text[i], i+1 < len(f.text)
		escaped := quote == '"' && c == '\\' && more && strings.IndexByte(`"\/`, f.text[i+1]) >= 0 ||
			quote == '\'' && c == quote && more && f.text[i+1] == quote
		if escaped {
			i++
		} else if c == quote {
			break
		}
		out.WriteByte(f.text[i])
	}
	f.moveTo(min(i+1, len(f.text)))
	return joinLines(out.String())
}
