package cite_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/testenv"
)

// numbered makes a file of lines that no other word's file shares.
func numbered(word string, lines int) string {
	var text strings.Builder
	for n := range lines {
		fmt.Fprintf(&text, "export const %s%d = compute(%d)\n", word, n, n)
	}
	return text.String()
}

// deleted, as a file's content, removes the file in a step of history.
const deleted = "\x00deleted"

// expectRepair commits each step, with report.md in the first, and compares the repaired document. An empty want is no change.
func expectRepair(t *testing.T, doc, want string, steps ...files) {
	t.Helper()
	dir := t.TempDir()
	testenv.Write(t, dir, files{"report.md": doc})
	for _, step := range steps {
		testenv.Write(t, dir, step)
		for name, text := range step {
			if text == deleted {
				remove(t, dir, name)
			}
		}
		testenv.Commit(t, dir, nil)
	}
	promised := false
	for _, f := range check(t, dir, "report.md", cite.Options{}).Findings {
		data, _ := f.Data.(cite.Data)
		promised = promised || strings.Contains(f.Advice, "--fix") || data.Fixable
	}
	if promised != (want != "") {
		t.Errorf("%q: a repair is promised: %v", doc, promised)
	}
	if want == "" {
		want = doc
	}
	if got := fix(t, dir); got != want {
		t.Errorf("%q is repaired to %q, want %q", doc, got, want)
	}
}

func TestRepairOfLinesNeedsTheClaimsTokens(t *testing.T) {
	shifted := files{"worker/pool.go": "\n" + pool()}
	for doc, want := range map[string]string{
		"`maxRetries` (worker/pool.go:88)":                                          "`maxRetries` (worker/pool.go:89)",
		"See worker/pool.go:20-23":                                                  "See worker/pool.go:21-24",
		"Remove unused `defaultSettings` from worker/pool.go:70":                    "",
		"Add `burstLimit` beside the max retries (worker/pool.go:88)":               "",
		"Run `rspec worker/pool.go:88` for the max retries":                         "",
		"`maxRetries` ([it][a])\n\n`newThing` ([it][a])\n\n[a]: worker/pool.go#L88": "",
	} {
		expectRepair(t, doc, want, project(), shifted)
	}
}

func TestRepairDoesNotFollowAMereSighting(t *testing.T) {
	for doc, want := range map[string]string{
		"`p.flush(p.queue)` (worker/pool.go:50)":                        "`p.flush(p.queue)` (worker/pool.go:24)",
		"`p.flush(p.backlog)` (worker/pool.go:50)":                      "",
		"In `drainQueue` (worker/pool.go:50), it is closed":             "",
		"`drainQueue` (worker/pool.go:50-51)":                           "",
		"`maxRetries` (worker/pool.go:41-70)":                           "",
		"`maxRetries` limits `requestBudget` (worker/pool.go:50)":       "",
		"`maxRetries` stands here (before line 50 of `worker/pool.go`)": "",
		"`someName` (report.md:3)\n\n\n":                                "",
	} {
		expectRepair(t, doc, want, project())
	}
	call := files{"worker/pool.go": sparse(100, map[int]string{50: "\tp.drainQueue()"})}
	expectRepair(t, "`drainQueue` (worker/pool.go:20)", "", project(), call)
	expectRepair(t, "See `drainQueue()` in worker/pool.go:20", "", call)
	expectRepair(t, "It calls `drainQueue()` in worker/pool.go:20", "It calls `drainQueue()` in worker/pool.go:50", call)
}

func TestRepairKeepsToTheNamedType(t *testing.T) {
	class := func(name string, above int) files {
		return files{"src/a.py": strings.Repeat("\n", above) + "class " + name + ":\n    def run(self):\n        return retry_count\n"}
	}
	method := func(name string, above int) files {
		return files{"a.go": strings.Repeat("\n", above) + "func (x *" + name + ") RunAll() {}\n"}
	}
	for _, e := range []struct {
		doc, want string
		steps     []files
	}{
		{"`A.run` returns `retry_count` (src/a.py:2-3).", "`A.run` returns `retry_count` (src/a.py:22-23).", []files{class("A", 0), class("A", 20)}},
		{"`A.run` returns `retry_count` (src/a.py:2-3).", "", []files{class("A", 0), class("B", 20)}},
		{"In `Pool`, `run` returns `retry_count` (src/a.py:2-3).", "", []files{class("Pool", 0), class("Queue", 20)}},
		{"`job.run` returns `retry_count` (src/a.py:2-3).", "`job.run` returns `retry_count` (src/a.py:22-23).", []files{class("A", 0), class("A", 20)}},
		{"`Pool.RunAll` (a.go:1)", "", []files{method("Pool", 0), method("Queue", 20)}},
		{"`Pool.RunAll` (a.go:1)", "", []files{method("Queue", 20)}},
		{"`Pool.RunAll` (a.go:1)", "`Pool.RunAll` (a.go:21)", []files{method("Pool", 20)}},
	} {
		expectRepair(t, e.doc, e.want, e.steps...)
	}
}

func TestRepairOfPathsNeedsSimilarContent(t *testing.T) {
	old, header := numbered("item", 20), strings.Repeat("// Licensed under the usual terms, which are long.\n", 30)
	start := files{"src/old.js": old, "src/keep.js": "keep\n"}
	to := func(name, text string) files { return files{"src/old.js": deleted, name: text} }
	for _, e := range []struct {
		doc, want string
		steps     []files
	}{
		{"See `src/old.js`.", "See `src/old.ts`.", []files{start, to("src/old.ts", old+"type A = 1\n")}},
		{"`item3` (src/old.js:4)", "`item3` (lib/new.ts:5)", []files{start, to("lib/new.ts", "\n"+old)}},
		{"[Read](README)", "[Read](README.rst)", []files{{"README": old}, {"README": deleted, "README.rst": old}}},
		{"![Logo](a.png)", "![Logo](img/b.png)", []files{{"a.png": "\x89\x00\x01\x00"}, {"a.png": deleted, "img/b.png": "\x89\x00\x01\x00"}}},
		{"![Logo](a.png)", "", []files{{"a.png": "\x89\x00\x01\x00"}, {"a.png": deleted, "img/a.png": "\x88\x00\x02\x00\x07"}}},
		// Renamed twice, and rewritten in between.
		{"See `src/old.js`.", "See `lib/last.js`.", []files{start, to("src/mid.js", old), {"src/mid.js": numbered("other", 20)},
			{"src/mid.js": deleted, "lib/last.js": numbered("other", 20)}}},
		// Deleted in one commit, and brought back in the next.
		{"See `src/old.js`.", "See `lib/new.ts`.", []files{start, {"src/old.js": deleted}, {"lib/new.ts": old}}},
		// A copy that stood beside it, since later or from the start, is not where it went.
		{"See `src/old.js`.", "", []files{start, {"fixtures/old.js": old}, {"src/old.js": deleted}}},
		{"`item3` (src/old.js:4)", "", []files{start, {"fixtures/old.js": old}, {"src/old.js": deleted}}},
		{"`item3` (src/old.js:4)", "", []files{with(start, files{"fixtures/old.js": old}), {"src/old.js": deleted}}},
		{"See `src/old.js`.", "", []files{start, {"lib/one.js": old, "lib/two.js": old}, {"src/old.js": deleted}}},
		{"See `src/old.js`.", "", []files{start, to("lib/old.js", numbered("other", 20))}},
		{"See `src/old.js`.", "", []files{with(start, files{"src/old.js": header + "run(one)\n"}), to("src/new.js", header+"stop(two)\n")}},
		{"`src/old.js` is where `item19` comes from.", "", []files{start, to("src/new.js", numbered("item", 19))}},
		{"[old](src/old.js) became [new](src/new.js).", "", []files{start, to("src/new.js", old)}},

		// The new path is spelt as the old one was, or not at all.
		{"See `@/old.js`.", "See `@/ui/new.js`.", []files{start, to("src/ui/new.js", old)}},
		{"See `@/old.js`.", "", []files{start, to("lib/new.js", old)}},
		{"[It](file:///workspace/src/old.js)", "[It](file:///workspace/lib/new.js)", []files{start, to("lib/new.js", old)}},
		{"See src/old.js:4.", "", []files{start, to("my lib/new.js", old)}},
		{"[It](src/old.js)", "[It](my%20lib/new.js)", []files{start, to("my lib/new.js", old)}},

		// With no history, only the claim's tokens tell a file from its namesake.
		{"`item3` (lib/old.js:4)", "`item3` (src/old.js:4)", []files{start}},
		{"[It](lib/old.js)", "", []files{start}},
		{"`item3` is checked (`src/run lib/old.js:4`)", "", []files{start}},
	} {
		expectRepair(t, e.doc, e.want, e.steps...)
	}
}

func TestStagedRenameMayChangeTheExtension(t *testing.T) {
	dir := t.TempDir()
	testenv.Commit(t, dir, files{"a.png": "\x89\x00\x01\x00", "report.md": "![Logo](a.png)"})
	testenv.Git(t, dir, "mv", "a.png", "b.apng")
	if got := fix(t, dir); got != "![Logo](b.apng)" {
		t.Errorf("repaired to %q", got)
	}
}

func TestArchiveDoesNotComeToCiteItself(t *testing.T) {
	dir := t.TempDir()
	text := "For current requirements, see [them](needs.md).\n\n" + numbered("need", 30)
	testenv.Commit(t, dir, files{"needs.md": numbered("need", 30)})
	if err := os.Rename(filepath.Join(dir, "needs.md"), filepath.Join(dir, "report.md")); err != nil {
		t.Fatal(err)
	}
	testenv.Commit(t, dir, files{"report.md": text})
	result := check(t, dir, "report.md", cite.Options{})
	if len(result.Edits) > 0 || !slices.ContainsFunc(result.Citations, func(c cite.Citation) bool { return c.Verdict != cite.Found }) {
		t.Errorf("edits %v, citations %v", result.Edits, result.Citations)
	}
}
