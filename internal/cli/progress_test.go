package cli

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/assay-dev/assay/internal/sys/progress"
)

type statuses []string

func (s *statuses) Show(status string) { *s = append(*s, status) }
func (*statuses) Hide()                {}

func TestProgressLeavesAQuestionAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var shown statuses
		_, meter := progress.Start(t.Context(), "init", &shown, time.Second)
		s := &screen{meter: meter}
		_, _ = s.use(new(bytes.Buffer).Write, []byte("Go on? "))
		time.Sleep(time.Minute)
		_, _ = s.use(strings.NewReader("y\n").Read, make([]byte, 10))
		time.Sleep(1500 * time.Millisecond)
		if meter.Stop(); !slices.Equal(shown, []string{"init (1m1s)"}) {
			t.Errorf("got %q", shown)
		}
	})
}
