// Package hook speaks the hook protocols of coding agents. Whatever goes wrong in it, the agent is let go on.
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

	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/report"
)

// A protocol is one host's way of calling a hook and of being answered.
type protocol struct {
	event  func(input) watch.Event // fills in what the host words in its own way
	answer func(reply) any         // nil for silence
	mute   bool                    // the host cannot show the user a message
}

func protocolOf(host string) protocol {
	switch host {
	case "codex":
		return codex()
	case "gemini":
		return gemini()
	case "cursor":
		return cursor()
	}
	return claude()
}

// A reply is what a call has to say.
type reply struct {
	moment  watch.Moment
	toAgent string
	toUser  string
	checked watch.Checked
}

// A Call is one start of the hook by its host.
type Call struct {
	Host     string
	WarnOnly bool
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
	host, known := watch.HostNamed(c.Host)
	p := protocolOf(c.Host)

	event, err := guard(ctx, func() (watch.Event, error) {
		in, err := readInput(c.In)
		if err != nil {
			return watch.Event{}, err
		}
		return eventOf(host, p, in), nil
	})
	event.Host, event.WarnOnly, event.Dir = c.Host, c.WarnOnly, cmp.Or(event.Dir, ".")
	r := reply{moment: event.Moment}
	if err = cmp.Or(c.Mistake, err); err == nil && r.moment != 0 {
		r, err = guard(ctx, func() (reply, error) {
			outcome, err := check(ctx, event)
			return word(event, outcome), err
		})
	}

	result := watch.Result{Checked: r.checked, Blocked: err == nil && r.moment == watch.Stop && r.toAgent != ""}
	if err != nil {
		result.Failure = errors.New(oneLine(mask.Redact(err.Error()), longestLine))
		r = reply{moment: event.Moment}
	} else if p.mute && r.toUser != "" {
		result.Unshown = strings.Split(r.toUser, "\n")
	}
	news := true
	if known {
		news = c.record(event, result)
	}
	if err != nil && news {
		r.toUser = "assay could not check this turn: " + result.Failure.Error() + ". Run `assay doctor` for more."
	}
	c.print(p, r)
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

func (c Call) print(p protocol, r reply) {
	if p.mute && r.toUser != "" {
		fmt.Fprintln(c.Err, r.toUser)
	}
	answer := p.answer(r)
	if answer == nil {
		return
	}
	if text, err := json.Marshal(answer, jsontext.AllowInvalidUTF8(true)); err == nil {
		fmt.Fprintf(c.Out, "%s\n", text)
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
