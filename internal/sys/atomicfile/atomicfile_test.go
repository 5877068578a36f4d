package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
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

func anything(string) bool { return true }

func TestEachStepFailsCleanly(t *testing.T) {
	steps := []string{"open folder", "create", "read", "keep mode", "write", "sync", "rename", "sync folder"}
	full := errors.New("disk full")
	for failing := range len(steps) + 1 {
		dir := t.TempDir()
		testenv.Write(t, dir, map[string]string{"a": "old"})
		var seen []string
		f := In(dir, "a")
		f.Fault = func(step string) error {
			if seen = append(seen, step); len(seen) == failing+1 {
				return full
			}
			return nil
		}
		err := f.Edit([]byte("old"), []byte("new"))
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

func TestOnlyWhatMayGoIsReplaced(t *testing.T) {
	now := []byte("new")
	isReport := func(text string) bool { return strings.HasSuffix(text, "report") }
	for name, c := range map[string]struct {
		old   string
		write func(File) error
		want  error
	}{
		"create over an empty file":   {"", func(f File) error { return f.Create(now) }, fs.ErrExist},
		"edit of what was read":       {"old", func(f File) error { return f.Edit([]byte("old"), now) }, nil},
		"edit of something else":      {"old", func(f File) error { return f.Edit([]byte("older"), now) }, ErrChanged},
		"edit of a file that was not": {"old", func(f File) error { return f.Edit(nil, now) }, ErrChanged},
		"output over a document":      {"notes", func(f File) error { return f.Replace(now, isReport) }, ErrForeign},
		"output over an output":       {"a report", func(f File) error { return f.Replace(now, isReport) }, nil},
		"output over a large output":  {strings.Repeat("a", 3<<20) + "report", func(f File) error { return f.Replace(now, isReport) }, nil},
		"output over an empty file":   {"", func(f File) error { return f.Replace(now, isReport) }, nil},
	} {
		dir := t.TempDir()
		testenv.Write(t, dir, map[string]string{"a": c.old})
		err := c.write(In(dir, "a"))
		if replaced := content(t, dir, "a") != c.old; !errors.Is(err, c.want) || replaced != (c.want == nil) {
			t.Errorf("%s: replaced %t, error %v", name, replaced, err)
		}
	}
}

func TestAnEditorsSaveDuringTheWriteIsKept(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, dir, map[string]string{"a": "old"})
	f := In(dir, "a")
	f.Fault = func(step string) error {
		if step == "sync" {
			testenv.Write(t, dir, map[string]string{"a": "the user's"})
		}
		return nil
	}
	if err := f.Edit([]byte("old"), []byte("new")); !errors.Is(err, ErrChanged) || content(t, dir, "a") != "the user's" {
		t.Errorf("%v, and the file holds %q", err, content(t, dir, "a"))
	}
}

func TestWritersTakeTurns(t *testing.T) {
	const writers = 24
	dir := t.TempDir()
	var group sync.WaitGroup
	for range writers {
		group.Go(func() {
			if err := In(dir, "sub/a").Update(func(old []byte) ([]byte, error) { return append(old, 'x'), nil }); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if got := content(t, dir, "sub/a"); len(got) != writers {
		t.Errorf("%d of %d updates were kept", len(got), writers)
	}
}

func TestModes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no modes")
	}
	name := filepath.Join(t.TempDir(), "a")
	f := At(name)
	f.Perm = 0o600
	for _, want := range []fs.FileMode{0o600, 0o777, 0o444} { // the first write creates the file
		_ = os.Chmod(name, want)
		if err := f.Store([]byte("x")); err != nil {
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
		"out": "../other", "up": "..", "loop": "loop", "nowhere": "../new", "../door": "root",
	} {
		testenv.Symlink(t, dir, name, target)
	}
	for _, file := range []func(string) File{
		func(name string) File { return In(dir, name) },
		func(name string) File { return At(filepath.Join(outer, "door", name), dir) },
	} {
		for name, target := range map[string]string{"relative": "docs/a", "absolute": "docs/a", "chain": "docs/a", "dangling": "docs/b"} {
			if err := file(name).Replace([]byte(name), anything); err != nil || content(t, dir, target) != name {
				t.Errorf("%s did not reach %s: %v", name, target, err)
			}
			if _, err := os.Readlink(filepath.Join(dir, name)); err != nil {
				t.Errorf("%s is no longer a link", name)
			}
			if err := file(name).Store([]byte("state")); err == nil {
				t.Errorf("state was written through %s", name)
			}
		}
		for _, name := range []string{"out", "up/other", "up/new", "nowhere", "loop", "docs"} {
			err := file(name).Replace([]byte("new"), anything)
			if _, absent := os.Stat(filepath.Join(outer, "new")); err == nil || absent == nil || content(t, outer, "other") != "old" {
				t.Errorf("%s was written", name)
			}
		}
	}
	for _, name := range []string{"../other", filepath.Join(outer, "other")} {
		if err := In(dir, name).Store(nil); err == nil {
			t.Errorf("%s was written", name)
		}
	}
	if err := At(filepath.Join(dir, "out")).Replace([]byte("new"), anything); err != nil || content(t, outer, "other") != "new" {
		t.Errorf("a link in no root was not followed: %v", err)
	}
}
