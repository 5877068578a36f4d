package tree

import "testing"

func TestWithin(t *testing.T) {
	for _, c := range []struct {
		dir, path string
		want      bool
	}{
		{"docs", "docs", true},
		{"docs", "docs/a.md", true},
		{"docs", "docs2/a.md", false},
		{"docs/a", "docs", false},
		{".", ".", true},
		{".", "a/b", true},
		{".", "..a", true},
		{".", "..", false},
		{".", "../a", false},
		{".", t.TempDir(), false},
		{"../other", "../other/a", true},
	} {
		if got := Within(c.dir, c.path); got != c.want {
			t.Errorf("Within(%q, %q) = %t", c.dir, c.path, got)
		}
	}
}
