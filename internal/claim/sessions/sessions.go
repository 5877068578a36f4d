// Package sessions judges many saved sessions at once, and sums them up by agent, by model and over time.
//
// Each session is read once, on any core, and judged as `assay check` judges it. Only its claims
// and findings are kept, so memory does not grow with the size of the transcripts.
package sessions

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/sys/parallel"
	"github.com/assay-dev/assay/internal/sys/progress"
)

// A Source is where one session is saved.
type Source struct {
	File     string // absolute
	Size     int64
	Modified time.Time
	// Dir is where the session worked, if the agent's own store says so. That project's settings then apply.
	Dir string
	// Named says that the user named the file, so that it is trouble if it cannot be read.
	Named bool
	// Stored says that it was found among an agent's own files, and is shown by its whole path.
	Stored bool

	// Of a session in a database: its ID there, and how to get it as a transcript.
	ID   string
	Open func(context.Context) (io.ReadCloser, error)
}

// Options say which sessions to judge.
type Options struct {
	Sources []Source
	Since   time.Time // turns before it are left out; the zero time leaves out none
	// Unread are the stores that could not be listed.
	Unread []finding.Skip
	// Sought says where the sources were looked for, as in "of this repository".
	Sought string
	// Required makes it an error if none of the sources is a session.
	Required bool
}

// Run judges the sessions. The report's findings are in the order of their turns, the worst first.
func Run(ctx context.Context, req audit.Request, opts Options) (*check.Report, error) {
	req.Paths, req.Records = nil, true
	var order map[*finding.Finding]int
	checker := claim.Checker.With(func(ctx context.Context, p *check.Pass) (check.Result, error) {
		s := newSurvey(p, opts)
		if err := s.run(ctx); err != nil {
			return nil, err
		}
		p.AfterSift = append(p.AfterSift, func(kept []*finding.Finding) { order = s.rank(ctx, kept) })
		return s.result, nil
	})
	checker.Name = "sessions"
	r, err := audit.Run(ctx, req, checker)
	if err == nil {
		slices.SortStableFunc(r.Findings, func(a, b check.Finding) int { return order[a.Finding] - order[b.Finding] })
	}
	return r, err
}

// A survey is one run over some sessions.
type survey struct {
	pass     *check.Pass
	opts     Options
	settings *settings
	result   *Result

	sessions []*session
	turnOf   map[*finding.Finding]*turn
}

func newSurvey(p *check.Pass, opts Options) *survey {
	if !opts.Since.IsZero() {
		opts.Sought += " in that period"
	}
	return &survey{pass: p, opts: opts, settings: &settings{root: p.Root}, result: &Result{Sought: opts.Sought}, turnOf: map[*finding.Finding]*turn{}}
}

func (s *survey) run(ctx context.Context) error {
	sources := slices.DeleteFunc(slices.Clone(s.opts.Sources), func(source Source) bool { return source.Modified.Before(s.opts.Since) })
	passedOver := len(s.opts.Sources) - len(sources)
	// The largest go first, so that no core waits at the end, and so that of two copies of a turn the fuller one counts.
	slices.SortFunc(sources, func(a, b Source) int {
		return cmp.Or(cmp.Compare(b.Size, a.Size), strings.Compare(a.File, b.File), strings.Compare(a.ID, b.ID))
	})
	all := make([]*session, len(sources))
	step := progress.Count(ctx, len(sources), "sessions")
	defer step.End()
	parallel.Each(len(sources), func(i int) {
		all[i] = s.judge(ctx, sources[i], false)
		step.Advance()
	})
	if err := ctx.Err(); err != nil {
		return err
	}
	for _, skip := range s.opts.Unread {
		s.pass.Skip(skip.Path, skip.Reason)
	}
	seen := map[string]bool{}
	for _, one := range all {
		s.reportTrouble(one)
		if one.heard && !one.subagent {
			s.take(one, seen)
		}
	}
	if s.opts.Required && passedOver == 0 && !slices.ContainsFunc(all, func(one *session) bool { return one.heard }) {
		return cmp.Or(s.pass.Trouble, errors.New("found no transcript "+s.opts.Sought+" that assay can read"))
	}
	s.sumUp()
	return nil
}

func (s *survey) reportTrouble(one *session) {
	switch {
	case one.source.Named && one.err == nil && !one.heard:
		s.pass.Fail(one.path, s.pass.Unreadable(one.path, errors.New("it is no transcript that assay can read")))
	case one.err == nil:
	case one.source.Named:
		s.pass.Fail(one.path, s.pass.Unreadable(one.path, one.err))
	default:
		s.pass.Skip(one.path, check.Cause(one.err))
	}
}

// take keeps a session's turns, but for those that are too old or that another file holds too, as that of a resumed session does.
func (s *survey) take(one *session, seen map[string]bool) {
	one.turns = slices.DeleteFunc(one.turns, func(t *turn) bool {
		repeated := t.id != "" && seen[t.id]
		seen[t.id] = true
		return repeated || !t.answered && len(t.claims)+len(t.findings) == 0 || cmp.Or(t.time, one.source.Modified).Before(s.opts.Since)
	})
	if len(one.turns) > 0 {
		s.sessions = append(s.sessions, one)
	}
	isQuoted := s.pass.All || s.pass.Figures || slices.ContainsFunc(one.turns, func(t *turn) bool { return len(t.findings) > 0 })
	if isQuoted && one.source.Dir != "" {
		s.pass.Elsewhere = append(s.pass.Elsewhere, one.source.Dir)
	}
	for _, t := range one.turns {
		s.pass.Findings = append(s.pass.Findings, t.findings...)
		for _, f := range t.findings {
			s.turnOf[f] = t
		}
	}
}

// pathOf names a source as findings do.
func (s *survey) pathOf(source Source) string {
	path := filepath.ToSlash(source.File)
	if !source.Stored {
		path = s.pass.PathOf(source.File)
	}
	if source.ID != "" {
		path += "#" + source.ID
	}
	return path
}
