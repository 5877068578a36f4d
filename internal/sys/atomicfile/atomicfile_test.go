package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/assay-dev/assay/internal/testenv"
)

func content(t *testing.T, dir, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func openRoot(t *testing.T, dir string) *os.Root {
	t.Helper()
	root, err := os.OpenRoot(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { root.Close() })
	return root
}

func TestEachStepFailsCleanly(t *testing.T) {
	steps := []string{"open folder", "stat", "create", "write", "keep mode", "sync", "close", "rename", "sync folder"}
	full := errors.New("disk full")
	for _, confined := range []bool{false, true} {
		for failing := range len(steps) + 1 {
			dir := t.TempDir()
			testenv.Write(t, dir, map[string]string{"a": "old"})
			var seen []string
			w := Writer{Fault: func(step string) error {
				if seen = append(seen, step); len(seen) == failing+1 {
					return full
				}
				return nil
			}}
			var err error
			if confined {
				err = w.WriteIn(openRoot(t, dir), "a", []byte("new"), 0o644)
			} else {
				err = w.Write(filepath.Join(dir, "a"), []byte("new"), 0o644)
			}
			if failing < len(steps) && !errors.Is(err, full) || failing == len(steps) && (err != nil || !slices.Equal(seen, steps)) {
				t.Errorf("after %q: %v", seen, err)
			}
			want := "old"
			if failing > slices.Index(steps, "rename") {
				want = "new"
			}
			if entries, _ := os.ReadDir(dir); len(entries) != 1 || content(t, dir, "a") != want {
				t.Errorf("after %q: folder holds %v, file holds %q", seen, entries, content(t, dir, "a"))
			}
		}
	}
}

func TestModes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no modes")
	}
	name := filepath.Join(t.TempDir(), "a")
	for _, want := range []fs.FileMode{0o600, 0o777, 0o444} { // the first write creates the file
		_ = os.Chmod(name, want)
		if err := Write(name, []byte("x"), 0o600); err != nil {
			t.Fatal(err)
		}
		if info, err := os.Stat(name); err != nil || info.Mode() != want {
			t.Errorf("want mode %v: %v, %v", want, info, err)
		}
	}
}

func TestLinksAreWrittenThroughOnlyInsideTheRoot(t *testing.T) {
	outer := t.TempDir()
	dir := filepath.Join(outer, "root")
	testenv.Write(t, outer, map[string]string{"other": "old", "root/docs/a": "old"})
	for name, target := range map[string]string{
		"relative": "docs/a", "absolute": filepath.Join(dir, "docs", "a"), "chain": "relative", "dangling": "docs/b",
		"out": "../other", "up": "..", "loop": "loop",
	} {
		testenv.Symlink(t, dir, name, target)
	}
	root := openRoot(t, dir)
	for name, target := range map[string]string{"relative": "docs/a", "absolute": "docs/a", "chain": "docs/a", "dangling": "docs/b"} {
		if err := WriteIn(root, name, []byte(name), 0o644); err != nil || content(t, dir, target) != name {
			t.Errorf("%s did not reach %s: %v", name, target, err)
		}
		if _, err := root.Readlink(name); err != nil {
			t.Errorf("%s is no longer a link", name)
		}
	}
	for _, name := range []string{"out", "up/other", "../other", filepath.Join(outer, "other"), "loop", "docs", "none/a"} {
		if err := WriteIn(root, name, []byte("new"), 0o644); err == nil || content(t, outer, "other") != "old" {
			t.Errorf("%s was written", name)
		}
	}
	if err := Write(filepath.Join(dir, "out"), []byte("new"), 0o644); err != nil || content(t, outer, "other") != "new" {
		t.Errorf("an unconfined write did not follow the link: %v", err)
	}
}
