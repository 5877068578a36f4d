package token

import (
	"slices"
	"testing"
)

func TestIndexFindsWholePhrases(t *testing.T) {
	x := NewIndex("Nothing.", "Version 3.4.1 has **1,840**\n> `max_rows` in “Café Mode”.")
	for phrase, want := range map[string]int{
		"nothing": 0, "3.4.1": 1, "1840 MAX_ROWS": 1, `"café mode"`: 1,
		"3.4": -1, "840": -1, "max": -1, "nothing. version": -1, "": -1,
	} {
		if got := x.Find(phrase, 0); got != want {
			t.Errorf("Find(%q) = %d, want %d", phrase, got, want)
		}
	}
	if x.Find("vers", OpenEnd) != 1 || x.Find("vers", OpenStart) != -1 {
		t.Error("an open end is not honoured")
	}
}

func TestExpandBraces(t *testing.T) {
	if got := ExpandBraces("/{id}/{a, b}.{c,d}"); !slices.Equal(got, []string{"/{id}/a.c", "/{id}/a.d", "/{id}/b.c", "/{id}/b.d"}) {
		t.Errorf("got %q", got)
	}
}
