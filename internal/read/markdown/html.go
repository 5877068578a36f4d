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
		t, _ := readTag("<"+inside+">", 0)
		for _, a := range t.attributes {
			// A value without quotes is more often a template's expression than a path.
			if (a.name == "href" || a.name == "src") && a.quoted && a.value != "" {
				if len(w.block.pieces) == 0 {
					w.block.pieces = []piece{{text: at, file: start}}
				}
				w.block.Marks = append(w.block.Marks, Mark{Kind: Link, Start: at, End: at, Target: a.value, TargetAt: start + a.at})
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
