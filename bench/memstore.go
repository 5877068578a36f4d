package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"github.com/assay-dev/assay/internal/memory/store"
)

const sourceFile, sourceLine = "pool.py", "MAX_RETRIES = 3 # of the service"

// memstore measures `assay mem add` and `assay mem recall` in a large project beside a small one.
func memstore(b *bench) {
	const few = 1000
	many := b.flags.Int("records", 1_000_000, "give the large project `N` records")
	url := b.flags.String("store", "", "measure two new projects in the PostgreSQL database at `URL`")
	b.parse()
	root := b.temp("root")
	writeFile(filepath.Join(root, sourceFile), sourceLine+"\n")
	project := func(name string, records int) command {
		place := store.Place{Root: root, URL: *url, Project: filepath.Base(b.scratch) + "-" + name}
		fill(place, records)
		c := b.assay(root, "mem", "--project", place.Project).named("%d records", records)
		c.env = append(c.env, "ASSAY_STORE="+*url)
		return c
	}
	small, large := project("small", few), project("large", *many)
	measure := func(name string, args ...string) {
		costs := b.compare(small.with(args...), large.with(args...))
		b.atMost(name+": wall time", ratio(costs[1].wall, costs[0].wall), 2, "x")
	}
	measure("recall, a word of every memory", "recall", "service")
	measure("recall, three common words", "recall", word(0), word(1), word(2))
	measure("recall, common and rare words", "recall", "service", word(3), word(40), word(300), word(5000))
	measure("recall, a rare word", "recall", word(100))
	measure("add", "add", "--evidence", sourceFile+":1", "the service retries 3 times "+word(0)+" "+word(1))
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
func fill(place store.Place, records int) {
	const recordsPerAdd = 3
	var trouble error
	project := must(store.Open(place, store.Options{Warn: func(message string) { trouble = errors.New(message) }}))
	defer project.Close()
	ranks := rand.NewZipf(rand.New(rand.NewPCG(1, 1)), 1.1, 1, 50_000)
	evidence := []store.Evidence{{Source: store.Source{Path: sourceFile, From: 1, To: 1}, Text: sourceLine}}
	for left := (records + recordsPerAdd - 1) / recordsPerAdd; left > 0; {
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
		must(project.Add(context.Background(), batch...))
		left -= len(batch)
	}
	check(trouble)
}
