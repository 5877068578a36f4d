package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	research "github.com/assay-dev/assay/internal/research/run"
)

// score measures `assay score` on a research run that it has grown, such as examples/research-run.
func score(b *bench) {
	size := b.flags.Int("size", 5_000_000, "grow the run to `BYTES`")
	keep := b.flags.String("keep", "", "build the runs in `DIR`, and leave them there")
	source := b.parse()[0]
	// grown takes pairs of old and new text for the files' names, and counts the claims that the command finds.
	grown := func(name, folder string, size int, rename ...string) (c command, claims int) {
		c = b.assay(filepath.Join(cmp.Or(*keep, b.temp()), folder), name, "--fail-on", "never", "--root", ".", ".")
		grow(source, c.dir, size, strings.NewReplacer(rename...))
		if runs := c.report().Runs; len(runs) > 0 {
			claims = runs[0].Claims.Total
		}
		return c.named("assay %s, %d claims", name, claims), claims
	}
	one, some := grown("score", "one", *size)
	// Without the names by which a run is recognised, its files are plain documents.
	plain, none := grown("check", "plain", *size, "00-", "0-", research.SummaryName, "summary.md", "evaluation/", "reports/")
	ten, many := grown("score", "ten", 10**size)
	require(some > 0 && none == 0 && many >= 9*some, "the run has %d claims, its plain copy %d and the large one %d", some, none, many)
	costs := b.compare(one, plain, ten)
	b.atMost("CPU beside plain documents", ratio(costs[0].cpu, costs[1].cpu), 2, "x")
	b.atMost("CPU for ten times the run", ratio(costs[2].cpu, costs[0].cpu), 11, "x")
}

// grows picks the captures and the rollups, so that evidence and claims keep their proportions.
func grows(name string) bool {
	return slices.Contains(research.RollupFiles(), name) ||
		strings.HasSuffix(name, ".md") && (strings.Contains(name, "/raw/") || strings.HasPrefix(name, research.SharedDir))
}

// grow copies a run, repeating those files until it has the size. Each repeat
// renames its identifiers, in claim and evidence alike, so that it is new work.
func grow(from, to string, size int, rename *strings.Replacer) {
	files, growing := map[string]string{}, 0
	check(fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = readFile(filepath.Join(from, name))
			size -= len(files[name])
			growing += len(files[name]) * count(grows(name))
		}
		return err
	}))
	require(growing > 0, "%s has no captures or rollups", from)
	identifier := regexp.MustCompile(`\b[A-Za-z]+(_[A-Za-z]+)+\b`)
	for name, text := range files {
		parts := []string{text}
		if grows(name) {
			template := identifier.ReplaceAllString(text, "${0}_\x00")
			for n := range size / growing {
				parts = append(parts, strings.ReplaceAll(template, "\x00", fmt.Sprint("v", n)))
			}
		}
		writeFile(filepath.Join(to, rename.Replace(name)), strings.Join(parts, "\n"))
	}
}
