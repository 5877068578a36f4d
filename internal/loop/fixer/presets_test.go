//go:build unix

package fixer

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/sys/confine"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// standIns puts programs on the PATH that print how they were started, and write their state.
func standIns(t *testing.T) (home string) {
	home = t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("PATH", home+":"+os.Getenv("PATH"))
	for _, name := range []string{"CODEX_HOME", "CLAUDE_CONFIG_DIR", "GEMINI_CLI_HOME", "GEMINI_CLI_TRUST_WORKSPACE", "GEMINI_CLI_TRUSTED_FOLDERS_PATH"} {
		t.Setenv(name, "")
	}
	for _, name := range Presets() {
		write(t, filepath.Join(home, name), "#!/bin/sh\necho new >\"$HOME/."+name+"/state\" && echo \"$@\" trust=$GEMINI_CLI_TRUST_WORKSPACE")
		write(t, filepath.Join(home, "."+name, "state"), "")
	}
	return home
}

func TestPresets(t *testing.T) {
	copyDir := workplace(t)
	standIns(t)
	write(t, ".claude/settings.json", `{"permissions": {"allow": ["Read"], "deny": ["Read(./closed/**)", "Bash(rm:*)"]}}`)
	here, _ := fspath.Real(".")
	for _, c := range []struct {
		opts       Options
		has, lacks string
		own        bool
	}{
		{Options{Args: []string{"claude"}}, "--allowedTools Read(/" + here + "/**) --disallowedTools Read(/" + here + "/closed/**) --permission-mode", "Web", false},
		{Options{Preset: "claude", Browse: true}, "/**) WebFetch WebSearch", "Bash", false},
		{Options{Preset: "codex"}, `--sandbox workspace-write -c web_search="disabled"`, "danger", true},
		{Options{Preset: "codex", Unconfined: true}, "--sandbox workspace-write", "danger", true},
		{Options{Preset: "codex", Browse: true}, `web_search="live" -c sandbox_workspace_write.network_access=false`, "danger", true},
		{Options{Preset: "codex", AllowWrite: []string{"."}, Args: []string{"--model", "m"}}, "--add-dir " + here + " --model m -", "danger", true},
		{Options{Preset: "codex", Args: []string{"--sandbox", "danger-full-access"}}, "danger-full-access", "--sandbox workspace-write", false},
		{Options{Preset: "gemini"}, "--admin-policy", "trust=true", false},
		{Options{Preset: "gemini", Browse: true}, "--approval-mode auto_edit", "--admin-policy", false},
	} {
		got := start(t.Context(), t, copyDir, c.opts)
		if !strings.Contains(got.Output, c.has) || strings.Contains(got.Output, c.lacks) || (got.Confinement.Mechanism == confine.Own) != c.own {
			t.Errorf("%+v:\n%+v", c.opts, got)
		}
	}
}

func TestTheCopyIsTrustedAsTheFolderIs(t *testing.T) {
	copyDir, home := workplace(t), standIns(t)
	here, _ := fspath.Real(".")
	for rules, want := range map[string]bool{
		`{"HERE": "TRUST_FOLDER"}`:                              true,
		`{"HERE/other": "TRUST_PARENT"}`:                        true,
		`{"HERE/other": "TRUST_FOLDER"}`:                        false,
		`{"HERE": "TRUST_FOLDER", "HERE/docs": "DO_NOT_TRUST"}`: false,
		`{"HERE": `: false,
	} {
		write(t, filepath.Join(home, ".gemini/trustedFolders.json"), strings.ReplaceAll(rules, "HERE", here))
		if got := start(t.Context(), t, copyDir, Options{Preset: "gemini"}); strings.HasSuffix(got.Output, "trust=true") != want {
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
		if got := anchored(rule, setting{root: "/repo", dir: "/repo/docs", copyDir: "/copy"}); !slices.Equal(got, want) {
			t.Errorf("%s: %q", rule, got)
		}
	}
}
