package run

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
)

// dispositionsIn gives the kinds of disposition that a text states, in order, but for those it denies.
func dispositionsIn(text string) (kinds []string) {
	spellings := [...]struct{ words, kind string }{
		{"deeper than looked", DeeperThanLooked},
		{"edition gated", EditionGated}, {"edition plan gated", EditionGated}, {"plan gated", EditionGated},
		{"roadmap not shipped", RoadmapNotShipped}, {"roadmap only", RoadmapNotShipped},
		{"over claim", OverClaim}, {"overclaim", OverClaim}, {"over claims", OverClaim},
		{"not yet reachable", NotYetReachable}, {"unreachable this run", UnreachableThisRun},
		{"vendor operated", VendorOperated}, {"partner side", PartnerSide},
	}
	plain := " " + plainWords(text) + " "
	for at := 1; at < len(plain); at += strings.IndexByte(plain[at:], ' ') + 1 {
		for _, s := range spellings {
			if rest, found := strings.CutPrefix(plain[at:], s.words); found && rest[0] == ' ' {
				if !denies(plain[:at]) && !slices.Contains(kinds, s.kind) {
					kinds = append(kinds, s.kind)
				}
				at += len(s.words) - 1
				break
			}
		}
	}
	return kinds
}

// denies reports whether the words before a disposition take it back.
func denies(before string) bool {
	for _, filler := range []string{"marketing ", "a ", "an ", "as ", "dispositioned "} {
		if strings.HasSuffix(before, " "+filler) {
			before = strings.TrimSuffix(before, filler)
		}
	}
	before = strings.TrimSuffix(before, " ")
	switch last := before[strings.LastIndexByte(before, ' ')+1:]; last {
	case "no", "none", "never", "nothing", "nowhere":
		return false // it answers whether the row was located, and its punctuation is gone
	case "previously", "prior", "formerly":
		return true
	default:
		return prose.Negates(last) || strings.HasSuffix(before, " no longer") || strings.HasSuffix(before, " rather than")
	}
}

// looksBack reports whether a text speaks of a disposition that was since changed.
func looksBack(text string) bool {
	return says(text, "previously", "formerly", "originally", "prior", "no longer", "now located",
		"reversed", "reverses", "revised", "retracted", "withdrawn", "moved from", "promoted from")
}

// A reference is a "same as 12", to be followed once every disposition is known.
type reference struct {
	from, to *Feature
	Disposition
}

func (c *Coverage) readDispositions(index *featureIndex, matrix []*Table) {
	var references []reference
	state := func(features []*Feature, kinds []string, text string, at Place) {
		for _, f := range features {
			f.dispose(kinds, text, at)
			for _, to := range index.sameAs(text, f) {
				references = append(references, reference{f, to, Disposition{Place: at, Text: text}})
			}
		}
	}
	for _, f := range c.Features {
		for _, cell := range []Cell{f.Note, f.Where, f.LocatedCell} {
			state([]*Feature{f}, dispositionsIn(cell.Text), cell.Text, cell.Place)
		}
	}
	for _, table := range c.Tables {
		column := table.Column("disposition")
		if table.History || slices.Contains(matrix, table) || column < 0 && !c.NotLocated.holds(table.Place) {
			continue
		}
		for _, row := range table.Rows {
			kinds := dispositionsIn(row.Cell(column).Text)
			if column < 0 {
				kinds = dispositionsAround(row.Text, row.Block)
			}
			state(index.keyed(row), kinds, row.Text, row.Place)
		}
	}
	for _, block := range c.Blocks {
		if at := c.PlaceOf(block); (block.Kind == markdown.Paragraph || block.Kind == markdown.Heading) && !c.InHistory(at.Start) {
			c.proseDispositions(index, block, state)
		}
	}
	followReferences(references)
}

// followReferences gives a row with no disposition that of the row it defers to, along any chain.
func followReferences(references []reference) {
	for changed := true; changed; {
		changed = false
		for _, ref := range references {
			if ref.from.Dispositions == nil && ref.to.Dispositions != nil {
				ref.from.dispose([]string{ref.to.Dispositions[0].Kind}, ref.Text, ref.Place)
				changed = changed || ref.from.Dispositions != nil
			}
		}
	}
}

// proseDispositions gives each row that a paragraph lists the disposition of its sentence, or else the nearest before it.
func (c *Coverage) proseDispositions(index *featureIndex, block *markdown.Block, state func([]*Feature, []string, string, Place)) {
	text, at := TextOf(block), c.PlaceOf(block)
	inSection := c.NotLocated.holds(at)
	kinds := dispositionsAround(text, block)
	if kinds == nil && !inSection {
		return
	}
	kinds, historical := kinds[:min(1, len(kinds))], looksBack(text)
	for i, sentence := range statementsOf(text) {
		own := dispositionsIn(sentence)
		if own != nil {
			kinds = own
		}
		if own == nil && !inSection || says(sentence, "undispositioned", "no disposition", "not dispositioned") {
			continue
		}
		subject, _, _ := strings.Cut(sentence, "same as")
		features := index.listed(subject, i == 0)
		if features == nil && inSection && own != nil {
			features = index.names(subject)
		} else if features == nil && inSection && i == 0 && block.Item {
			features = index.itemNames(subject)
		}
		if inSection && own != nil {
			features = append(features, index.unlocatedDepthLike(subject, features)...)
		}
		if own == nil && historical {
			features = slices.DeleteFunc(features, func(f *Feature) bool { return f.Located == Yes })
		}
		if subject != sentence && own == nil {
			state(features, nil, sentence, at)
		} else {
			state(features, kinds, sentence, at)
		}
	}
}

// dispositionsAround looks in a block's text, then in what introduces it, then in its heading.
func dispositionsAround(text string, block *markdown.Block) []string {
	if kinds := dispositionsIn(text); kinds != nil {
		return kinds
	}
	lead := block.Lead
	if lead != nil && lead.Kind == markdown.HeaderRow {
		lead = lead.Lead
	}
	for _, around := range []*markdown.Block{lead, block.Section} {
		// One that gives several is a legend.
		if around != nil {
			if kinds := dispositionsIn(TextOf(around)); len(kinds) == 1 {
				return kinds
			}
		}
	}
	return nil
}

func (f *Feature) dispose(kinds []string, text string, at Place) {
	if f.Located == Yes && kinds != nil && looksBack(text) {
		return // what the row was filed as before it was found
	}
	for _, kind := range kinds {
		f.Dispositions = append(f.Dispositions, Disposition{Place: at, Kind: kind, Text: text})
	}
}

// sameAs gives the rows that a text defers to: "same as 12", "as for row A5", "ditto".
func (x *featureIndex) sameAs(text string, from *Feature) []*Feature {
	text = strings.ToLower(text)
	for _, phrase := range []string{"same as ", "same disposition as ", "as for ", "see row ", "as row "} {
		if _, rest, found := strings.Cut(text, phrase); found {
			if tokens := idTokens(strings.TrimPrefix(strings.TrimPrefix(rest, "row "), "#")); len(tokens) > 0 {
				if i, isID := x.byID[tokens[0]]; isID {
					return x.features[i : i+1]
				}
			}
		}
	}
	if i := x.byID[strings.ToLower(from.ID)]; i > 0 && (strings.HasPrefix(text, "same as above") || strings.HasPrefix(text, "ditto")) {
		return x.features[i-1 : i]
	}
	return nil
}
