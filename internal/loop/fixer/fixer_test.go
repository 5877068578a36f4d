//go:build unix

package fixer

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/sys/fspath"
	"github.com/assay-dev/assay/internal/testenv"
)

// workplace is a working directory that holds the audited folder, docs, and gives a copy of that.
func workplace(t *testing.T) (copyDir string) {
	t.Chdir(t.TempDir())
	copyDir = t.TempDir()
	write(t, "docs/a.md", "real\n")
	write(t, filepath.Join(copyDir, "a.md"), "copy\n")
	return copyDir
}

func start(ctx context.Context, t *testing.T, copyDir string, opts Options) Result {
	t.Helper()
	opts.Dir = "docs"
	spec, err := Prepare(opts)
	if err != nil {
		t.Fatal(err)
	}
	result, err := Run(ctx, spec, copyDir, "the task")
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func shell(script string) Options { return Options{Args: []string{"sh", "-c", script}} }

func TestEndings(t *testing.T) {
	copyDir := workplace(t)
	write(t, "lost.sh", "#!/no/such/interpreter\n")
	hang := shell("sleep 60")
	hang.Timeout = 100 * time.Millisecond
	for _, c := range []struct {
		opts           Options
		want           kernel.FixerEnding
		detail, output string
	}{
		{shell("cat; echo \" $ASSAY_FIXER\"; cat a.md >&2"), kernel.FixerFinished, "exited with 0", "the task 1\ncopy"},
		{shell("exit 130"), kernel.FixerFault, "exited with 130", ""},
		{shell("kill -INT $$"), kernel.FixerFault, "crashed", ""},
		{shell("kill -KILL $$"), kernel.FixerFault, "crashed", ""},
		{hang, kernel.FixerTimedOut, "deadline of 100ms", ""},
		{Options{Args: []string{"./lost.sh"}}, kernel.FixerFault, "could not start", ""},
	} {
		if got := start(t.Context(), t, copyDir, c.opts); got.Ending != c.want || !strings.Contains(got.Detail, c.detail) || got.Output != c.output {
			t.Errorf("%q: %+v", c.opts.Args, got)
		}
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer time.AfterFunc(100*time.Millisecond, interrupt).Stop()
	if got := start(ctx, t, copyDir, shell("sleep 60")); got.Ending != kernel.FixerStopped {
		t.Errorf("interrupted: %+v", got)
	}
}

func TestWritesOnlyWhereAllowed(t *testing.T) {
	copyDir := workplace(t)
	write(t, "cache/old", "")
	opts := shell(`echo x >"$ASSAY_DIR/a.md"; rm "$ASSAY_DIR/a.md"; ln -s "$ASSAY_DIR/a.md" link; echo x >link
		set -e; mkdir sub; ln a.md sub/b.md; echo x >/dev/null; echo x >"$TMPDIR/t"; echo kept >"$ASSAY_DIR/../cache/new"`)
	opts.AllowWrite = []string{"cache"}
	got := start(t.Context(), t, copyDir, opts)
	if !got.Confinement.Enforced() {
		t.Skip("confinement: ", got.Confinement)
	}
	if got.Ending != kernel.FixerFinished || read(t, "docs/a.md") != "real\n" || read(t, "cache/new") != "kept\n" {
		t.Errorf("%+v", got)
	}
	opts.Unconfined = true
	if got = start(t.Context(), t, t.TempDir(), opts); got.Confinement.Enforced() || read(t, "docs/a.md") != "x\n" {
		t.Errorf("unconfined: %+v", got)
	}
}

func TestFloodIsBoundedAndMasked(t *testing.T) {
	t.Setenv("SERVICE_API_KEY", "q8Zr4Tn1"+"Vb7Xk2Lp9Wd3")
	got := start(t.Context(), t, workplace(t), shell("yes | head -c 20000000; echo $SERVICE_API_KEY "+token+" last"))
	if len(got.Output) > keptOutput || !strings.HasSuffix(got.Output, "y\n<redacted> <redacted> last") {
		t.Errorf("%d bytes, ending in %q", len(got.Output), got.Output[max(len(got.Output)-100, 0):])
	}
}

// TestGroupEnds watches a pipe that a background child holds, which closes only when that child is gone.
func TestGroupEnds(t *testing.T) {
	if script := os.Getenv("FIXER_TEST_SCRIPT"); script != "" {
		start(t.Context(), t, "copy", shell(script))
		return
	}
	for name, end := range map[string]string{"with the fixer": "", "with assay": "kill -9 $PPID; wait"} {
		t.Run(name, func(t *testing.T) {
			workplace(t)
			write(t, "copy/a.md", "")
			if err := syscall.Mkfifo("copy/held", 0o600); err != nil {
				t.Fatal(err)
			}
			self, _ := os.Executable()
			assay := exec.Command(self, "-test.run=^TestGroupEnds$")
			assay.Env = append(os.Environ(), "TMPDIR="+t.TempDir(), "FIXER_TEST_SCRIPT=exec 5>held; (sleep 10; echo survived >&5) & "+end)
			if err := assay.Start(); err != nil {
				t.Fatal(err)
			}
			if got := read(t, "copy/held"); got != "" {
				t.Error(got)
			}
			_ = assay.Wait()
		})
	}
}

func TestArgumentsKeepTheirMeaning(t *testing.T) {
	copyDir := workplace(t)
	for _, name := range []string{"fix.sh", "a.md", "rules.txt", "run/x", filepath.Join(copyDir, "fix.sh")} {
		write(t, name, "#!/bin/sh\n")
	}
	here, _ := fspath.Real(".")
	for typed, want := range map[string]string{
		"./fix.sh rules.txt --with=run/x": "HERE/fix.sh HERE/rules.txt --with=HERE/run/x",
		"sh fix.sh run . s/a/b/ new.md":   "HERE/fix.sh run . s/a/b/ new.md",
		"./fix.sh docs/a.md a.md ./a.md":  "COPY/a.md a.md HERE/a.md",
	} {
		spec, err := Prepare(Options{Dir: "docs", Args: strings.Fields(typed)})
		if err != nil {
			t.Fatal(err)
		}
		got := strings.NewReplacer(here, "HERE", copyDir, "COPY").Replace(strings.Join(spec.argsIn(copyDir), " "))
		if !strings.HasSuffix(got, want) {
			t.Errorf("%s: %s", typed, got)
		}
	}
}

func TestPrepareRefuses(t *testing.T) {
	workplace(t)
	if err := os.WriteFile("plain.sh", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for want, opts := range map[string]Options{
		"is empty":               {},
		"not found on the PATH":  {Args: []string{"no-such-fixer"}},
		"./gone does not exist":  {Args: []string{"./gone"}},
		"gone.sh does not exist": {Args: []string{"sh", "gone.sh"}},
		"not executable":         {Args: []string{"./plain.sh"}},
		"write ./plain.sh":       {Args: []string{"plain.sh"}},
		"is a folder":            {Args: []string{"./docs"}},
		"no shell reads it":      {Args: []string{"sh plain.sh"}},
		"write to gone: no such": {Args: []string{"sh"}, AllowWrite: []string{"gone"}},
	} {
		if _, err := Prepare(opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	t.Setenv(Marker, "1")
	if _, err := Prepare(shell("true")); !errors.Is(err, ErrNested) {
		t.Errorf("under a fixer: %v", err)
	}
}

func TestTerminalsAndSharedMemory(t *testing.T) {
	testenv.Need(t, "python3")
	got := start(t.Context(), t, workplace(t), Options{Args: []string{"python3", "-c", `
import multiprocessing, os
outer, inner = os.openpty()
with open(os.ttyname(inner), "w") as terminal:
    terminal.write("typed")
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(os.read(outer, 5).decode(), pool.map(abs, [-1, -2]))`}})
	if got.Output != "typed [1, 2]" {
		t.Errorf("%+v", got)
	}
}

func TestAFolderInSharedMemoryStaysClosed(t *testing.T) {
	if shared, err := fspath.Real("/dev/shm"); err == nil && len(Spec{dir: shared + "/docs"}.writable()) > 0 {
		t.Error("the real folder is writable")
	}
}
