// Package progress tells whoever waits what a long command is doing.
//
// A front door starts a Meter and puts it in the context. The work names its steps
// there, and need not know whether anyone watches: without a Meter they cost nothing.
package progress

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// Patience is how long a command may be silent before its progress is shown.
const Patience = time.Second

// A Display shows one status at a time. A Meter never calls it from two goroutines at once.
type Display interface {
	Show(status string)
	Hide()
}

// A Meter keeps a Display up to date. The methods of a nil Meter do nothing.
type Meter struct {
	display Display
	every   time.Duration
	started time.Time

	mu      sync.Mutex
	timer   *time.Timer
	title   string
	steps   []*Step
	heard   time.Time // when the silence began
	holds   int
	shown   bool
	stopped bool
}

type meterKey struct{}

// Start gives a context with a Meter, which renews the display at an interval until it is stopped.
func Start(ctx context.Context, title string, display Display, every time.Duration) (context.Context, *Meter) {
	m := &Meter{display: display, every: every, title: title, started: time.Now(), heard: time.Now()}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.timer = time.AfterFunc(Patience, m.tick)
	return context.WithValue(ctx, meterKey{}, m), m
}

// Of gives a context's Meter, or nil.
func Of(ctx context.Context) *Meter {
	m, _ := ctx.Value(meterKey{}).(*Meter)
	return m
}

func (m *Meter) tick() {
	m.change(func() {
		if m.stopped {
			return
		}
		if m.holds == 0 && time.Since(m.heard) >= Patience {
			m.display.Show(m.status())
			m.shown = true
		}
		m.timer.Reset(m.every)
	})
}

func (m *Meter) status() string {
	parts := []string{m.title}
	for _, s := range m.steps {
		if s.total > 0 {
			parts = append(parts, fmt.Sprintf("%d of %d %s", s.done.Load(), s.total, s.name))
		} else {
			parts = append(parts, s.name)
		}
	}
	return fmt.Sprintf("%s (%s)", strings.Join(slices.Compact(parts), ": "), time.Since(m.started).Truncate(time.Second))
}

func (m *Meter) change(do func()) {
	if m != nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		do()
	}
}

func (m *Meter) hide() {
	if m.shown {
		m.display.Hide()
		m.shown = false
	}
}

// Titlef replaces the words with which the status starts.
func (m *Meter) Titlef(format string, args ...any) {
	m.change(func() { m.title = fmt.Sprintf(format, args...) })
}

// Hold clears the display, for output or for a question. It stays clear for Patience after the release.
func (m *Meter) Hold() (release func()) {
	m.change(func() {
		m.holds++
		m.hide()
	})
	return func() { m.change(func() { m.holds, m.heard = m.holds-1, time.Now() }) }
}

// Stop clears the display for good.
func (m *Meter) Stop() {
	m.change(func() {
		m.stopped = true
		m.timer.Stop()
		m.hide()
	})
}

// A Step is a part of the work, which the status names until it ends.
type Step struct {
	meter *Meter
	name  string
	total int
	done  atomic.Int64
}

// Begin starts a step that has nothing to count.
func Begin(ctx context.Context, name string) *Step { return Count(ctx, 0, name) }

// Count starts a step over so many things, named in the plural.
func Count(ctx context.Context, total int, things string) *Step {
	s := &Step{meter: Of(ctx), name: things, total: total}
	s.meter.change(func() { s.meter.steps = append(s.meter.steps, s) })
	return s
}

// Advance counts one thing as done. Any goroutine may call it.
func (s *Step) Advance() { s.done.Add(1) }

// End takes the step out of the status.
func (s *Step) End() {
	s.meter.change(func() { s.meter.steps = slices.DeleteFunc(s.meter.steps, func(other *Step) bool { return other == s }) })
}
