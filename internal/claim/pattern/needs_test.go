package pattern

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"
)

func TestNeeds(t *testing.T) {
	for expr, want := range map[string][]string{
		`\b(?:test|try)\w*\(`: {"test", "try"}, `a+\s*skip`: {"skip"}, `(?i)skip`: nil, `skip|\d`: nil, `(?:skip)?\d`: nil,
	} {
		if got := New(expr).needed(); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", expr, got, want)
		}
	}
}

func TestNeedsLoseNoMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	some := func(n int, parts ...string) (text string) {
		for range n {
			text += parts[random.IntN(len(parts))]
		}
		return text
	}
	for range 20_000 {
		expr := some(7, "a", "b", "ab", "c", "|", "(", ")", "(?:ab|ac)", "(?:b|)", "?", "*", "+", ".", "(?i:B)")
		if re, err := regexp.Compile(expr); err == nil {
			p := New(expr)
			for range 10 {
				if text := some(6, "a", "b", "c", "B"); p.In(text) != re.MatchString(text) {
					t.Fatalf("%s in %s: got %v", expr, text, p.In(text))
				}
			}
		}
	}
}
