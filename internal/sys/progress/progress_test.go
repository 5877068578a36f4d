package progress

import (
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

// A diary notes what it is told, and when.
type diary struct {
	opened time.Time
	lines  []string
}

func (d *diary) Show(status string) {
	d.lines = append(d.lines, fmt.Sprint(time.Since(d.opened), " ", status))
}
func (d *diary) Hide() { d.Show("hide") }

func TestMeter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &diary{opened: time.Now()}
		ctx, m := Start(t.Context(), "check", d, 500*time.Millisecond)
		outer, inner := Begin(ctx, "cite"), Count(ctx, 3, "documents")
		inner.Advance()
		time.Sleep(1200 * time.Millisecond)
		inner.End()
		time.Sleep(500 * time.Millisecond)
		outer.End()
		release := m.Hold()
		time.Sleep(5 * time.Second)
		release()
		Of(ctx).Titlef("round %d", 2)
		time.Sleep(1400 * time.Millisecond)
		m.Stop()
		time.Sleep(time.Minute)
		want := []string{"1s check: cite: 1 of 3 documents (1s)", "1.5s check: cite (1s)", "1.7s hide", "8s round 2 (8s)", "8.1s hide"}
		if !slices.Equal(d.lines, want) {
			t.Errorf("got %q", d.lines)
		}
	})
}

func TestQuickWorkShowsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &diary{}
		_, m := Start(t.Context(), "check", d, time.Millisecond)
		time.Sleep(Patience - time.Millisecond)
		m.Stop()
		if time.Sleep(time.Minute); d.lines != nil {
			t.Errorf("got %q", d.lines)
		}
	})
}
