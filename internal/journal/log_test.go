package journal_test

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/assay-dev/assay/internal/journal"
)

func TestAppendAndRead(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func() place) {
		log := fresh().open(t)
		_, err := log.Stream(t.Context())
		wantError(t, err, fs.ErrNotExist)
		long := strings.Repeat("several megabytes ", 200_000)
		written := slices.Concat(add(t, log, "a", long), add(t, log, "\x00 b"), add(t, log, "a"))
		wantTexts(t, log, "a", long, "\x00 b", "a")
		if written[0].Sha == written[3].Sha {
			t.Error("equal texts have one sha, so an erased text could be guessed")
		}
		for i, from := range written {
			var seen []string
			reached, err := log.Read(t.Context(), from.Position, func(r journal.Record) error { seen = append(seen, r.Sha); return nil })
			check(t, err)
			if len(seen) != 3-i || reached != written[3].Position || i < 3 && seen[0] != written[i+1].Sha {
				t.Errorf("after record %d: read %q up to %v", from.Seq, seen, reached)
			}
		}
		for _, foreign := range []journal.Position{{Seq: 2, Hash: written[0].Hash}, {Seq: 5, Hash: written[3].Hash}} {
			_, err := log.Read(t.Context(), foreign, func(journal.Record) error { return errors.New("visited") })
			wantError(t, err, journal.ErrDiverged)
		}
	})
}

func TestRefusedBatchChangesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func() place) {
		log := fresh().open(t)
		for name, entry := range map[string]journal.Entry{
			"no kind":     {},
			"odd kind":    {Kind: `a"b`},
			"own kind":    {Kind: journal.KindErase},
			"own name":    {Kind: "a", Fields: map[string]int{"seq": 1}},
			"nested hash": {Kind: "a", Fields: map[string]map[string]string{"file": {"a": "", "hash": ""}}},
			"no object":   {Kind: "a", Fields: []int{1}},
			"not UTF-8":   {Kind: "a", Text: "\xff"},
		} {
			_, err := log.Append(t.Context(), journal.FirstEpoch, func(tx *journal.Tx) error {
				check(t, notes("first of the batch")(tx))
				_, err := tx.Add(entry)
				return err
			})
			if err == nil || bytesOf(t, log) != nil {
				t.Errorf("%s: error %v, log %q", name, err, bytesOf(t, log))
			}
		}
	})
}

func TestFence(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func() place) {
		p := fresh()
		old, successor := p.open(t), p.open(t)
		sha := add(t, old, "a")[0].Sha
		fence, err := successor.Fence(t.Context(), "the first is gone")
		check(t, err)
		before := bytesOf(t, old)
		for _, epoch := range []uint64{journal.FirstEpoch, fence.Epoch + 1} {
			_, err := old.Append(t.Context(), epoch, func(*journal.Tx) error { return errors.New("the callback ran") })
			wantError(t, err, journal.ErrStaleEpoch)
			_, err = old.Erase(t.Context(), epoch, "", sha)
			wantError(t, err, journal.ErrStaleEpoch)
		}
		if !bytes.Equal(bytesOf(t, old), before) {
			t.Error("a stale writer changed the log")
		}
		_, err = successor.Append(t.Context(), fence.Epoch, notes("b"))
		check(t, err)
		wantTexts(t, old, "a", "b")
	})
}

func TestErase(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func() place) {
		log := fresh().open(t)
		records := add(t, log, "a", "leaked", "b")
		sha := records[1].Sha
		for _, unknown := range []string{"", sha[:8], records[1].Hash} {
			_, err := log.Erase(t.Context(), journal.FirstEpoch, "", sha, unknown)
			wantError(t, err, journal.ErrNoRecord)
		}
		for _, want := range []int{1, 0} {
			written, err := log.Erase(t.Context(), journal.FirstEpoch, "a key", sha, sha)
			if check(t, err); len(written) != want {
				t.Errorf("%d erasures were recorded, want %d", len(written), want)
			}
		}
		wantTexts(t, log, "a", "b")
		if result := verify(t, bytesOf(t, log), records[2].Position); result.Erased != 1 || result.Contradicted != nil {
			t.Errorf("after erasure: %+v", result)
		}
		var seen []journal.Record
		_, err := log.Read(t.Context(), records[0].Position, func(r journal.Record) error { seen = append(seen, r); return nil })
		if check(t, err); !seen[0].Erased || seen[0].Sha != sha || seen[1].Erased || seen[2].Kind != journal.KindErase {
			t.Errorf("read %+v", seen)
		}
	})
}

func TestImport(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func() place) {
		content, tip := sample(t)
		log := fresh().open(t)
		_, err := log.Import(t.Context(), bytes.NewReader(bytes.Replace(content, []byte("third"), []byte("THIRD"), 1)))
		if wantError(t, err, journal.ErrBroken); bytesOf(t, log) != nil {
			t.Error("part of a broken log was imported")
		}
		reached, err := log.Import(t.Context(), bytes.NewReader(bytes.ReplaceAll(content, []byte("\n"), []byte("\r\n\n"))))
		if check(t, err); reached != tip || !bytes.Equal(bytesOf(t, log), content) {
			t.Fatalf("the copy differs:\n%s", bytesOf(t, log))
		}

		// A later state comes back, with its erasures; an earlier one would lose records.
		elsewhere := fileOf(t, content).open(t)
		_, err = elsewhere.Erase(t.Context(), tip.Epoch, "", add(t, elsewhere, "gone", "fourth")[0].Sha)
		check(t, err)
		_, err = log.Import(t.Context(), bytes.NewReader(bytesOf(t, elsewhere)))
		check(t, err)
		_, err = log.Import(t.Context(), bytes.NewReader(content))
		wantError(t, err, journal.ErrDiverged)
		wantTexts(t, log, slices.Concat(sampleTexts, []string{"fourth"})...)
	})
}

func TestReadersDoNotWaitButWritersDo(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func() place) {
		p := fresh()
		log, other := p.open(t), p.open(t)
		first := add(t, log, "a")[0]
		_, err := log.Append(t.Context(), journal.FirstEpoch, func(tx *journal.Tx) error {
			wantTexts(t, other, "a")
			ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
			defer cancel()
			_, err := other.Append(ctx, journal.FirstEpoch, notes("impatient"))
			wantError(t, err, context.DeadlineExceeded)
			reached, err := tx.Read(journal.Position{}, func(journal.Record) error { return nil })
			if reached != first.Position || tx.Tip() != reached {
				t.Errorf("read up to %v under the lock", reached)
			}
			return errors.Join(err, notes("b")(tx))
		})
		check(t, err)
		add(t, other, "c")
		wantTexts(t, log, "a", "b", "c")
	})
}

func TestReadUnderTheLockOfANewLog(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func() place) {
		_, err := fresh().open(t).Append(t.Context(), journal.FirstEpoch, func(tx *journal.Tx) error {
			_, err := tx.Read(journal.Position{}, func(journal.Record) error { return errors.New("visited") })
			return err
		})
		check(t, err)
	})
}
