package store

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"
)

// MaxQueryWords is how many different words a query may have.
const MaxQueryWords = 256

// shortlist is how many matches, at least, are read to choose among equals.
const shortlist = 64

// A match is a memory that holds some of a query's words.
type match struct {
	seq    int64
	weight int // of those words; the rarer, the heavier
	focus  int // how much of its text they are
	row    *Row
}

func better(a, b match) int {
	return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(b.focus, a.focus), cmp.Compare(b.seq, a.seq))
}

// A term is a word of a query, with its rows of the search index.
type term struct {
	word   string
	weight int
	count  int64
	blocks map[int64][][]byte // encoded postings: the projection's, then those of the log's tail
}

// search gives the best memories for a query, without the hidden ones unless asked.
func (s *snapshot) search(query string, limit int, hidden bool) ([]*Node, error) {
	keys, err := queryWords(query)
	if err != nil {
		return nil, err
	}
	terms, err := s.terms(keys)
	if err != nil {
		return nil, err
	}
	for i := range terms {
		terms[i].weight = rarity(terms[i].count, s.last)
	}
	for n := max(shortlist, 2*limit); ; n *= 4 {
		matches := heaviest(terms, n)
		found, err := s.choose(matches, terms, limit, hidden)
		if err != nil || len(found) == limit || len(matches) < n {
			return found, err
		}
	}
}

// queryWords leaves out the words of a question that say nothing, unless there are no others.
func queryWords(query string) ([]string, error) {
	all := distinctWords(query)
	filler := words("a an and are as at be by did do does for from how i in is it of on or s that the this to was we what when where which who why with")
	keys := slices.DeleteFunc(slices.Clone(all), func(key string) bool { return slices.Contains(filler, key) })
	switch {
	case len(all) == 0:
		return nil, errors.New("the query has no letter or digit to search for")
	case len(all) > MaxQueryWords:
		return nil, fmt.Errorf("the query has %d different words; the limit is %d", len(all), MaxQueryWords)
	case len(keys) == 0:
		return all, nil
	}
	return keys, nil
}

// rarity is about 16·log2(1 + records/count), in integers so that every machine ranks alike.
func rarity(count, records int64) int {
	ratio := uint64(16 + 16*max(records, count, 1)/max(count, 1))
	whole := bits.Len64(ratio) - 5
	return 16*whole + int(ratio>>whole) - 16
}

// heaviest gives the n matches of the greatest weight, the newest among equals.
func heaviest(terms []term, n int) []match {
	terms = slices.SortedStableFunc(slices.Values(terms), func(a, b term) int { return cmp.Compare(b.weight, a.weight) })
	bounds := map[int64]int{}
	for _, t := range terms {
		for block := range t.blocks {
			bounds[block] += t.weight
		}
	}
	var best []match
	floor := 0
	weights := new([blockSize]int32)
	for _, block := range slices.Backward(slices.Sorted(maps.Keys(bounds))) {
		for _, offset := range slices.Backward(weigh(weights, terms, block, bounds[block], floor)) {
			if int(weights[offset]) <= floor {
				continue
			}
			if best = append(best, match{seq: block<<blockBits | int64(offset), weight: int(weights[offset])}); len(best) == 2*n {
				slices.SortFunc(best, better)
				best, floor = best[:n], best[n-1].weight
			}
		}
		if len(best) >= n {
			slices.SortFunc(best, better)
			best, floor = best[:n], best[n-1].weight
		}
	}
	slices.SortFunc(best, better)
	return best
}

// weigh fills in the weights of a block, and returns the memories that pass the floor. The terms
// come rarest first and together weigh rest, so the long lists are read only while they can matter.
func weigh(weights *[blockSize]int32, terms []term, block int64, rest, floor int) (contenders postings) {
	if rest <= floor {
		return nil
	}
	clear(weights[:])
	for _, t := range terms {
		lists, weight := t.blocks[block], int32(t.weight)
		if len(lists) == 0 {
			continue
		}
		admits := rest > floor // a memory that holds none of the rarer terms
		for _, data := range lists {
			for _, offset := range decodePostings(data) {
				if admits && weights[offset] == 0 {
					contenders = append(contenders, offset)
				}
				weights[offset] += weight
			}
		}
		rest -= t.weight
		contenders = slices.DeleteFunc(contenders, func(offset uint16) bool { return int(weights[offset])+rest <= floor })
		if len(contenders) == 0 && rest <= floor {
			return nil
		}
	}
	slices.Sort(contenders)
	return contenders
}

// choose reads the matches, ranks them and returns the first that may be shown.
func (s *snapshot) choose(matches []match, terms []term, limit int, hidden bool) ([]*Node, error) {
	weights := map[int64]int{}
	for _, m := range matches {
		weights[m.seq] = m.weight
	}
	rows, err := s.withSeq(slices.Collect(maps.Keys(weights)))
	if err != nil {
		return nil, err
	}
	var ranked []match
	for _, row := range rows {
		if row.Kind == KindMemory && !row.Erased {
			ranked = append(ranked, match{seq: row.Seq, weight: weights[row.Seq], focus: focus(row.Text, terms), row: row})
		}
	}
	slices.SortFunc(ranked, better)
	var found []*Node
	for page := range slices.Chunk(ranked, limit) {
		rows = rows[:0]
		for _, m := range page {
			rows = append(rows, m.row)
		}
		nodes, err := s.nodes(rows)
		if err != nil {
			return nil, err
		}
		if found = append(found, slices.DeleteFunc(nodes, func(n *Node) bool { return n.Hidden && !hidden })...); len(found) >= limit {
			return found[:limit], nil
		}
	}
	return found, nil
}

// focus is BM25 (k1 1.2, b 0.75) for a usual length of 15 words.
func focus(text string, terms []term) int {
	keys := words(text)
	counts := make([]int, len(terms))
	for _, key := range keys {
		if i, ok := slices.BinarySearchFunc(terms, key, func(t term, key string) int { return strings.Compare(t.word, key) }); ok {
			counts[i]++
		}
	}
	score := 0
	for i, count := range counts {
		score += terms[i].weight * 100_000 * count / (100*count + 30 + 6*len(keys))
	}
	return score
}
