package project

import (
	"path"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
)

// Import rules on @path, which agents resolve from the document's folder or from the root.
func (p *Project) Import(name string, place Place) Ruling {
	r := p.file(p.siteOf(place), name)
	if strings.Contains(name, ".local.") && r.Verdict != Holds {
		return r.unchecked(Ignored)
	}
	if r.Verdict == Fails {
		r.Fault, r.Doubt = "the imported file "+r.Fault, min(r.Doubt, count(!markdown.IsDocument(name)))
	}
	return r
}

func count(sign bool) int {
	if sign {
		return 1
	}
	return 0
}

// Page rules on a wiki link. It leads to a file by its name, or to a note beside the document by the name in its front matter.
func (p *Project) Page(name string, place Place) Ruling {
	r := Ruling{Kind: Page, Word: name, Doubt: 1}
	if file := p.pages()[normal(path.Base(name))]; file != "" {
		return r.holds(file)
	}
	var names []string
	for file := range p.matches(path.Join(escape(place.Folder), "*.md")) {
		if names = append(names, strings.TrimSuffix(path.Base(file), ".md")); p.titles(file)[normal(name)] {
			return r.holds(file)
		}
	}
	r.Nearest = nearest(name, names)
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
				} else if among(strings.ToLower(path.Ext(name)), ".png .jpg .jpeg .gif .svg .webp .pdf .canvas") {
					pages[normal(name)] = file
				}
			}
		}
		return pages, nil
	})
	return pages
}

func (p *Project) titles(name string) map[string]bool {
	return p.pageTitles.Of(name, func() map[string]bool {
		titles := map[string]bool{}
		file, err := p.files.Read(name)
		if err != nil {
			return titles
		}
		doc, err := markdown.Parse(file)
		if err != nil {
			return titles
		}
		for _, field := range doc.Frontmatter {
			if among(field.Key, "name title id aliases") {
				for value := range strings.SplitSeq(strings.Trim(field.Value, "[]"), ",") {
					titles[normal(strings.Trim(value, `"' `))] = true
				}
				for _, item := range field.Items {
					titles[normal(item.Value)] = true
				}
			}
		}
		return titles
	})
}
