package store

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestWordsThatShareAKey(t *testing.T) {
	for _, forms := range []string{"retry retries Retried retrying", "cache caches cached caching", "café CAFE cafe\u0301 ｃａｆｅ",
		"run runs running", "class classes", "call calls called", "add adds added", "try tries tried", "need needs needed", "status statuses"} {
		if keys := distinctWords(forms); len(keys) != 1 {
			t.Errorf("%q gives %q", forms, keys)
		}
	}
	for text, want := range map[string]string{
		"HTTPServer URLs": "httpserver http server url", "max_pool.v2": "max pool v2", "東京tower": "東 京 東京 tower", "*** ()": "",
	} {
		if got := strings.Join(words(text), " "); got != want {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func TestRanking(t *testing.T) {
	onBoth(t, func(t *testing.T, place Place) {
		s := open(t, place)
		for _, text := range []string{"redis timeout", "redis is used for the queue of jobs", "redis", "timeout", "timeout again", "the timeout, once more", "timeout at last"} {
			add(t, s, text)
		}
		wantRecall(t, s, "what is the Redis timeout?", "redis timeout", "redis", "redis is used for the queue of jobs",
			"timeout", "timeout again", "timeout at last", "the timeout, once more")
		for _, query := range []string{`"queue`, `queue*`, `NOT queue`, `queue'); DROP TABLE {words}; --`, `text:queue`, `queue & !x | $1 ? %`, "queue\x00\xff"} {
			wantRecall(t, s, query, "redis is used for the queue of jobs")
		}
		if _, err := s.Recall(t.Context(), Query{Text: "* ?", Limit: 1}); err == nil {
			t.Error("a query without words was answered")
		}
	})
}

func TestSearchAcrossBlocks(t *testing.T) {
	onBoth(t, func(t *testing.T, place Place) {
		s := open(t, place)
		add(t, s, "odd even")
		erased := add(t, s, "odd even erased")
		var memories []Memory
		for i := range blockSize/3 + 10 {
			memories = append(memories, memoryOf([]string{"odd", "even"}[i%2]))
		}
		must(s.Add(t.Context(), memories...))
		must(s.Erase(t.Context(), "", erased))
		if found := must(s.Recall(t.Context(), Query{Text: "even odd", Limit: 2})); len(found) != 2 || found[0].Text != "odd even" || found[1].Seq < blockSize {
			t.Errorf("found %q", texts(found))
		}
		wantSound(t, place, Current)
	})
}

func TestHiddenMemoriesDoNotCrowdOutTheRest(t *testing.T) {
	s := open(t, filePlace(t))
	add(t, s, "topic, the only one that stands")
	base := add(t, s, "base")
	for i := range shortlist + 1 {
		must(summarize(t, s, fmt.Sprint("topic ", i), []string{base}))
	}
	must(s.Retract(t.Context(), base, ""))
	wantRecall(t, s, "topic", "topic, the only one that stands")
}

func TestHeaviestAgreesWithSortingAll(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		weights := map[int64]int{}
		terms := make([]term, 1+random.IntN(4))
		for i := range terms {
			terms[i] = term{weight: 1 + random.IntN(3), blocks: map[int64][][]byte{}}
			for block := range int64(4) {
				var p postings
				for offset := random.IntN(2 * blockSize); offset < blockSize; offset += 1 + random.IntN(1+i*300) {
					p = append(p, uint16(offset))
					weights[block*blockSize+int64(offset)] += terms[i].weight
					offset += 50
				}
				terms[i].blocks[block] = [][]byte{p.encode()}
			}
		}
		var all []match
		for seq, weight := range weights {
			all = append(all, match{seq: seq, weight: weight})
		}
		slices.SortFunc(all, better)
		n := 1 + random.IntN(40)
		if got := heaviest(terms, n); !slices.Equal(got, all[:min(n, len(all))]) {
			t.Fatalf("got %v, want %v", got, all[:min(n, len(all))])
		}
	}
}
