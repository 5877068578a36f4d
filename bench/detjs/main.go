// Detjs measures the JavaScript and TypeScript scanner beside esbuild transforming the same files.
//
//	go run ./bench/detjs [-runs N] [-lines N] FOLDER...
//
// It copies the TypeScript under the folders as often as it takes to reach the number of lines.
// Both sides are this program started again, so that they pay alike for start-up.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/assay-dev/assay/bench/internal/measure"
	"github.com/assay-dev/assay/internal/det/jsscan"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/parallel"
)

func main() {
	runs := flag.Int("runs", 5, "take the median of `N` runs")
	lines := flag.Int("lines", 100_000, "measure on at least `N` lines")
	side := flag.String("side", "", "do the work of one `SIDE` once: esbuild, scan, strict or text")
	flag.Parse()
	var err error
	switch {
	case flag.NArg() == 0:
		err = errors.New("usage: detjs [-runs N] [-lines N] FOLDER [FOLDER...]")
	case *side != "":
		err = work(*side, flag.Arg(0))
	default:
		err = compare(flag.Args(), *runs, *lines)
	}
	measure.ExitOn("detjs", err)
}

func compare(folders []string, runs, lines int) (err error) {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "assay-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	total := 0
	for copies := 0; total < lines; copies++ {
		n, err := copySources(folders[copies%len(folders)], filepath.Join(dir, strconv.Itoa(copies)))
		if err != nil {
			return err
		}
		total += n
	}
	sides := []string{"esbuild", "scan", "strict", "text"}
	var commands []measure.Command
	for _, side := range sides {
		commands = append(commands, measure.Command{Args: []string{self, "-side", side, dir}})
	}
	costs, err := measure.Interleaved(runs, commands...)
	if err != nil {
		return err
	}
	fmt.Printf("%d lines; medians of %d runs\n", total, runs)
	for i, side := range sides {
		fmt.Printf("%-8s %s\n", side, costs[i])
	}
	for i := 1; i < len(sides); i++ {
		fmt.Println(measure.AtMost(sides[i]+", CPU over esbuild's", measure.Ratio(costs[i].CPU, costs[0].CPU), 2, "x"))
	}
	return nil
}

func typeScript(t *tree.Tree) []string {
	var names []string
	for _, name := range t.Files() {
		if jsscan.IsSource(name) && strings.Contains(path.Ext(name), "ts") {
			names = append(names, name)
		}
	}
	return names
}

func copySources(from, to string) (lines int, err error) {
	t, err := tree.Open(from)
	if err != nil {
		return 0, err
	}
	defer t.Close()
	for _, name := range typeScript(t) {
		text, err := t.Root().ReadFile(name)
		if err != nil {
			return 0, err
		}
		target := filepath.Join(to, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o755), os.WriteFile(target, text, 0o644)); err != nil {
			return 0, err
		}
		lines += bytes.Count(text, []byte("\n"))
	}
	if lines == 0 {
		return 0, fmt.Errorf("%s holds no TypeScript", from)
	}
	return lines, nil
}

func work(side, dir string) error {
	t, err := tree.Open(dir)
	if err != nil {
		return err
	}
	defer t.Close()
	names := typeScript(t)
	if side != "esbuild" {
		result := jsscan.Scan(t, names, jsscan.Options{Strict: side != "scan", Text: side == "text"})
		fmt.Printf("%d roots, %d findings, %d unresolved, %d not checked\n", len(result.Roots), len(result.Findings), len(result.Unresolved), len(result.Skips))
		return nil
	}
	errs := make([]error, len(names))
	parallel.Each(len(names), func(i int) {
		var text []byte
		text, errs[i] = os.ReadFile(filepath.Join(dir, names[i]))
		options := api.TransformOptions{Loader: api.LoaderTS}
		if path.Ext(names[i]) == ".tsx" {
			options.Loader = api.LoaderTSX
		}
		api.Transform(string(text), options)
	})
	return errors.Join(errs...)
}
