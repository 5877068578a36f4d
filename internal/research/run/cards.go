package run

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
)

func (r *Run) readMap() {
	doc := r.require(MapFile)
	if doc == nil {
		return
	}
	r.Map = &Map{Doc: doc, Nav: navEntries(doc)}
	images := r.indexImages()
	for i, section := range doc.Sections {
		grouping := i+1 < len(doc.Sections) && doc.Sections[i+1].Parent == section
		if isCard(section, grouping) && !doc.InHistory(section.Start) && (r.Map.Cards == nil || !r.Map.Cards[len(r.Map.Cards)-1].holds(section.Place)) {
			card := newCard(doc, section)
			images.attach(doc, card)
			r.Map.Cards = append(r.Map.Cards, card)
		}
	}
	r.Map.linkCards()
	if r.Map.Cards == nil && r.Map.Nav == nil {
		r.problem(doc.Top(), "found neither a nav tree nor a Surface cards heading with cards below it")
	}
}

// standAloneName gives the name in a heading such as "Surface card — Invoices".
func standAloneName(title string) (string, bool) {
	const prefix = "surface card"
	if len(title) <= len(prefix) || !strings.EqualFold(title[:len(prefix)], prefix) || strings.ContainsRune("sS", rune(title[len(prefix)])) {
		return title, false
	}
	return strings.TrimLeft(title[len(prefix):], " —–-:"), true
}

// isCard tells a card from a heading that groups cards, or that remarks on them.
func isCard(s *Section, grouping bool) bool {
	if _, alone := standAloneName(s.Title); alone {
		return true
	}
	under := s.Parent
	for under != nil && !says(under.Title, "surface cards") {
		under = under.Parent
	}
	if under == nil {
		return false
	}
	labelled := false
	for _, block := range s.Blocks {
		if block.Kind == markdown.Heading {
			if _, alone := standAloneName(block.Text); grouping && !labelled && (alone || routesIn(block.Text) != nil || depthOf(block.Text).Set) {
				return false
			}
			break
		}
		labelled = labelled || slices.ContainsFunc(labelsOf(block), func(l label) bool { return (&Card{}).field(l.name) != nil })
	}
	return labelled || routesIn(s.Title) != nil || depthOf(s.Title).Set || !grouping && strings.ContainsAny(s.Title, "·[")
}

func newCard(doc *Doc, s *Section) *Card {
	title, _ := standAloneName(s.Title)
	name := bareName(title)
	c := &Card{Section: s, Name: name, Routes: routesIn(title), Depth: depthOf(title)}
	for _, field := range []*Value{&c.Capability, &c.Entities, &c.Endpoints, &c.Gate, &c.Screenshot} {
		field.Place = s.Place
	}
	for _, block := range s.Blocks {
		for _, l := range labelsOf(block) {
			if field := c.field(l.name); field != nil && !field.Set {
				*field = l.value(doc, block)
			} else if c.Routes == nil && strings.HasPrefix(l.name, "route") {
				c.Routes = routesIn(l.value(doc, block).Text)
			}
		}
	}
	if c.Routes == nil && len(s.Blocks) > 0 && labelsOf(s.Blocks[0]) == nil && verbIn(s.Blocks[0].Text) == "" {
		c.Routes = routesIn(TextOf(s.Blocks[0]))
	}
	if !c.Depth.Set {
		c.Depth = depthOf(s.Text())
	}
	c.ScreenshotGap = says(c.Screenshot.Text, "gap", "surrogate", "none", "not captured", "not taken", "no screenshot", "missing", "would be", "n a")
	return c
}

func (c *Card) field(label string) *Value {
	switch firstOf(strings.Fields(label)) {
	case "capability", "capabilities":
		return &c.Capability
	case "entities", "entity":
		return &c.Entities
	case "endpoints", "endpoint":
		return &c.Endpoints
	case "gate", "gates", "gating":
		return &c.Gate
	case "screenshot", "screenshots":
		return &c.Screenshot
	}
	return nil
}

// A label is bold text such as "Gate:", with the text that follows it up to the next.
type label struct {
	name string // in plain words
	span.Span
}

func labelsOf(block *markdown.Block) (labels []label) {
	for _, mark := range block.Marks {
		if mark.Kind != markdown.Strong {
			continue
		}
		bold := block.Text[mark.Start:mark.End]
		name, end := bold, mark.End
		if colon := strings.IndexAny(bold, ":?"); colon >= 0 {
			name, end = bold[:colon], mark.Start+colon+1 // the value may be bold too
		} else if !strings.HasPrefix(block.Text[end:], ":") && (&Card{}).field(plainWords(bold)) == nil && plainWords(bold) != "observed" {
			continue
		}
		if n := len(labels); n > 0 {
			labels[n-1].End = max(labels[n-1].Start, mark.Start)
		}
		labels = append(labels, label{plainWords(name), span.Of(end, len(block.Text))})
	}
	return labels
}

func (l label) value(doc *Doc, block *markdown.Block) Value {
	return Value{Place: doc.PlaceIn(block, l.Start, l.End), Set: true, Text: strings.Trim(textBetween(block, l.Start, l.End), " :·|—")}
}
