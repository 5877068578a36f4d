package memory

import (
	"cmp"
	"math"
	"slices"
)

// A componentSearch is Tarjan's algorithm with a stack of its own, so that a
// chain of any depth takes no recursion. It finishes a component only after all
// that it rests on, which is also the order in which groundedness spreads.
type componentSearch struct {
	*Graph
	// low is 0 before a node is met, then the lowest rank on the stack that it
	// is known to reach, and at last finished.
	low   []uint32
	stack column[uint32] // nodes whose component is not finished; a node's rank is its place, from 1
	path  column[visit]
}

const finished = math.MaxUint32

type visit struct{ id, rank, nextEdge uint32 }

// checkComponents reports each cycle of two or more records, and marks the memories that are grounded.
func (g *Graph) checkComponents() {
	s := componentSearch{Graph: g, low: make([]uint32, g.nodes.size)}
	for id, n := range g.nodes.all() {
		if n.edgeCount > 0 && s.low[id] == 0 {
			s.search(id)
		}
	}
}

func (s *componentSearch) enter(id uint32) {
	s.stack.push(id)
	s.low[id] = s.stack.size
	s.path.push(visit{id: id, rank: s.stack.size})
}

func (s *componentSearch) search(root uint32) {
	for s.enter(root); s.path.size > 0; {
		v := s.path.at(s.path.size - 1)
		n := s.nodes.at(v.id)
		if v.nextEdge == n.edgeCount {
			if s.path.size--; s.low[v.id] == v.rank {
				s.finishComponent(v.rank - 1)
			}
			continue
		}
		parentID := *s.edges.at(n.firstEdge + v.nextEdge)
		parent := s.nodes.at(parentID)
		if parent.edgeCount > 0 {
			if s.low[parentID] == 0 {
				s.enter(parentID) // this edge is taken up again afterwards
				continue
			}
			s.low[v.id] = min(s.low[v.id], s.low[parentID])
		}
		n.grounded = n.grounded || parent.grounded || parent.isEvidence()
		v.nextEdge++
	}
}

// finishComponent takes the nodes from start upwards off the stack. Whatever
// grounds one of them has by now reached the first, through which it was entered.
func (s *componentSearch) finishComponent(start uint32) {
	grounded := s.nodes.at(*s.stack.at(start)).grounded
	var members []uint32
	for i := start; i < s.stack.size; i++ {
		id := *s.stack.at(i)
		s.low[id], s.nodes.at(id).grounded = finished, grounded
		if s.stack.size-start > 1 {
			members = append(members, id)
		}
	}
	s.stack.size = start
	if members != nil {
		slices.SortFunc(members, func(a, b uint32) int {
			return cmp.Or(cmp.Compare(s.nodes.at(a).line, s.nodes.at(b).line), cmp.Compare(a, b))
		})
		s.reportCycle(members)
	}
}
