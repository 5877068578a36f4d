package determinism_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/assay-dev/assay/bps"
	"github.com/assay-dev/assay/determinism"
)

func TestPassesOnWhatRepeats(t *testing.T) {
	for i, c := range []struct {
		fn   func() (int64, error)
		want int64
		err  error
	}{
		{func() (int64, error) { return bps.Mul(1000, 500) }, 50, nil},
		{func() (int64, error) { return bps.Div(5000, 2500) }, 20000, nil},
		{func() (int64, error) { return bps.Apply(1000, 150) }, 985, nil},
		{func() (int64, error) { return bps.Decay(1000, 150, 2) }, 970, nil},
		{func() (int64, error) { return bps.SafeMul(2, 3) }, 6, nil},
		{func() (int64, error) { return bps.SafeDiv(7, 2) }, 3, nil},
		{func() (int64, error) { return bps.Div(100, 0) }, 0, bps.ErrDivisionByZero},
		{func() (int64, error) { return bps.Decay(1000, 150, -1) }, 0, bps.ErrUnderflow},
		{func() (int64, error) { return bps.SafeMul(1<<62, 4) }, 0, bps.ErrOverflow},
	} {
		if got, err := determinism.Check(c.fn); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("case %d: got %d, %v", i, got, err)
		}
	}
}

func TestRuns(t *testing.T) {
	for want, opts := range map[int][]determinism.Option{1: {determinism.Runs(1)}, 2: {determinism.Runs(2)}, 10: nil} {
		var made []*int
		got := determinism.Assert(t, func() *int { made = append(made, new(int)); return made[len(made)-1] }, opts...)
		if len(made) != want || got != made[0] {
			t.Errorf("%d calls, want %d and the first result", len(made), want)
		}
	}
	_, err := determinism.Check(func() (int, error) { panic("called") }, determinism.Runs(0), determinism.Label("x"))
	if !errors.Is(err, determinism.ErrRuns) || err.Error() != "[x] runs must be at least 1, not 0" {
		t.Error(err)
	}
}

func TestPassesOnARepeatedPanic(t *testing.T) {
	calls := 0
	defer func() {
		if got := recover(); got != "boom" || calls != 10 {
			t.Errorf("recovered %v after %d calls", got, calls)
		}
	}()
	determinism.Assert(t, func() int { calls++; panic("boom") })
}

type step = func() (any, error)

func returns(v any) step   { return func() (any, error) { return v, nil } }
func fails(err error) step { return func() (any, error) { return nil, err } }
func panics(v any) step    { return func() (any, error) { panic(v) } }

// mismatch checks a function that does first twice, and then later.
func mismatch(t *testing.T, first, later step) *determinism.MismatchError {
	t.Helper()
	calls := 0
	got, err := determinism.Check(func() (any, error) {
		if calls++; calls < 3 {
			return first()
		}
		return later()
	})
	m, ok := errors.AsType[*determinism.MismatchError](err)
	if !ok || m.Run != 3 || got != nil {
		t.Fatalf("got %v, %v", got, err)
	}
	return m
}

func TestMismatchMessages(t *testing.T) {
	type order struct{ items []map[string]any }
	type counts = map[string]int
	long := strings.Repeat("x", 200)
	for _, c := range []struct {
		first, later step
		end          string
	}{
		{returns(1), returns(2), "determinism violation at run 3: run 1 returned 1; run 3 returned 2"},
		{returns(1), fails(errors.New("x")), `run 1 returned 1; run 3 failed with *errors.errorString("x") and value nil`},
		{fails(errors.New("x")), returns(1), "run 3 returned 1"},
		{fails(errors.New("a")), fails(errors.New("b")), `("b") and value nil`},
		{fails(errors.New("bps: overflow")), fails(bps.ErrOverflow), `bps.Error("bps: overflow") and value nil`},
		{fails(bps.ErrOverflow), func() (any, error) { return 1, bps.ErrOverflow }, "and value 1"},
		{returns("x"), panics("x"), `run 3 panicked with "x"`},
		{panics("a"), panics("b"), `run 1 panicked with "a"; run 3 panicked with "b"`},
		{returns([]int{1}), returns([]int{1, 2}), "returned [1, 2]; first difference at [1]: nothing, then 2"},
		{returns([]int{1, 2}), returns([]int{1}), "at [1]: 2, then nothing"},
		{returns(counts{"b": 1}), returns(counts{"a": 2, "b": 1}), `at ["a"]: nothing, then 2`},
		{returns(counts{"a": 2, "b": 1}), returns(counts{"b": 1}), `at ["a"]: 2, then nothing`},
		{returns(long + "a"), returns(long + "b"), `at [200:]: "a", then "b"`},
		{
			returns(&order{[]map[string]any{{"id": 1}}}), returns(&order{[]map[string]any{{"id": int8(1)}}}),
			`&{items: [{"id": 1}]}; first difference at .items[0]["id"]: int 1, then int8 1`,
		},
	} {
		if got := mismatch(t, c.first, c.later).Error(); !strings.HasSuffix(got, c.end) {
			t.Errorf("%s\ndoes not end in %s", got, c.end)
		}
	}
}

func TestCutsValues(t *testing.T) {
	for _, value := range []any{strings.Repeat("é", 119), strings.Repeat("𝄞", 900), make([]int, 900), ring(1, 2)} {
		shown := strings.TrimPrefix(mismatch(t, returns(value), returns(0)).First, "returned ")
		if utf8.RuneCountInString(shown) != 120 || !strings.HasSuffix(shown, "...") || !utf8.ValidString(shown) {
			t.Errorf("shown as %s", shown)
		}
	}
}

type recorder struct{ message string }

func (*recorder) Helper()             {}
func (r *recorder) Fatal(args ...any) { r.message = fmt.Sprint(args...) }

func TestAssertFailsOnDrift(t *testing.T) {
	for label, fn := range map[string]func() int64{"random": rand.Int64, "clock": func() int64 { return time.Now().UnixMilli() }} {
		var r recorder
		determinism.Assert(&r, fn, determinism.Label(label))
		if !strings.HasPrefix(r.message, "["+label+"] determinism violation") {
			t.Errorf("%s: %q", label, r.message)
		}
	}
}
