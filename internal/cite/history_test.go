package cite_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/testenv"
)

const capped = "Retries are capped at 5 by `maxRetries` (`worker/pool.go:88`).\n"

func pinned(commit, text string) string { return "---\ngit_commit: " + commit + "\n---\n" + text }

func remove(tb testing.TB, dir, name string) {
	tb.Helper()
	if err := os.Remove(filepath.Join(dir, name)); err != nil {
		tb.Fatal(err)
	}
}

// changes are what may happen to a cited file, and what the citation comes to at its commit and today.
func changes() map[string]struct {
	change          files
	gone            bool
	pinned, current string
} {
	return map[string]struct {
		change          files
		gone            bool
		pinned, current string
	}{
		"untouched":           {nil, false, found, found},
		"shifted":             {files{"worker/pool.go": "\n\n\n" + pool()}, false, "found drift note :91", movedTo(91)},
		"edited":              {files{"worker/pool.go": strings.Replace(pool(), "= 5", "= 9", 1)}, false, "found drift note", absent},
		"deleted":             {nil, true, "found drift note", missing},
		"renamed":             {files{"worker/crew.go": pool()}, true, "found drift note", "moved warning worker/crew.go:*"},
		"renamed and shifted": {files{"jobs/crew.go": "\n" + pool()}, true, "found drift note", "moved warning jobs/crew.go:89"},
	}
}

func TestDriftIsReportedApart(t *testing.T) {
	for name, c := range changes() {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			commit := testenv.Commit(t, dir, project())
			testenv.Commit(t, dir, files{"pinned.md": pinned(commit[:9], capped), "plain.md": capped})
			testenv.Write(t, dir, c.change)
			if c.gone {
				remove(t, dir, "worker/pool.go")
			}
			for _, state := range []string{"uncommitted", "committed"} {
				expect(t, state+", pinned", check(t, dir, "pinned.md", cite.Options{}), c.pinned)
				expect(t, state+", work tree", check(t, dir, "pinned.md", cite.Options{Worktree: true}), c.current)
				expect(t, state+", no commit named", check(t, dir, "plain.md", cite.Options{}), c.current)
				testenv.Commit(t, dir, nil)
			}
		})
	}
}

func TestFalseWhenWrittenAndPermalinks(t *testing.T) {
	dir := t.TempDir()
	commit := testenv.Commit(t, dir, project())
	testenv.Git(t, dir, "remote", "add", "origin", "git@github.com:acme/pool.git")
	testenv.Commit(t, dir, files{"worker/pool.go": "\n\n" + pool()})
	link := func(claim, repo, revision, rest string) string {
		return claim + " ([source](https://github.com/" + repo + "/blob/" + revision + "/worker/" + rest + "))."
	}
	for _, e := range []example{
		{pinned(commit, "Retries are capped at 7 (`worker/pool.go:88`)."), absent},
		{pinned(commit, "The limit is `maxRetries` (`worker/pool.go:50`)."), movedTo(88)},
		{pinned(commit, "The limit is `maxRetries` (`worker/gone.go:50`).") + "\n", "missing-file error|moved*"},
		{pinned(`"`+commit+`"`, capped), "found drift note :90"},
		{link("Retries are capped at 5", "acme/pool", commit, "pool.go#L88"), found},
		{link("Retries are capped at 5", "acme/pool", commit, "pool.go#L50"), movedTo(88)},
		{link("Retries are capped at 7", "acme/pool", commit, "pool.go#L88"), absent},
		{link("Retries are capped at 5", "acme/pool", commit, "gone.go#L88"), missing},
		{link("Retries are capped at 5", "acme/pool", "main", "pool.go#L90"), found},
		{link("Retries are capped at 5", "acme/pool", strings.Repeat("ab", 20), "pool.go#L88"), unchecked},
		{link("Retries are capped at 5", "other/thing", "main", "pool.go#L90"), unchecked},
	} {
		testenv.Write(t, dir, files{"report.md": e.doc})
		expect(t, e.doc, check(t, dir, "report.md", cite.Options{}), e.want)
	}
}

func TestCommitThatCannotBeReadIsSaidSo(t *testing.T) {
	origin := t.TempDir()
	commit := testenv.Commit(t, origin, project())
	later := files{"report.md": pinned(commit, capped), "worker/pool.go": strings.Replace(pool(), "= 5", "= 9", 1)}
	testenv.Commit(t, origin, later)
	shallow := t.TempDir()
	testenv.Git(t, shallow, "clone", "-q", "--no-local", "--depth=1", origin, ".")
	for name, dir := range map[string]string{"shallow clone": shallow, "no git": folder(t, later)} {
		result := check(t, dir, "report.md", cite.Options{})
		expect(t, name, result, doubted+"|"+unchecked)
		if len(result.Skips) != 1 {
			t.Errorf("%s: skips %v", name, result.Skips)
		}
	}
}

func TestBrokenFrontmatterDoesNotHideCitations(t *testing.T) {
	run(t, project(), "report.md", []example{
		{"---\ntitle: [unclosed\n\t: {\n---\n" + capped, found},
		{"---\ntitle: never closed\n\n" + capped, found},
		{pinned("--help", capped), found},
	})
}

func TestCodeThatAPlanAddedIsNoMovedQuotation(t *testing.T) {
	const added = "const burstLimit = newLimiter(maxRetries)"
	dir := t.TempDir()
	doc := "Next to `maxRetries` (`worker/pool.go:88`):\n\n```go\n" + added + "\n```\n"
	testenv.Commit(t, dir, with(project(), files{"notes.md": doc}))
	testenv.Commit(t, dir, files{"worker/pool.go": "\n" + pool() + added + "\n"})
	expect(t, doc, check(t, dir, "notes.md", cite.Options{}), movedTo(89))
}
