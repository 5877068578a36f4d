package mcp

import (
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/memlog"
	"github.com/assay-dev/assay/internal/memory/origin"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/tree"
)

// maxSources is how many sources a recalled memory lists.
const maxSources = 5

// Clients are written against these types: add fields, but never rename or remove one.
type (
	record struct {
		SHA       string `json:"sha"`
		Level     string `json:"level"`
		Run       string `json:"run"`
		Time      string `json:"time"`
		Text      string `json:"text" jsonschema:"Ends in an ellipsis if it was cut."`
		Erased    bool   `json:"erased,omitempty" jsonschema:"Its text was removed for good."`
		Hidden    bool   `json:"hidden,omitempty" jsonschema:"It was retracted, or all that it rests on was."`
		Retracted bool   `json:"retracted,omitempty"`
		Reason    string `json:"reason,omitempty" jsonschema:"Why it was retracted."`
	}
	recalled struct {
		record
		Stale       bool     `json:"stale" jsonschema:"A source has changed or gone since."`
		Thin        string   `json:"thin,omitempty" jsonschema:"Why its evidence does not quite bear it out."`
		Sources     []source `json:"sources" jsonschema:"Those that make it stale come first."`
		MoreSources int      `json:"more_sources,omitempty" jsonschema:"How many are not listed; memory_why gives all."`
	}
	explained struct {
		record
		Kind    string   `json:"kind"`
		Parents []string `json:"parents,omitempty" jsonschema:"The shas of what it rests on."`
		Missing []string `json:"missing,omitempty" jsonschema:"Parents that the log does not hold."`
		Source  *source  `json:"source,omitempty" jsonschema:"Where evidence was copied from."`
	}
	source struct {
		Citation string       `json:"citation" jsonschema:"The file and lines, as they were."`
		Commit   string       `json:"commit,omitempty"`
		State    origin.State `json:"state" jsonschema:"unchanged, moved, edited, changed, gone or unchecked."`
		Now      string       `json:"now,omitempty" jsonschema:"Where the lines moved to, or those that are most like them."`
		Says     string       `json:"says,omitempty" jsonschema:"What a changed source says now."`
		Reason   string       `json:"reason,omitempty" jsonschema:"Why it is unchecked."`
	}
)

// recordOf trusts no field, since a log may come with the tree.
func recordOf(root *tree.Tree, node *store.Node) record {
	r := record{
		SHA: line(node.SHA), Level: memlog.LevelName(node.Level), Run: line(node.Run), Time: line(node.Time),
		Text: clip(memory.Shown(root, node), maxText), Erased: node.Erased, Hidden: node.Hidden,
	}
	if node.Retraction != nil {
		r.Retracted, r.Reason = true, line(node.Retraction.Text)
	}
	return r
}

func sourceOf(today *origin.Today, evidence *store.Node) source {
	status := today.StatusOf(&evidence.Row)
	s := source{Citation: line(evidence.Source.String()), Commit: line(evidence.Source.Commit), State: status.State, Says: line(status.Says), Reason: line(status.Reason)}
	if status.Now.Path != "" {
		s.Now = line(status.Now.String())
	}
	return s
}

func recalledOf(today *origin.Today, node *store.Node) recalled {
	stale, rest := []source{}, []source{}
	for _, evidence := range store.EvidenceBelow(node) {
		if s := sourceOf(today, evidence); s.State.Stale() && !evidence.Hidden {
			stale = append(stale, s)
		} else {
			rest = append(rest, s)
		}
	}
	out := recalled{record: recordOf(today.Root(), node), Stale: len(stale) > 0, Thin: line(memory.Doubt(node).Reason())}
	sources := append(stale, rest...) //nolint:gocritic // stale is not used again
	out.Sources, out.MoreSources = sources[:min(len(sources), maxSources)], max(len(sources)-maxSources, 0)
	return out
}

func explainedOf(today *origin.Today, node *store.Node) explained {
	out := explained{record: recordOf(today.Root(), node), Kind: node.Kind, Parents: lines(node.Parents), Missing: lines(node.Missing)}
	if node.Kind == store.KindEvidence {
		out.Source = new(sourceOf(today, node))
	}
	return out
}

// nearestFirst lists each record once, since shared parents would make a tree grow exponentially.
func nearestFirst(top *store.Node) []*store.Node {
	nodes, seen := []*store.Node{top}, map[*store.Node]bool{top: true}
	for i := 0; i < len(nodes); i++ {
		for _, parent := range nodes[i].RestsOn {
			if !seen[parent] {
				seen[parent], nodes = true, append(nodes, parent)
			}
		}
	}
	return nodes
}
