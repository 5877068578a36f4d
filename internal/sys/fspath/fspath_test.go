package fspath

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

// layout makes the file a/marker and the folders a/b/marker and a/b/c.
func layout(t *testing.T) string {
	top, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(top)
	for _, err := range []error{os.MkdirAll("a/b/marker", 0o700), os.Mkdir("a/b/c", 0o700), os.WriteFile("a/marker", nil, 0o600)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	return top
}

func TestRealGoesWhereTheSystemGoes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows folds .. before it follows links")
	}
	top := layout(t)
	if err := os.Symlink("a/b/c", "link"); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ from, path, want string }{
		{".", "link", "a/b/c"},
		{".", "link/..", "a/b"},
		{"link", ".", "a/b/c"},
		{"link", "../marker", "a/b/marker"},
	} {
		t.Chdir(filepath.Join(top, c.from))
		if got, err := Real(c.path); err != nil || got != filepath.Join(top, c.want) {
			t.Errorf("%s from %s: got %s, %v, want %s", c.path, c.from, got, err, c.want)
		}
	}
	t.Chdir(filepath.Join(top, "link"))
	for path, want := range map[string]string{".": "link", "new": "link/new", "../marker": "a/b/marker"} {
		if got, err := Abs(path); err != nil || got != filepath.Join(top, want) {
			t.Errorf("Abs of %s: got %s, %v, want %s", path, got, err, want)
		}
	}
	if _, err := Real("absent"); !os.IsNotExist(err) {
		t.Errorf("a missing path gave %v", err)
	}
}

func TestNearest(t *testing.T) {
	top := layout(t)
	start := filepath.Join(top, "a/b/c")
	for _, c := range []struct{ got, want string }{
		{Nearest(start, "marker", Exists), filepath.Join(top, "a/b")},
		{Nearest(start, "marker", IsFile), filepath.Join(top, "a")},
		{Nearest(filepath.Join(top, "a"), "marker", IsFile), filepath.Join(top, "a")},
		{Nearest(start, "no folder holds this", Exists), ""},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestNearestPassesOverASharedFolder(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no sticky folders")
	}
	top := layout(t)
	shared := filepath.Join(top, "a", "b")
	for mode, want := range map[os.FileMode]string{0o777 | os.ModeSticky: filepath.Dir(shared), 0o777: shared, 0o755 | os.ModeSticky: shared} {
		if err := os.Chmod(shared, mode); err != nil {
			t.Fatal(err)
		}
		if got := Nearest(filepath.Join(shared, "c"), "marker", Exists); got != want {
			t.Errorf("mode %v: got %q, want %q", mode, got, want)
		}
		if got := Nearest(shared, "marker", Exists); got != shared {
			t.Errorf("mode %v: from the folder itself, got %q", mode, got)
		}
	}
}

func TestEnclosingEndsBelowGitsCeiling(t *testing.T) {
	a := filepath.Join(layout(t), "a")
	b, c := filepath.Join(a, "b"), filepath.Join(a, "b", "c")
	t.Chdir(a)
	// As in git, a relative entry and the folder itself do not count.
	t.Setenv("GIT_CEILING_DIRECTORIES", strings.Join([]string{"b", "", c, a}, string(filepath.ListSeparator)))
	if got := slices.Collect(Enclosing(c)); !slices.Equal(got, []string{c, b}) {
		t.Errorf("got %q", got)
	}
}

func TestAJunctionIsALink(t *testing.T) {
	info, _ := debug.ReadBuildInfo()
	if !slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool { return strings.Contains(s.Value, "winsymlink=0") }) {
		t.Error("go.mod no longer sets winsymlink=0")
	}
	if runtime.GOOS != "windows" {
		return
	}
	top := layout(t)
	if out, err := exec.CommandContext(t.Context(), "cmd", "/c", "mklink", "/J", "junction", `a\b`).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if got, err := Real(`junction\c`); err != nil || got != filepath.Join(top, "a", "b", "c") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAFolderInAnotherCase(t *testing.T) {
	top := layout(t)
	stored, other := filepath.Join(top, "a", "b"), filepath.Join(top, "A", "B")
	ignoresCase := Exists(other)
	if !ignoresCase {
		if err := os.MkdirAll(filepath.Join(other, "c"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := Real(other); err != nil || (got == stored) != ignoresCase {
		t.Errorf("Real gives %q, %v", got, err)
	}
	if rel, ok := Under(stored, filepath.Join(other, "c")); ok != ignoresCase || ok && rel != "c" {
		t.Errorf("Under gives %q, %t", rel, ok)
	}
}
