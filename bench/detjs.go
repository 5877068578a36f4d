package main

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/assay-dev/assay/internal/det/jsscan"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/parallel"
)

// detjs measures the scanner on the TypeScript under the folders, copied until it has enough lines.
// Every side is this program started again, so that they pay alike for start-up.
func detjs(b *bench) {
	lines := b.flags.Int("lines", 100_000, "measure on at least `N` lines")
	only := b.flags.String("side", "", "do the work of one `SIDE` once: esbuild, scan, strict or text")
	folders := b.parse()
	require(b.program == "", "-assay has no effect: the scanner that is measured is this checkout's")
	if *only != "" {
		b.scanOnce(*only, folders[0])
		return
	}
	total := 0
	for copies := 0; total < *lines; copies++ {
		total += copyTypeScript(folders[copies%len(folders)], b.temp(strconv.Itoa(copies)))
	}
	b.printf("%d lines", total)
	var sides []command
	for _, side := range []string{"esbuild", "scan", "strict", "text"} {
		sides = append(sides, command{name: side, args: []string{must(os.Executable()), b.name, "-side", side, b.temp()}})
	}
	costs := b.compare(sides...)
	for i := 1; i < len(sides); i++ {
		b.atMost(sides[i].name+", CPU over esbuild's", ratio(costs[i].cpu, costs[0].cpu), 2, "x")
	}
}

func typeScript(t *tree.Tree) []string {
	return where(t.Files(), func(name string) bool { return jsscan.IsSource(name) && strings.Contains(path.Ext(name), "ts") })
}

func copyTypeScript(from, to string) (lines int) {
	t := must(tree.Open(from))
	defer t.Close()
	for _, name := range typeScript(t) {
		text := string(must(t.Root().ReadFile(name)))
		writeFile(filepath.Join(to, name), text)
		lines += strings.Count(text, "\n")
	}
	require(lines > 0, "%s holds no TypeScript", from)
	return lines
}

func (b *bench) scanOnce(side, dir string) {
	t := must(tree.Open(dir))
	defer t.Close()
	names := typeScript(t)
	if side != "esbuild" {
		r := jsscan.Scan(t, names, jsscan.Options{Strict: side != "scan", Text: side == "text"})
		b.printf("%d roots, %d findings, %d unresolved, %d not checked", len(r.Roots), len(r.Findings), len(r.Unresolved), len(r.Skips))
		return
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
	check(errors.Join(errs...))
}
