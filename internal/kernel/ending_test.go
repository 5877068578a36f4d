package kernel_test

import (
	"testing"

	"github.com/assay-dev/assay/internal/kernel"
)

func TestClassifyEndingOfEveryExit(t *testing.T) {
	for bits := range 1 << 5 {
		e := kernel.FixerExit{Started: bits&1 != 0, Crashed: bits&2 != 0, Interrupted: bits&4 != 0, Overdue: bits&8 != 0, Succeeded: bits&16 != 0}
		got, undisturbed := kernel.ClassifyEnding(e), e.Started && !e.Crashed && !e.Interrupted
		for law, holds := range map[string]bool{
			"a crash is a fault":                 !e.Crashed || got == kernel.FixerFault,
			"only a person's signal is a stop":   (got == kernel.FixerStopped) == (e.Interrupted && !e.Crashed),
			"only the deadline is a time-out":    (got == kernel.FixerTimedOut) == (undisturbed && e.Overdue),
			"only a clean exit in time finishes": (got == kernel.FixerFinished) == (undisturbed && !e.Overdue && e.Succeeded),
		} {
			if !holds {
				t.Errorf("%+v gives %d, but %s", e, got, law)
			}
		}
	}
}
