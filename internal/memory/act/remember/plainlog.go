package remember

import (
	"bufio"
	"context"
	"io"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/memlog"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A plainRecord is a line of a plain log: a record without the journal's chain.
type plainRecord struct {
	Kind    string   `json:"kind"`
	SHA     string   `json:"sha,omitzero"`
	Level   string   `json:"level,omitzero"`
	Parents []string `json:"parents,omitempty"`
	Target  string   `json:"target,omitzero"`
	Run     string   `json:"run,omitzero"`
	Update  *bool    `json:"update,omitzero"`
	Time    string   `json:"time"`
	Path    string   `json:"path,omitzero"`
	Lines   []int    `json:"lines,omitempty"`
	Commit  string   `json:"commit,omitzero"`
	Call    string   `json:"call,omitzero"`
	Erased  bool     `json:"erased,omitzero"`
	Text    string   `json:"text,omitzero"`
}

// ExportLog writes a project as a plain log. Retracted and erased records stay, since the
// invariants count them.
func ExportLog(ctx context.Context, project *store.Store, root *tree.Tree, w io.Writer) error {
	out := bufio.NewWriter(w)
	masked := map[string]*store.Node{} // the few records whose secrets a later one may repeat
	err := project.Each(ctx, func(row *store.Row) error {
		node := &store.Node{Row: *row}
		for _, sha := range row.Parents {
			if parent := masked[sha]; parent != nil {
				node.RestsOn = append(node.RestsOn, parent)
			}
		}
		text := memory.Shown(root, node)
		if text != row.Text || node.RestsOn != nil {
			masked[row.SHA] = node
		}
		record := plainRecord{
			Kind: row.Kind, SHA: row.SHA, Parents: row.Parents, Target: row.Target, Run: row.Run, Time: row.Time,
			Path: row.Source.Path, Commit: row.Source.Commit, Call: row.Source.Call, Erased: row.Erased, Text: text,
		}
		switch row.Kind {
		case store.KindGate:
			record.Update = &row.Update
		case store.KindEvidence:
			record.Lines = []int{row.Source.From, row.Source.To}
		case store.KindMemory:
			record.Level = memlog.LevelName(row.Level)
		}
		if err := json.MarshalWrite(out, record); err != nil {
			return err
		}
		return out.WriteByte('\n')
	})
	if err != nil {
		return err
	}
	return out.Flush()
}
