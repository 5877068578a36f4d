package text

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestIndexAgreesWithTheLibrary(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	random := func(n int, alphabet string) string {
		s := make([]byte, n)
		for i := range s {
			s[i] = alphabet[r.IntN(len(alphabet))]
		}
		return string(s)
	}
	for range 2000 {
		alphabet := []string{"eZ", "etaZ_", "eeeeeeeeeeetttttttx\xff"}[r.IntN(3)]
		s, needle := random(r.IntN(3000), alphabet), random(r.IntN(14), alphabet)
		if got, want := Index(s+needle, needle), strings.Index(s+needle, needle); got != want || Index(s, needle) != strings.Index(s, needle) {
			t.Fatalf("%q in %q: got %d, want %d", needle, s, got, want)
		}
	}
}
