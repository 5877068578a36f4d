package web

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/jsonopt"
	"github.com/assay-dev/assay/internal/web/page"
	"github.com/assay-dev/assay/internal/web/refs"
)

// STORM writes an article with numbers and no list. This file beside it has the numbers' URLs, and what was read of each page.
const (
	stormIndex   = "url_to_info.json"
	stormArticle = "storm_gen_article"
)

func textOf(p *check.Pass, file *tree.File) text {
	t := text{file: file}
	if !strings.HasPrefix(path.Base(file.Path), stormArticle) {
		return t
	}
	name := path.Join(path.Dir(file.Path), stormIndex)
	index, err := p.Read(name)
	if err != nil {
		return t
	}
	var numbered struct {
		Numbers map[string]int `json:"url_to_unified_index"`
	}
	t.own = page.NewLibrary()
	if err := cmp.Or(t.own.AddJSON(strings.NewReader(index.Text)), json.Unmarshal([]byte(index.Text), &numbered, jsonopt.Tolerant)); err != nil {
		p.Skip(name, "not read as a source: "+err.Error())
	}
	t.given = listOf(numbered.Numbers)
	return t
}

func listOf(numbers map[string]int) (list []*refs.Source) {
	for _, url := range slices.SortedFunc(maps.Keys(numbers), func(a, b string) int { return cmp.Or(numbers[a]-numbers[b], strings.Compare(a, b)) }) {
		list = append(list, &refs.Source{Label: strconv.Itoa(numbers[url]), URL: url})
	}
	return list
}

// stormArticles admits the articles in the folders of a pass that no other checker has.
func stormArticles(p *check.Pass) (files []*tree.File) {
	for _, dir := range p.Folders {
		listed, _ := p.List(dir) // the driver has reported a failure
		for _, name := range listed {
			if path.Base(name) != stormIndex {
				continue
			}
			for _, ending := range []string{"_polished.txt", ".txt"} {
				article := path.Join(path.Dir(name), stormArticle+ending)
				if file, err := p.Read(article); err == nil {
					if p.Admitted[article] == nil && !p.Excluded(article) && p.Affected(article, name) {
						p.Admit(article, file)
						files = append(files, file)
					}
					break
				}
			}
		}
	}
	return files
}
