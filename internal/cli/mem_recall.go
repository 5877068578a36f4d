package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/origin"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/wording"
)

type jsonRecalled struct {
	jsonRecord
	Stale    bool         `json:"stale"`         // a source has changed or gone
	Thin     string       `json:"thin,omitzero"` // why its evidence does not quite bear it out
	Evidence []jsonRecord `json:"evidence"`
}

// maxSources is how many pieces of evidence the text shows for one memory.
const maxSources = 5

func newMemRecall(mem *memFlags) *cobra.Command {
	var query store.Query
	cmd := &cobra.Command{
		Use:   "recall QUERY...",
		Short: "Search the memories, and show what each rests on",
		Long: `Find the memories that hold the most, and the rarest, of the query's words. Case,
accents and English endings do not matter, and nothing in a query is syntax.

Each memory comes with its evidence, and with what has become of that source:
unchanged, moved, edited, changed, gone or unchecked.`,
		Example: `  assay mem recall how often are jobs retried
  assay mem recall --limit 3 --format json "pool size"`,
		Args: arguments(1, -1, "the words to search for"),
	}
	cmd.Flags().IntVarP(&query.Limit, "limit", "n", 10, "show at most `N` memories")
	cmd.Flags().BoolVar(&query.Hidden, "all", false, "include the memories that a retraction hides")
	return newProjectCommand(mem, cmd, func(out *printer, p openProject, args []string) error {
		query.Text = strings.Join(args, " ")
		nodes, err := p.Recall(cmd.Context(), query)
		if err != nil {
			return err
		}
		return out.memories(p, nodes)
	})
}

func (p *printer) memories(project openProject, nodes []*store.Node) error {
	var memories []jsonRecalled
	today := origin.In(project.root, nodes...)
	for _, node := range nodes {
		m := jsonRecalled{jsonRecord: recordOf(today, node), Thin: memory.Doubt(node).Reason(), Evidence: recordsOf(today, store.EvidenceBelow(node))}
		for _, e := range m.Evidence {
			m.Stale = m.Stale || !e.Hidden && e.Source.State.Stale()
		}
		memories = append(memories, m)
	}
	return p.result(struct {
		jsonHead
		Memories []jsonRecalled `json:"memories"`
	}{project.head(), memories}, func() { p.recalled(memories) })
}

func (p *printer) recalled(memories []jsonRecalled) {
	if len(memories) == 0 {
		fmt.Fprintln(p.cmd.ErrOrStderr(), "assay: no memory matches")
	}
	for i, m := range memories {
		if i > 0 {
			p.linef("")
		}
		heading := m.heading()
		if m.Stale {
			heading += "  STALE"
		}
		if m.Thin != "" {
			heading += "  THIN"
		}
		p.linef("%s", heading)
		if p.quote("  ", m.Text); m.Thin != "" {
			p.linef("  its support is thin: %s", m.Thin)
		}
		for _, e := range m.Evidence[:min(len(m.Evidence), maxSources)] {
			p.linef("  rests on %s", e.heading())
			if e.Source.Says != "" {
				p.linef("    now %s says: %s", e.Source.Now.citation(), e.Source.Says)
			}
		}
		if more := len(m.Evidence) - maxSources; more > 0 {
			p.linef("  and on %s: assay mem why %s", wording.Plural(more, "other source"), store.ShortSHA(m.SHA))
		}
	}
}
