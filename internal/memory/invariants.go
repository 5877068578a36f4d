package memory

import (
	"fmt"

	"github.com/assay-dev/assay/internal/wording"
)

func (g *Graph) checkInvariants() {
	if g.options.LinksOnly != "" {
		for _, c := range []check{orphan, uncitedEvidence, gateMismatch, levelMismatch, ungrounded} {
			g.found.skip(c, NotApplicable, g.options.LinksOnly)
		}
	}
	g.checkComponents()
	var firstHand, summaries int
	for id, n := range g.nodes.all() {
		switch {
		case n.level == 1:
			firstHand++
		case n.level > 1:
			summaries++
			if !n.grounded {
				g.report(ungrounded, id, noParent)
			}
		}
		g.checkEdges(id, n)
	}
	for id, n := range g.nodes.all() {
		if n.isEvidence() && !n.cited {
			g.report(uncitedEvidence, id, noParent)
		}
	}
	g.checkGates()

	const noEdges = "no record has a parent"
	g.found.skipIf(firstHand == 0, orphan, "there is no L1 memory")
	g.found.skipIf(g.edges.size == 0, danglingParent, noEdges)
	g.found.skipIf(g.records.Evidence == 0, uncitedEvidence, "there is no evidence")
	g.found.skipIf(g.edges.size == 0, cycle, noEdges)
	g.found.skipIf(g.edges.size == 0, levelMismatch, noEdges)
	g.found.skipIf(summaries == 0, ungrounded, "there is no memory above L1")
}

func (g *Graph) checkEdges(id uint32, n *node) {
	hasEvidence := false
	for parentID, parent := range g.parentsOf(n) {
		if !parent.exists {
			g.report(danglingParent, id, parentID)
			continue
		}
		parent.cited, hasEvidence = parent.cited || n.isMemory(), hasEvidence || parent.isEvidence()
		if parentID == id {
			g.report(cycle, id, parentID)
		}
		if n.isMemory() && parent.level+1 != n.level {
			g.report(levelMismatch, id, parentID)
		}
	}
	if n.level == 1 && !hasEvidence {
		g.report(orphan, id, noParent)
	}
}

// checkGates applies to a project even if it has no gate, since its writer always records one.
func (g *Graph) checkGates() {
	if g.options.LinksOnly != "" {
		return
	}
	if g.records.Gate == 0 && g.found.summary.Project == "" {
		g.found.skip(gateMismatch, NotApplicable, "there is no gate record")
		return
	}
	for id, r := range g.runs.all() {
		if r.gates != r.evidence {
			name := g.runNames.name(id)
			who := "run " + short(name)
			if name == "" {
				who = "the unnamed run"
			}
			g.found.addWorded(gateMismatch, int(r.line), Data{Level: "L0", Run: name},
				fmt.Sprintf("%s has %s but %s", who, wording.Plural(int(r.gates), "updating gate"), wording.Plural(int(r.evidence), "evidence record")))
		}
	}
}
