package project

import (
	"path"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// Import rules on @path, which agents resolve from the document's folder or from the root.
func (p *Project) Import(name string, place Place) Ruling {
	r := p.file(p.siteOf(place), name)
	if namesakes := p.files.EndingIn(name); r.Verdict != Holds && len(namesakes) > 0 && !strings.Contains(name, "/") && strings.Contains(place.Folder, ".cursor") {
		return r.holds(namesakes[0]) // Cursor finds a file by its name
	}
	if strings.Contains(name, ".local.") && r.Verdict != Holds {
		return r.unchecked(Ignored)
	}
	if r.Verdict == Fails {
		r.Fault, r.Doubt = "the imported file "+r.Fault, min(r.Doubt, 1)
		if markdown.IsDocument(name) {
			r.Doubt = 0
		}
	}
	return r
}

// Page rules on a wiki link. It leads to a file by its name, or to a note beside the document by the name in its front matter.
func (p *Project) Page(name string, place Place) Ruling {
	r := Ruling{Kind: Page, Word: name, Doubt: 1}
	if file := p.pages()[normal(path.Base(name))]; file != "" {
		return r.holds(file)
	}
	beside := p.notesIn(place.Folder)
	if file := beside.byTitle[normal(name)]; file != "" {
		return r.holds(file)
	}
	r.Nearest = nearest(name, beside.names)
	return r.fails("", "no document is named `%s`", name).excused(NotOurs)
}

// pages gives a file for each name, with its ending and, for a document, without.
func (p *Project) pages() map[string]string {
	pages, _ := p.pageNames.Get(func() (map[string]string, error) {
		pages := map[string]string{}
		for _, files := range p.files.Listed() {
			for _, file := range files {
				name := path.Base(file)
				if markdown.IsDocument(name) && p.isFile(file) {
					pages[normal(name)], pages[normal(strings.TrimSuffix(name, path.Ext(name)))] = file, file
				} else if wordlist.In(strings.ToLower(path.Ext(name)), ".png .jpg .jpeg .gif .svg .webp .pdf .canvas") {
					pages[normal(name)] = file
				}
			}
		}
		return pages, nil
	})
	return pages
}

// notes are the documents of one folder.
type notes struct {
	names   []string
	byTitle map[string]string
}

func (p *Project) notesIn(folder string) notes {
	return p.notes.Of(folder, func() notes {
		all := notes{byTitle: map[string]string{}}
		for file := range p.matches(path.Join(escape(folder), "*.md")) {
			all.names = append(all.names, strings.TrimSuffix(path.Base(file), ".md"))
			for _, title := range p.titlesOf(file) {
				all.byTitle[normal(strings.Trim(title, `"' `))] = file
			}
		}
		return all
	})
}

func (p *Project) titlesOf(name string) (titles []string) {
	file, err := p.files.Read(name)
	if err != nil {
		return nil
	}
	doc, err := markdown.Parse(file)
	if err != nil {
		return nil
	}
	for _, field := range doc.Frontmatter {
		if wordlist.In(field.Key, "name title id aliases") {
			titles = append(titles, strings.Split(strings.Trim(field.Value, "[]"), ",")...)
			for _, item := range field.Items {
				titles = append(titles, item.Value)
			}
		}
	}
	return titles
}
