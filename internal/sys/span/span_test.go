package span

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestSearchesAgreeWithAWalk(t *testing.T) {
	anySpan := rapid.Custom(func(r *rapid.T) Span {
		return Of(0, rapid.IntRange(1, 8).Draw(r, "size")).Shift(rapid.IntRange(0, 40).Draw(r, "start"))
	})
	rapid.Check(t, func(r *rapid.T) {
		spans, window := rapid.SliceOfN(anySpan, 0, 8).Draw(r, "spans"), anySpan.Draw(r, "window")
		merged := Merge(slices.Clone(spans))
		for i := 1; i < len(merged); i++ {
			if merged[i].Start < merged[i-1].End || merged[i].Overlaps(merged[i-1]) {
				r.Fatalf("%v is not in order and apart", merged)
			}
		}
		for at := -1; at < 50; at++ {
			want := slices.ContainsFunc(spans, func(s Span) bool { return s.Holds(at) })
			if got, _ := At(merged, at); Covered(merged, at) != want || got.Holds(at) != want || got.Empty() == want {
				r.Fatalf("at %d of %v: got %v", at, merged, got)
			}
		}
		want := slices.DeleteFunc(slices.Clone(merged), func(s Span) bool { return !window.Holds(s.Start) })
		if got := StartingIn(merged, window); !slices.Equal(got, want) {
			r.Fatalf("in %v: got %v, want %v", window, got, want)
		}
	})
}
