package main

import (
	"fmt"
	"path/filepath"
)

// cite measures `assay cite --worktree` on the documents in FOLDER, which is given from the top of REPOSITORY.
func cite(b *bench) {
	pattern := b.flags.String("pattern", "import", "the `REGEXP` that rg counts")
	args := b.parse()
	repository, folder := args[0], filepath.Clean(args[1])
	require(filepath.IsLocal(folder) && folder != ".", "%s is not a folder under the top of the repository", folder)
	citeIn := func(dir string) command { return b.assay(dir, "cite", "--worktree", "--fail-on", "never", folder) }

	costs := b.compare(citeIn(repository), ripgrep(repository, *pattern))
	b.atMost("CPU beside rg", ratio(costs[0].cpu, costs[1].cpu), 6, "x")

	// The copies stand side by side, so that relative links still resolve.
	small, large := citeIn(b.clone(repository, "small")), citeIn(b.clone(repository, "large"))
	for n := 2; n <= 10; n++ {
		name := fmt.Sprint(folder, "-", n)
		b.copy(filepath.Join(large.dir, folder), filepath.Join("large", name))
		large = large.with(name)
	}
	few, many := small.report().Documents, large.report().Documents
	require(few > 0 && many == 10*few, "ten copies of %d documents gave %d", few, many)
	costs = b.compare(large.named("%d documents", many), small.named("%d documents", few))
	b.atMost("CPU for ten times the documents", ratio(costs[0].cpu, costs[1].cpu), 11, "x")
	b.atMost("wall time for ten times the documents", ratio(costs[0].wall, costs[1].wall), 11, "x")
	b.atMost("memory for ten times the documents", ratio(costs[0].memory, costs[1].memory), 11, "x")

	b.runs *= 10 // runs of a millisecond are noisy and cheap
	costs = b.compare(b.assay("", "--version"), in("", b.compile("empty", "package main\n\nfunc main() {}\n")).named("empty Go program"))
	b.atMost("start-up CPU", ratio(costs[0].cpu, costs[1].cpu), 10, "x")
	b.atMost("start-up wall time", ratio(costs[0].wall, costs[1].wall), 10, "x")
}
