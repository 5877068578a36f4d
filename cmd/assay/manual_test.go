package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/testenv"
)

const checkout = "../.."

// examplePages gives, for each page whose console blocks are run, the example that it has its reader copy. The others run in the checkout.
var examplePages = map[string]string{
	"README.md":         "",
	"docs/agents.md":    "",
	"docs/ci.md":        "worker-pool",
	"docs/det.md":       "",
	"docs/documents.md": "",
	"docs/loop.md":      "worker-pool",
	"docs/memory.md":    "worker-pool",
	"docs/reports.md":   "",
	"docs/score.md":     "research-run",
	"docs/web.md":       "",
}

// TestManual installs assay as the README says, and holds the manual to what it prints.
func TestManual(t *testing.T) {
	testenv.Need(t, "sh")
	testenv.NoAgentMemory(t)
	bin := t.TempDir()
	t.Setenv("GOBIN", bin)
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	const install = "go install ./cmd/assay"
	if !strings.Contains(readPage(t, "README.md"), "\n"+install+" ") {
		t.Errorf("the README does not give %q", install)
	}
	if out, ok := shell(t, checkout, install); !ok {
		t.Fatal(out)
	}
	for page, example := range examplePages {
		t.Run(page, func(t *testing.T) { runExamples(t, readPage(t, page), example) })
	}
	if out, ok := shell(t, checkout, "assay check --fail-on warning"); !ok {
		t.Errorf("assay finds fault with its own documents:\n%s", out)
	}
}

func runExamples(t *testing.T, page, example string) {
	t.Helper()
	dir := checkout
	if example != "" {
		dir = t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(filepath.Join(checkout, "examples", example))); err != nil {
			t.Fatal(err)
		}
	}
	blocks := strings.Split(page, "```console")[1:]
	if len(blocks) == 0 {
		t.Fatal("the page shows no example")
	}
	for _, block := range blocks {
		block, _, _ = strings.Cut(block, "\n```")
		for _, step := range strings.Split(block, "\n$ ")[1:] {
			command, shown, _ := strings.Cut(step+"\n", "\n")
			if got, _ := shell(t, dir, command); !outputPattern(shown).MatchString(got) {
				t.Errorf("$ %s\nprints:\n%s\nbut the page shows:\n%s", command, got, shown)
			}
		}
	}
}

// outputPattern matches what a page shows. A line of "..." stands for any lines, and dates and shas differ from run to run.
func outputPattern(shown string) *regexp.Regexp {
	varying := regexp.MustCompile(`\b([0-9a-f]{12,}|\d{4}-\d\d-\d\d)\b`)
	pattern := varying.ReplaceAllLiteralString(regexp.QuoteMeta(shown), `[0-9a-f-]+`)
	pattern = regexp.MustCompile(`(?m)^(\\\.){3}\n`).ReplaceAllLiteralString(pattern, `(.*\n)*`)
	return regexp.MustCompile("^" + pattern + "$")
}

func readPage(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(checkout, name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// shell returns what a command prints on both streams, and whether it exited with 0.
func shell(t *testing.T, dir, command string) (string, bool) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-c", command)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	return string(out), err == nil
}
