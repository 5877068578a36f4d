package store

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Node is a memory or a piece of evidence, with all that it rests on.
type Node struct {
	Row
	RestsOn    []*Node
	Missing    []string // parents that the log does not hold
	Retraction *Row     // the record that retracted it, if one did
	// Hidden is true if it was retracted, or all that it rests on is hidden.
	Hidden bool
}

// Errors for a sha that names no single record.
var (
	ErrUnknownSHA   = errors.New("no record has the sha")
	ErrAmbiguousSHA = errors.New("more than one record has the sha")
)

// MinSHA is how far a sha may be shortened.
const MinSHA = 4

// ShortSHA is a sha as messages show it.
func ShortSHA(sha string) string { return sha[:min(len(sha), 12)] }

// find gives the one record whose sha starts so.
func (s *snapshot) find(short string) (*Row, error) {
	prefix := strings.ToLower(short)
	if len(prefix) < MinSHA || len(prefix) > 64 || strings.Trim(prefix, "0123456789abcdef") != "" {
		return nil, fmt.Errorf("a sha is %d to 64 hexadecimal digits", MinSHA)
	}
	rows, err := s.withPrefix(prefix)
	switch {
	case err != nil:
		return nil, err
	case len(rows) == 0:
		return nil, fmt.Errorf("%w %s", ErrUnknownSHA, prefix)
	case len(rows) > 1:
		var candidates []string
		for _, row := range rows[:min(len(rows), maxCandidates)] {
			candidates = append(candidates, ShortSHA(row.SHA)+" ("+row.Kind+")")
		}
		return nil, fmt.Errorf("%w %s: %s", ErrAmbiguousSHA, prefix, strings.Join(candidates, ", "))
	}
	return rows[0], nil
}

// node gives the memory or evidence whose sha starts so.
func (s *snapshot) node(short string) (*Node, error) {
	row, err := s.find(short)
	if err != nil {
		return nil, err
	}
	if !row.isNode() {
		return nil, fmt.Errorf("%s is a %s record, not a memory or evidence", ShortSHA(row.SHA), row.Kind)
	}
	nodes, err := s.nodes([]*Row{row})
	if err != nil {
		return nil, err
	}
	return nodes[0], nil
}

// nodes loads what rows rest on, a level at a time.
func (s *snapshot) nodes(rows []*Row) ([]*Node, error) {
	known := map[string]*Node{}
	for level := rows; len(level) > 0; {
		var wanted []string
		for _, row := range level {
			known[row.SHA] = &Node{Row: *row}
			wanted = append(wanted, row.Parents...)
		}
		var err error
		if level, err = s.withSHA(slices.DeleteFunc(wanted, func(sha string) bool { return known[sha] != nil })); err != nil {
			return nil, err
		}
	}
	retractions, err := s.naming(slices.Collect(maps.Keys(known)))
	if err != nil {
		return nil, err
	}
	for _, row := range retractions {
		if node := known[row.Target]; row.Kind == KindRetract && node.Retraction == nil {
			node.Retraction = row
		}
	}
	for _, node := range slices.SortedFunc(maps.Values(known), func(a, b *Node) int { return bySeq(&a.Row, &b.Row) }) {
		node.link(known)
	}
	nodes := make([]*Node, len(rows))
	for i, row := range rows {
		nodes[i] = known[row.SHA]
	}
	return nodes, nil
}

// link joins a node to its parents, which have been linked already. A parent that comes later in
// the log counts as missing, so that no damage can make a cycle.
func (n *Node) link(known map[string]*Node) {
	for _, sha := range n.Parents {
		if parent := known[sha]; parent != nil && parent.Seq < n.Seq {
			n.RestsOn = append(n.RestsOn, parent)
		} else {
			n.Missing = append(n.Missing, sha)
		}
	}
	n.settle()
}

func (n *Node) settle() {
	n.Hidden = n.Retraction != nil || len(n.RestsOn) > 0 && !slices.ContainsFunc(n.RestsOn, func(p *Node) bool { return !p.Hidden })
}

// above gives every memory that rests on a record, directly or not, in the order of the log.
func (s *snapshot) above(sha string) ([]*Node, error) {
	var rows []*Row
	seen := map[int64]bool{}
	for level := []string{sha}; len(level) > 0; {
		children, err := s.children(level)
		if err != nil {
			return nil, err
		}
		level = nil
		for _, child := range children {
			if !seen[child.Seq] {
				seen[child.Seq] = true
				rows, level = append(rows, child), append(level, child.SHA)
			}
		}
	}
	slices.SortFunc(rows, bySeq)
	return s.nodes(rows)
}

// EvidenceBelow gives the evidence that some records rest on, directly or not, each once.
func EvidenceBelow(nodes ...*Node) []*Node {
	return slices.DeleteFunc(below(nodes), func(n *Node) bool { return n.Kind != KindEvidence })
}

// below gives some records and all that they rest on, the nearest first.
func below(nodes []*Node) (all []*Node) {
	seen := map[*Node]bool{}
	for queue := slices.Clone(nodes); len(queue) > 0; queue = queue[1:] {
		if node := queue[0]; !seen[node] {
			seen[node], queue, all = true, append(queue, node.RestsOn...), append(all, node)
		}
	}
	return all
}
