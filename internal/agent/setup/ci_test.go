package setup

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/testenv"
)

func ciItems(warnOnly bool) []Item { return []Item{Workflow("v1.2.3", warnOnly), PreCommit(warnOnly)} }

const otherRepo = "- repo: https://example.com/lint\n  rev: v1.0\n  hooks:\n  - id: lint\n"

func TestCIItemsComeOutAgain(t *testing.T) {
	for name, files := range map[string]map[string]string{
		"nothing":           {},
		"empty .github":     {".github/": ""},
		"empty workflows":   {".github/workflows/": ""},
		"empty files":       {WorkflowPath: "", PreCommitPath: ""},
		"only a comment":    {PreCommitPath: "# later"},
		"no list":           {PreCommitPath: "fail_fast: true\n"},
		"empty list":        {PreCommitPath: "repos: [] # none yet\nfail_fast: true\n"},
		"null list":         {PreCommitPath: "repos:"},
		"mark and line end": {PreCommitPath: "\ufeff" + strings.ReplaceAll("repos:\n"+otherRepo, "\n", "\r\n")},
	} {
		t.Run(name, func(t *testing.T) {
			dir := repository(t, files)
			before := snapshot(dir)
			for _, warnOnly := range []bool{true, false} {
				if p := apply(dir, Install, ciItems(warnOnly)); len(p.Changed) != 2 {
					t.Fatalf("refused: %v", p.Refused)
				}
			}
			if p := apply(dir, Install, ciItems(false)); p.Diff() != "" || p.Refused != nil {
				t.Errorf("a second run refuses %v and changes:\n%s", p.Refused, p.Diff())
			}
			apply(dir, Remove, ciItems(false))
			if diff := cmp.Diff(before, snapshot(dir)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestAnyPreCommitLayoutComesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		oneOf := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "part") }
		gap := func() string { return oneOf("", "", "\n", "# repos: é\n", "    # note\n") }
		indent := oneOf("", " ", "  ", "    ")
		text := oneOf("", "---\n", "exclude: |\n  repos:\n") + gap() + oneOf("repos:\n", "repos: # all\n", "'repos':\n")
		for range rapid.IntRange(1, 3).Draw(t, "repos") {
			text += gap()
			for line := range strings.Lines(oneOf(otherRepo, "-   repo: meta\n    hooks: [{id: identity}]\n", "- {repo: meta, hooks: []}\n")) {
				text += indent + line
			}
		}
		text += gap() + oneOf("", "ci:\n  skip:\n  - lint\n", "fail_fast: true\n")
		text = strings.ReplaceAll(strings.TrimSuffix(text, oneOf("", "\n")), "\n", oneOf("\n", "\r\n"))

		d := &draft{after: must(tree.Decode("", []byte(text)))}
		for _, change := range []func(*draft) error{preCommit{true}.add, preCommit{}.add} {
			if err := change(d); err != nil {
				t.Fatalf("%v in %q", err, text)
			}
		}
		if repos := must(parsePreCommit(d.text())).repos; !hasAssayHook(repos[len(repos)-1]) {
			t.Fatalf("assay is not last in %s", d.text())
		}
		must(0, preCommit{}.remove(d))
		if got := string(d.after.Raw()); got != text || !d.was.ordinary() {
			t.Fatalf("had %q\ngot %q\nrecord %+v", text, got, d.was)
		}
	})
}

func TestWhatUsersWroteStays(t *testing.T) {
	entry, written := PreCommit(false).Snippet(), Workflow("", false).Snippet()
	for _, c := range []struct{ path, text, onInstall, onRemove string }{
		{PreCommitPath, "repos:\n- repo: [\n", "not valid YAML: line 2", ""},
		{PreCommitPath, "repos: 3\n", "not a list", ""},
		{PreCommitPath, otherRepo, "not a mapping", ""},
		{PreCommitPath, "repos: [{repo: meta, hooks: []}]\n", "no line can extend", ""},
		{PreCommitPath, "{repos: []}\n", "no line can extend", ""},
		{PreCommitPath, "repos:\n- repo: meta\n  note: |\n    text\n    # still text\n", "no line can extend", ""},
		{PreCommitPath, "repos:\n- repo: https://example.com/fork\n  hooks: [{id: assay}]\n", "", ""},
		{PreCommitPath, entry + "        verbose: true\n", "", "edited"},
		{PreCommitPath, strings.Replace(entry, stages, "pre-push", 1), "", "edited"},
		{PreCommitPath, entry + "      - id: mine\n", "", "edited"},
		{WorkflowPath, "jobs: {}\n# uses: assay-dev/assay@main\n", "another workflow", ""},
		{WorkflowPath, "steps:\n- uses: 'assay-dev/assay@v1.0.0'\n", "", ""},
		{WorkflowPath, written + "      - run: make\n", "", "edited"},
	} {
		dir := repository(t, map[string]string{c.path: c.text})
		item := PreCommit(true)
		if c.path == WorkflowPath {
			item = Workflow("", true)
		}
		for want, p := range map[*string]*Plan{&c.onInstall: apply(dir, Install, []Item{item}), &c.onRemove: apply(dir, Remove, []Item{item})} {
			if p.Diff() != "" || (*want == "") != (p.Refused == nil) || p.Refused != nil && !strings.Contains(p.Refused[0].Reason.Error(), *want) {
				t.Errorf("%q: want %q, got %v and:\n%s", c.text, *want, p.Refused, p.Diff())
			}
		}
	}
}

func TestWorkflowPinsOnlyARelease(t *testing.T) {
	for version, ref := range map[string]string{
		"v1.2.3": "v1.2.3", "(devel)": "main", "": "main", "v1.2.3+dirty": "main", "v0.0.0-20260101000000-0123456789ab": "main",
	} {
		if text := Workflow(version, false).Snippet(); !strings.HasSuffix(text, "assay@"+ref+"\n") {
			t.Errorf("version %q gives:\n%s", version, text)
		}
	}
	dir := repository(t, map[string]string{WorkflowPath: Workflow("v2.0.0", false).Snippet()})
	if diff := apply(dir, Install, []Item{Workflow("v1.0.0", false)}).Diff(); diff != "" {
		t.Errorf("an older assay moves the pin:\n%s", diff)
	}
}

func TestEarlierAndUpdatedItemsAreStillInits(t *testing.T) {
	entry, written := PreCommit(false).Snippet(), Workflow("", false).Snippet()
	migrated, bumped := strings.Replace(entry, stages, migratedStages, 1), strings.Replace(written, checkoutPin, strings.Repeat("a", 40)+" # v99.0.0", 1)
	for _, c := range []struct {
		item       Item
		text, want string
	}{
		{PreCommit(false), strings.Replace(entry, "        stages: ["+stages+"]\n", "", 1), entry},
		{PreCommit(false), migrated, migrated},
		{Workflow("", false), strings.Replace(written, checkoutPin, "v5", 1), written},
		{Workflow("", false), bumped, bumped},
	} {
		dir := repository(t, map[string]string{c.item.Path: c.text})
		apply(dir, Install, []Item{c.item})
		if got := string(must(os.ReadFile(filepath.Join(dir, c.item.Path)))); got != c.want {
			t.Errorf("init makes of\n%s\n%s", c.text, got)
		}
		if p := apply(repository(t, map[string]string{c.item.Path: c.text}), Remove, []Item{c.item}); p.Refused != nil || p.Diff() == "" {
			t.Errorf("init does not remove\n%s\n%v", c.text, p.Refused)
		}
	}
}

func TestEveryActionHasOnePin(t *testing.T) {
	texts := []string{Workflow("", false).Snippet()}
	for _, pattern := range []string{"action.yml", ".github/workflows/*", "README.md", "docs/*.md", "docs/reference/*.md"} {
		for _, path := range must(filepath.Glob("../../../" + pattern)) {
			texts = append(texts, string(must(os.ReadFile(path))))
		}
	}
	pins, pinned := map[string]string{}, regexp.MustCompile(`^[0-9a-f]{40} # v\d+\.\d+\.\d+$`)
	for _, use := range regexp.MustCompile(`uses: ([\w-]+/[\w-]+)[\w/-]*@(.*)`).FindAllStringSubmatch(strings.Join(texts, "\n"), -1) {
		repo, pin := use[1], use[2]
		if earlier, seen := pins[repo]; repo != "assay-dev/assay" && (!pinned.MatchString(pin) || seen && pin != earlier) {
			t.Errorf("%s is not pinned to a commit, or not to the same as elsewhere", use[0])
		}
		pins[repo] = pin
	}
	if pins["actions/cache"] == "" {
		t.Error("the action was not read")
	}
}

func TestTheirOwnToolsAcceptTheItems(t *testing.T) {
	for program, args := range map[string][]string{"actionlint": {WorkflowPath}, "pre-commit": {"validate-config", PreCommitPath}} {
		t.Run(program, func(t *testing.T) {
			testenv.Need(t, program)
			for _, warnOnly := range []bool{false, true} {
				dir := repository(t, nil)
				apply(dir, Install, ciItems(warnOnly))
				cmd := exec.CommandContext(t.Context(), program, args...)
				cmd.Dir, cmd.Env = dir, append(os.Environ(), "PRE_COMMIT_HOME="+filepath.Join(dir, "cache"))
				if out, err := cmd.CombinedOutput(); err != nil || len(out) > 0 {
					t.Errorf("%v\n%s", err, out)
				}
			}
		})
	}
}
