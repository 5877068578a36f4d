package tree_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/testenv"
)

func TestSinceSeesCommittedStagedAndUnstagedChanges(t *testing.T) {
	dir := t.TempDir()
	base := testenv.Commit(t, dir, map[string]string{"a/committed": "1", "a/kept": "2", "b/staged": "3", "unstaged": "4", "c.d": "5", "c/e": "6"})
	testenv.Git(t, dir, "mv", "a/committed", "a/renamed")
	testenv.Commit(t, dir, map[string]string{"a/kept": "edited", "brief": "7"})
	testenv.Git(t, dir, "rm", "-q", "b/staged", "brief")
	if err := os.Remove(filepath.Join(dir, "unstaged")); err != nil {
		t.Fatal(err)
	}
	testenv.Write(t, dir, map[string]string{"b": "a file where a folder was"})

	files, err := tree.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer files.Close()
	got, err := files.Since(base)
	want := tree.Difference{Gone: []string{"a/committed", "b/staged", "unstaged"}, Added: []string{"a/renamed", "b"}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}
