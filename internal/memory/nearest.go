package memory

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/wording"
)

// mostBelow is how many records below a memory are searched for its evidence.
const mostBelow = 256

// nearestPassage gives the part of a memory's evidence that shares the most with it.
func (g *Graph) nearestPassage(id uint32) []finding.Passage {
	if !g.mayQuote() {
		return nil
	}
	const between = "\n\n"
	claim, evidence := g.textOf(id).Text, g.evidenceBelow(id)
	var texts []string
	for _, id := range evidence {
		texts = append(texts, g.textOf(id).mask(g.options.Root).Text())
	}
	whole := strings.Join(texts, between)
	where, ok := token.NewText(whole).Nearest(claim)
	if !ok && len(texts) == 1 { // it shares nothing, which is worth seeing too
		where, ok = span.Span{End: len(whole)}, true
	}
	end := 0
	for i, text := range texts {
		if end += len(text) + len(between); ok && where.Start < end {
			shown := mask.New(claim, whole).Apply(whole[where.Start:where.End])
			return []finding.Passage{{Role: finding.AsEvidence, Record: int(g.nodes.at(evidence[i]).line), Words: wording.Clip(wording.OneLine(shown), maxClaim)}}
		}
	}
	return nil
}

// evidenceBelow gives the evidence among the records nearest to a memory.
func (g *Graph) evidenceBelow(id uint32) []uint32 {
	met := []uint32{id}
	for i := 0; i < len(met); i++ {
		for parent := range g.parentsOf(g.nodes.at(met[i])) {
			if len(met) == mostBelow {
				break
			}
			if !slices.Contains(met, parent) {
				met = append(met, parent)
			}
		}
	}
	return slices.DeleteFunc(met, func(id uint32) bool { return !g.nodes.at(id).isEvidence() })
}
