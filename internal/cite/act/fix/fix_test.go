package fix

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
)

// repairOf writes a file and returns the repair that turns its ":7" into ":12".
func repairOf(t *testing.T, dir, name, content string) check.Repair {
	t.Helper()
	write(t, filepath.Join(dir, name), content)
	file, err := tree.Decode(name, []byte(content))
	if err != nil {
		t.Fatal(err)
	}
	at := strings.Index(file.Text, ":7") + 1
	return check.Repair{
		Destination: check.Destination{Path: name, Dir: dir, Name: name},
		File:        file,
		Edits:       []tree.Edit{{Start: at, End: at + 1, New: "12"}},
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestApplyLeavesAChangedFileAndFixesTheRest(t *testing.T) {
	dir := t.TempDir()
	repairs := []check.Repair{repairOf(t, dir, "a.md", "see a.go:7\n"), repairOf(t, dir, "b.md", "caf\xe9 \r\nsee a.go:7\nend")}
	write(t, filepath.Join(dir, "a.md"), "see b.go:7\n")

	fixed, err := Apply(repairs)
	if !errors.Is(err, atomicfile.ErrChanged) || !slices.Equal(fixed, check.Counts{{Label: "b.md", N: 1}}) {
		t.Errorf("Apply = %v, %v", fixed, err)
	}
	for name, want := range map[string]string{"a.md": "see b.go:7\n", "b.md": "caf\xe9 \r\nsee a.go:12\nend"} {
		if got, err := os.ReadFile(filepath.Join(dir, name)); err != nil || string(got) != want {
			t.Errorf("%s holds %q (%v), want %q", name, got, err, want)
		}
	}
}

func TestDiff(t *testing.T) {
	key := "ghp" + "_" + "x7Kq2LmN9pR4sT6v" + "W8yZ1aB3cD5eF0gH2jK4"
	for content, want := range map[string]string{
		"a.go:7\r\n":           "@@ -1 +1 @@\n-a.go:7\r\n+a.go:12\r\n",
		"\xe9 a.go:7\n":        "@@ -1 +1 @@\n-� a.go:7\n+� a.go:12\n",
		key + "\nsee a.go:7\n": "@@ -1,2 +1,2 @@\n <redacted>\n-see a.go:7\n+see a.go:12\n",
	} {
		got, err := Diff([]check.Repair{repairOf(t, t.TempDir(), "a.md", content)})
		if want = "--- a/a.md\n+++ b/a.md\n" + want; err != nil || got != want {
			t.Errorf("got %q (%v), want %q", got, err, want)
		}
	}
}
