//go:build unix

package tree

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/testenv"
)

func TestPipesNeverBlock(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, dir, files{"a": ""})
	for _, name := range []string{"pipe.md", ".gitignore", ".gitmodules"} {
		must(t, syscall.Mkfifo(filepath.Join(dir, name), 0o600))
	}
	tree := open(t, dir)
	equal(t, tree.Files(), []string{"a"})
	equal(t, scanned(tree, 9, "pipe.md"), []string{""})
	if _, err := tree.Read("pipe.md"); !errors.Is(err, errSpecial) {
		t.Error(err)
	}
}

func TestUnreadableIsNotMissing(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root can read everything")
	}
	dir := t.TempDir()
	testenv.Write(t, dir, files{"a": "", "shut/b": ""})
	must(t, os.Chmod(filepath.Join(dir, "shut"), 0))
	t.Cleanup(func() { must(t, os.Chmod(filepath.Join(dir, "shut"), 0o700)) })
	tree := open(t, dir)
	equal(t, tree.Files(), []string{"a"})
	equal(t, tree.Skips(), []finding.Skip{{Path: "shut", Reason: "the folder cannot be read: permission denied"}})
	equal(t, tree.Stat("shut/b"), Regular)
	if _, err := tree.Read("shut/b"); !errors.Is(err, fs.ErrPermission) {
		t.Error(err)
	}
}
