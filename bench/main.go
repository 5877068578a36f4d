// Bench holds assay to its targets for accuracy and speed.
//
//	go run ./bench NAME [flags] [ARG...]
//
// Each benchmark is one function in one file. It is given a [bench], which has the binary
// to measure and a scratch folder, times commands in turns with their peers, and prints each
// figure beside its target. Speed is always a ratio, so that a target holds on any machine.
// Before it times a command, a benchmark makes sure that the command does the work.
//
// Nothing can be measured after an error, so benchmarks return none: [must] and [check] end the run.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

const module = "github.com/assay-dev/assay"

type benchmark struct {
	name, operands string // the last operand may repeat if it ends in "..."
	runs           int    // by default; 0 if it times nothing
	run            func(*bench)
	about          string
}

var benchmarks = []benchmark{
	{"commands", "", 1, commands, "every command, hook event and MCP tool, and how each grows"},
	{"labels", "LABELS.tsv CHECKOUT...", 0, labels, "assay cite on labelled citations"},
	{"falsify", "REPOSITORY...", 0, falsify, "assay cite on true lines that are made false"},
	{"cite", "REPOSITORY FOLDER", 11, cite, "assay cite beside rg, its scaling, and start-up"},
	{"claims", "LABELS.tsv TRANSCRIPTS", 0, claims, "assay check on labelled messages"},
	{"sessions", "TRANSCRIPTS...", 3, sessions, "assay sessions beside jq empty"},
	{"hook", "REPOSITORY DOCUMENT", 21, hook, "a hook call beside git status"},
	{"hookname", "REPOSITORY", 11, hookname, "a hook call on an invented name beside rg"},
	{"wice", "DATA.jsonl", 0, wice, "assay cite --pairs on labelled claims"},
	{"web", "DATA.jsonl", 11, web, "a report with saved pages beside --pairs"},
	{"memverify", "", 5, memverify, "assay mem verify beside DuckDB"},
	{"memstore", "", 21, memstore, "assay mem add and recall, as a project grows"},
	{"faults", "RUN FAULTS.json", 0, faults, "assay score on planted faults"},
	{"score", "RUN", 7, score, "assay score beside assay check, and its scaling"},
	{"loop", "RUN", 5, loop, "a round of assay loop beside assay score"},
	{"det", "", 1, det, "assay det on labelled cases, and beside workflowcheck"},
	{"detrun", "CASES", 0, detrun, "the cases that running exposes"},
	{"detjs", "FOLDER...", 5, detjs, "the TypeScript scanner beside esbuild"},
	{"verifiers", "SAMPLES", 0, verifiers, "true and false passes of eight verifiers"},
	{"overhead", "PROJECT BUILD...", 0, overhead, "assay proof run beside the project's own cold build"},
	{"sites", "FOLDER", 21, sites, "assay proof sites beside rg"},
	{"page", "", 7, page, "the HTML report beside JSON, and in Chromium"},
}

// A bench is one run of one benchmark.
type bench struct {
	benchmark
	flags   *flag.FlagSet
	args    []string
	out     io.Writer
	program string // the assay to measure
	scratch string // removed at the end
	missed  bool   // a target
}

func main() { os.Exit(run(os.Args[1:], os.Stdout)) }

// run gives 0 if every target is met, 1 if one is missed, and 2 if it could not measure.
func run(args []string, out io.Writer) (code int) {
	at := slices.IndexFunc(benchmarks, func(b benchmark) bool { return len(args) > 0 && b.name == args[0] })
	if at < 0 {
		fmt.Fprint(os.Stderr, "usage: go run ./bench NAME [flags] [ARG...]; NAME -h shows its flags\n\n")
		for _, b := range benchmarks {
			fmt.Fprintf(os.Stderr, "  %-10s %-23s %s\n", b.name, b.operands, b.about)
		}
		return 2
	}
	b := &bench{benchmark: benchmarks[at], flags: flag.NewFlagSet(args[0], flag.ExitOnError), args: args[1:], out: out}
	err := try(func() { b.run(b) })
	if err = errors.Join(err, os.RemoveAll(b.scratch)); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", b.name, err)
		return 2
	}
	return count(b.missed)
}

// parse reads the command line, once the benchmark has added its own flags, and gives the operands.
func (b *bench) parse() []string {
	b.flags.StringVar(&b.program, "assay", "", "measure the binary at `PATH` (default: build this checkout)")
	if b.runs > 0 {
		b.flags.IntVar(&b.runs, "runs", b.runs, "take the median of `N` runs")
	}
	timed := b.runs > 0
	check(b.flags.Parse(b.args))
	got, want := b.flags.NArg(), len(strings.Fields(b.operands))
	require(got == want || got > want && strings.HasSuffix(b.operands, "..."), "usage: go run ./bench %s [flags] %s", b.name, b.operands)
	if timed {
		require(b.runs > 0, "-runs must be at least 1")
		b.printf("medians of %d runs on %d cores, %s/%s", b.runs, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
	}
	return b.flags.Args()
}

// assay gives a command of the binary to measure, which is built on first use, static as in a release.
func (b *bench) assay(dir string, args ...string) command {
	if b.program == "" {
		b.program = b.temp("assay.exe") // Windows needs the extension, and other systems do not mind it
		command{args: []string{"go", "build", "-o", b.program, module + "/cmd/assay"}, env: []string{"CGO_ENABLED=0"}}.output()
	}
	// What the developer's own agents remember must not be read, or timed.
	none := b.temp("no-agent")
	env := []string{"CLAUDE_CONFIG_DIR=" + none, "CLAUDE_MEM_DATA_DIR=" + none, "MEM0_DIR=" + none}
	return command{name: "assay " + args[0], dir: dir, args: append([]string{lookPath(b.program)}, args...), env: env}
}

// lookPath finds a program as a shell would, and gives a path that holds in any folder.
func lookPath(name string) string { return must(filepath.Abs(must(exec.LookPath(name)))) }

// A failure is the panic of check. Any other is a bug, and keeps its trace.
type failure struct{ error }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func require(ok bool, format string, args ...any) {
	if !ok {
		check(fmt.Errorf(format, args...))
	}
}

// try gives the error with which check ended f, if it did.
func try(f func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			err = r.error
		default:
			panic(r)
		}
	}()
	f()
	return nil
}
