package tree

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/testenv"
)

// scanned gives what a scanner reads of some names, in that order.
func scanned(tree *Tree, limit int64, names ...string) (texts []string) {
	scanner := tree.Scanner(limit)
	defer scanner.Close()
	for _, name := range names {
		texts = append(texts, string(scanner.Read(name)))
	}
	return texts
}

func TestScannerReadsInAnyOrderUpToItsLimit(t *testing.T) {
	dir, long := t.TempDir(), strings.Repeat("x", 100_000)
	testenv.Write(t, dir, files{"f": "top", "a/f": "A", "a/b/f": "B", "ab/f": "AB", "a/long": long + "cut", "empty": ""})
	equal(t, scanned(open(t, dir), int64(len(long)), "a/b/f", "a/long", "a/f", "ab/f", "a/none/f", "f", "a", "empty", "a/b/f"),
		[]string{"B", long, "A", "AB", "", "top", "", "", "B"})
}

func TestScannerFollowsNoLink(t *testing.T) {
	outer := t.TempDir()
	dir := filepath.Join(outer, "root")
	testenv.Write(t, outer, files{"private": "no", "root/d/a": "A"})
	for name, target := range (files{"in": "d/a", "d/beside": "a", "folder": "d", "out": "../private", "parent": ".."}) {
		testenv.Symlink(t, dir, name, target)
	}
	testenv.Commit(t, dir, nil)
	testenv.Write(t, dir, files{".gitignore": "beside\n"}) // tracked, so one of Files, though not of Links
	equal(t, scanned(open(t, dir), 9, "d/a", "in", "d/beside", "folder/a", "out", "parent/private", "../private"), []string{"A", "", "", "", "", "", ""})
}

func TestScannerSeesAMount(t *testing.T) {
	dir, other := t.TempDir(), t.TempDir()
	testenv.Write(t, dir, files{"f": "own", "run/f": "hidden", "z/f": "own too"})
	testenv.Write(t, other, files{"f": "mounted", "z/f": "mounted too"})
	tree := open(t, dir)
	must(t, tree.Mount("run", other))
	equal(t, scanned(tree, 99, tree.Files()...), []string{"own", "mounted", "mounted too", "own too"})
}

func TestScannerReadsWhatASparseCheckoutLeavesOut(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, dir, files{"in/a": "A", "out/b": "B"})
	testenv.Symlink(t, dir, "out/link", "b")
	testenv.Commit(t, dir, nil)
	testenv.Git(t, dir, "sparse-checkout", "set", "in")
	equal(t, scanned(open(t, dir), 9, "in/a", "out/b", "out/link"), []string{"A", "B", ""})
}

func TestReplaced(t *testing.T) {
	dir := t.TempDir()
	first := testenv.Commit(t, dir, files{"same": "S", "changed": "old", "d/gone": "G"})
	must(t, os.Remove(filepath.Join(dir, "d", "gone")))
	head := testenv.Commit(t, dir, files{"changed": "new", "added": "A"})
	testenv.Write(t, dir, files{"same": "edited", "untracked": "U"})
	tree := open(t, dir)
	for commit, want := range map[string]files{first: {"changed": "old", "d/gone": "G"}, head: {"same": "S"}} {
		got := files{}
		for _, stored := range tree.Replaced(commit) {
			raw, err := tree.StoredBytes(stored.Blob)
			must(t, err)
			got[stored.Path] = string(raw)
		}
		equal(t, got, want)
	}
}
