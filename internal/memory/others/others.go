// Package others reads the memory of systems whose formats are known: the MCP reference server's
// knowledge graph, beads, mem0 and claude-mem. None of them keeps evidence.
package others

import (
	"fmt"
	"maps"
	"slices"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/memlog"
	"github.com/assay-dev/assay/internal/memory/store"
)

// The systems.
const (
	Reference = "the MCP memory server"
	Beads     = "beads"
	Mem0      = "mem0"
	ClaudeMem = "claude-mem"
)

// A Store is what one file holds. A database's rows are all on line 1.
type Store struct {
	System  string
	Entries []Entry
	Notes   []string // what was passed over

	anchors map[string]bool // what an edge may lead to, beside the entries
	edges   []edge
	faults  []fault
}

// An Entry is an entity, an issue or a memory.
type Entry struct {
	ID    string
	Line  int
	Says  []string // its texts, if they speak of today's repository
	Plans bool     // they tell of work that is still to be done
	Files []string // that it was learnt from

	facts []string // that must not repeat
	scope string   // within which they must not
}

type edge struct {
	from, to, kind string
	line           int
	order          string // edges of the same order must not form a cycle; "" if they may
}

type fault struct {
	line    int
	message string
}

// Check finds the edges that lead nowhere or in a circle, the repeats, and the records that cannot be read.
func (s *Store) Check(path string) memory.Result {
	account := memory.NewAccount(s.System, path, len(s.Entries))
	if len(s.edges) == 0 {
		account.Skip(&memory.RuleDanglingParent, memory.NotApplicable, "it has no edges")
	} else {
		account.Checked(&memory.RuleDanglingParent, s.dangling(path))
	}
	if slices.ContainsFunc(s.edges, func(e edge) bool { return e.order != "" }) {
		account.Checked(&memory.RuleCycle, s.cycles(path))
	} else {
		account.Skip(&memory.RuleCycle, memory.NotApplicable, "no edge puts its records in an order")
	}
	account.Checked(&memory.RuleDuplicate, s.duplicates(path))
	var bad []finding.Finding
	for _, f := range s.faults {
		bad = append(bad, memory.RuleBadRecord.At(path, f.line, "the record was not checked: "+f.message))
	}
	account.Checked(&memory.RuleBadRecord, bad)
	result := account.Result()
	if result.Summary.Sources[0].Notes = s.Notes; s.System == Mem0 || s.System == ClaudeMem {
		result.Summary.Sources[0].Source = memory.SourceDB
	}
	return result
}

func (s *Store) dangling(path string) (findings []finding.Finding) {
	exists := maps.Clone(s.anchors)
	for _, e := range s.Entries {
		exists[e.ID] = true
	}
	for _, e := range s.edges {
		for _, end := range slices.Compact([]string{e.from, e.to}) {
			if exists[end] {
				continue
			}
			from, to := memory.Quoted(e.from), memory.Quoted(e.to)
			f := memory.RuleDanglingParent.At(path, e.line, fmt.Sprintf("%q %s %q, but %q does not exist", from, memory.Quoted(e.kind), to, memory.Quoted(end)))
			f.Subject, f.Data = from+" "+to, memory.EdgeData{Data: memory.Data{Invariant: 2, SHA: from, Source: memory.SourceLog}, Parent: to}
			findings = append(findings, f)
		}
	}
	return findings
}

// cycles takes each order by itself, since a whole rightly contains what is part of it.
func (s *Store) cycles(path string) (findings []finding.Finding) {
	orders := map[string][]edge{}
	for _, e := range s.edges {
		if e.order != "" {
			orders[e.order] = append(orders[e.order], e)
		}
	}
	for _, order := range slices.Sorted(maps.Keys(orders)) {
		records, lines := map[string]*memlog.Record{}, map[string]int{}
		for _, e := range orders[order] {
			if records[e.from] == nil {
				records[e.from], lines[e.from] = &memlog.Record{Kind: memlog.Memory, Level: 1, SHA: []byte(e.from)}, e.line
			}
			records[e.from].Parents = append(records[e.from].Parents, []byte(e.to))
		}
		graph := memory.NewGraph(memory.Options{Path: path, LinksOnly: "it has no levels"})
		for _, id := range slices.Sorted(maps.Keys(records)) {
			graph.Add(lines[id], records[id])
		}
		for _, f := range graph.Finish().Findings {
			if f.Rule == memory.RuleCycle.ID {
				memory.DropLevel(&f)
				f.Message, f.Subject = fmt.Sprintf("%s (%s)", f.Message, memory.Quoted(order)), memory.Quoted(order)+" "+f.Subject
				findings = append(findings, f)
			}
		}
	}
	return findings
}

func (s *Store) duplicates(path string) (findings []finding.Finding) {
	first := map[[2]string]string{}
	for _, e := range s.Entries {
		for _, fact := range e.facts {
			key := [2]string{e.scope, store.Gist(fact)}
			earlier, isRepeat := first[key]
			if !isRepeat || key[1] == "" {
				first[key] = e.ID
				continue
			}
			message := fmt.Sprintf("%q says what %q does", memory.Quoted(e.ID), memory.Quoted(earlier))
			if earlier == e.ID {
				message = fmt.Sprintf("%q says this twice", memory.Quoted(e.ID))
			}
			f := memory.RuleDuplicate.At(path, e.Line, message)
			f.Claim = memory.Quoted(fact)
			f.Subject = memory.Quoted(e.ID) + " " + f.Claim
			findings = append(findings, f)
		}
	}
	return findings
}
