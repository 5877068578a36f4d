package analyzer_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/assay-dev/assay/determinism/analyzer"
)

func receipt() string { return os.Getenv("SHOP") + time.Now().String() + time.Now().String() }

func ExampleInspect() {
	fmt.Println(analyzer.Inspect(receipt))
	// Output: [os.Getenv time.Now] <nil>
}

type till struct{}

func (*till) pid() int { return os.Getpid() }

func TestInspect(t *testing.T) {
	for name, c := range map[string]struct {
		config analyzer.Config
		fn     any
		want   []string
	}{
		"method value": {fn: new(till).pid, want: []string{"os.Getpid"}},
		"library":      {fn: time.Now, want: []string{"time.Now"}},
		"literal":      {fn: func(f func() int) bool { return f() > math.MaxInt8 }},
		"unresolved":   {analyzer.Config{Unresolved: true}, func(f func()) { f() }, []string{"unresolved call of f"}},
		"strict":       {analyzer.Config{Strict: true}, math.Abs, []string{"math.Abs"}},
	} {
		if got, err := c.config.Inspect(c.fn); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
	for _, bad := range []any{nil, 3, (func())(nil)} {
		if _, err := analyzer.Inspect(bad); err == nil {
			t.Errorf("no error for %#v", bad)
		}
	}
}

type recorder struct {
	testing.TB
	failure string
}

func (r *recorder) Errorf(format string, args ...any) { r.failure += fmt.Sprintf(format, args...) }

func TestAssertDeterministic(t *testing.T) {
	analyzer.AssertDeterministic(t, strings.ToUpper)
	r := &recorder{TB: t}
	if got := analyzer.AssertDeterministic(r, receipt); len(got) != 2 || !strings.Contains(r.failure, "it reaches os.Getenv, time.Now") {
		t.Errorf("got %q and the failure %q", got, r.failure)
	}
}
