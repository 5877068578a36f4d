package config_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/config"
)

func TestAnIndexAnswersAsItsGlobsDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	path := func(names ...string) string {
		parts := make([]string, 1+random.IntN(3))
		for i := range parts {
			parts[i] = names[random.IntN(len(names))]
		}
		return strings.Join(parts, "/")
	}
	matched := 0
	for range 300 {
		lists := make([]config.Globs, 12)
		for i := range 2 * len(lists) {
			lists[i/2] = append(lists[i/2], path("a", "b", "é", "c.md", "*", "**", "*.md", "?", "[ab]", "{a,b}", "{a/b/c.md,é}", "{c,d}.md"))
		}
		index := config.IndexGlobs(lists)
		for range 10 {
			file := path("a", "b", "e\u0301", "c.md", "d.md")
			var want []int
			for i, list := range lists {
				if list.Match(file) {
					want = append(want, i)
				}
			}
			if got := index.Matches(file); !slices.Equal(got, want) {
				t.Fatalf("%s matches %v of %q, want %v", file, got, lists, want)
			}
			matched += len(want)
		}
	}
	if matched == 0 {
		t.Error("no glob matched")
	}
}
