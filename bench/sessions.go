package main

import (
	"io/fs"
	"path/filepath"
	"strings"
)

// sessions measures `assay sessions`, which keeps no cache, beside a program that only parses the same files.
func sessions(b *bench) {
	for _, folder := range b.parse() {
		var files []string
		check(filepath.WalkDir(folder, func(file string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(file, ".jsonl") || strings.HasSuffix(file, ".json") {
				files = append(files, must(filepath.Rel(folder, file)))
			}
			return err
		}))
		judge := b.assay(folder, "sessions", "--fail-on", "never", ".")
		lines := strings.Split(strings.TrimSpace(judge.output()), "\n")
		outcome := lines[len(lines)-1]
		require(strings.Contains(outcome, " held") && !strings.Contains(outcome, " 0 held"), "no claim held in %s: %s", folder, outcome)
		b.printf("\n%s: %s", folder, outcome)
		// jq stops at a damaged line, and would then seem cheaper than it is, so its failure ends the run.
		costs := b.compare(judge, in(folder, "jq", "empty").with(files...))
		b.atMost("CPU over jq's", ratio(costs[0].cpu, costs[1].cpu), 1, "x")
		b.atMost("peak memory", float64(costs[0].memory)/1e6, 150, " MB")
	}
}
