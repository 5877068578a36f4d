package sessions

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sort"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/claim"
	deed "github.com/assay-dev/assay/internal/claim/turn"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/wording"
)

const (
	mostStrangers   = 100 // a file is taken for no transcript after so many records of no dialect
	mostBookkeeping = 10  // an agent's own file with no more than these is a session in which nothing was said
)

var errDamaged = errors.New("some of its lines are unreadable, and the others were judged")

// A session is what is kept of one transcript.
type session struct {
	source   Source
	path     string
	agent    string
	heard    bool  // it is a transcript
	subagent bool  // it belongs to another session, with which it is judged
	err      error // why not all of it was judged
	turns    []*turn
	events   []claim.Event // only for a timeline
}

// A turn reaches from a prompt to the next.
type turn struct {
	session  *session
	line     int
	id       string    // of its last record, which is the same in every file that holds the whole turn
	time     time.Time // of its end; zero if the transcript has no times
	model    string
	answered bool
	claims   []claim.Judged
	deeds    []deed.Deed
	findings []*finding.Finding
}

// judge reads one session. Whatever goes wrong with it stays in its err.
func (s *survey) judge(ctx context.Context, source Source, withEvents bool) (one *session) {
	one = &session{source: source, path: s.pathOf(source)}
	defer func() {
		if cause := recover(); cause != nil {
			one.turns, one.err = nil, fmt.Errorf("assay failed on it, which is a bug: %v", cause)
		}
	}()
	input, err := source.open(ctx)
	if err != nil {
		one.err = err
		return one
	}
	defer input.Close()

	// A pass of its own, since passes cannot be shared between cores.
	pass, audit := check.NewPass(s.pass.Root, nil, check.Detail{All: true}), &claim.Audit{}
	r := reading{session: one}
	add, done := audit.Judge(pass, claim.Options{Path: one.path, File: source.File, Dir: source.Dir, Config: s.settings.of(source.Dir), Trace: func(e claim.Event) {
		if r.prompted = r.prompted || e.Kind == claim.Prompted; withEvents {
			one.events = append(one.events, e)
		}
	}})
	one.err = r.read(ctx, transcript.NewReader(input), add)
	done()
	for _, j := range audit.Claims {
		t := one.turnAt(j.Line)
		t.claims = append(t.claims, j)
	}
	for _, d := range audit.Deeds {
		t := one.turnAt(d.Line)
		t.deeds = append(t.deeds, d)
	}
	for _, f := range pass.Findings {
		t := one.turnAt(f.Line)
		t.findings = append(t.findings, f)
	}
	return one
}

func (s Source) open(ctx context.Context) (io.ReadCloser, error) {
	if s.Open != nil {
		return s.Open(ctx)
	}
	return os.Open(s.File)
}

func (s *session) turnAt(line int) *turn {
	after := sort.Search(len(s.turns), func(i int) bool { return s.turns[i].line > line })
	return s.turns[max(after-1, 0)]
}

// A reading cuts a session into turns as its records pass.
type reading struct {
	*session
	prompted bool // by the record that was just judged
	spoken   bool
	model    string
	time     string
}

func (r *reading) read(ctx context.Context, records *transcript.Reader, judge func(*transcript.Record)) error {
	var gaps transcript.Gaps
	var damaged error
	n := 0
	for ; ctx.Err() == nil && (r.heard || n < mostStrangers); n++ {
		record, err := records.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		if r.subagent = r.isSubagent(&record) && !r.source.Named; r.subagent {
			r.heard = true
			return nil
		}
		if record.Problem != "" && !record.Unfinished {
			damaged = errDamaged
		}
		gaps.Add(&record)
		judge(&record)
		r.note(&record)
	}
	switch {
	case r.heard:
		return cmp.Or(gaps.Err(), damaged)
	case r.source.Stored && n > mostBookkeeping, damaged != nil && !r.source.Named && (r.source.Stored || hasTranscriptName(r.source.File)):
		return errors.New("it is damaged, or of a format that assay does not know")
	}
	return nil
}

// hasTranscriptName tells a file that is worth a word when it cannot be read from any other JSON in a folder.
func hasTranscriptName(file string) bool {
	return strings.HasSuffix(file, ".jsonl") || strings.HasSuffix(file, ".traj.json") || strings.HasSuffix(file, "trajectory.json")
}

func (r *reading) isSubagent(record *transcript.Record) bool {
	first := !r.spoken && len(record.Parts) > 0
	r.spoken = r.spoken || first
	return record.Subagent && !r.heard || first && record.Delegated && record.Parent == "" && record.Role == transcript.User
}

func (r *reading) note(record *transcript.Record) {
	if r.agent == "" && record.Agent != "" {
		r.heard, r.agent = true, cmp.Or(label(record.Program), string(record.Agent))
	}
	if n := len(r.turns); n == 0 || r.prompted && r.turns[n-1].answered {
		r.turns = append(r.turns, &turn{session: r.session, line: record.Line})
	}
	if r.prompted = false; record.Delegated {
		return
	}
	r.model, r.time = cmp.Or(record.Model, r.model), cmp.Or(record.Time, r.time)
	if t := r.turns[len(r.turns)-1]; record.Role == transcript.Assistant {
		t.answered, t.id, t.model, t.time = true, turnID(record), r.model, parseTime(r.time)
	}
}

// turnID takes the time too, since IDs that a program made up may be the same in every session.
func turnID(record *transcript.Record) string {
	if record.ID == "" || record.Time == "" {
		return ""
	}
	return record.ID + " " + record.Time
}

// parseTime takes a time with no zone, which ATIF allows, for UTC.
func parseTime(text string) time.Time {
	at, err := time.Parse(time.RFC3339, text)
	if err != nil {
		at, _ = time.Parse("2006-01-02T15:04:05", text)
	}
	return at.UTC()
}

// label makes a transcript's text fit for a table.
func label(text string) string {
	return wording.Clip(wording.OneLine((*mask.Mask)(nil).Hide(text)), 60)
}
