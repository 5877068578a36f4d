package memory

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/mask"
)

// A Provenance is as much of a graph as a page can draw, whatever the graph's size. It holds no secret.
type Provenance struct {
	Faulty []Lineage // one of each kind of fault, the gravest first, then a second of each, and so on
	Sound  []Lineage // spread over the log, summaries first

	Records, RecordsDrawn int // evidence and memories, each sha once
	Faults, FaultsDrawn   int // those of them that break a rule
}

// How many lineages are drawn.
const (
	mostOfEachFault = 4
	mostSound       = 6
)

// mostKeptChunks bounds the texts that are held only to be drawn, when the input cannot be read twice.
const mostKeptChunks = 16 << 20 / arenaChunk

// A blame is what the checks said of a node.
type blame struct {
	cycle  uint32 // the first member of its cycle, plus one
	faults uint16 // a bit for each check
	drawn  bool
	traced bool // drawn with its parents, so that it needs no lineage of its own
}

func (b blame) has(c check) bool { return b.faults&(1<<c) != 0 }

func gravestFirst() []check {
	return []check{cycle, danglingParent, orphan, levelMismatch, ungrounded, unsupported, uncitedEvidence}
}

func (g *Graph) keepsText() bool {
	return g.options.Content || len(g.texts.kept.chunks) < mostKeptChunks
}

func (g *Graph) startBlaming() {
	if g.options.Provenance {
		g.blames = make([]blame, g.nodes.size)
	}
}

func (g *Graph) blame(c check, id uint32) {
	if g.blames != nil {
		g.blames[id].faults |= 1 << c
	}
}

func (g *Graph) blameCycle(members []uint32) {
	if g.blames == nil {
		return
	}
	for _, id := range members {
		g.blame(cycle, id)
		g.blames[id].cycle = members[0] + 1
	}
}

// A sampler picks and traces the lineages of a graph that has been checked.
type sampler struct {
	*Graph
	Provenance
}

func (g *Graph) provenance() *Provenance {
	if len(g.blames) == 0 {
		return nil
	}
	s := sampler{Graph: g}
	slices.Sort(g.retracted)
	for range mostOfEachFault { // in turns, so that a rare fault does not drown among common ones
		for _, c := range gravestFirst() {
			if id := slices.IndexFunc(g.blames, func(b blame) bool { return b.has(c) && !b.traced }); id >= 0 {
				s.Faulty = append(s.Faulty, s.lineage(uint32(id)))
			}
		}
	}
	s.sampleSound()
	for id, b := range g.blames {
		if g.nodes.at(uint32(id)).exists {
			s.count(b)
		}
	}
	p := s.Provenance // a copy, which does not keep the graph alive
	return &p
}

func (s *sampler) count(b blame) {
	if s.Records++; b.drawn {
		s.RecordsDrawn++
	}
	if b.faults != 0 {
		if s.Faults++; b.drawn {
			s.FaultsDrawn++
		}
	}
}

// sampleSound takes memories that nothing cites, since the rest are seen beneath them,
// and that have no fault anywhere below. Half are summaries, if there are that many.
func (s *sampler) sampleSound() {
	tainted := s.tainted()
	var summaries, firstHand []uint32
	for id, n := range s.nodes.all() {
		switch {
		case !n.isMemory() || n.cited || tainted[id]:
		case n.level > 1:
			summaries = append(summaries, id)
		default:
			firstHand = append(firstHand, id)
		}
	}
	picked := spread(summaries, max(mostSound/2, mostSound-len(firstHand)))
	for _, id := range append(picked, spread(firstHand, mostSound-len(picked))...) {
		s.Sound = append(s.Sound, s.lineage(id))
	}
}

// tainted tells the nodes that have a fault, or rest on one. An edge that does not
// lead one level down is itself a fault, so one pass from the lowest level up settles all.
func (s *sampler) tainted() []bool {
	tainted := make([]bool, s.nodes.size)
	var summaries []uint32
	for id, n := range s.nodes.all() {
		if tainted[id] = s.blames[id].faults != 0; n.level > 1 && !tainted[id] {
			summaries = append(summaries, id)
		}
	}
	slices.SortFunc(summaries, func(a, b uint32) int { return int(s.nodes.at(a).level) - int(s.nodes.at(b).level) })
	for _, id := range summaries {
		for parent := range s.parentsOf(s.nodes.at(id)) {
			tainted[id] = tainted[id] || tainted[parent]
		}
	}
	return tainted
}

// spread picks at most so many ids at even steps.
func spread(ids []uint32, most int) (picked []uint32) {
	most = min(most, len(ids))
	for i := range most {
		picked = append(picked, ids[i*len(ids)/most])
	}
	return picked
}

func (s *sampler) lineage(root uint32) Lineage {
	most := extent{records: 12, parents: 4, depth: 5, text: maxClaim}
	ids, l := trace(root, most, func(id uint32) ([]uint32, int) {
		return s.tellingParents(id, most.parents), int(s.nodes.at(id).edgeCount)
	})
	var texts []string
	var evidence []Evidence
	for _, id := range s.evidenceBelow(root) { // a memory may quote a secret that only its evidence shows to be one
		e := s.textOf(id)
		texts, evidence = append(texts, e.Text), append(evidence, e)
	}
	for i, id := range ids {
		n, a, text := s.nodes.at(id), &l.Records[i], s.textOf(id)
		a.SHA, a.Level, a.Line, a.Absent, a.Text, a.Origin = s.shas.name(id), int(n.level), int(n.line), !n.exists, text.mask(s.options.Root).Text(), text.Path
		if _, retracted := slices.BinarySearch(s.retracted, id); retracted {
			a.State = "retracted"
		}
		for _, c := range gravestFirst() {
			if s.blames[id].has(c) {
				a.Faults = append(a.Faults, c.rule().ID)
			}
		}
		b := &s.blames[id]
		b.drawn, b.traced = true, b.traced || i == 0 || a.LeftOut == 0
		texts = append(texts, text.Text, text.Path)
	}
	for i, link := range l.Links {
		if l.Links[i].Faulty = s.faultyEdge(ids[link.From], ids[link.To]); l.Records[link.To].Absent {
			l.Records[link.To].Level = l.Records[link.From].Level - 1
		}
	}
	l.hide(withValues(mask.New(texts...), s.options.Root, evidence), most)
	return l
}

func (g *Graph) faultyEdge(from, to uint32) bool {
	parent, inCycle := g.nodes.at(to), g.blames[from].cycle
	return !parent.exists || parent.level+1 != g.nodes.at(from).level || inCycle != 0 && inCycle == g.blames[to].cycle
}

// tellingParents gives at most so many parents, and prefers those that show a fault.
func (g *Graph) tellingParents(id uint32, most int) []uint32 {
	var byEdge, byFault, sound []uint32
	for parent := range g.parentsOf(g.nodes.at(id)) {
		group := &sound
		if g.faultyEdge(id, parent) {
			group = &byEdge
		} else if g.blames[parent].faults != 0 {
			group = &byFault
		}
		if len(*group) < most {
			*group = append(*group, parent)
		}
	}
	all := slices.Concat(byEdge, byFault, sound)
	return all[:min(len(all), most)]
}

// textOf gives a copy of a node's text, or nothing if that is not at hand.
func (g *Graph) textOf(id uint32) Evidence {
	if id >= g.texts.places.size {
		return Evidence{}
	}
	g.texts.release()
	text, _ := g.texts.get(id, false)
	if g.nodes.at(id).isMemory() {
		text.Path = "" // its day
	}
	return Evidence{strings.Clone(text.Path), strings.Clone(text.Text)}
}
