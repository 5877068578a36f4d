package memory

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/finding"
)

// UnsupportedData is the data of a memory whose key tokens are not in its evidence.
type UnsupportedData struct {
	Data
	Missing []Missing `json:"missing"`
}

// Summaries of summaries can make the evidence below all memories grow with the square
// of the log. So a run takes this many steps to it, and this many more for each node and edge.
const (
	baseSteps    = 1 << 22
	stepsForEach = 16
)

// mostWeighed is the most memories that a log may have for each to be weighed whole, which takes a
// hundred times as long as finding its tokens. In a larger log that is done where the writer had a doubt.
const mostWeighed = 5000

// A contentCheck holds each memory against all the evidence below it.
type contentCheck struct {
	*Graph
	support *supportCheck
	whole   bool     // every memory is weighed whole
	dense   bool     // so many texts are needed that the log is best read whole
	seenBy  []uint32 // for each node, the last memory from which it was reached, plus one
	// shortcut leads from a checked memory with one parent to the first node below that has more or none,
	// plus one, so that a chain of any depth is walked once.
	shortcut []uint32
	steps    int64
	stack    []uint32
	evidence []Evidence
}

func (g *Graph) checkContent() {
	if !g.options.Content {
		g.found.skip(unsupported, NotChecked, "pass --content to look for each memory's key tokens in its evidence")
		return
	}
	c := contentCheck{
		Graph: g, support: &g.early.support, seenBy: make([]uint32, g.nodes.size), shortcut: make([]uint32, g.nodes.size),
		steps: baseSteps + stepsForEach*(int64(g.nodes.size)+int64(g.edges.size)),
	}
	outcome, checked := &g.found.outcomes[unsupported], 0
	memories := g.believed()
	if c.whole = len(memories) <= mostWeighed; !c.whole {
		g.found.note(fmt.Sprintf("it has over %d memories, so their wording was weighed only where a token is missing or `mem add` warned", mostWeighed))
	}
	c.dense = c.whole || g.countUndecided(memories) > len(memories)/4
	for _, id := range memories {
		if reason := c.check(id); reason == "" {
			checked++
		} else {
			outcome.Unchecked++
			outcome.Reason = cmp.Or(outcome.Reason, reason)
		}
	}
	switch {
	case checked > 0:
	case outcome.Unchecked > 0:
		outcome.Status = NotChecked
	default:
		g.found.skip(unsupported, NotApplicable, "there is no memory in force")
	}
}

// believed lists the memories that were not retracted, in the order of their lines.
func (g *Graph) believed() []uint32 {
	slices.Sort(g.retracted)
	memories := make([]uint32, 0, g.records.Memory)
	for id, n := range g.nodes.all() {
		if _, retracted := slices.BinarySearch(g.retracted, id); n.isMemory() && !retracted {
			memories = append(memories, id)
		}
	}
	slices.SortFunc(memories, func(a, b uint32) int {
		return cmp.Or(cmp.Compare(g.nodes.at(a).line, g.nodes.at(b).line), cmp.Compare(a, b))
	})
	return memories
}

func (g *Graph) countUndecided(memories []uint32) (count int) {
	for _, id := range memories {
		if g.nodes.at(id).support == undecided {
			count++
		}
	}
	return count
}

// check gives the reason if the memory could not be checked.
func (c *contentCheck) check(id uint32) (reason string) {
	n := c.nodes.at(id)
	if !n.grounded {
		return "a memory has no path to evidence"
	}
	if n.edgeCount == 1 {
		parent := *c.edges.at(n.firstEdge)
		c.shortcut[id] = cmp.Or(c.shortcut[parent], parent+1)
	}
	whole := c.whole || n.support == doubted
	if n.support == copiedOnce && !whole {
		c.steps -= 3 // what gather takes for two nodes and an edge
	}
	if n.support != undecided && !whole {
		return ""
	}
	c.texts.release()
	memory, ok := c.texts.get(id, c.dense)
	if !ok {
		return "a memory's text is erased or missing"
	}
	if !whole && !c.support.prepare(memory.Text) {
		return ""
	}
	if reason := c.gather(id); reason != "" {
		return reason
	}
	if !whole && c.support.holdsTokens(memory.Text, c.evidence) {
		return ""
	}
	if gap := Unsupported(notedOf(memory), c.evidence); gap != nil {
		data := c.found.complete(unsupported, c.dataOfNode(id))
		f := RuleUnsupported.At(c.options.Path, int(n.line), data.Level+" memory "+brief(data.SHA)+": "+gap.Message)
		f.Severity, f.Claim, f.Subject, f.Data = gap.Severity, gap.Claim, data.SHA, UnsupportedData{Data: data, Missing: gap.Missing}
		if gap.Severity < finding.Error {
			f.Advice = "its support is thin: read it beside its evidence, then replace it or accept it in the baseline"
		}
		f.Passages = c.nearestPassage(id)
		c.found.add(unsupported, f)
		c.blame(unsupported, id)
	}
	return ""
}

// gather collects the evidence below a memory. If any of it is lost, a missing token proves nothing.
func (c *contentCheck) gather(memory uint32) (reason string) {
	c.evidence, c.stack = c.evidence[:0], append(c.stack[:0], memory)
	for len(c.stack) > 0 {
		id := c.stack[len(c.stack)-1]
		if c.stack = c.stack[:len(c.stack)-1]; c.seenBy[id] == memory+1 {
			continue
		}
		c.seenBy[id] = memory + 1
		n := c.nodes.at(id)
		if c.steps -= 1 + int64(n.edgeCount); c.steps < 0 && id != memory && n.isMemory() {
			return "the summaries rest on too many records"
		}
		switch {
		case !n.exists:
			return "part of a memory's evidence does not exist"
		case n.isEvidence():
			evidence, ok := c.texts.get(id, false)
			if !ok {
				return "the text of a memory's evidence is erased or missing"
			}
			c.evidence = append(c.evidence, evidence)
		case c.shortcut[id] > 0:
			c.stack = append(c.stack, c.shortcut[id]-1)
		default:
			for parent := range c.parentsOf(n) {
				c.stack = append(c.stack, parent)
			}
		}
	}
	return ""
}
