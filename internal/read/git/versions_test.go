package git

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/testenv"
)

func version(t *testing.T, dir, commit, path string, added bool) Version {
	t.Helper()
	return Version{commit, testenv.Git(t, dir, "rev-parse", commit+":"+path), added, false}
}

func TestVersions(t *testing.T) {
	dir := t.TempDir()
	c1 := testenv.Commit(t, dir, files{"d/a.md": "1", "d/[b] é.md": "1"})
	testenv.Git(t, dir, "rm", "-q", "d/[b] é.md")
	testenv.Commit(t, dir, files{"code": "1"})
	c3 := testenv.Commit(t, dir, files{"d/a.md": "2", "d/[b] é.md": "again"})
	testenv.Commit(t, dir, files{"code": "2"})
	testenv.Write(t, dir, files{"d/staged.md": ""})
	testenv.Git(t, dir, "add", "-A")
	for _, setting := range []string{"log.showRoot=false", "log.follow=true", "color.ui=always", "i18n.logOutputEncoding=UTF-16", "diff.orderFile=none"} {
		key, value, _ := strings.Cut(setting, "=")
		testenv.Git(t, dir, "config", key, value)
	}
	a := []Version{version(t, dir, c3, "d/a.md", false), version(t, dir, c1, "d/a.md", true)}

	equal(t, open(t, dir).Versions("HEAD", []string{"d/a.md", "d/[b] é.md", "d/staged.md", "none", "d", "../x", ""}),
		map[string][]Version{"d/a.md": a, "d/[b] é.md": {version(t, dir, c3, "d/[b] é.md", true)}})
	equal(t, open(t, dir, "d").Versions("HEAD", []string{"a.md"})["a.md"], a)
	equal(t, open(t, dir).versions("HEAD", []string{"d/a.md"}, 3)["d/a.md"], a[:1])

	shallow := open(t, clone(t, dir, "--depth=2"))
	equal(t, shallow.Lacked(), nil)
	a[0].Cut = true
	equal(t, shallow.Versions("HEAD", []string{"d/a.md"})["d/a.md"], a[:1])
	equal(t, shallow.Lacked(), []string{gapCommits})
	if _, err := shallow.Resolve(c1); err == nil || !strings.Contains(err.Error(), "shallow") {
		t.Errorf("a commit past the boundary: %v", err)
	}
}

func TestVersionsAcrossMerges(t *testing.T) {
	dir := t.TempDir()
	base := testenv.Commit(t, dir, files{"d/a": "1"})
	testenv.Git(t, dir, "switch", "-qc", "side")
	side := testenv.Commit(t, dir, files{"d/b": "1"})
	testenv.Git(t, dir, "switch", "-q", "main")
	testenv.Commit(t, dir, files{"code": "1"})
	testenv.Git(t, dir, "merge", "-q", "--no-commit", "side")
	merge := testenv.Commit(t, dir, files{"d/a": "edited in the merge", "d/c": "added in the merge"})
	want := map[string][]Version{
		"a": {version(t, dir, merge, "d/a", false), version(t, dir, base, "d/a", true)},
		"b": {version(t, dir, side, "d/b", true)},
		"c": {version(t, dir, merge, "d/c", true)},
	}
	equal(t, open(t, dir, "d").Versions("HEAD", []string{"a", "b", "c"}), want)
	equal(t, open(t, dir).Versions("HEAD", []string{"d/a"})["d/a"], want["a"])
}

func TestVersionsOfThousandsOfPaths(t *testing.T) {
	dir := t.TempDir()
	all, paths := files{}, []string{}
	for i := range 2000 {
		path := fmt.Sprintf("d%d/%d.md", i%50, i)
		all[path], paths = "same", append(paths, path)
	}
	want := []Version{version(t, dir, testenv.Commit(t, dir, all), paths[0], true)}
	got := open(t, dir).Versions("HEAD", paths)
	for _, path := range paths {
		equal(t, got[path], want)
	}
}
