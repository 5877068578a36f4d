package approval

import (
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"pgregory.net/rapid"

	"github.com/assay-dev/assay/internal/read/tree"
)

func patched(text, diff string) (string, error) {
	p, err := parsePatch(diff)
	if err != nil {
		return "", err
	}
	file, err := tree.Decode("f", []byte(text))
	if err != nil {
		return "", err
	}
	next, err := p.apply(file)
	return string(next), err
}

func TestAnyDiffAppliesAndAdditiveLosesNoLine(t *testing.T) {
	lines := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c", "", "- item", "-- x", "@@ y"}), 0, 14)
	rapid.Check(t, func(t *rapid.T) {
		old, next := lines.Draw(t, "old"), lines.Draw(t, "new")
		text := func(lines []string) string {
			return strings.Join(append(slices.Clone(lines), "end"), "\n") + rapid.SampledFrom([]string{"", "\n"}).Draw(t, "last")
		}
		before, after := text(old), text(next)
		if before == after {
			return
		}
		diff := udiff.Unified("a/f", "b/f", before, after)
		if got, err := patched(before, diff); got != after || err != nil {
			t.Fatalf("%s\ngives %q, %v", diff, got, err)
		}
		for _, line := range next {
			if len(old) > 0 && old[0] == line {
				old = old[1:]
			}
		}
		if KindOf(diff) == Additive && len(old) > 0 {
			t.Fatalf("%s\nis called additive", diff)
		}
	})
}

func TestPatches(t *testing.T) {
	for _, c := range []struct {
		text, diff, want string
		kind             Kind
	}{
		{"a\nb\n", "@@\n b\n+c\n", "a\nb\nc\n", Additive},
		{"a\n\nb\n", "@@ -1 +1 @@\n a\n\n+c\n b\n", "a\n\nc\nb\n", Additive},
		{"a", "@@ -1 +1,2 @@\n-a\n\\ No newline at end of file\n+a\n+b\n", "a\nb\n", Additive},
		{"a", "@@ -1 +1,2 @@\n a\n+b\n", "a\nb\n", Additive},
		{"\ufeffa\r\n", "@@ -0,0 +1 @@\n+b\n", "\ufeffb\r\na\r\n", Additive},
		{"", "--- /dev/null\n+++ b/f\n@@ -0,0 +1 @@\n+a\n", "a\n", Additive},
		{"a\nb\n", "@@ -1,2 +1,2 @@\n-a\n b\n+a\n", "b\na\n", Structural},
		{"a\na\n", "@@ -7 +7,2 @@\n a\n+b\n", "fits 2 places", Additive},
		{"a\n", "just add a rule", "not a unified diff", Structural},
		{"a\n", "--- a/f\n+++ /dev/null\n@@ -1 +0,0 @@\n-a\n", "does more than", Structural},
		{"a\n", "diff --git a/f b/f\nold mode 100644\nnew mode 100755\n", "does more than", Structural},
		{"a\n", strings.Repeat("--- a/f\n+++ b/f\n@@ -1 +1,2 @@\n a\n+b\n", 2), "changes 2 files", Structural},
	} {
		got, err := patched(c.text, c.diff)
		if err == nil && got != c.want || err != nil && !strings.Contains(err.Error(), c.want) || KindOf(c.diff) != c.kind {
			t.Errorf("%q: got %q, %v, %s", c.diff, got, err, KindOf(c.diff))
		}
	}
}
