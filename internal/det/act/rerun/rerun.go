// Package rerun runs a command several times in fresh processes, varying what differs between
// machines, and finds the first difference and its cause.
package rerun

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/mask"
)

// Defaults of Options.
const (
	DefaultRuns    = 10
	DefaultTimeout = 10 * time.Minute
)

// Options say what to run and what to vary.
type Options struct {
	Args     []string
	Runs     int
	Outputs  []string      // files and folders that the command writes
	Stdin    []byte        // given to every run
	Timeout  time.Duration // of one run
	Vary     []string      // variations to add to the default ones
	Keep     []string      // variations to leave out
	Env      []string      // further variables to vary, as NAME or NAME=VALUE
	Progress func(run int) // called before each run, those that narrow down included
}

// A Result is what the runs showed. It holds no secret that can be recognised.
type Result struct {
	Version    int         `json:"version"`
	Same       bool        `json:"same"`
	Runs       int         `json:"runs"`   // up to the first that differed
	Status     string      `json:"status"` // of the first run
	Compared   []string    `json:"compared"`
	Varied     []string    `json:"varied"`
	Difference *Difference `json:"difference,omitempty"`
	Cause      *Cause      `json:"cause,omitempty"`
}

// A session is one command's runs.
type session struct {
	Options
	variations []variation
	first      *observation
	firstEnded time.Time
	started    int
	copyDir    string
	removeCopy func()
}

// Run runs the command until a run differs from the first, or all have been made.
func Run(ctx context.Context, opts Options) (*Result, error) {
	s := &session{Options: opts}
	s.removeCopy = func() {}
	defer func() { s.removeCopy() }()
	masker := mask.New(strings.Join(opts.Args, " "), strings.Join(os.Environ(), "\n"), strings.Join(opts.Env, "\n"))
	r, err := s.run(ctx, masker)
	if err != nil {
		return nil, fmt.Errorf("%s", masker.Apply(mask.Redact(err.Error())))
	}
	return r, nil
}

func (s *session) run(ctx context.Context, masker *mask.Mask) (r *Result, err error) {
	if err := s.prepare(); err != nil {
		return nil, err
	}
	if s.first, err = s.observe(ctx, nil, focus{}); err != nil {
		return nil, err
	}
	s.firstEnded = time.Now()
	r = &Result{Version: 1, Status: s.first.status, Compared: append([]string{status, stdout, stderr}, s.Outputs...), Varied: []string{}}
	for _, v := range s.variations {
		r.Varied = append(r.Varied, v.name)
	}
	for r.Runs = 2; r.Runs <= s.Runs; r.Runs++ {
		if r.Runs == s.Runs {
			s.awaitNextSecond(ctx)
		}
		changes := s.changesFor(r.Runs)
		got, err := s.observe(ctx, changes, focus{})
		if err != nil {
			return nil, err
		}
		if s.first.equal(got) {
			continue
		}
		if r.Difference, err = s.locate(ctx, got, changes, masker); err != nil {
			return nil, err
		}
		r.Cause, err = s.narrow(ctx, changes)
		r.Cause.hide(masker)
		return r, err
	}
	if len(s.first.missing) > 0 {
		return nil, fmt.Errorf("no run wrote %s; the command %s", strings.Join(s.first.missing, " or "), s.first.status)
	}
	r.Same, r.Runs = true, s.Runs
	return r, nil
}

func (s *session) prepare() (err error) {
	if s.variations, err = variationsFor(s.Options); err != nil {
		return err
	}
	if err := checkProgram(s.Args[0]); err != nil {
		return err
	}
	if slices.ContainsFunc(s.variations, func(v variation) bool { return v.name == directory }) {
		return s.makeCopy()
	}
	return nil
}

// awaitNextSecond lets a timestamp in whole seconds show, however quick the command is.
func (s *session) awaitNextSecond(ctx context.Context) {
	// File times come from a coarser clock, which lags.
	const lag = 20 * time.Millisecond
	select {
	case <-time.After(time.Until(s.firstEnded.Truncate(time.Second).Add(time.Second + lag))):
	case <-ctx.Done():
	}
}
