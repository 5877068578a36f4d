//go:build unix

package host

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/loop/fixer"
	"github.com/assay-dev/assay/internal/sys/confine"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// standIns puts programs on the PATH that print how they were started, and write their state.
func standIns(t *testing.T) (home string) {
	t.Chdir(t.TempDir())
	write(t, "docs/a.md", "real\n")
	home = t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("PATH", home+":"+os.Getenv("PATH"))
	for _, name := range []string{"CODEX_HOME", "CLAUDE_CONFIG_DIR", "GEMINI_CLI_HOME", "GEMINI_CLI_TRUST_WORKSPACE", "GEMINI_CLI_TRUSTED_FOLDERS_PATH"} {
		t.Setenv(name, "")
	}
	for _, h := range All() {
		name := h.Name
		write(t, filepath.Join(home, name), "#!/bin/sh\necho new >\"$HOME/."+name+"/state\" && echo \"$@\" trust=$GEMINI_CLI_TRUST_WORKSPACE")
		write(t, filepath.Join(home, "."+name, "state"), "")
	}
	return home
}

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o700)); err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, opts fixer.Options) fixer.Result {
	t.Helper()
	opts.Dir = "docs"
	spec, err := fixer.Prepare(opts)
	if err != nil {
		t.Fatal(err)
	}
	result, err := fixer.Run(t.Context(), spec, t.TempDir(), "the task")
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestPresets(t *testing.T) {
	standIns(t)
	write(t, ".claude/settings.json", `{"permissions": {"allow": ["Read"], "deny": ["Read(./closed/**)", "Bash(rm:*)"]}}`)
	here, _ := fspath.Real(".")
	for _, c := range []struct {
		opts       fixer.Options
		has, lacks string
		own        bool
	}{
		{fixer.Options{Preset: claude.Fixer}, "--allowedTools Read(/" + here + "/**) --disallowedTools Read(/" + here + "/closed/**) --permission-mode", "Web", false},
		{fixer.Options{Preset: claude.Fixer, Browse: true}, "/**) WebFetch WebSearch", "Bash", false},
		{fixer.Options{Preset: codex.Fixer}, `--sandbox workspace-write -c web_search="disabled"`, "danger", true},
		{fixer.Options{Preset: codex.Fixer, Unconfined: true}, "--sandbox workspace-write", "danger", true},
		{fixer.Options{Preset: codex.Fixer, Browse: true}, `web_search="live" -c sandbox_workspace_write.network_access=false`, "danger", true},
		{fixer.Options{Preset: codex.Fixer, AllowWrite: []string{"."}, Args: []string{"--model", "m"}}, "--add-dir " + here + " --model m -", "danger", true},
		{fixer.Options{Preset: codex.Fixer, Args: []string{"--sandbox", "danger-full-access"}}, "danger-full-access", "--sandbox workspace-write", false},
		{fixer.Options{Preset: gemini.Fixer}, "--admin-policy", "trust=true", false},
		{fixer.Options{Preset: gemini.Fixer, Browse: true}, "--approval-mode auto_edit", "--admin-policy", false},
	} {
		got := start(t, c.opts)
		if !strings.Contains(got.Output, c.has) || strings.Contains(got.Output, c.lacks) || (got.Confinement.Mechanism == confine.Own) != c.own {
			t.Errorf("%+v:\n%+v", c.opts, got)
		}
	}
}

func TestTheCopyIsTrustedAsTheFolderIs(t *testing.T) {
	home := standIns(t)
	here, _ := fspath.Real(".")
	for rules, want := range map[string]bool{
		`{"HERE": "TRUST_FOLDER"}`:                              true,
		`{"HERE/other": "TRUST_PARENT"}`:                        true,
		`{"HERE/other": "TRUST_FOLDER"}`:                        false,
		`{"HERE": "TRUST_FOLDER", "HERE/docs": "DO_NOT_TRUST"}`: false,
		`{"HERE": `: false,
	} {
		write(t, filepath.Join(home, ".gemini/trustedFolders.json"), strings.ReplaceAll(rules, "HERE", here))
		if got := start(t, fixer.Options{Preset: gemini.Fixer}); strings.HasSuffix(got.Output, "trust=true") != want {
			t.Errorf("%s: %+v", rules, got)
		}
	}
}

func TestADenialFollowsItsFilesIntoTheCopy(t *testing.T) {
	for rule, want := range map[string][]string{
		"Read(.env)":           {"Read(//repo/**/.env)", "Read(//copy/**/.env)"},
		"Edit(./docs/a/*.md)":  {"Edit(//repo/docs/a/*.md)", "Edit(//copy/a/*.md)"},
		"Read(/secrets/**)":    {"Read(//repo/secrets/**)"},
		"Read(~/.ssh/**)":      {"Read(~/.ssh/**)"},
		"WebFetch(domain:a.b)": {"WebFetch(domain:a.b)"},
		"Bash(rm:*)":           nil,
	} {
		if got := anchored(rule, fixer.Setting{Root: "/repo", Dir: "/repo/docs", CopyDir: "/copy"}); !slices.Equal(got, want) {
			t.Errorf("%s: %q", rule, got)
		}
	}
}
