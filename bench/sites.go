package main

import (
	"maps"
	"slices"
)

// sites counts the trust sites under FOLDER by kind, and measures that beside rg counting the same words.
func sites(b *bench) {
	const verusWords = "external|assume|admit|axiom|exec_allows_no_decreases_clause"
	pattern := b.flags.String("pattern", verusWords, "the `REGEXP` that rg counts")
	dir := b.parse()[0]
	assay := b.assay(dir, "proof", "sites", ".")
	found := assay.report().Summary.Proof
	b.printf("%6d source files", found.Files)
	for _, kind := range slices.Sorted(maps.Keys(found.Sites)) {
		b.printf("%6d %s", found.Sites[kind], kind)
	}
	costs := b.compare(assay, ripgrep(dir, *pattern))
	b.atMost("CPU over rg's", ratio(costs[0].cpu, costs[1].cpu), 5, "x")
}
