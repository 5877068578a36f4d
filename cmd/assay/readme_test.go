package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/assay-dev/assay/internal/testenv"
)

// TestReadme runs each command of the README's console blocks, and compares what it prints with what is shown.
func TestReadme(t *testing.T) {
	root := filepath.Join("..", "..")
	testenv.NoAgentMemory(t)
	raw, err := os.ReadFile(filepath.Join(root, "README.md"))
	if err != nil {
		t.Fatal(err)
	}
	readme := strings.ReplaceAll(string(raw), "\r\n", "\n")
	blocks := strings.Split(readme, "```console\n$ ")[1:]
	if len(blocks) == 0 {
		t.Fatal("the README shows no command")
	}
	for _, block := range blocks {
		block, _, _ = strings.Cut(block, "```")
		command, want, _ := strings.Cut(block, "\n")
		if diff := cmp.Diff(want, run(t, root, command)); diff != "" {
			t.Errorf("%s (-README +output):\n%s", command, diff)
		}
	}

	t.Setenv("GOBIN", t.TempDir())
	for _, command := range []string{"go install ./cmd/assay", "go test ./..."} {
		if !strings.Contains(readme, "\n"+command+" ") {
			t.Errorf("the README does not give %q", command)
		}
	}
	run(t, root, "go install ./cmd/assay")
	installed := exec.CommandContext(t.Context(), filepath.Join(os.Getenv("GOBIN"), "assay"), "check", "--fail-on", "warning")
	installed.Dir = root
	if out, err := installed.CombinedOutput(); err != nil {
		t.Errorf("assay finds fault with its own documents: %v\n%s", err, out)
	}
}

// run returns a go command's standard output. The examples have findings, so status 1 is no failure.
func run(t *testing.T, dir, command string) string {
	t.Helper()
	words := strings.Fields(command)
	cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
	cmd.Dir = dir
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || !strings.HasSuffix(string(exit.Stderr), "exit status 1\n")) {
		t.Fatalf("%s: %v\n%s", command, err, out)
	}
	return string(out)
}
