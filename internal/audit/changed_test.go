package audit_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/checkers"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/testenv"
)

const pool = "# pool\n\n\n\nMAX_RETRIES = 3\n\n\n\ndef backoff(attempt):\n    return 2 ** attempt\n"

// changeable makes a repository whose documents reach their evidence in many ways, and has old findings.
func changeable(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	testenv.Commit(t, filepath.Join(dir, "sub"), map[string]string{"src/inner.py": pool, "src/still.py": pool})
	capped := func(path string) string { return "Retries are capped at 3 (" + path + ":5).\n" }
	const stale = "\n`drainQueue` is in `src/never.py:3`.\n"
	testenv.Write(t, dir, map[string]string{
		".gitignore": "out/\n", "out/made.py": pool,
		"src/pool.py": pool, "src/linked.py": pool, "src/hidden.py": pool, "lib/deep/bare.py": pool,
		"other/pool.py": strings.Replace(pool, "3", "4", 1), "assets/logo.txt": "logo\n",
		"data/real.json": "{}\n", "rules.txt": capped("src/hidden.py"),
		"guide.md":        "# Guide\n\n## Setup\n\nText.\n",
		"docs/direct.md":  capped("src/pool.py"),
		"docs/folder.md":  capped("alias/linked.py") + stale,
		"docs/file.md":    capped("short.py"),
		"docs/sub.md":     capped("sub/src/inner.py") + "\nRetries are capped at 8 (sub/src/still.py:5).\n",
		"docs/bare.md":    capped("bare.py") + stale,
		"docs/ignored.md": capped("out/made.py") + stale,
		"docs/links.md":   "See [setup](../guide.md#setup) and [the assets](../assets/).\n",
		"docs/data.md":    "The capture is `data/link.json`.\n",
		"docs/unborn.md":  "`drainQueue` is in `later/queue.py:1`.\n\nThe helper is `fillQueue` (`tools/fill.rb:2`).\n",
		"docs/moved.md":   "The limit is `MAX_RETRIES` (`src/hidden.py:1`).\n",
		"docs/excused.md": stale, "docs/accepted.md": stale, "drafts/draft.md": stale,
		"app/main.ts": "//assay:deterministic\nimport { pick } from './pick'\nexport const run = () => pick()\n",
		"app/pick.js": "export const pick = () => Math.random()\n", "app/pick.ts": "export const pick = () => 4\n",
		"assay.toml": "exclude = [\"drafts\"]\n\n[[ignore]]\npaths = [\"docs/excused.md\"]\nrules = [\"cite/*\"]\nreason = \"it is old\"\n",
	})
	for name, target := range map[string]string{"alias": "src", "short.py": "src/linked.py", "data/link.json": "real.json", "CLAUDE.md": "rules.txt"} {
		testenv.Symlink(t, dir, name, target)
	}
	testenv.Commit(t, dir, nil)
	t.Chdir(dir)
	updates, err := audit.Baselines(t.Context(), audit.Request{Paths: []string{"docs/accepted.md"}, Known: checkers.All})
	if err != nil {
		t.Fatal(err)
	}
	baseline, err := updates[0].New.Encode()
	if err != nil {
		t.Fatal(err)
	}
	testenv.Commit(t, dir, map[string]string{updates[0].Path: string(baseline)})
	return dir
}

// edits are what a change may do to that repository. Each works after any other.
func edits(t *testing.T, dir string) map[string]func() {
	t.Helper()
	write := func(name, text string) func() {
		return func() { testenv.Write(t, dir, map[string]string{name: text}) }
	}
	remove := func(name string) func() { return func() { _ = os.RemoveAll(name) } }
	other := strings.Replace(pool, "3", "9", 1)
	return map[string]func(){
		"cited file":         write("src/pool.py", other),
		"linked file":        write("src/linked.py", other),
		"shifted lines":      write("src/linked.py", "\n\n\n\n\n\n"+pool),
		"dirty submodule":    write("sub/src/inner.py", other),
		"submodule's commit": func() { testenv.Commit(t, "sub", map[string]string{"src/inner.py": other}) },
		"ignored file":       write("out/made.py", other),
		"hidden from git": func() {
			testenv.Git(t, dir, "update-index", "--assume-unchanged", "src/hidden.py")
			write("src/hidden.py", other)()
		},
		"deleted file":       remove("src/pool.py"),
		"deleted bare name":  remove("lib"),
		"deleted folder":     remove("assets"),
		"deleted link":       remove("short.py"),
		"renamed file":       func() { _ = os.Rename("src/linked.py", "src/renamed.py") },
		"link led elsewhere": func() { remove("alias")(); testenv.Symlink(t, dir, "alias", "other") },
		"linked document":    write("rules.txt", "Retries are capped at 7 (src/hidden.py:5).\n"),
		"removed heading":    write("guide.md", "# Guide\n"),
		"namesake":           func() { write("docs/bare.py", other)(); remove("lib")() },
		"new folder":         write("tools/other.rb", "puts 1\n"),
		"no longer ignored":  func() { write(".gitignore", "")(); remove("out/made.py")() },
		"secret in data":     write("data/real.json", `{"token": "ghp_`+"r8Kq2LmX9vTz4WnB7cYd1FgH5jPs3AeU6iOo"+`"}`),
		"no settings":        remove("assay.toml"),
		"raised severity":    write("assay.toml", "[severity]\n\"cite/moved\" = \"error\"\n"),
		"no baseline":        remove(".assay"),
		"import led astray":  remove("app/pick.ts"),
		"unrelated file":     write("notes.txt", "Nothing.\n"),
	}
}

func findingsOf(t *testing.T, changed string) (keys []string) {
	t.Helper()
	r, err := audit.Run(t.Context(), audit.Request{Known: checkers.All, Changed: changed})
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range r.Findings {
		keys = append(keys, fmt.Sprint(f.Path, " ", f.Rule, " ", f.Severity, " ", f.Identity()))
	}
	return keys
}

func TestChangedHasEveryNewFinding(t *testing.T) {
	names := slices.Sorted(maps.Keys(edits(t, "")))
	var changes [][]string
	for _, name := range names {
		changes = append(changes, []string{name})
	}
	random := rand.New(rand.NewPCG(13, 5))
	for range 16 {
		var change []string
		for range 2 + random.IntN(4) {
			change = append(change, names[random.IntN(len(names))])
		}
		changes = append(changes, change)
	}
	original := changeable(t)
	base, before := testenv.Git(t, original, "rev-parse", "HEAD"), findingsOf(t, "")
	if got := findingsOf(t, base); len(got) > 0 || len(before) < 4 {
		t.Fatalf("with no change, --changed has %q of %q", got, before)
	}
	for _, change := range changes {
		commits := random.IntN(2) == 0
		t.Run(strings.Join(change, "+"), func(t *testing.T) {
			dir := t.TempDir()
			if err := os.CopyFS(dir, os.DirFS(original)); err != nil {
				t.Fatal(err)
			}
			t.Chdir(dir)
			testenv.Git(t, dir, "config", "core.fileMode", "false")
			for _, name := range change {
				edits(t, dir)[name]()
			}
			if commits {
				testenv.Commit(t, dir, nil)
			}
			compareWithCheck(t, change, base, before)
		})
	}
}

func compareWithCheck(t *testing.T, change []string, base string, before []string) {
	t.Helper()
	now, reported := findingsOf(t, ""), findingsOf(t, base)
	// An error that has become a warning is no new finding.
	added := slices.DeleteFunc(slices.Clone(now), func(key string) bool {
		return slices.Contains(before, key) || slices.Contains(before, strings.Replace(key, " warning ", " error ", 1))
	})
	for _, key := range added {
		if !slices.Contains(reported, key) {
			t.Errorf("--changed lacks %s", key)
		}
	}
	for _, key := range reported {
		if !slices.Contains(now, key) && !strings.Contains(key, finding.AddedFamily+"/") {
			t.Errorf("only --changed has %s", key)
		}
		if strings.HasPrefix(key, "docs/sub.md") && slices.Contains(before, key) {
			t.Errorf("--changed has the old %s", key)
		}
	}
	if harmless := change[0] == "unrelated file"; len(change) == 1 && (harmless != (len(added) == 0) || harmless && len(reported) > 0) {
		t.Errorf("check adds %q, and --changed has %q", added, reported)
	}
}
