package cli

import (
	"strings"

	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/act/remember"
	"github.com/assay-dev/assay/internal/memory/memlog"
	"github.com/assay-dev/assay/internal/memory/origin"
	"github.com/assay-dev/assay/internal/memory/store"
)

// Scripts are written against these types: add fields, but never rename or remove one.
type (
	jsonHead struct {
		Version int    `json:"version"`
		Project string `json:"project"`
	}
	jsonRecord struct {
		SHA       string          `json:"sha"`
		Kind      string          `json:"kind"`
		Level     string          `json:"level"`
		Run       string          `json:"run"`
		Time      string          `json:"time"`
		Text      string          `json:"text"`
		Erased    bool            `json:"erased"`
		Hidden    bool            `json:"hidden"`
		Retracted *jsonRetraction `json:"retracted,omitzero"`
		Parents   []string        `json:"parents"`
		Source    *jsonSource     `json:"source,omitzero"`
	}
	jsonRetraction struct {
		SHA    string `json:"sha"`
		Reason string `json:"reason"`
	}
	jsonLines struct {
		Path string `json:"path"`
		From int    `json:"from"`
		To   int    `json:"to"`
	}
	jsonSource struct {
		jsonLines
		Commit string       `json:"commit,omitzero"`
		Call   string       `json:"call,omitzero"`
		State  origin.State `json:"state"`
		Now    jsonLines    `json:"now,omitzero"`
		Says   string       `json:"says,omitzero"`
		Reason string       `json:"reason,omitzero"`
	}
)

func (p openProject) head() jsonHead { return jsonHead{Version: 1, Project: p.Name()} }

func linesOf(s store.Source) jsonLines { return jsonLines{s.Path, s.From, s.To} }

func recordOf(today *origin.Today, node *store.Node) jsonRecord {
	record := jsonRecord{SHA: node.SHA, Kind: node.Kind, Level: memlog.LevelName(node.Level), Run: node.Run, Time: node.Time,
		Text: memory.Shown(today.Root(), node), Erased: node.Erased, Hidden: node.Hidden, Parents: node.Parents}
	if node.Retraction != nil {
		record.Retracted = &jsonRetraction{node.Retraction.SHA, node.Retraction.Text}
	}
	if node.Kind == store.KindEvidence {
		status := today.StatusOf(&node.Row)
		record.Source = &jsonSource{linesOf(node.Source), node.Source.Commit, node.Source.Call, status.State, linesOf(status.Now), status.Says, status.Reason}
	}
	return record
}

func recordsOf(today *origin.Today, nodes []*store.Node) []jsonRecord {
	records := make([]jsonRecord, len(nodes))
	for i, node := range nodes {
		records[i] = recordOf(today, node)
	}
	return records
}

// heading is a record's first line: what it is, and how it stands.
func (r jsonRecord) heading() string {
	parts := []string{store.ShortSHA(r.SHA)}
	if r.Source != nil {
		parts = append(parts, r.Source.String())
	} else {
		day, _, _ := strings.Cut(r.Time, "T")
		parts = append(parts, r.Level, day, "run "+r.Run)
	}
	switch {
	case r.Retracted != nil && r.Retracted.Reason != "":
		parts = append(parts, "RETRACTED: "+remember.Gist(r.Retracted.Reason))
	case r.Retracted != nil:
		parts = append(parts, "RETRACTED")
	case r.Hidden:
		parts = append(parts, "HIDDEN: all that it rests on was retracted")
	}
	if r.Erased && r.Source == nil {
		parts = append(parts, "(text erased)")
	}
	return strings.Join(parts, "  ")
}

func (l jsonLines) citation() string {
	return store.Source{Path: l.Path, From: l.From, To: l.To}.String()
}

func (s jsonSource) String() string {
	text := s.citation()
	if s.Commit != "" {
		text += " at " + s.Commit[:min(len(s.Commit), 7)]
	}
	if s.Call == store.UserWords {
		text += ", the user's words"
	} else if s.Call != "" {
		text += ", a tool result"
	}
	switch s.State {
	case origin.Moved:
		return text + "  moved to " + s.Now.citation()
	case origin.Unchecked:
		return text + "  unchecked: " + s.Reason
	default:
		return text + "  " + string(s.State)
	}
}
