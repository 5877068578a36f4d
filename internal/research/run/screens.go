package run

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
)

// An imageIndex finds the screenshots of a card.
type imageIndex struct {
	byBase    map[string]*File
	bySurface map[string][]*File // by route, and by name in plain words
}

func (r *Run) indexImages() imageIndex {
	x := imageIndex{map[string]*File{}, map[string][]*File{}}
	for _, image := range r.Images {
		x.byBase[path.Base(image.Name)] = image
	}
	if r.Screens != nil {
		for _, screen := range r.Screens.Rows {
			for _, key := range append([]string{plainWords(bareName(screen.Surface))}, screen.Routes...) {
				if screen.Image != nil {
					x.bySurface[key] = append(x.bySurface[key], screen.Image)
				}
			}
		}
	}
	return x
}

func (x imageIndex) attach(doc *Doc, c *Card) {
	for _, block := range c.Blocks {
		if doc.InHistory(block.Offset(0)) {
			continue
		}
		for _, name := range imageNamesIn(block, 0, len(block.Text)) {
			if !slices.Contains(c.ImageNames, name) {
				c.ImageNames = append(c.ImageNames, name)
			}
		}
	}
	found := x.bySurface[plainWords(c.Name)]
	if found == nil {
		found = x.bySurface[firstOf(c.Routes)]
	}
	found = slices.Clone(found)
	for _, name := range c.ImageNames {
		found = append(found, x.byBase[path.Base(name)])
	}
	for _, image := range found {
		if image != nil && !slices.Contains(c.Images, image) {
			c.Images = append(c.Images, image)
		}
	}
}

// imageNamesIn finds the images that a part of a block names or links to.
func imageNamesIn(block *markdown.Block, start, end int) (names []string) {
	for _, mark := range block.Marks {
		if mark.Kind == markdown.Link && mark.Start >= start && mark.End <= end && isImageName(mark.Target) {
			names = append(names, strings.ReplaceAll(mark.Target, "%20", " "))
		}
	}
	for word := range strings.FieldsSeq(textBetween(block, start, end)) {
		if word = strings.TrimRight(strings.TrimLeft(word, "([\""), ")]\",;.:"); isImageName(word) &&
			!slices.ContainsFunc(names, func(name string) bool { return path.Base(name) == path.Base(word) }) {
			names = append(names, word)
		}
	}
	return names
}

func (r *Run) readScreens() {
	name := ScreensFile
	if r.File(name) == nil {
		if i := slices.IndexFunc(r.Files, func(f *File) bool { return strings.HasSuffix(f.Name, "/screens/_index.md") }); i >= 0 {
			name = r.Files[i].Name
		}
	}
	doc := r.document(name)
	if doc == nil {
		return
	}
	images := r.indexImages()
	r.Screens = &Screens{Doc: doc}
	for _, table := range doc.current(func(t *Table) bool { return t.Column("file", "screenshot", "image") >= 0 }) {
		column := table.Column("file", "screenshot", "image")
		r.Screens.WouldBe = r.Screens.WouldBe || says(table.Header[column], "would be")
		for _, row := range table.Rows {
			if row.filled() == 0 {
				continue
			}
			s := &Screen{Row: row, Surface: row.Under("surface").Text, Routes: routesIn(row.Under("route").Text)}
			if s.File = firstOf(imageNamesIn(row.Block, 0, len(row.Block.Text))); s.File != "" {
				s.Image = images.byBase[path.Base(s.File)]
			}
			r.Screens.Rows = append(r.Screens.Rows, s)
		}
	}
}
