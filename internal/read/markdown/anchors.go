package markdown

import (
	"html"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	extast "github.com/yuin/goldmark/v2/extension/ast"
)

// An Anchor is a name that a link's fragment can point at.
type Anchor struct {
	Name string
	Line int
}

// A title is the text that a browser shows of a heading, and the heading's offset in the file.
type title struct {
	text string
	at   int
}

// Anchors lists the headings' slugs as GitHub makes them, and then the names that the author gave.
func (d *Document) Anchors() []Anchor {
	titles, named := d.htmlAnchors()
	titles = append(titles, d.titles...)
	slices.SortStableFunc(titles, func(a, b title) int { return a.at - b.at })
	var anchors []Anchor
	slugs := slugger{}
	for _, t := range titles {
		anchors = append(anchors, Anchor{slugs.next(t.text), d.File.LineAt(t.at)})
	}
	for _, block := range d.Blocks {
		for _, name := range block.labels() {
			anchors = append(anchors, Anchor{name, block.Line})
		}
	}
	return append(anchors, named...)
}

// A slugger counts how often each slug was repeated.
type slugger map[string]int

// next numbers a slug until it is one that no earlier heading has.
func (s slugger) next(title string) string {
	base := slug(title)
	for name := base; ; name = base + "-" + strconv.Itoa(s[base]) {
		if _, taken := s[name]; !taken {
			s[name] = 0
			return name
		}
		s[base]++
	}
}

func slug(title string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == utf8.RuneError || unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Nl, unicode.Pc, unicode.Other_Alphabetic):
			return unicode.ToLower(r)
		}
		return -1
	}, strings.ReplaceAll(title, "İ", "i\u0307")) // the one letter that is two in lower case
}

// shownText writes what a browser shows of inline nodes, which leaves out images and tags.
func (w *writer) shownText(parent ast.Node) {
	for node := range parent.Children() {
		switch node.(type) {
		case *ast.Image, *ast.RawHTML, *extast.FootnoteReference:
		case *ast.Text, *ast.CodeSpan, *ast.AutoLink:
			w.node(node)
		default:
			w.shownText(node)
		}
	}
}

// htmlAnchors gives the headings that are written in HTML, and the id and name of every tag.
func (d *Document) htmlAnchors() (titles []title, named []Anchor) {
	var heading strings.Builder
	open, done := -1, 0 // where the current heading starts, and how much of it was copied
	finish := func(end int) {
		if open >= 0 {
			last, _, _ := strings.Cut(d.File.Text[done:end], "\n\n#") // it may never be closed
			titles = append(titles, title{html.UnescapeString(heading.String() + last), open})
		}
		open = -1
		heading.Reset()
	}
	for tag := range tagsOutside(d.File.Text, d.literal) {
		for _, a := range tag.attributes {
			if (a.name == "id" || a.name == "name") && a.value != "" {
				named = append(named, Anchor{strings.TrimPrefix(html.UnescapeString(a.value), "user-content-"), d.File.LineAt(a.at)})
			}
		}
		if name := strings.TrimPrefix(tag.name, "/"); len(name) == 2 && name[0] == 'h' && name[1] >= '1' && name[1] <= '6' {
			if finish(tag.Start); name == tag.name {
				open = tag.Start
			}
		} else if open >= 0 {
			heading.WriteString(d.File.Text[done:tag.Start])
		}
		done = tag.End
	}
	finish(len(d.File.Text))
	return titles, named
}

// labels gives the names that MyST, Pandoc and kramdown attach to a block: {#id}, (id)= and a directive's :name:.
func (b *Block) labels() (names []string) {
	if b.Kind == Code && !strings.HasPrefix(b.Info, "{") {
		return nil
	}
	prose := []byte(b.Text)
	for _, mark := range b.Marks {
		if mark.Kind == CodeSpan {
			clear(prose[mark.Start:mark.End])
		}
	}
	for line := range strings.Lines(string(prose)) {
		line = strings.TrimSpace(line)
		if option, value, _ := strings.Cut(line, " "); option == ":name:" || option == ":label:" {
			names = append(names, strings.TrimSpace(value))
		} else if strings.HasPrefix(line, "(") && strings.HasSuffix(line, ")=") {
			names = append(names, line[1:len(line)-2])
		} else if b.Kind != Code {
			names = append(names, attributeIDs(line)...)
		}
	}
	// Tools that read such an id also leave it out of the heading's own slug.
	if at := strings.LastIndexByte(b.Text, '{'); b.Kind == Heading && len(names) > 0 && at > 0 {
		names = append(names, slug(strings.TrimSpace(b.Text[:at])))
	}
	return names
}

// attributeIDs finds the ids in lists of attributes, such as {#id}, {.class #id} and {: #id}.
func attributeIDs(line string) (ids []string) {
	for _, part := range strings.Split(line, "{")[1:] {
		list, _, closed := strings.Cut(part, "}")
		if list = strings.TrimSpace(list); !closed || strings.IndexAny(list, "#.:/") != 0 {
			continue
		}
		for field := range strings.FieldsSeq(strings.TrimPrefix(list, ":")) {
			if id, ok := strings.CutPrefix(field, "#"); ok && id != "" {
				ids = append(ids, id)
			}
		}
	}
	return ids
}
