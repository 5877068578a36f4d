package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/origin"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/memory/verify"
)

type jsonTree struct {
	jsonRecord
	RestsOn  []jsonTree `json:"rests_on"`
	Missing  []string   `json:"missing,omitempty"`
	Repeated bool       `json:"repeated,omitzero"` // what it rests on was given earlier
}

func newMemWhy(mem *memFlags) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "why SHA",
		Short: "Show a memory's tree, down to its evidence",
		Long: `Show a memory and all that it rests on, down to the copied lines, with what has
become of each source. A sha may be cut to 4 digits while it stays unique.`,
		Example: `  assay mem why 3f2a9c
  assay mem why 3f2a9c --format html > why.html`,
		Args: arguments(1, 1, "one SHA"),
	}
	return newProjectCommand(mem, cmd, func(out *printer, p openProject, args []string) error {
		node, err := p.Why(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		today := origin.In(p.root, node)
		if out.html {
			return verify.WriteLineage(&out.out, memory.LineageOf(p.root, node, func(n *store.Node) (string, string) { return describeRecord(today, n) }), version())
		}
		top := treeOf(today, node, map[*store.Node]bool{})
		return out.result(struct {
			jsonHead
			Record jsonTree `json:"record"`
		}{p.head(), top}, func() { out.tree("", top) })
	}, "html")
}

// describeRecord says where a record is from and, if all is not well, what has become of it.
func describeRecord(today *origin.Today, node *store.Node) (from, state string) {
	r := recordOf(today, node)
	day, _, _ := strings.Cut(r.Time, "T")
	from = day + ", run " + r.Run
	var states []string
	if r.Source != nil {
		if from = r.Source.String(); r.Source.State != origin.Unchanged && r.Source.State != origin.Unchecked {
			states = append(states, "source "+string(r.Source.State))
		}
	}
	if r.Retracted != nil {
		if states = append(states, "retracted"); r.Retracted.Reason != "" {
			from += "; the retraction says: " + r.Retracted.Reason
		}
	} else if r.Hidden {
		states = append(states, "hidden")
	}
	if r.Erased {
		states = append(states, "text erased")
	}
	return from, strings.Join(states, ", ")
}

// treeOf opens each record once, since shared parents would make the tree grow exponentially.
func treeOf(today *origin.Today, node *store.Node, seen map[*store.Node]bool) jsonTree {
	t := jsonTree{jsonRecord: recordOf(today, node), Missing: node.Missing, Repeated: seen[node]}
	if seen[node] = true; !t.Repeated {
		for _, parent := range node.RestsOn {
			t.RestsOn = append(t.RestsOn, treeOf(today, parent, seen))
		}
	}
	return t
}

func (p *printer) tree(indent string, t jsonTree) {
	if t.Repeated {
		p.linef("%s%s  (shown above)", indent, store.ShortSHA(t.SHA))
		return
	}
	p.linef("%s%s", indent, t.heading())
	p.quote(indent+"  ", t.Text)
	for _, parent := range t.RestsOn {
		p.tree(indent+"    ", parent)
	}
	for _, sha := range t.Missing {
		p.linef("%s    MISSING from the log: %s", indent, sha)
	}
}
