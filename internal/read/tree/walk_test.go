package tree

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/testenv"
)

func TestFiles(t *testing.T) {
	dir := t.TempDir()
	testenv.Commit(t, filepath.Join(dir, "linked"), files{"x": ""})
	testenv.Commit(t, dir, files{"a": "", "gone": "", "kept.log": "", "out/kept": "", "out/gone": "", "node_modules/m": ""})
	testenv.Commit(t, filepath.Join(dir, "nested"), files{"x": ""})
	testenv.Write(t, dir, files{
		".gitignore": "*.log\nout/\n", ".gitmodules": "[submodule \"m\"]\n\tpath = \"lib/not here\" ; a comment\n",
		"new": "", "new.log": "", "out/new": "", "out/node_modules/m": "",
	})
	for _, name := range []string{"gone", "out/gone", "linked/.git"} {
		must(t, os.RemoveAll(filepath.Join(dir, name)))
	}
	tree := open(t, dir)
	equal(t, tree.Files(), []string{".gitignore", ".gitmodules", "a", "kept.log", "new", "out/kept"})
	equal(t, tree.Submodules(), []string{"lib/not here", "linked", "nested"})
	equal(t, tree.Skips(), nil)
	equal(t, tree.Walk("out"), []string{"out/kept", "out/new"})
	equal(t, tree.Stat("new.log"), Regular)
	for path, want := range map[string]bool{"out": true, "out/not/yet": true, "not/yet.log": true, "d/out/": true, "d/out": false, "a": false, "../a.log": false} {
		if tree.Ignored(path) != want {
			t.Errorf("Ignored(%q) is not %v", path, want)
		}
	}
}

func TestUnusableGitIsReportedAndTheWalkGoesOn(t *testing.T) {
	for _, damage := range []string{".git/HEAD", ".git/index", ".git/config", "no git"} {
		t.Run(damage, func(t *testing.T) {
			dir := t.TempDir()
			testenv.Commit(t, dir, files{".gitignore": "*.log\n", "a": "", "a.log": ""})
			if damage == "no git" {
				t.Setenv("PATH", t.TempDir())
			} else {
				testenv.Write(t, dir, files{damage: "[damaged"})
			}
			tree := open(t, dir)
			equal(t, tree.Files(), []string{".gitignore", "a"})
			if skips := tree.Skips(); len(skips) != 1 || skips[0].Path != ".git" || strings.Contains(skips[0].Reason, dir) {
				t.Errorf("skips: %v", skips)
			}
		})
	}
}

func TestIgnoreRulesAgreeWithGit(t *testing.T) {
	dir := t.TempDir()
	all := files{}
	for _, folder := range []string{"", "a/", "a/b/", "a/b/a/", "b/", "b/x.d/"} {
		for _, name := range []string{"x.md", "y.log", "z1", "{c,d}", "#h", "!n", "s p"} {
			all[folder+name] = ""
		}
	}
	testenv.Write(t, dir, all)
	testenv.Git(t, dir, "init", "-q")
	testenv.Git(t, dir, "config", "core.excludesFile", ".git/mine")
	patterns := []string{
		"*", "**", "*/", "/*", "a", "a/", "/a", "b/", "a/b", "a/*", "a/**", "a/**/", "**/a", "**/b/", "a/**/x.md", "a/***/z1", "*/x.md", "**/b/**",
		"*.md", "x.*", "x**", "**.log", "/y.log", "y.log/", "?1", "z[0-9]", "z[!1]", "[^x]*", "z[[:digit:]]", "z[", "{c,d}", "{x.md,z1}",
		"#h", `\#h`, `\!n`, "s p  ", `s\ p`, " z1", `z1\ `, `z1\`, "", "/",
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 120 {
		rules := files{}
		for _, name := range []string{".gitignore", "a/.gitignore", "a/b/.gitignore", ".git/info/exclude", ".git/mine"} {
			rules[name] = ""
			for range random.IntN(3) {
				rules[name] += []string{"", "", "!"}[random.IntN(3)] + patterns[random.IntN(len(patterns))] + []string{"\n", "\r\n"}[random.IntN(2)]
			}
		}
		testenv.Write(t, dir, rules)
		listed := testenv.Git(t, dir, "-c", "core.excludesFile=.git/mine", "ls-files", "-zo", "--exclude-standard")
		want := sortedSet(strings.FieldsFunc(listed, func(r rune) bool { return r == 0 }))
		tree := open(t, dir)
		equal(t, tree.Files(), want)
		for path := range all {
			equal(t, tree.Ignored(path), !slices.Contains(want, path))
		}
		if !tree.Ignored("a") { // an ignored folder is listed when it is the root
			var below []string
			for _, path := range want {
				if rest, ok := strings.CutPrefix(path, "a/"); ok {
					below = append(below, rest)
				}
			}
			equal(t, open(t, dir, "a").Files(), below)
		}
		if t.Failed() {
			t.Fatalf("rules: %q", rules)
		}
	}
}
