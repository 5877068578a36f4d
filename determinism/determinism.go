// Package determinism runs a function several times and checks that it does the same each time.
//
// Runs in one process expose map order, randomness, clocks and changed package state. What is fixed
// for a process, such as the time zone, takes "assay det run", or the analyzer.
//
//assay:deterministic
package determinism

import (
	"errors"
	"fmt"
	"time"
)

const defaultRuns = 10

// pause lets a millisecond clock move between runs; the default runs outlast Windows's 16 ms tick.
const pause = 2 * time.Millisecond

// ErrRuns is wrapped by the error for a count of runs below 1.
var ErrRuns = errors.New("runs must be at least 1")

// An Option changes how [Check] and [Assert] work.
type Option func(*settings)

type settings struct {
	runs  int
	label string
}

// Runs sets how many times the function is called. The default is 10.
func Runs(n int) Option { return func(s *settings) { s.runs = n } }

// Label names the function in errors.
func Label(label string) Option { return func(s *settings) { s.label = label } }

// A MismatchError describes the first run that differed from run 1.
type MismatchError struct {
	Label string
	Run   int // counted from 1
	// First and Got say what run 1 and this run did, such as "returned 7". Values are cut at 120 characters.
	First, Got string
	// Path leads to the first difference inside the values, such as `.Items[2]["id"]`.
	// It is empty if they differ as a whole.
	Path string

	detail string // what is at Path, which the cut may hide
}

func (e *MismatchError) Error() string {
	text := fmt.Sprintf("%sdeterminism violation at run %d: run 1 %s; run %d %s", prefix(e.Label), e.Run, e.First, e.Run, e.Got)
	if e.Path != "" {
		text += "; first difference at " + e.Path + e.detail
	}
	return text
}

func prefix(label string) string {
	if label == "" {
		return ""
	}
	return "[" + label + "] "
}

// Check calls fn several times, a moment apart, and returns what the first call returned.
// If every call panics alike, so does Check.
//
// At the first call whose value, error or panic is not [Equal] to the first call's, it returns
// the zero value and a [*MismatchError]. Each result is recorded before the next call, so a shared
// value that fn changes is caught.
func Check[T any](fn func() (T, error), opts ...Option) (T, error) {
	s := settings{runs: defaultRuns}
	for _, opt := range opts {
		opt(&s)
	}
	var zero T
	if s.runs < 1 {
		return zero, fmt.Errorf("%s%w, not %d", prefix(s.label), ErrRuns, s.runs)
	}
	first := call(fn)
	want := first.record()
	for run := 2; run <= s.runs; run++ {
		time.Sleep(pause) //assay:ignore det/timer the wait lets the clock move, and no result depends on it
		got := call(fn).record()
		if d := want.compare(got); d != nil {
			return zero, &MismatchError{
				Label: s.label, Run: run, First: want.String(), Got: got.String(), Path: d.path(), detail: d.detail(),
			}
		}
	}
	if first.panicked {
		panic(first.recovered)
	}
	return first.value, first.err
}

// TB is the part of [testing.TB] that [Assert] needs.
type TB interface {
	Helper()
	Fatal(args ...any)
}

// Assert is [Check] for a test: it returns fn's first result, and ends the test if another differs.
// A function that can fail may return its error as, or inside, its result.
func Assert[T any](t TB, fn func() T, opts ...Option) T {
	t.Helper()
	value, err := Check(func() (T, error) { return fn(), nil }, opts...)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// Equal reports whether a and b have the same type and contents, unexported fields included.
// It follows pointers and cycles. Unlike [reflect.DeepEqual]:
//
//   - NaN equals NaN, and 0 differs from -0;
//   - errors are compared by type and text, math/big numbers by value, and times by instant and zone;
//   - map keys, those of a [sync.Map] too, are compared by contents, even if they are pointers;
//   - functions, channels and unsafe pointers differ only in being nil or not.
func Equal(a, b any) bool { return compare(snapshot(a), snapshot(b)) == nil }
