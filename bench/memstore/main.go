// Memstore measures how `assay mem add` and `assay mem recall` scale with a project.
//
//	go run ./bench/memstore [-runs N] [-records N] [-store URL] ASSAY
//
// It writes in a temporary folder, or with -store in two new projects of that database.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/assay-dev/assay/bench/internal/measure"
	"github.com/assay-dev/assay/internal/memory/store"
)

const (
	smallRecords  = 1000
	recordsPerAdd = 3
	sourceFile    = "pool.py"
	sourceLine    = "MAX_RETRIES = 3"
)

func main() {
	runs := flag.Int("runs", 21, "take the median of `N` runs")
	records := flag.Int("records", 1_000_000, "give the large project `N` records")
	url := flag.String("store", "", "measure the PostgreSQL database at `URL`")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: memstore [-runs N] [-records N] [-store URL] ASSAY")
		os.Exit(2)
	}
	if err := run(os.Stdout, flag.Arg(0), *url, *runs, *records); err != nil {
		fmt.Fprintln(os.Stderr, "memstore:", err)
		os.Exit(2)
	}
}

func run(out io.Writer, assay, url string, runs, records int) (err error) {
	if assay, err = measure.Program(assay); err != nil {
		return err
	}
	root, err := os.MkdirTemp("", "assay-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(root)) }()
	small := store.Place{Root: root, URL: url, Project: filepath.Base(root) + "-small"}
	large := store.Place{Root: root, URL: url, Project: filepath.Base(root) + "-large"}
	err = errors.Join(os.WriteFile(filepath.Join(root, sourceFile), []byte(sourceLine+"\n"), 0o666),
		os.Setenv("ASSAY_STORE", url), fill(small, smallRecords), fill(large, records))
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "medians of %d runs on %d cores, %s/%s\n", runs, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
	for _, c := range []struct {
		name string
		args []string
	}{
		{"recall, a word of every memory", []string{"recall", "service"}},
		{"recall, three common words", []string{"recall", word(0), word(1), word(2)}},
		{"recall, common and rare words", []string{"recall", "service", word(3), word(40), word(300), word(5000)}},
		{"recall, a rare word", []string{"recall", word(100)}},
		{"add", []string{"add", "--evidence", sourceFile + ":1", "the service retries 3 times " + word(0) + " " + word(1)}},
	} {
		command := func(place store.Place) measure.Command {
			return measure.Command{Dir: root, Args: slices.Concat([]string{assay, "mem", "--project", place.Project}, c.args)}
		}
		costs, err := measure.Interleaved(runs, command(small), command(large))
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "\n%s\n%9d records  %v\n%9d records  %v\n%s\n", c.name, smallRecords, times(costs[0]), records, times(costs[1]),
			measure.AtMost("wall time", measure.Ratio(costs[1].Wall, costs[0].Wall), 2, " times"))
	}
	return nil
}

// times leaves out the peak memory, which a child inherits from this process after the filling.
func times(cost measure.Cost) string {
	return fmt.Sprintf("CPU %.1f ms, wall %.1f ms", 1000*cost.CPU.Seconds(), 1000*cost.Wall.Seconds())
}

// word spells the vocabulary's word of a rank.
func word(rank uint64) string {
	letters := []byte("w")
	for ; rank > 0; rank /= 16 {
		letters = append(letters, "bcfhjklmnpqrtvxz"[rank%16], 'o')
	}
	return string(letters)
}

// fill writes memories of a dozen words, whose frequencies fall off as in prose.
func fill(place store.Place, records int) error {
	var trouble error
	project, err := store.Open(place, store.Options{Warn: func(message string) { trouble = errors.New(message) }})
	if err != nil {
		return err
	}
	defer project.Close()
	ranks := rand.NewZipf(rand.New(rand.NewPCG(1, 1)), 1.1, 1, 50_000)
	evidence := []store.Evidence{{Source: store.Source{Path: sourceFile, From: 1, To: 1}, Text: sourceLine}}
	for left := (records + recordsPerAdd - 1) / recordsPerAdd; left > 0 && err == nil; {
		batch := make([]store.Memory, min(left, 20_000))
		for i := range batch {
			text := []string{"service"}
			for range 11 {
				text = append(text, word(ranks.Uint64()))
			}
			batch[i] = store.Memory{Run: "fill", Text: strings.Join(text, " "), Evidence: evidence}
		}
		// The last batch is one memory, as in use: a writer checks the batch that it follows.
		if len(batch) == left && left > 1 {
			batch = batch[:left-1]
		}
		_, err = project.Add(context.Background(), batch...)
		left -= len(batch)
	}
	return errors.Join(err, trouble)
}
