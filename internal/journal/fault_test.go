package journal_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/assay-dev/assay/internal/journal"
)

// A scenario is one write, from the texts before it to those after.
type scenario struct {
	name          string
	before, after []string
	write         func(t *testing.T, log journal.Log, existing []journal.Record) error
}

func scenarios(t *testing.T) []scenario {
	content, _ := sample(t)
	appendTwo := func(t *testing.T, log journal.Log, _ []journal.Record) error {
		_, err := log.Append(t.Context(), journal.FirstEpoch, notes("x", "y"))
		return err
	}
	return []scenario{
		{"create", nil, []string{"x", "y"}, appendTwo},
		{"append", []string{"a"}, []string{"a", "x", "y"}, appendTwo},
		{"erase", []string{"a", "b"}, []string{"b"}, func(t *testing.T, log journal.Log, existing []journal.Record) error {
			_, err := log.Erase(t.Context(), journal.FirstEpoch, "", existing[0].Sha)
			return err
		}},
		{"import", nil, sampleTexts, func(t *testing.T, log journal.Log, _ []journal.Record) error {
			_, err := log.Import(t.Context(), bytes.NewReader(content))
			return err
		}},
	}
}

// TestEachStepFails fails one step alone, and then with all that follow it, as on a full disk.
func TestEachStepFails(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func() place) {
		for _, s := range scenarios(t) {
			for _, lasting := range []bool{false, true} {
				for n, failed := 1, true; failed; n++ {
					t.Run(fmt.Sprint(s.name, lasting, n), func(t *testing.T) {
						failed = false
						failed = failStep(t, fresh(), s, n, lasting)
					})
				}
			}
		}
	})
}

func failStep(t *testing.T, p place, s scenario, n int, lasting bool) (failed bool) {
	healthy := p.open(t)
	existing := add(t, healthy, s.before...)
	torn := ""
	if !journal.IsPostgresURL(string(p)) && existing != nil {
		torn = fmt.Sprintf(`{"v":1,"seq":%d,"ep`, len(existing)+1)
		check(t, os.WriteFile(string(p), append(bytesOf(t, healthy), torn...), 0o600))
	}
	var steps []string
	err := s.write(t, p.openWith(t, func(step string) error {
		if steps = append(steps, step); len(steps) == n || lasting && len(steps) > n {
			return syscall.ENOSPC
		}
		return nil
	}), existing)

	got := textsOf(t, healthy)
	isOld, isNew := slices.Equal(got, s.before), slices.Equal(got, s.after)
	switch {
	case err == nil && isNew:
	case errors.Is(err, syscall.ENOSPC) && (isOld || isNew && errors.Is(err, journal.ErrInDoubt)):
	default:
		t.Fatalf("after %q: error %v, texts %q", steps, err, got)
	}
	if failed = len(steps) >= n; failed && err == nil && strings.HasPrefix(steps[n-1], "sync") {
		t.Errorf("acknowledged although %q failed", steps[:n])
	}
	add(t, healthy, "next")
	wantTexts(t, healthy, append(got, "next")...)
	if torn != "" && (!slices.Contains(besides(t, p, ".torn-*"), torn) || besides(t, p, ".tmp") != nil) {
		t.Errorf("after %q the folder holds %q", steps, besides(t, p, ".*"))
	}
	return failed
}

func TestOrderOfSyncs(t *testing.T) {
	var steps string
	failing := ""
	log := newFile(t).openWith(t, func(step string) error {
		if strings.HasPrefix(step, "sync") || step == "write" || step == "rename" {
			steps += step + ", "
		}
		if step == failing {
			return syscall.EIO
		}
		return nil
	})
	want := func(suffix string) {
		t.Helper()
		if !strings.HasSuffix(steps, suffix) {
			t.Errorf("the steps are %q, want them to end in %q", steps, suffix)
		}
		steps = "start, "
	}
	sha := add(t, log, "a")[0].Sha
	want("sync folder, sync folder, sync folder, write, sync, sync folder, ")
	add(t, log, "b")
	want("start, write, sync, ")

	// The next writer makes up for a rename that is not yet durable.
	failing = "sync folder"
	_, err := log.Erase(t.Context(), journal.FirstEpoch, "", sha)
	wantError(t, err, journal.ErrInDoubt)
	want("start, sync temporary, rename, sync, sync folder, ")
	failing = ""
	add(t, log, "c")
	want("start, write, sync, sync folder, ")
}
