package txn

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/assay-dev/assay/internal/testenv"
)

func must(tb testing.TB, errs ...error) {
	tb.Helper()
	for _, err := range errs {
		if err != nil {
			tb.Fatal(err)
		}
	}
}

func needUnix(tb testing.TB) {
	tb.Helper()
	if runtime.GOOS == "windows" {
		tb.Skip("needs Unix modes and errors")
	}
}

// picture describes a folder without the code under test.
func picture(tb testing.TB, dir string) map[string]string {
	tb.Helper()
	seen := map[string]string{}
	must(tb, filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == dir {
			return err
		}
		if entry.Name() == ".assay" || entry.Name() == ".git" {
			return fs.SkipDir
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		var content []byte
		if info.Mode().IsRegular() {
			content, err = os.ReadFile(name)
		}
		target, _ := os.Readlink(name)
		seen[filepath.ToSlash(name[len(dir)+1:])] = fmt.Sprintf("%v %q %s", info.Mode(), content, target)
		return err
	}))
	return seen
}

func wantPicture(tb testing.TB, dir string, want map[string]string) {
	tb.Helper()
	if diff := cmp.Diff(want, picture(tb, dir)); diff != "" {
		tb.Fatalf("the folder differs:\n%s", diff)
	}
}

func oldFolder(tb testing.TB) string {
	tb.Helper()
	dir := tb.TempDir()
	testenv.Write(tb, dir, map[string]string{
		"edited.md": "old\r\n", "same.md": "same\n", "gone/file.md": "gone\n", "to-folder": "file\n", "to-file/in.md": "in\n", "run.sh": "true\n",
	})
	must(tb, os.Mkdir(dir+"/empty", 0o750), os.Chmod(dir+"/edited.md", 0o640), os.Mkdir(dir+"/private", 0o755))
	return dir
}

// fix makes every kind of change to a copy of oldFolder.
func fix(tb testing.TB, dir string) {
	tb.Helper()
	must(tb, os.RemoveAll(dir+"/gone"), os.Remove(dir+"/to-folder"), os.RemoveAll(dir+"/to-file"), os.Remove(dir+"/empty"),
		os.Chmod(dir+"/run.sh", 0o755), os.Chmod(dir+"/private", 0o700), os.Mkdir(dir+"/new-empty", 0o755))
	testenv.Write(tb, dir, map[string]string{"edited.md": "new\r\n", "to-folder/50% é.md": "added\n", "to-file": "file\n"})
}

func open(tb testing.TB, dir string, options Options) *Workspace {
	tb.Helper()
	w, err := Open(dir, options)
	must(tb, err)
	tb.Cleanup(func() { _ = w.Close() })
	return w
}

func snapshot(tb testing.TB, w *Workspace, dir string) *Version {
	tb.Helper()
	v, err := w.Snapshot(dir)
	must(tb, err)
	return v
}

// A round is a workspace whose copy has been changed.
type round struct {
	*Workspace
	copyDir       string
	base, next    *Version
	before, after map[string]string
}

func newRound(tb testing.TB, dir string, options Options, change func(testing.TB, string)) round {
	tb.Helper()
	r := round{Workspace: open(tb, dir, options), copyDir: tb.TempDir(), before: picture(tb, dir)}
	r.base = snapshot(tb, r.Workspace, dir)
	must(tb, r.Checkout(r.base, r.copyDir))
	change(tb, r.copyDir)
	r.next, r.after = snapshot(tb, r.Workspace, r.copyDir), picture(tb, r.copyDir)
	return r
}

func writes(files map[string]string) func(testing.TB, string) {
	return func(tb testing.TB, dir string) { tb.Helper(); testenv.Write(tb, dir, files) }
}

// A breaker fails the operations that its rule picks, counting from when the rule was set.
type breaker struct {
	count int
	rule  func(count int, step string) error
}

func (b *breaker) set(rule func(int, string) error) { b.count, b.rule = 0, rule }

func (b *breaker) options() Options {
	return Options{Fault: func(step string) error {
		if b.rule == nil {
			return nil
		}
		b.count++
		return b.rule(b.count, step)
	}}
}
