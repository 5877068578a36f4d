package memory

import (
	"fmt"
	"hash/maphash"
	"iter"
	"slices"

	"github.com/assay-dev/assay/internal/memory/memlog"
	"github.com/assay-dev/assay/internal/read/tree"
)

// Options describe one log or database.
type Options struct {
	Path   string // that findings give
	Source Source // SourceLog if empty
	// Content also looks for each memory's key tokens in its evidence. Where the
	// records cannot be read a second time, their texts are then held in memory.
	Content bool
	// LinksOnly is for records that have parents but no levels, and says why.
	// Only invariants 2 and 5 are then checked.
	LinksOnly string
	// Provenance also picks some records for a page to draw.
	Provenance bool
	// Passages gives findings the texts of their records.
	Passages bool
	// Root, if set, tells which evidence is from a file of credentials where its name does not.
	Root *tree.Tree
}

// A Graph takes the records of one log or database, in any order, and checks them at the end.
type Graph struct {
	options Options
	records Records
	found   *violations

	shas  names
	nodes column[node]   // by the sha's number
	edges column[uint32] // each memory's parents, side by side

	runNames names
	runs     column[run]

	texts     *texts   // nil unless content is checked, drawn or quoted
	blames    []blame  // by node; nil unless provenance is drawn
	retracted []uint32 // no longer believed, so their content is not checked
	early     earlyCheck
	quoted    int // findings that were given their texts

	decoded []byte
	parents []uint32
}

// A node is a sha that was defined or only named as a parent.
type node struct {
	content   uint64 // a fingerprint, to tell a repeated record from a conflicting one
	line, run uint32
	level     uint32
	firstEdge uint32
	edgeCount uint32
	exists    bool
	cited     bool
	grounded  bool
	support   earlySupport
}

func (n *node) isMemory() bool   { return n.level > 0 }
func (n *node) isEvidence() bool { return n.exists && n.level == 0 }

type run struct {
	line            uint32 // of its first gate or evidence
	gates, evidence uint32 // gates that update
}

// NewGraph starts an empty graph.
func NewGraph(options Options) *Graph {
	if options.Source == "" {
		options.Source = SourceLog
	}
	g := &Graph{options: options, shas: newNames(), runNames: newNames(), found: &violations{}}
	g.found.summary = SourceSummary{Path: options.Path, Source: options.Source}
	g.runNames.intern(nil)
	g.runs.push(run{})
	if options.Content || options.Provenance || options.Passages {
		g.texts = &texts{paths: newNames()}
	}
	return g
}

// Add takes a record, and keeps no part of it. A row's line is its number in the log or in the query's result.
func (g *Graph) Add(line int, record *memlog.Record) {
	if id, isNew := g.add(uint32(line), record); isNew && g.wantsText(id) && g.keepsText() {
		g.texts.keep(id, record)
	}
}

// Bad reports a line or row that gives no record. What could be read of it may be nil.
func (g *Graph) Bad(line int, partial *memlog.Record, cause error) {
	var data Data
	if partial != nil {
		data = dataOfRecord(partial)
	}
	g.found.addWorded(badRecord, line, data, "the record was not checked: "+cause.Error())
}

// add returns the node that the record defines, if it is the first to do so.
func (g *Graph) add(line uint32, record *memlog.Record) (id uint32, isNew bool) {
	switch record.Kind {
	case memlog.Gate:
		g.records.Gate++
		if r := g.runAt(line, record.Run); record.Update {
			r.gates++
		}
	case memlog.Evidence, memlog.Memory:
		return g.define(line, record)
	case memlog.Retract:
		g.records.Retract++
		if target := record.Member("target"); target.IsString() && g.texts != nil {
			g.retracted = append(g.retracted, g.nodeOf([]byte(target.String())))
		}
	case memlog.Other:
		g.records.Other++
	}
	return 0, false
}

func (g *Graph) define(line uint32, record *memlog.Record) (id uint32, isNew bool) {
	id = g.nodeOf(record.SHA)
	g.parents = g.parents[:0]
	for _, parent := range record.Parents {
		g.parents = append(g.parents, g.nodeOf(parent))
	}
	if len(g.parents) > 1 {
		slices.Sort(g.parents)
		g.parents = slices.Compact(g.parents) // a parent listed twice is one edge
	}
	g.decoded = g.decoded[:0]
	text := record.Text.Decode(&g.decoded)
	n, content := g.nodes.at(id), g.fingerprintOf(text, uint32(record.Level), g.parents)
	if n.exists && n.content != content {
		g.found.addWorded(badRecord, int(line), dataOfRecord(record),
			fmt.Sprintf("the record was not checked: its sha %s has other content on line %d", short(string(record.SHA)), n.line))
		return id, false
	}
	if record.Kind == memlog.Evidence {
		g.records.Evidence++
		g.runAt(line, record.Run).evidence++
	} else {
		g.records.Memory++
	}
	if n.exists {
		return id, false
	}
	n.content, n.line, n.run, n.level = content, line, g.runID(record.Run), uint32(record.Level)
	n.firstEdge, n.edgeCount, n.exists = g.edges.size, uint32(len(g.parents)), true
	if g.options.Content && record.Text.Present() {
		if n.support = g.early.check(id, n, text, g.parents); n.isMemory() && record.Member("thin").Present() {
			n.support = doubted
		}
	}
	for _, parent := range g.parents {
		g.edges.push(parent)
	}
	return id, true
}

// goldenRatio, as a multiplier, spreads a number over all 64 bits.
const goldenRatio = 0x9e3779b97f4a7c15

// fingerprintOf covers level, parents and text, however they were written. It
// leaves out the run: two runs may well record the same thing.
func (g *Graph) fingerprintOf(text []byte, level uint32, parents []uint32) uint64 {
	sum := maphash.Bytes(g.shas.seed, text) + uint64(level)*goldenRatio
	for _, parent := range parents {
		sum = (sum^sum>>32)*goldenRatio + uint64(parent)
	}
	return sum
}

func (g *Graph) nodeOf(sha []byte) uint32 {
	id, isNew := g.shas.intern(sha)
	if isNew {
		g.nodes.push(node{})
	}
	return id
}

func (g *Graph) runID(name []byte) uint32 {
	id, isNew := g.runNames.intern(name)
	if isNew {
		g.runs.push(run{})
	}
	return id
}

func (g *Graph) runAt(line uint32, name []byte) *run {
	r := g.runs.at(g.runID(name))
	if r.line == 0 {
		r.line = line
	}
	return r
}

func (g *Graph) parentsOf(n *node) iter.Seq2[uint32, *node] {
	return func(yield func(uint32, *node) bool) {
		for i := range n.edgeCount {
			if id := *g.edges.at(n.firstEdge + i); !yield(id, g.nodes.at(id)) {
				return
			}
		}
	}
}

// Finish checks all that was added. The graph is of no use afterwards.
func (g *Graph) Finish() Result { return resultOf(g.finish()) }

// finish drops the graph before any finding is worded, so that the two never take memory together.
func (g *Graph) finish() *violations {
	found, size := g.found, g.nodes.size
	g.shas.slots, g.runNames.slots = nil, nil
	reclaim(size)
	g.startBlaming()
	g.checkInvariants()
	g.checkContent()
	found.summary.Provenance = g.provenance()
	found.summary.Records, found.summary.NamesFiles = g.records, (g.options.Content || g.options.Provenance) && g.texts.namesFiles
	*g = Graph{}
	reclaim(size)
	return found
}
