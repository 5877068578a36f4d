package store

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/memory/memlog"
)

// The kinds of record that a project's log holds, beside the journal's own.
const (
	KindGate     = "gate"
	KindEvidence = "evidence"
	KindMemory   = "memory"
	KindRetract  = "retract"
)

// A Row is one record of the log as the projection keeps it.
type Row struct {
	Seq     int64 // the record's number in the log, which is also its line
	Time    string
	Kind    string
	SHA     string // empty for a gate
	Level   int    // 0 for evidence, 1 and up for a memory
	Run     string
	Update  bool     // a gate's decision
	Parents []string // its edges, in order
	Source  Source   // where evidence was copied from; of a memory, only the commit that it names
	Target  string   // the sha that a retraction or an erasure names
	Text    string   // for a retraction, an erasure or a fence, its reason
	Erased  bool
}

// A Source says where evidence was copied from.
type Source struct {
	Path     string // from the root, with forward slashes
	From, To int    // lines, counted from 1
	Commit   string // a commit at which those lines read so, if there is one
	Call     string // the id of the tool call, if Path is a transcript, or UserWords
}

// UserWords stands for the call of what a user said in a transcript.
const UserWords = "(user)"

// isNode reports whether the row is part of the provenance graph.
func (r *Row) isNode() bool { return r.Kind == KindEvidence || r.Kind == KindMemory }

// String writes a source as a citation.
func (s Source) String() string {
	if s.From == s.To {
		return fmt.Sprintf("%s:%d", s.Path, s.From)
	}
	return fmt.Sprintf("%s:%d-%d", s.Path, s.From, s.To)
}

func bySeq(a, b *Row) int { return cmp.Compare(a.Seq, b.Seq) }

// kindUnreadable stands for a record that is well chained but cannot be read. Verifying reports it.
const kindUnreadable = "unreadable"

// rowOf projects a record. The parser is passed in for its buffers.
func rowOf(record journal.Record, parsed *memlog.Record) *Row {
	row := &Row{Seq: int64(record.Seq), Kind: record.Kind, SHA: record.Sha, Erased: record.Erased}
	if _, err := parsed.Parse(record.Line); err != nil {
		row.Kind = kindUnreadable
		return row
	}
	member := func(name string) string { return noNUL(parsed.Member(name).String()) }
	number := func(name string) int { n, _ := parsed.Member(name).Int(); return int(n) }
	row.Time, row.Run, row.Text = member("time"), member("run"), member("text")
	switch row.Kind {
	case KindGate:
		row.Update = parsed.Update
	case KindEvidence:
		row.Source = Source{Path: member("path"), From: number("from"), To: number("to"), Commit: member("commit"), Call: member("call")}
	case KindMemory:
		row.Level, row.Source.Commit = parsed.Level, member("commit")
		for _, parent := range parsed.Parents {
			row.Parents = append(row.Parents, noNUL(string(parent)))
		}
	case KindRetract:
		row.Target = member("target")
	case journal.KindErase, journal.KindFence:
		row.Target, row.Text = member("target"), member("reason")
	}
	if row.isNode() && row.SHA == "" {
		row.Kind = kindUnreadable
	}
	return row
}

// noNUL replaces the one character that PostgreSQL does not store.
func noNUL(text string) string { return strings.ReplaceAll(text, "\x00", "\ufffd") }
