package wordlist

import "testing"

func TestOnlyWholeWordsAreIn(t *testing.T) {
	for word, want := range map[string]bool{"go": true, "gofmt": true, "vet": true, "fmt": false, "g": false, "": false, "go\n\tvet": false} {
		if got := In(word, "gofmt go\n\tvet"); got != want {
			t.Errorf("%q: got %t", word, got)
		}
	}
}
