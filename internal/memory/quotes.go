package memory

import (
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/wording"
)

const (
	// mostQuoted is how many findings get their records' texts, each of which costs a reading of the evidence below.
	mostQuoted = 2000
	// mostNoted is how many records' texts are kept at hand only to be quoted, so that a large log is checked no slower.
	mostNoted = 20_000
)

// wantsText reports whether a node's text may be asked for later.
func (g *Graph) wantsText(id uint32) bool {
	return g.options.Content || g.options.Provenance || g.options.Passages && id < mostNoted
}

func (g *Graph) mayQuote() bool {
	if !g.options.Passages || g.quoted == mostQuoted {
		return false
	}
	g.quoted++
	return true
}

// quote gives the text of a record, and of the parent in question if there is one.
func (g *Graph) quote(id, parentID uint32) (passages []finding.Passage) {
	if !g.wantsText(id) || !g.mayQuote() {
		return nil
	}
	var texts []string
	var evidence []Evidence
	for _, below := range g.evidenceBelow(id) { // a memory may quote a secret that only its evidence shows to be one
		e := g.textOf(below)
		texts, evidence = append(texts, e.Text), append(evidence, e)
	}
	masker := withValues(mask.New(texts...), g.options.Root, evidence)
	add := func(role finding.Role, id uint32, line int) {
		if words := strings.TrimSpace(masker.Apply(g.textOf(id).mask(g.options.Root).Text())); words != "" {
			passages = append(passages, finding.Passage{Role: role, Record: line, Words: wording.Clip(wording.OneLine(words), maxClaim)})
		}
	}
	if g.nodes.at(id).isMemory() {
		add(finding.AsMemory, id, 0)
	} else {
		add(finding.AsEvidence, id, 0)
	}
	if parentID != noParent && parentID != id {
		add(finding.AsParent, parentID, int(g.nodes.at(parentID).line))
	}
	return passages
}
