// Package hook answers one call of an agent's hook. The host turns its input into a watch.Event, watch checks
// the turn, word puts the outcome into sentences, and the host wraps them as its answer.
//
// Whatever goes wrong, the agent is let go on: each step runs under guard, and a failure becomes a message for
// the user, said once and kept for `assay doctor`.
package hook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/agent/host"
	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/report"
)

// WarnOnlyFlag makes a hook tell the user instead of blocking.
const WarnOnlyFlag = "--warn-only"

// PluginFlag marks the calls of a plugin, so that an event which the settings send too is checked once.
const PluginFlag = "--plugin"

// A reply is what a call has to say.
type reply struct {
	moment  watch.Moment
	toAgent string
	toUser  string
	checked watch.Checked
	twin    bool
}

// A Call is one start of the hook by its host.
type Call struct {
	Host     string
	WarnOnly bool
	Plugin   bool
	Mistake  error // on the command line; if set, nothing is checked

	In       io.Reader
	Out, Err io.Writer
}

// Run answers the call within watch.Deadline.
func (c Call) Run() { c.run(watch.Deadline, watch.Check) }

type checker func(context.Context, watch.Event) (watch.Outcome, error)

func (c Call) run(deadline time.Duration, check checker) {
	ctx, cancel := context.WithTimeoutCause(context.Background(), deadline, fmt.Errorf("it was not done in %v", deadline))
	defer cancel()
	// A mistaken name is answered in the first host's protocol, which most others share.
	known := host.Named(c.Host)
	h := cmp.Or(known, host.All()[0])

	event, err := guard(ctx, func() (watch.Event, error) { return readEvent(h, c.In) })
	h = cmp.Or(host.Named(event.Host), h)
	event.Host, event.WarnOnly, event.Dir = h.Name, c.WarnOnly, cmp.Or(event.Dir, ".")
	if c.Plugin {
		event.Via += PluginFlag
	}
	r := reply{moment: event.Moment}
	if err = cmp.Or(c.Mistake, err); err == nil && r.moment != 0 {
		r, err = guard(ctx, func() (reply, error) {
			outcome, err := check(ctx, event)
			return word(event, outcome), err
		})
	}
	if r.twin {
		c.print(h, reply{moment: event.Moment})
		return
	}

	result := watch.Result{Checked: r.checked, Blocked: err == nil && r.moment == watch.Stop && r.toAgent != ""}
	if err != nil {
		result.Failure = errors.New(oneLine(mask.Redact(err.Error()), longestLine))
		r = reply{moment: event.Moment}
	} else if h.Mute && r.toUser != "" {
		result.Unshown = strings.Split(r.toUser, "\n")
	}
	news := true
	if known != nil {
		news = c.record(event, result)
	}
	if err != nil && news {
		r.toUser = "assay could not check this turn: " + result.Failure.Error() + ". Run `assay doctor` for more."
	}
	c.print(h, r)
}

// record keeps the call for `assay doctor`, and reports whether the user has yet to hear of its failure.
func (c Call) record(event watch.Event, result watch.Result) bool {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	news, err := guard(ctx, func() (bool, error) { return watch.Record(ctx, event, result) })
	if err != nil {
		// Nothing remembers what was said, so it is said once a turn.
		fmt.Fprintln(c.Err, "assay:", report.Safe(err.Error()))
		return event.Moment == watch.Stop || event.Moment == 0
	}
	return news
}

func (c Call) print(h *host.Host, r reply) {
	if h.Mute && r.toUser != "" {
		fmt.Fprintln(c.Err, r.toUser)
	}
	answer := h.Answer(r.moment, r.toAgent, r.toUser)
	if answer == nil {
		return
	}
	lines, several := answer.(host.Lines)
	if !several {
		lines = host.Lines{answer}
	}
	for _, line := range lines {
		if text, err := json.Marshal(line, jsontext.AllowInvalidUTF8(true)); err == nil {
			fmt.Fprintf(c.Out, "%s\n", text)
		}
	}
}

// guard turns a panic or an overrun into an error. Work that overruns is left to end with the process.
func guard[T any](ctx context.Context, work func() (T, error)) (T, error) {
	type result struct {
		value T
		err   error
	}
	done := make(chan result, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- result{err: fmt.Errorf("internal error: %v", cause)}
			}
		}()
		value, err := work()
		done <- result{value, err}
	}()
	select {
	case r := <-done:
		return r.value, r.err
	case <-ctx.Done():
		var none T
		return none, context.Cause(ctx)
	}
}
