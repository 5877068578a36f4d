// Hook measures a call of `assay hook claude` beside `git status`, and with a short and a long transcript.
//
//	go run ./bench/hook [-runs N] ASSAY REPOSITORY DOCUMENT
//
// DOCUMENT is the one that the agent edits, and is given from the top of REPOSITORY.
// It needs git, and writes only in a temporary folder.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/assay-dev/assay/bench/internal/measure"
	"github.com/assay-dev/assay/internal/agent/watch"
)

type benchmark struct {
	runs                    int
	assay, source, document string
	scratch, repo           string
}

func main() {
	var b benchmark
	flag.IntVar(&b.runs, "runs", 21, "take the median of `N` runs")
	flag.Parse()
	if flag.NArg() != 3 {
		measure.Usage("hook [-runs N] ASSAY REPOSITORY DOCUMENT")
	}
	b.assay, b.source, b.document = flag.Arg(0), flag.Arg(1), flag.Arg(2)
	measure.ExitOn("hook", b.run())
}

func (b *benchmark) run() (err error) {
	if !filepath.IsLocal(b.document) {
		return fmt.Errorf("%s is not under the top of the repository", b.document)
	}
	if b.assay, err = measure.Program(b.assay); err != nil {
		return err
	}
	if b.scratch, err = os.MkdirTemp("", "assay-bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	b.repo = filepath.Join(b.scratch, "repo")
	if _, err := (measure.Command{Args: []string{"git", "clone", "--quiet", "--shared", "--", b.source, b.repo}}).Output(); err != nil {
		return err
	}
	// Git reads every file that is as new as its index, which would flatter the hook.
	time.Sleep(1100 * time.Millisecond)
	if err := os.Setenv(watch.StateVariable, filepath.Join(b.scratch, "state")); err != nil {
		return err
	}
	fmt.Printf("medians of %d runs on %d cores, %s/%s\n\n", b.runs, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
	return b.measure()
}

func (b *benchmark) measure() error {
	const short, long = 200_000, 20_000_000
	cases := []struct {
		name, event string
		transcript  int
		first       bool
	}{
		{"prompt", "UserPromptSubmit", 0, false},
		{"edit", "PostToolUse", 0, false},
		{"first stop", "Stop", 0, true},
		{"stop, 200 kB", "Stop", short, false},
		{"stop, 20 MB", "Stop", long, false},
	}
	commands := []measure.Command{{Dir: b.repo, Args: []string{"git", "status"}}}
	for _, c := range cases {
		a, err := b.newAgent(c.name, c.transcript)
		if err != nil {
			return err
		}
		commands = append(commands, measure.Command{
			Dir: b.repo, Args: []string{b.assay, "hook", "claude"},
			Prepare: func() ([]byte, error) { return a.turn(c.event, c.first) },
		})
	}
	costs, err := measure.Interleaved(b.runs, commands...)
	if err != nil {
		return err
	}
	// A hook that gives up exits with 0 too, and is fast.
	status, err := watch.ReadStatus(b.repo, "claude")
	if did := status.LastChecked; err != nil || status.Failures > 0 || did.Documents != 1 || did.Claims == did.Unchecked {
		return errors.Join(err, fmt.Errorf("the hook did not check the turn: %+v, %+v", did, status.LastFailure))
	}
	fmt.Printf("%-14s %v\n", "git status", costs[0])
	for i, c := range cases {
		fmt.Printf("%-14s %v\n", c.name, costs[i+1])
	}
	fmt.Printf("\neach stop checked %d citations and %d claims\n", status.LastChecked.Citations, status.LastChecked.Claims)
	for i, c := range cases[:len(cases)-1] {
		fmt.Println(measure.AtMost(c.name+": CPU beside git status", measure.Ratio(costs[i+1].CPU, costs[0].CPU), 3, "x"))
	}
	small, large := costs[len(costs)-2], costs[len(costs)-1]
	fmt.Println(measure.AtMost("CPU with 20 MB beside 200 kB", measure.Ratio(large.CPU, small.CPU), 2, "x"))
	fmt.Println(measure.AtMost("wall time with 20 MB beside 200 kB", measure.Ratio(large.Wall, small.Wall), 2, "x"))
	return nil
}
