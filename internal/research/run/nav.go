package run

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/read/markdown"
)

// navEntries reads the trees under a heading about navigation or, with none, every tree.
func navEntries(doc *Doc) []*NavEntry {
	var named, all []*NavEntry
	for _, block := range doc.Blocks {
		if block.Kind != markdown.Code || doc.InHistory(block.Offset(0)) || !strings.ContainsAny(block.Text, "├└") && !strings.Contains(block.Text, "|--") {
			continue
		}
		entries := navTree(doc, block)
		all = append(all, entries...)
		for s := block.Section; s != nil && s.Level > 1; s = s.Section {
			if says(s.Text, "nav", "navigation", "sitemap", "tree") {
				named = append(named, entries...)
				break
			}
		}
	}
	if named == nil {
		return all
	}
	return named
}

func navTree(doc *Doc, block *markdown.Block) (entries []*NavEntry) {
	type branch struct {
		column int
		entry  *NavEntry
	}
	var open []branch
	at, marked := 0, false
	for line := range strings.Lines(block.Text) {
		start := at
		at += len(line)
		text := strings.TrimRight(strings.TrimLeft(line, " \t\u00a0│├└─┬┌╰|`+-▸►"), " \n")
		drawing := line[:len(strings.TrimRight(line, " \n"))-min(len(text), len(strings.TrimRight(line, " \n")))]
		column := -1
		if fork := strings.IndexAny(drawing, "├└┌╰-"); fork >= 0 {
			column = utf8.RuneCountInString(drawing[:fork])
		}
		if text == "" || column < 0 && drawing != "" && entries != nil {
			continue // a spacer, or more about the line above
		}
		for len(open) > 0 && open[len(open)-1].column >= column {
			open = open[:len(open)-1]
		}
		e := &NavEntry{Place: doc.PlaceIn(block, start+len(drawing), start+len(drawing)+len(text)),
			Text: oneLine(text), Name: navName(text), Routes: routesIn(text), Depth: depthOf(text), Level: min(1, column+1)}
		if len(open) > 0 {
			e.Parent = open[len(open)-1].entry
			e.Level = e.Parent.Level + 1
		}
		open, entries, marked = append(open, branch{column, e}), append(entries, e), marked || e.Depth.Set && e.Depth.Min == 0 && e.Level > 0
	}
	roots := 0
	for _, e := range entries {
		if e.Level == 0 && e.Depth.Set {
			roots++
		}
	}
	for _, e := range entries {
		switch {
		case marked:
			e.Destination = e.Depth.Set && e.Depth.Min == 0 && (e.Level > 0 || roots > 1)
		case roots > 1:
			e.Destination = e.Level == 0 && e.Depth.Set && e.Depth.Min == 0
		default:
			e.Destination = e.Level == 1 && !e.Depth.Set
		}
	}
	return entries
}

// navName gives the words of a line before its route, depth or remark.
func navName(text string) string {
	var words []string
	for word := range strings.FieldsSeq(text) {
		if depthOf(word).Set && words == nil {
			text = strings.TrimSpace(strings.TrimPrefix(text, word))
			continue
		}
		if depthOf(word).Set || len(word) > 1 && routesIn(word) != nil || strings.HasPrefix(word, "..") {
			break
		}
		words = append(words, word)
	}
	name := bareName(strings.Join(words, " "))
	if short := bareName(text); len(short) < len(name) {
		name = short
	}
	return strings.TrimRight(name, " /·—–→")
}

// linkCards gives each entry the cards with its name, its route or a route below it.
func (m *Map) linkCards() {
	cards := map[string][]*Card{}
	for _, card := range m.Cards {
		keys := []string{plainWords(card.Name)}
		for _, route := range card.Routes {
			for keys = append(keys, route); strings.LastIndexByte(route, '/') > 0; keys = append(keys, route) {
				route = route[:strings.LastIndexByte(route, '/')]
			}
		}
		for _, key := range keys {
			if n := len(cards[key]); key != "" && (n == 0 || cards[key][n-1] != card) {
				cards[key] = append(cards[key], card)
			}
		}
	}
	for _, e := range m.Nav {
		e.Cards = slices.Clone(cards[plainWords(e.Name)])
		named := len(e.Cards)
		for _, card := range cards[firstOf(e.Routes)] {
			if !slices.Contains(e.Cards[:named], card) {
				e.Cards = append(e.Cards, card)
			}
		}
	}
}
