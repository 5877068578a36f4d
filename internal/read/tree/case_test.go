package tree

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/testenv"
)

func TestIgnoreRulesFollowIgnoreCase(t *testing.T) {
	dir := t.TempDir()
	testenv.Commit(t, dir, files{".gitignore": "*.LOG\n!Keep.log\nBuild/\n/docs/Draft*\n[A-C].tmp\nÉ.txt\n", "Src/.gitignore": "/Gen\n"})
	testenv.Write(t, dir, files{
		".git/info/exclude": "LOCAL\n", "local": "", "a.log": "", "keep.LOG": "", "build/x": "", "DOCS/draft1": "", "b.TMP": "", "é.txt": "", "Src/gen/x": "",
	})
	for _, value := range []string{"true", "false", "yes", "0"} {
		testenv.Git(t, dir, "config", "core.ignoreCase", value)
		want := strings.Split(strings.Trim(testenv.Git(t, dir, "ls-files", "-zco", "--exclude-standard"), "\x00"), "\x00")
		slices.Sort(want)
		tree := open(t, dir)
		equal(t, tree.Files(), want)
		equal(t, tree.Ignored("BUILD/not/yet"), value == "true" || value == "yes")
	}
}

func TestTrackedNameSpeltOtherwiseOnDisk(t *testing.T) {
	dir := t.TempDir()
	testenv.Commit(t, dir, files{"Src/Pool.py": "pool", "Out/Kept": ""})
	head := testenv.Commit(t, dir, files{".gitignore": "out/\n"})
	for _, move := range [][2]string{{"Src/Pool.py", "Src/pool.py"}, {"Src", "src"}, {"Out", "out"}} {
		must(t, os.Rename(filepath.Join(dir, move[0]), filepath.Join(dir, move[1])))
	}
	testenv.Git(t, dir, "config", "core.ignoreCase", "true")
	tree := open(t, dir)
	equal(t, tree.Files(), []string{".gitignore", "out/Kept", "src/pool.py"})
	equal(t, len(tree.Untracked()), 0)
	for name, want := range map[string]Kind{"Src/Pool.py": Regular, "src/pool.py": Regular, "src/POOL.py": Missing, "SRC": Missing} {
		equal(t, tree.Stat(name), want)
	}
	equal(t, len(tree.Versions([]string{"src/pool.py"})["src/pool.py"]), 1)
	then, err := tree.At(head)
	must(t, err)
	equal(t, then.Stat("src/pool.py"), Regular)

	testenv.Git(t, dir, "config", "core.ignoreCase", "false")
	tree = open(t, dir)
	equal(t, tree.Untracked(), []string{"src/pool.py"})
	equal(t, tree.Stat("Src/Pool.py"), Missing)
}
