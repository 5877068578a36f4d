package markdown

import (
	"strconv"
	"strings"
	"unicode"
)

// An Anchor is a name that a link's fragment can point at.
type Anchor struct {
	Name string
	Line int
}

// Anchors lists the slugs of the headings, numbered as GitHub does when they repeat, and the explicit ids.
func (d *Document) Anchors() []Anchor {
	var anchors []Anchor
	seen := map[string]int{}
	for _, block := range d.Blocks {
		if block.Kind != Heading {
			continue
		}
		title, id, explicit := strings.Cut(block.Text, "{#")
		if explicit {
			id, _, _ = strings.Cut(id, "}")
			anchors = append(anchors, Anchor{strings.TrimSpace(id), block.Line})
		}
		name := slug(title)
		if seen[name]++; seen[name] > 1 {
			name += "-" + strconv.Itoa(seen[name]-1)
		}
		anchors = append(anchors, Anchor{name, block.Line})
	}
	for _, attribute := range []string{"id", "name"} {
		for at := 0; ; at++ {
			next := strings.Index(d.File.Text[at:], " "+attribute+"=")
			if next < 0 {
				break
			}
			at += next
			line, _, _ := strings.Cut(d.File.Text[at:], "\n")
			if id, _ := attributeValue(line, attribute); id != "" {
				anchors = append(anchors, Anchor{id, d.File.LineAt(at)})
			}
		}
	}
	return anchors
}

func slug(title string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r):
			return unicode.ToLower(r)
		}
		return -1
	}, strings.TrimSpace(title))
}
