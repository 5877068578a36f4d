package memo

import "testing"

func TestRecentForgetsOnlyWhatIsNotAskedFor(t *testing.T) {
	var r Recent[int, int]
	calls := map[int]int{}
	ask := func(key int) {
		if got := r.Of(key, Room/4, func() int { calls[key]++; return -key }); got != -key {
			t.Fatalf("key %d gave %d", key, got)
		}
	}
	for key := range 30 {
		ask(key)
		ask(0)
	}
	ask(1)
	ask(29)
	if calls[0] != 1 || calls[1] != 2 || calls[29] != 1 {
		t.Errorf("the constant key was computed %d times, an old one %d and the last %d; want 1, 2 and 1", calls[0], calls[1], calls[29])
	}
}
