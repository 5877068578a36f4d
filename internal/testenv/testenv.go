// Package testenv gives tests the programs, files and repositories they need.
package testenv

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Need skips the test when program is not installed. In CI it fails the test
// instead, so that coverage is never lost unnoticed.
func Need(tb testing.TB, program string) {
	tb.Helper()
	if _, err := exec.LookPath(program); err == nil {
		return
	}
	if os.Getenv("CI") != "" {
		tb.Fatalf("%s is not installed, and CI must run every test", program)
	}
	tb.Skipf("%s is not installed", program)
}

// Write creates files, named with forward slashes, and their folders under dir.
func Write(tb testing.TB, dir string, files map[string]string) {
	tb.Helper()
	for name, text := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			tb.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			tb.Fatal(err)
		}
	}
}

// Symlink makes dir/name point to target, or skips the test on a system that
// does not let this user make links.
func Symlink(tb testing.TB, dir, name, target string) {
	tb.Helper()
	if err := os.Symlink(filepath.FromSlash(target), filepath.Join(dir, filepath.FromSlash(name))); err != nil {
		tb.Skipf("cannot make symbolic links: %v", err)
	}
}

// Git runs git in dir and returns its trimmed output. The identity and dates
// are fixed and the user's settings are not read, so commit ids are repeatable.
func Git(tb testing.TB, dir string, args ...string) string {
	tb.Helper()
	Need(tb, "git")
	fixed := []string{"-c", "maintenance.auto=false", "-c", "gc.auto=0", "-c", "core.excludesFile=" + os.DevNull}
	cmd := exec.CommandContext(tb.Context(), "git", append(fixed, args...)...)
	cmd.Dir = dir
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT_") })
	cmd.Env = append(cmd.Env, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		cmd.Env = append(cmd.Env, role+"_NAME=test", role+"_EMAIL=test@example.com", role+"_DATE=2024-01-01T00:00:00Z")
	}
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		tb.Fatalf("git %s: %v\n%s%s", strings.Join(args, " "), err, out, &stderr)
	}
	return strings.TrimSpace(string(out))
}

// Commit writes files, commits everything in dir and returns the commit's id.
// It first makes dir a repository, on branch main, if it is not one.
func Commit(tb testing.TB, dir string, files map[string]string) (sha string) {
	tb.Helper()
	Write(tb, dir, files)
	if _, err := os.Stat(filepath.Join(dir, ".git")); err != nil {
		Git(tb, dir, "init", "-q", "-b", "main")
	}
	Git(tb, dir, "add", "-A")
	Git(tb, dir, "commit", "-q", "--allow-empty", "-m", "Change files")
	return Git(tb, dir, "rev-parse", "HEAD")
}

// NoAgentMemory keeps what the developer's own agents remember from a test that must keep the home folder, as one that runs go does.
func NoAgentMemory(tb testing.TB) {
	tb.Helper()
	for _, name := range []string{"CLAUDE_CONFIG_DIR", "CLAUDE_MEM_DATA_DIR", "MEM0_DIR"} {
		tb.Setenv(name, tb.TempDir())
	}
}
