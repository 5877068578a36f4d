package split

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestEditsAreWholeSentences(t *testing.T) {
	for _, c := range []struct {
		before, after string
		want          []string
	}{
		{"A is 1. B is 2.\n", "A is 3. B is 4.\n", []string{"1-1 A is 1. >A is 3. ", "1-1 B is 2.\n>B is 4.\n"}},
		{"- `A` is 1 (a.go:1)\n- `B` is 2 (a.go:2)\n", "- `B` is 4 (a.go:2)\n", []string{"1-1 - `A` is 1 (a.go:1)\n>", "2-2 - `B` is 2 (a.go:2)\n>- `B` is 4 (a.go:2)\n"}},
		{"One two\nthree four\nfive six.\n", "Uno two\nthree four\nfive seis.\n", []string{"1-3 One two\nthree four\nfive six.\n>Uno two\nthree four\nfive seis.\n"}},
		{"1. Use it, e.g. now.\n", "1. Use it, e.g. later.\n", []string{"1-1 1. Use it, e.g. now.\n>1. Use it, e.g. later.\n"}},
		{"```\na.\n\nb\n```\nEnd.\n", "```\nc.\n\nd\n```\nEnd.\n", []string{"1-5 ```\na.\n\nb\n```\n>```\nc.\n\nd\n```\n"}},
		{"| a. B | 1 |\r\n| c d | 2 |\r\n", "| a. B | 3 |\r\n| c d | 2 |\r\nNew.", []string{"1-1 | a. B | 1 |\r\n>| a. B | 3 |\r\n", "0-0 >New."}},
	} {
		var got []string
		for _, e := range Edits(c.before, c.after) {
			got = append(got, fmt.Sprintf("%d-%d %s>%s", e.Was.First, e.Was.Last, c.before[e.Start:e.End], e.New))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q gave %q", c.before, got)
		}
	}
}

func TestAllEditsGiveTheNewText(t *testing.T) {
	words := rapid.SliceOf(rapid.SampledFrom([]string{"A b", "c", ". ", ".\n", "\n", "\r\n", "- ", "| x |", "```\n", "é"}))
	rapid.Check(t, func(t *rapid.T) {
		before, after := strings.Join(words.Draw(t, "before"), ""), strings.Join(words.Draw(t, "after"), "")
		if got := Apply(before, Edits(before, after)); got != after {
			t.Fatalf("got %q", got)
		}
	})
}
