//go:build unix

package git

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/testenv"
)

// tripwire gives a program that only notes that it ran, and a way to ask.
func tripwire(t *testing.T) (program string, ran func() bool) {
	t.Helper()
	program = filepath.Join(t.TempDir(), "tripwire")
	must(t, os.WriteFile(program, []byte("#!/bin/sh\n: >\"$0.ran\"\nexit 1\n"), 0o700))
	return program, func() bool { return os.Remove(program+".ran") == nil }
}

func stateOf(t *testing.T, dir string) files {
	t.Helper()
	state := files{}
	must(t, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			state[path] = info.ModTime().String()
		}
		return err
	}))
	return state
}

func TestNothingThatTheRepositoryNamesIsRunAndNothingIsWritten(t *testing.T) {
	program, ran := tripwire(t)
	dir := t.TempDir()
	attributes := "a filter=one diff=one\nb filter=x=y.Z\nc filter=long\n"
	testenv.Commit(t, filepath.Join(dir, "sub"), files{".gitattributes": "* filter=inner\n", "s": "1"})
	base := testenv.Commit(t, dir, files{".gitattributes": attributes, "a": "1", "b": "1", "c": "1", "old": "moves"})
	testenv.Git(t, dir, "mv", "old", "new")
	testenv.Commit(t, dir, files{"a": "2"})

	signed := strings.Replace(testenv.Git(t, dir, "cat-file", "commit", "HEAD"), "\n\n",
		"\ngpgsig -----BEGIN PGP SIGNATURE-----\n \n -----END PGP SIGNATURE-----\n\n", 1)
	testenv.Write(t, dir, files{".git/signed": signed + "\n"})
	testenv.Git(t, dir, "update-ref", "HEAD", testenv.Git(t, dir, "hash-object", "-wt", "commit", ".git/signed"))

	testenv.Git(t, filepath.Join(dir, "sub"), "config", "filter.inner.clean", program)
	testenv.Symlink(t, dir, ".git/hooks/post-index-change", program)
	testenv.Git(t, dir, "config", "log.showSignature", "true")
	testenv.Git(t, dir, "config", "include.path", "more")
	for _, key := range []string{
		"core.fsmonitor", "core.pager", "pager.log", "gpg.program", "diff.external", "diff.one.command", "diff.one.textconv",
		"filter.one.clean", "filter.one.smudge", "filter.x=y.Z.clean", "filter.long.process",
	} {
		testenv.Git(t, dir, "config", "-f", ".git/more", key, program)
	}
	testenv.Git(t, dir, "hash-object", "a")
	if !ran() {
		t.Fatal("plain git does not trip the wire, so this test shows nothing")
	}
	testenv.Git(t, dir, "config", "filter.one.required", "true")
	touch(t, dir, "a", "b", "c", "sub/s")
	before := stateOf(t, dir)

	r := open(t, dir)
	_, submodules, err := r.Index()
	must(t, err)
	equal(t, submodules, []string{"sub"})
	changed, err := r.Changed(base)
	must(t, err)
	equal(t, changed, []string{"a", "new", "old"})
	equal(t, len(r.Staged()), 0)
	versions := r.Versions("HEAD", []string{"a"})["a"]
	if len(versions) != 2 {
		t.Fatalf("versions: %v", versions)
	}
	data, err := r.Blob(versions[1].Blob, 10)
	must(t, err)
	equal(t, string(data), "1")
	r.Close()

	equal(t, ran(), false)
	equal(t, stateOf(t, dir), before)
}

func TestPartialCloneFetchesNothing(t *testing.T) {
	program, ran := tripwire(t)
	origin := t.TempDir()
	base := testenv.Commit(t, origin, files{"a": "1", "gone": "one", "old": "moves"})
	testenv.Git(t, origin, "rm", "-q", "gone")
	testenv.Git(t, origin, "mv", "old", "new")
	testenv.Commit(t, origin, files{"a": "2", "come": "two"})
	testenv.Git(t, origin, "config", "uploadpack.allowFilter", "true")
	dir := clone(t, origin, "--filter=blob:none")
	testenv.Git(t, dir, "config", "remote.origin.uploadpack", program)
	testenv.Git(t, dir, "config", "protocol.file.allow", "always")

	r := open(t, dir)
	if _, err := r.Blob(testenv.Git(t, origin, "rev-parse", base+":a"), 10); !errors.Is(err, ErrNoObject) {
		t.Errorf("a blob that was left out: %v", err)
	}
	if _, err := r.Resolve(strings.Repeat("1", 40)); err == nil {
		t.Error("an unknown commit resolved")
	}
	equal(t, len(r.Staged()), 0)
	equal(t, len(r.Versions("HEAD", []string{"a"})["a"]), 2)
	equal(t, ran(), false)
}

func TestHistoryCannotBeReplaced(t *testing.T) {
	dir := t.TempDir()
	first := testenv.Commit(t, dir, files{"a": "1"})
	second := testenv.Commit(t, dir, files{"a": "2"})
	want := []Version{version(t, dir, second, "a", false), version(t, dir, first, "a", true)}
	testenv.Git(t, dir, "replace", want[1].Blob, want[0].Blob)
	testenv.Write(t, dir, files{".git/info/grafts": second + "\n"})
	r := open(t, dir)
	equal(t, r.Versions("HEAD", []string{"a"})["a"], want)
	data, err := r.Blob(want[1].Blob, 10)
	must(t, err)
	equal(t, string(data), "1")
}

func TestAHooksVariablesDoNotMisdirect(t *testing.T) {
	dir, other := t.TempDir(), t.TempDir()
	want := testenv.Commit(t, dir, files{"mine": ""})
	testenv.Commit(t, other, files{"theirs": ""})
	t.Setenv("GIT_DIR", filepath.Join(other, ".git"))
	t.Setenv("GIT_WORK_TREE", other)
	t.Setenv("GIT_INDEX_FILE", filepath.Join(other, ".git", "index"))
	r := open(t, dir)
	head, err := r.Resolve("HEAD")
	must(t, err)
	equal(t, head, want)
	tracked, _, err := r.Index()
	must(t, err)
	equal(t, tracked, []string{"mine"})
}

func TestAWorkTreeElsewhereIsRefused(t *testing.T) {
	dir := t.TempDir()
	testenv.Commit(t, dir, nil)
	testenv.Git(t, dir, "config", "core.worktree", t.TempDir())
	if _, err := Open(dir); err == nil {
		t.Error("the repository was opened")
	}
}
