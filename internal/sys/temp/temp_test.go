package temp

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/testenv"
)

func open(t *testing.T, dir string) *os.Root {
	t.Helper()
	root, err := os.OpenRoot(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { root.Close() })
	return root
}

var key = strings.Repeat("A", keyLength)

func TestAWriteClearsWhatTheDeadLeft(t *testing.T) {
	dir := t.TempDir()
	root := open(t, dir)
	live, err := create(root, prefix+strings.Repeat("B", keyLength)+suffix, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	defer live.Close()
	testenv.Write(t, dir, map[string]string{prefix + key + suffix: "half", ".assay-notes.tmp": "the user's"})
	var name string
	for range 2 { // the second finds the first's, closed and never renamed
		var file *os.File
		if file, name, err = Beside(root, "a", 0o600); err != nil {
			t.Fatal(err)
		}
		file.Close()
	}
	got, want := list(root, "."), []string{".assay-notes.tmp", filepath.Base(live.Name()), name}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPlantedLinkIsNotWrittenThrough(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, dir, map[string]string{"precious": "kept"})
	testenv.Symlink(t, dir, "planted", "precious")
	file, err := create(open(t, dir), "planted", 0o600)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	_, _ = file.WriteString("lost")
	if text, _ := os.ReadFile(filepath.Join(dir, "precious")); string(text) != "kept" {
		t.Errorf("it holds %q", text)
	}
}

func TestAFolderClearsWhatTheDeadLeft(t *testing.T) {
	parent := t.TempDir()
	t.Setenv("TMPDIR", parent)
	t.Setenv("TMP", parent)
	live, removeLive, err := Folder()
	if err != nil {
		t.Fatal(err)
	}
	dead := folderPrefix + key
	testenv.Write(t, parent, map[string]string{dead + lockSuffix: "", dead + "/copy/a": "", "assay-notes/a": "", "assay-notes.lock": ""})
	_, remove, err := Folder()
	if err != nil {
		t.Fatal(err)
	}
	remove()
	if _, err := os.Stat(live); err != nil {
		t.Errorf("a folder in use was removed: %v", err)
	}
	removeLive()
	got := list(open(t, parent), ".")
	if slices.Sort(got); !slices.Equal(got, []string{"assay-notes", "assay-notes.lock"}) {
		t.Errorf("left: %q", got)
	}
}
