package remember

import (
	"bufio"
	"context"
	"io"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/read/memlog"
	"github.com/assay-dev/assay/internal/store"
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
func ExportLog(ctx context.Context, project *store.Store, w io.Writer) error {
	out := bufio.NewWriter(w)
	err := project.Each(ctx, func(row *store.Row) error {
		record := plainRecord{
			Kind: row.Kind, SHA: row.SHA, Parents: row.Parents, Target: row.Target, Run: row.Run, Time: row.Time,
			Path: row.Source.Path, Commit: row.Source.Commit, Call: row.Source.Call, Erased: row.Erased, Text: row.Text,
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
