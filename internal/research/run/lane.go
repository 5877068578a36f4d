package run

import (
	"slices"
	"strings"
)

// A Lane is a group of dimensions that count as one source.
type Lane struct {
	Place
	Letter     string   // "" for a group that prose declares
	Dimensions []string // full names
	// Joins is the letter of the lane that this one counts with for claims about features, or "".
	Joins string
}

// Lanes are those of one file, since letters differ between the files of a run.
type Lanes []Lane

// Lettered finds a lane by its letter.
func (l Lanes) Lettered(letter string) (Lane, bool) {
	i := slices.IndexFunc(l, func(lane Lane) bool { return lane.Letter == letter && letter != "" })
	if i < 0 {
		return Lane{}, false
	}
	return l[i], true
}

// DimensionsOf gives the dimensions that an anchor of the file cites, by name or by the letter of their lane.
func (r *Rollup) DimensionsOf(anchor Anchor) []string {
	if lane, ok := r.Lanes.Lettered(anchor.Lane); ok {
		return lane.Dimensions
	}
	return anchor.Dimensions
}

// mostLanes is above the count of letters, and keeps a long table from being searched for every claim.
const mostLanes = 64

// withRow adds a row of a lane table.
func (l Lanes) withRow(p *passage, doc *Doc, terms *anchorTerms) Lanes {
	cells := p.cells()
	if len(cells) < 2 || len(l) >= mostLanes {
		return l
	}
	lane := Lane{Place: p.place(doc, 0, len(p.text))}
	for word := range strings.FieldsSeq(p.text[cells[0].Start:cells[0].End]) {
		if word = strings.Trim(word, ".:()"); len(word) == 1 && word[0]-'A' < 26 {
			lane.Letter = word
			break
		}
	}
	members, _, _ := strings.Cut(p.text[cells[1].Start:cells[1].End], "(")
	if lane.Dimensions = terms.dimensionsIn(members); lane.Dimensions == nil {
		return l
	}
	remark := claimLine(p.text[cells[1].End:])
	for _, phrase := range [...]string{"joins ", "not independent of ", "Not independent of ", "NOT independent of "} {
		_, rest, _ := strings.Cut(remark, phrase)
		if rest = strings.TrimPrefix(rest, "lane "); rest != "" && rest[0]-'A' < 26 && (len(rest) == 1 || !isNameByte(rest[1])) {
			lane.Joins = rest[:1]
		}
	}
	return append(l, lane)
}

// withSentence adds a group that a sentence declares, as in "website and docs are one source".
func (l Lanes) withSentence(d *draft, terms *anchorTerms) Lanes {
	if slices.ContainsFunc(d.Anchors, Anchor.NamesFile) || len(l) >= mostLanes {
		return l
	}
	text := strings.ToLower(d.Text)
	for _, phrase := range [...]string{"one source", "one lane", "one voice", "single source", "single lane", "count once", "counted once", "not independent"} {
		before, _, found := strings.Cut(text, phrase)
		if !found {
			continue
		}
		// The group is the last two or more names that only joiners part.
		var group, names []string
		for _, word := range append(claimWords(before[strings.LastIndexByte(before, ';')+1:]), "") {
			if name := terms.dimension(word); name != "" {
				names = append(names, name)
			} else if word != "and" && word != "with" && word != "the" {
				if len(names) > 1 {
					group = names
				}
				names = nil
			}
		}
		if group != nil && !strings.HasSuffix(before, "not ") && !strings.HasSuffix(before, "than ") {
			return append(l, Lane{Place: d.Place, Dimensions: group})
		}
	}
	return l
}

func (t *anchorTerms) dimensionsIn(text string) (names []string) {
	for _, word := range claimWords(text) {
		if name := t.dimension(word); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
