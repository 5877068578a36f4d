package web

import (
	"context"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/web/page"
	"github.com/assay-dev/assay/internal/web/refs"
)

// Message gives a checker of the web citations in an agent's message.
func Message(message string) *check.Checker {
	return Checker.With(func(ctx context.Context, p *check.Pass) (check.Result, error) {
		file, err := tree.Decode(cite.MessagePath, []byte(message))
		if err != nil || !refs.MayCite(message) {
			return nil, err
		}
		docs, err := checkTexts(ctx, p, []text{{file: file}})
		a := &Audit{}
		for _, d := range docs {
			a.add(p, cite.MessagePath, d.outcome)
		}
		return a, err
	})
}

// watched has the transcripts of a pass, until the checker runs.
type watched struct{ sessions []*session }

// A session is a transcript whose messages and written documents are held to what had been retrieved by then.
type session struct {
	*page.Session
	path string
	outcome
}

// Watch starts on a transcript, which is long and so is read only once, by another checker. That passes each record to add.
func Watch(p *check.Pass, path string) (add func(*transcript.Record)) {
	s := &session{Session: page.NewLibrary().NewSession(p.OSPath(path)), path: path}
	all := check.Memo[watched](p)
	all.sessions = append(all.sessions, s)
	return s.add
}

func (s *session) add(record *transcript.Record) {
	s.Add(record)
	if record.Role != transcript.Assistant || record.Delegated {
		return
	}
	for _, part := range record.Parts {
		switch {
		case part.Kind == transcript.Text:
			s.check(part.Text, record.Line)
		case part.Kind == transcript.ToolCall && part.Input != nil && refs.MayCite(string(part.Input)):
			for _, edit := range part.Action().Edits {
				if edit.Whole && markdown.IsDocument(edit.Path) {
					s.check(edit.New, record.Line)
				}
			}
		}
	}
}

// check places all that it finds at the line of the record.
func (s *session) check(words string, line int) {
	if !refs.MayCite(words) {
		return
	}
	file, err := tree.Decode(s.path, []byte(words))
	if err != nil {
		return
	}
	r := text{file: file}.read()
	if r == nil {
		return
	}
	s.AddHelpers()
	d := newDocument(file, r, shelf{}.with(s.Library))
	weighAll([]*document{d})
	d.conclude(false)
	for i := range d.findings {
		f := &d.findings[i]
		f.Line, f.Column, f.EndColumn, f.CitedAt = line, 0, 0, 0
	}
	for i := range d.citations {
		d.citations[i].Line = line
	}
	s.findings, s.citations = append(s.findings, d.findings...), append(s.citations, d.citations...)
	s.counts.plus(d.counts)
}
