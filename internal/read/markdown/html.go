package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/text"
)

// html copies the text of source[start:stop], notes its comments, and marks its links and code.
func (w *writer) html(start, stop int) {
	for start < stop {
		open := bytes.IndexByte(w.source[start:stop], '<')
		if open < 0 {
			w.copyProse(start, stop)
			return
		}
		open += start
		if len(bytes.TrimSpace(w.source[start:open])) > 0 || w.text.Len() > 0 {
			w.copyProse(start, open)
		}
		opener, closer := "<", ">"
		if bytes.HasPrefix(w.source[open:stop], []byte("<!--")) {
			opener, closer = "<!--", "-->"
		}
		from := open + len(opener)
		inner, _, _ := bytes.Cut(w.source[from:stop], []byte(closer))
		start = min(stop, from+len(inner)+len(closer))
		if opener == "<" {
			w.tag(string(inner), open, start)
		} else {
			w.comments = append(w.comments, text.NewSegment(from, from+len(inner)))
		}
	}
}

// tag handles the tag at source[start:stop], whose inside is given.
func (w *writer) tag(inside string, start, stop int) {
	name, _, _ := strings.Cut(strings.ReplaceAll(inside, "\n", " "), " ")
	at := w.text.Len()
	switch name = strings.ToLower(strings.TrimSuffix(name, "/")); name {
	case "code":
		w.block.Marks = append(w.block.Marks, Mark{Kind: CodeSpan, Start: at, End: at})
	case "/code":
		if n := len(w.block.Marks) - 1; n >= 0 && w.block.Marks[n].Kind == CodeSpan && w.block.Marks[n].Start == w.block.Marks[n].End {
			w.block.Marks[n].End = at
		}
	case "a", "img":
		for _, attribute := range []string{"href", "src"} {
			if value, offset := attributeValue(inside, attribute); value != "" {
				if len(w.block.pieces) == 0 {
					w.block.pieces = []piece{{text: at, file: start}}
				}
				w.block.Marks = append(w.block.Marks, Mark{Kind: Link, Start: at, End: at, Target: value, TargetAt: start + 1 + offset})
			}
		}
	default:
		if !isLayoutTag(strings.TrimPrefix(name, "/")) {
			w.copy(start, stop) // List<String>, or a placeholder such as <name>
		} else if at > 0 && name[0] != '/' {
			w.text.WriteByte(' ')
		}
	}
}

func isLayoutTag(name string) bool {
	switch name {
	case "a", "b", "i", "u", "em", "strong", "br", "p", "div", "span", "sub", "sup", "kbd", "details", "summary", "pre",
		"table", "thead", "tbody", "tr", "td", "th", "ul", "ol", "li", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "center",
		"picture", "source", "blockquote", "cite", "small":
		return true
	}
	return false
}

// attributeValue returns the quoted value of the first such attribute in s, and its offset.
func attributeValue(s, name string) (value string, offset int) {
	before, rest, ok := strings.Cut(s, " "+name+"=")
	if !ok || rest == "" || (rest[0] != '"' && rest[0] != '\'') {
		return "", 0
	}
	value, _, _ = strings.Cut(rest[1:], rest[:1])
	return value, len(before) + len(name) + len(` ="`)
}
