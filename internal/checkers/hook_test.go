package checkers_test

import (
	"cmp"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/checkers"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/testenv"
)

// Assembled here, so that no scanner finds a key in this repository.
const token = "ghp_" + "Zq81LmXv03TbKd7RwYc5HnJ2sPe9UaG4oFi6"

// turn has an agent write some files between its prompt and its stop, and gives what the hook then says.
func turn(t *testing.T, dir string, files map[string]string) watch.Outcome {
	t.Helper()
	t.Setenv(watch.StateVariable, t.TempDir())
	call := func(event watch.Event) watch.Outcome {
		event.Host, event.Session, event.Dir = "claude", "one", dir
		outcome, err := watch.Check(t.Context(), event)
		if err != nil {
			t.Fatal(err)
		}
		return outcome
	}
	call(watch.Event{Moment: watch.Start})
	testenv.Write(t, dir, files)
	var edits []transcript.Edit
	for path := range files {
		edits = append(edits, transcript.Edit{Path: path, Whole: true})
	}
	call(watch.Event{Moment: watch.Edit, Edits: edits, Deaf: true})
	return call(watch.Event{Moment: watch.Stop})
}

// project has documents of every kind that the checkers treat apart, and some old findings.
func project(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "run"), os.DirFS("../../examples/research-run")); err != nil {
		t.Fatal(err)
	}
	testenv.Commit(t, dir, map[string]string{
		"assay.toml":     "exclude = ['drafts']\n[severity]\n'cite/moved' = 'error'\n[[ignore]]\npaths = ['docs/excused.md']\nrules = ['cite/*']\nreason = 'a record'\n",
		"src/pool.py":    "# pool\n\n\n\nMAX_RETRIES = 3\n" + strings.Repeat("\n", 40) + "def backoff(attempt):\n    return 2 ** attempt\n",
		"docs/guide.md":  "# Guide\n\nThe last run is in `logs/cited.log`.\n",
		"docs/old.md":    "# Old\n\nSee [the plan](lost.md).\n",
		"logs/cited.log": "started\n", "logs/other.log": "started\n", "logs/leaky.log": "given ghp_" + "r8Kq2LmX9vTz4WnB7cYd1FgH5jPs3AeU6iOo\n",
		"docs/excused.md": "# Excused\n", "docs/keys.md": "<!-- assay:ignore secret/* it is revoked -->\nIt was " + token + ".\n",
		"logs/known.log": "given " + token + "\n", "docs/known.md": "The old run is in `logs/known.log`.\n", "drafts/draft.md": "# Draft\n",
	})
	return dir
}

// problems names the errors and warnings that are in some files, or are secrets anywhere.
func problems(findings []finding.Finding, files map[string]string) (keys []string) {
	for _, f := range findings {
		_, written := files[f.Path]
		if f.Severity > finding.Note && (written || finding.Family(f.Rule) == "secret") {
			keys = append(keys, fmt.Sprint(f.Path, " ", f.Severity, " ", f.Rule, " ", f.Identity()))
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func checked(t *testing.T, dir string) (findings []finding.Finding) {
	t.Helper()
	r, err := audit.Run(t.Context(), audit.Request{Known: checkers.All, Root: dir})
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range r.Findings {
		findings = append(findings, f.AtRoot())
	}
	return findings
}

func TestTheHookSaysWhatCheckNewlyFinds(t *testing.T) {
	original := project(t)
	before := checked(t, original)
	captures, _ := fs.Glob(os.DirFS(original), "run/dimensions/*/raw/*.md")
	places := []string{
		"docs/guide.md", "docs/old.md", "docs/new.md", "docs/excused.md", "drafts/draft.md", "logs/cited.log", "logs/other.log",
		"run/dimensions/api/raw/more.json", captures[0], "run/" + run.FeaturesFile, "run/README.md",
	}
	lines := []string{
		"Nothing more is claimed here.",
		"See [the notes](gone.md).",
		"Retries are capped at 3 (`src/pool.py:5`).",
		"`MAX_RETRIES` is set to 9 (`src/pool.py:5`).",
		"`backoff()` is defined in `src/pool.py:2`.",
		"<!-- assay:ignore cite/missing-file an example -->\nSee [this](example.md).",
		"<!-- assay:ignore cite/moved -->\nText.",
		"The token is " + token + ".",
		"The failure is in `logs/leaky.log`.",
		"The output is in `logs/other.log`.",
		"See [the keys](keys.md) and `logs/known.log`.",
		"The Team plan costs $977 a month (`dimensions/website/raw/pricing.md:1`).",
	}
	type edit struct{ place, line string }
	var turns [][]edit
	for i, place := range places {
		turns = append(turns, []edit{{place, lines[1]}}, []edit{{place, lines[7]}}, []edit{{place, lines[i]}, {place, lines[len(lines)-1]}})
	}
	random := rand.New(rand.NewPCG(14, 1))
	for range 30 {
		turns = append(turns, make([]edit, 2+random.IntN(4)))
		for i := range turns[len(turns)-1] {
			turns[len(turns)-1][i] = edit{places[random.IntN(len(places))], lines[random.IntN(len(lines))]}
		}
	}
	rules := map[string]bool{}
	for _, edits := range turns {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(original)); err != nil {
			t.Fatal(err)
		}
		testenv.Git(t, dir, "config", "core.fileMode", "false")
		files := map[string]string{}
		for _, e := range edits {
			text, _ := os.ReadFile(filepath.Join(dir, e.place))
			files[e.place] = cmp.Or(files[e.place], string(text)) + "\n" + e.line + "\n"
		}
		outcome := turn(t, dir, files)
		old := problems(before, files)
		want := slices.DeleteFunc(problems(checked(t, dir), files), func(key string) bool { return slices.Contains(old, key) })
		got := problems(append(outcome.Errors, outcome.Notices...), files)
		if !slices.Equal(got, want) {
			t.Errorf("after %q\nthe hook has %q\nand check   %q", edits, got, want)
		}
		for _, key := range want {
			rules[finding.Family(strings.Fields(key)[2])] = true
		}
	}
	if !rules["cite"] || !rules["secret"] || !rules["run"] || !rules["ignore"] {
		t.Errorf("the edits drew findings only of %v", rules)
	}
}

func TestTheHookBlocksForNothingThatTheTurnDidNotDo(t *testing.T) {
	dir := project(t)
	testenv.Write(t, dir, map[string]string{"logs/cited.log": "uncommitted " + token + "\n"})
	guide, _ := os.ReadFile(filepath.Join(dir, "docs/guide.md"))
	plan, _ := os.ReadFile(filepath.Join(dir, "run", run.PlanFile))
	for name, files := range map[string]map[string]string{
		"an old secret in a cited log": {"docs/guide.md": string(guide) + "\nMore words.\n"},
		"the plan of a run to come":    {"next/" + run.PlanFile: string(plan)},
	} {
		if outcome := turn(t, dir, files); len(outcome.Errors)+len(outcome.Notices) > 0 || outcome.Checked.Documents != 1 {
			t.Errorf("%s: %+v", name, outcome)
		}
	}
}
