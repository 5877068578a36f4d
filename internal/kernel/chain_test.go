package kernel

import (
	"math"
	"testing"
)

func TestCheckLink(t *testing.T) {
	tip := Tip{Seq: 7, Epoch: 2, Hash: Digest{31: 7}}
	for name, c := range map[string]struct {
		change func(*Tip, *Link)
		want   LinkVerdict
	}{
		"next":              {func(*Tip, *Link) {}, LinkHolds},
		"fence":             {func(t *Tip, l *Link) { *l = NextLink(*t, 0, true) }, LinkHolds},
		"batch opens":       {func(_ *Tip, l *Link) { l.More = 5 }, LinkHolds},
		"batch goes on":     {func(t *Tip, l *Link) { t.More, l.More = 2, 1 }, LinkHolds},
		"altered":           {func(_ *Tip, l *Link) { l.Computed[31]++ }, LinkAltered},
		"repeated":          {func(_ *Tip, l *Link) { l.Seq = 7 }, LinkOutOfOrder},
		"skipped":           {func(_ *Tip, l *Link) { l.Seq = 9 }, LinkOutOfOrder},
		"number wraps":      {func(t *Tip, l *Link) { t.Seq, l.Seq = math.MaxUint64, 0 }, LinkOutOfOrder},
		"other parent":      {func(_ *Tip, l *Link) { l.Prev[0]++ }, LinkForked},
		"stale epoch":       {func(_ *Tip, l *Link) { l.Epoch = 1 }, LinkWrongEpoch},
		"unfenced epoch":    {func(_ *Tip, l *Link) { l.Epoch = 3 }, LinkWrongEpoch},
		"fence stays":       {func(_ *Tip, l *Link) { l.Fence = true }, LinkWrongEpoch},
		"fence leaps":       {func(_ *Tip, l *Link) { l.Fence, l.Epoch = true, 4 }, LinkWrongEpoch},
		"epoch wraps":       {func(t *Tip, l *Link) { t.Epoch, l.Epoch, l.Fence = math.MaxUint64, 0, true }, LinkWrongEpoch},
		"batch closes soon": {func(t *Tip, _ *Link) { t.More = 2 }, LinkBatchCut},
	} {
		tip, link := tip, NextLink(tip, 0, false)
		c.change(&tip, &link)
		if got := CheckLink(tip, link); got != c.want {
			t.Errorf("%s: verdict %d, want %d", name, got, c.want)
		}
	}
}

func TestCheckEpoch(t *testing.T) {
	for held, want := range []EpochVerdict{EpochStale, EpochStale, EpochCurrent, EpochUnissued} {
		if got := CheckEpoch(uint64(held), 2); got != want {
			t.Errorf("epoch %d against 2: verdict %d, want %d", held, got, want)
		}
	}
}
