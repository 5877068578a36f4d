package store

import (
	"slices"
	"sync"
	"testing"
)

func TestRecordStoresAFactOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, place Place) {
		must(open(t, place).Add(t.Context(), numbered(40, "the fact %d")...))
		shas := make([]string, 4)
		var writers sync.WaitGroup
		for i := range shas {
			s := openWith(t, place, Options{})
			writers.Go(func() { shas[i] = must(s.Record(t.Context(), memoryOf("the fact"), nil)).SHA })
		}
		if writers.Wait(); len(slices.Compact(shas)) != 1 {
			t.Fatalf("writers of one fact got %v", shas)
		}
		s, elsewhere := open(t, place), memoryOf("the fact")
		elsewhere.Evidence[0].Source.Path = "b.txt"
		if must(s.Record(t.Context(), elsewhere, nil)).Repeated {
			t.Error("other evidence was taken for the same")
		}
		must(s.Retract(t.Context(), shas[0], ""))
		if must(s.Record(t.Context(), memoryOf("the fact"), nil)).Repeated {
			t.Error("a retracted memory stood for a new one")
		}
	})
}

func TestRecordReplaces(t *testing.T) {
	onBoth(t, func(t *testing.T, place Place) {
		s, m := open(t, place), memoryOf("limit five")
		old := add(t, s, "limit three")
		if _, err := s.Record(t.Context(), Memory{Run: "r", Text: "limits", Parents: []string{old}, Replaces: []string{old}}, nil); err == nil {
			t.Error("a summary replaced its own parent")
		}
		m.Replaces = []string{old[:8], old}
		done := must(s.Record(t.Context(), m, nil))
		if reason := must(s.Why(t.Context(), old)).Retraction.Text; !slices.Equal(done.Replaced, []string{old}) || reason != "replaced by "+done.SHA[:12] {
			t.Errorf("%+v: %s", done, reason)
		}
		m.Replaces = []string{done.SHA}
		if again := must(s.Record(t.Context(), m, nil)); !again.Repeated || again.Replaced != nil {
			t.Errorf("a memory replaced itself: %+v", again)
		}
		wantRecall(t, s, "limit", "limit five")
		wantSound(t, place, Current)
	})
}
