package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/wording"
)

type jsonRecalled struct {
	jsonRecord
	Stale    bool         `json:"stale"` // a source has changed or gone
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
unchanged, moved, changed, gone or unchecked.`,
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
		var memories []jsonRecalled
		for _, node := range nodes {
			m := jsonRecalled{jsonRecord: recordOf(p.root, node), Evidence: recordsOf(p.root, store.EvidenceBelow(node))}
			for _, e := range m.Evidence {
				m.Stale = m.Stale || !e.Hidden && e.Source.State.Stale()
			}
			memories = append(memories, m)
		}
		return out.result(struct {
			jsonHead
			Memories []jsonRecalled `json:"memories"`
		}{p.head(), memories}, func() { out.recalled(memories) })
	})
}

func (p *printer) recalled(memories []jsonRecalled) {
	if len(memories) == 0 {
		fmt.Fprintln(p.cmd.ErrOrStderr(), "assay: no memory matches")
	}
	for i, m := range memories {
		if i > 0 {
			p.linef("")
		}
		if m.Stale {
			p.linef("%s  STALE", m.heading())
		} else {
			p.linef("%s", m.heading())
		}
		p.quote("  ", m.Text)
		for _, e := range m.Evidence[:min(len(m.Evidence), maxSources)] {
			p.linef("  rests on %s", e.heading())
		}
		if more := len(m.Evidence) - maxSources; more > 0 {
			p.linef("  and on %s: assay mem why %s", wording.Plural(more, "other source"), store.ShortSHA(m.SHA))
		}
	}
}
