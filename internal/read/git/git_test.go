package git

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/assay-dev/assay/internal/testenv"
)

type files = map[string]string

func open(t *testing.T, dir ...string) *Repo {
	t.Helper()
	r, err := Open(filepath.Join(dir...))
	must(t, err)
	t.Cleanup(r.Close)
	return r
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func clone(t *testing.T, origin string, options ...string) string {
	t.Helper()
	dir := t.TempDir()
	address := "file:///" + strings.TrimPrefix(filepath.ToSlash(origin), "/")
	testenv.Git(t, dir, append(append([]string{"clone", "-q"}, options...), address, ".")...)
	return dir
}

func touch(t *testing.T, dir string, names ...string) {
	t.Helper()
	for _, name := range names {
		must(t, os.Chtimes(filepath.Join(dir, name), time.Time{}, time.Unix(1e9, 0)))
	}
}

func TestResolve(t *testing.T) {
	dir := t.TempDir()
	first := testenv.Commit(t, dir, files{"a": "1"})
	testenv.Git(t, dir, "tag", "-am", "One", "v1")
	second := testenv.Commit(t, dir, files{"a": "2"})
	blob := testenv.Git(t, dir, "rev-parse", "HEAD:a")
	r := open(t, dir)
	for _, bad := range []string{"", "--all", "HEAD\nHEAD", "HEAD\x00", "x missing", "deadbeef", blob, "HEAD@{99}", "@{upstream}", strings.Repeat("a", 1e6)} {
		if id, err := r.Resolve(bad); err == nil {
			t.Errorf("%.20q resolved to %s", bad, id)
		}
	}
	for rev, want := range map[string]string{"HEAD": second, "main~1": first, "v1": first, first[:7]: first} {
		got, err := r.Resolve(rev)
		must(t, err)
		equal(t, got, want)
	}
}

func TestBlobOverTheLimitDoesNotSpoilTheNext(t *testing.T) {
	dir := t.TempDir()
	testenv.Commit(t, dir, files{"big": strings.Repeat("x", 1<<20), "small": "s"})
	r := open(t, dir)
	if _, err := r.Blob(testenv.Git(t, dir, "rev-parse", "HEAD:big"), 10); !errors.Is(err, ErrTooLarge) {
		t.Errorf("big: %v", err)
	}
	data, err := r.Blob(testenv.Git(t, dir, "rev-parse", "HEAD:small"), 10)
	must(t, err)
	equal(t, string(data), "s")
}

func TestRemotesHoldNoCredentials(t *testing.T) {
	dir := t.TempDir()
	testenv.Commit(t, dir, nil)
	for i, address := range []string{
		"https://user:word@example.com/a.git", "https://token@example.com:8443/b", "https://user:w/o%rd@example.com/c",
		"https://example.com/d?token=word", "https://example.com/e@f", "git@example.com:g.git", "https://user:12/34@example.com/h",
	} {
		testenv.Git(t, dir, "remote", "add", fmt.Sprint("r", i), address)
	}
	equal(t, open(t, dir).Remotes(), []string{
		"git@example.com:g.git", "https://example.com/a.git", "https://example.com/c", "https://example.com/d",
		"https://example.com/e@f", "https://example.com/h", "https://example.com:8443/b",
	})
}

func TestChanged(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		dir := t.TempDir()
		testenv.Git(t, dir, "init", "-q", "--object-format="+format)
		base := testenv.Commit(t, dir, files{
			".gitignore": "*.log\n", ".gitattributes": "*.bat eol=crlf\n", "top": "1", "s/committed": "1", "s/edited": "1",
			"s/gone": "1", "s/old": "moves", "s/tôu ched": "1", "s/run.bat": "a\r\n", "s/reverted": "1",
		})
		testenv.Git(t, dir, "mv", "s/old", "s/new")
		testenv.Commit(t, dir, files{"s/committed": "2", "s/reverted": "2", "top": "2"})
		testenv.Write(t, dir, files{"s/edited": "22", "s/reverted": "1", "s/untracked": "", "s/x.log": ""})
		must(t, os.Remove(filepath.Join(dir, "s/gone")))
		touch(t, dir, "s/tôu ched", "s/run.bat", "s/reverted")

		got, err := open(t, dir, "s").Changed(base)
		must(t, err)
		equal(t, got, []string{"committed", "edited", "gone", "new", "old", "untracked"})
		if _, err := open(t, dir).Changed("--output=x"); err == nil {
			t.Error("an option was taken as a revision")
		}
	}
}

func TestChangedLinks(t *testing.T) {
	dir := t.TempDir()
	testenv.Symlink(t, dir, "same", "a")
	testenv.Symlink(t, dir, "other", "a")
	testenv.Commit(t, dir, files{"a": "1"})
	testenv.Git(t, dir, "read-tree", "HEAD") // forgets what git knew of the files' times
	must(t, os.Remove(filepath.Join(dir, "other")))
	testenv.Symlink(t, dir, "other", "b")
	got, err := open(t, dir).Changed("HEAD")
	must(t, err)
	equal(t, got, []string{"other"})
}
