package run

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/token"
)

func (r *Run) readCoverage() {
	doc := r.require(CoverageFile)
	if doc == nil {
		return
	}
	c := &Coverage{Doc: doc, Scorecard: r.readScorecard(doc),
		NotLocated: doc.Section("claimed but not located", "claimed not located", "not located", "dispositions"),
		Derivation: doc.Section("scorecard derivation", "derivation"),
	}
	r.Coverage = c
	queue := doc.Section("located but not walked", "located not walked", "re walk queue", "rewalk queue", "walk queue")
	matrix := doc.current(func(t *Table) bool {
		return t.Column("located") >= 0 && t.Column("feature", "claimed", "capability") >= 0 && !queue.holds(t.Place) && !c.NotLocated.holds(t.Place)
	})
	for _, table := range matrix {
		r.addFeatures(table)
	}
	if c.Features == nil {
		r.problem(doc.Top(), "found no coverage matrix, with the columns Feature and Located?")
	}
	index := indexFeatures(c.Features)
	c.readDispositions(index, matrix)
	if queue != nil {
		c.readQueue(index, queue)
	}
	index.flagBuried(doc)
	if r.Map != nil {
		index.flagBuried(r.Map.Doc)
	}
}

func (r *Run) readScorecard(doc *Doc) *Scorecard {
	const key = "coverage_scorecard"
	field := doc.Frontmatter.Get(key)
	if field == nil {
		field = scorecardInBody(doc, key)
	}
	if field == nil {
		r.problem(doc.Top(), "found no %s block", key)
		return nil
	}
	// Fields that slipped out to the top level still belong to it.
	all := slices.Concat(field.Fields, slices.DeleteFunc(slices.Clone(doc.Frontmatter), func(f markdown.Field) bool { return f.Key == key }))
	f := fields{r, doc, all}
	return &Scorecard{Place: doc.valueOf(field).Place, Fields: all,
		Claimed: f.number("features_claimed"), Located: f.number("features_located"), Walked: f.number("features_walked"),
		LocationRate: f.number("feature_location_rate"), FlowCoverage: f.number("flow_coverage"), ScreenshotCoverage: f.number("screenshot_coverage"),
		SurfacesMapped: f.number("ia_surfaces_mapped"), NavComplete: f.flag("ia_nav_complete"), NavCoverage: f.number("ia_nav_coverage"),
		Destinations: f.number("d0_destinations_total"), DestinationsCarded: f.number("d0_destinations_with_surface_card"),
		BackendOnly: f.number("features_backend_located_only"), NotLocated: f.number("features_not_located_at_all", "claimed_not_located"),
		Undispositioned: f.number("claimed_but_not_located_undispositioned", "claimed_not_located_undispositioned"),
		LocatedAnyLane:  f.number("features_located_any_lane"),
		FlowsIdentified: f.number("flows_identified"), FlowsInferred: f.number("flows_diagrammed_inferred"), FlowsObserved: f.number("flows_diagrammed_observed"),
		ScreenshotCoverageLive: f.number("screenshot_coverage_live"), ExperientialGated: f.flag("experiential_gated"),
		Blockers: append(f.list("blockers"), f.list("walk_blocked_by")...),
	}
}

// scorecardInBody finds a scorecard that stands further down, between rules or in a code block.
func scorecardInBody(doc *Doc, key string) *markdown.Field {
	text := doc.File.Text
	start := strings.Index("\n"+text, "\n"+key+":")
	if start < 0 {
		return nil
	}
	end := start
	for line := range strings.Lines(text[start:]) {
		if end > start && !strings.ContainsRune(" \t#\n", rune(line[0])) {
			break
		}
		end += len(line)
	}
	return markdown.ReadFields(text, start, end).Get(key)
}

func (r *Run) addFeatures(table *Table) {
	var (
		id, name, source = table.Column("id", "row"), table.Column("feature", "claimed feature", "claimed", "capability"), table.Column("source", "src", "sources")
		located, walked  = table.Column("located"), table.Column("walked")
		where, depth     = table.Column("route", "where", "location"), table.Column("depth")
		band             = table.Column("conf", "confidence")
		note             = table.Column("note", "notes", "disposition")
	)
	for _, row := range table.Rows {
		if row.filled() < 2 || row.Cell(name).Blank() {
			continue // a label between rows, or a row that is struck out
		}
		f := &Feature{Row: row, Name: bareName(row.Cell(name).Text),
			LocatedCell: row.Cell(located), WalkedCell: row.Cell(walked), Source: row.Cell(source), Where: row.Cell(where),
			Note: row.Cell(note), Band: BandOf(row.Cell(band).Text),
		}
		if !row.Cell(id).Blank() {
			f.ID = strings.Trim(row.Cell(id).Text, "#.")
		}
		f.Located, f.Walked, f.Sources = markOf(f.LocatedCell.Text), markOf(f.WalkedCell.Text), r.claimSources(f.Source.Text)
		f.Routes, f.Depth = routesIn(f.Where.Text), depthOf(f.Where.Text+" "+row.Cell(depth).Text)
		if f.Located == Unmarked {
			r.problem(f.LocatedCell.Place, "the Located? cell of %q holds none of ✅, ⚠ and ❌", f.Name)
		}
		r.Coverage.Features = append(r.Coverage.Features, f)
	}
}

// claimSources reads a Source cell, which may abbreviate: "W, D" or "web + changelog".
func (r *Run) claimSources(text string) (sources []string) {
	for _, word := range slugsOf(text) {
		switch word {
		case "w", "web", "site", "marketing", "homepage", "home", "pricing":
			word = "website"
		case "d", "doc", "help":
			word = "docs"
		case "c", "cl", "changelog":
			word = "community"
		}
		if d, known := r.Settings.Dimension(word); known && !slices.Contains(sources, d.Name) {
			sources = append(sources, d.Name)
		}
	}
	return sources
}

func (c *Coverage) readQueue(index *featureIndex, section *Section) {
	c.Queue = &Queue{Section: section, Count: Number{Value: Value{Place: section.Place}}}
	for _, f := range index.namedIn(c.Doc, section) {
		f.Queued = true
	}
	for _, block := range section.Blocks {
		if block.Kind != markdown.Paragraph {
			continue
		}
		for _, sentence := range statementsOf(TextOf(block)) {
			c.Queue.readSentence(sentence, c.PlaceOf(block))
		}
	}
}

// readSentence notes a sentence such as "All 15 located rows are queued".
func (q *Queue) readSentence(sentence string, at Place) {
	words := token.LowerWords(sentence)
	if !slices.ContainsFunc(words, func(w string) bool { return strings.HasPrefix(w, "queue") }) && !says(sentence, "re walk", "rewalk") {
		return
	}
	if says(sentence, "not queued", "not yet queued", "never queued") {
		return
	}
	counted := func(word string) bool {
		return slices.Contains([]string{"located", "row", "rows", "feature", "features", "unwalked"}, word)
	}
	whole := func(word string) bool {
		return slices.Contains([]string{"all", "every", "each", "entire", "whole", "everything"}, word)
	}
	rest := func(word string) bool { return word == "remaining" || word == "other" || word == "rest" }
	for i, word := range words[:len(words)-1] {
		before, next := "", words[i+1]
		if i > 0 {
			before = words[i-1]
		}
		hundredths, _, end, isNumber := leadingNumber(word)
		// "Of the 17 located" is the whole from which the queue is taken.
		ofWhole := before == "of" || i > 1 && before == "the" && words[i-2] == "of" && (i == 2 || !whole(words[i-3]))
		if isNumber && end == len(word) && (rest(before) || !q.Count.Valid && !ofWhole && (counted(next) || before == "all")) {
			q.Count = Number{Value: Value{Place: at, Set: true, Text: word}, Valid: true, Hundredths: hundredths}
		}
		if (whole(word) || rest(word)) && before != "not" && (slices.ContainsFunc(words[i+1:min(len(words), i+4)], counted) ||
			isDigit(next[0]) || slices.Contains([]string{"are", "is", "of", "queued"}, next)) {
			q.All, q.Rest = true, q.Rest || rest(word)
		}
	}
}

// flagBuried marks the features that a section on buried ones names.
func (x *featureIndex) flagBuried(doc *Doc) {
	var outer *Section
	for _, section := range doc.Sections {
		// A card's heading ends in "buried" too, and a card alone flags nothing.
		if outer.holds(section.Place) || !says(bareName(section.Title), "buried") || doc.InHistory(section.Start) {
			continue
		}
		// "Promoted vs buried" may list both kinds, each under a heading of its own.
		if !section.Opens("buried") && slices.ContainsFunc(doc.Sections, func(s *Section) bool { return s.Parent == section && says(s.Title, "buried") }) {
			continue
		}
		outer = section
		for _, f := range x.namedIn(doc, section) {
			f.Flagged = true
		}
	}
}
