package measure

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/token"
)

// A pair is one claim in two versions.
type pair struct{ before, after *claim }

// leastLikeness is the percentage of words that a corrected claim shares with what it was.
const leastLikeness = 40

// match follows claims from one version to the next, by the surest sign first.
func match(before, after []*claim) (pairs []pair, gone, added []*claim) {
	gone, added = slices.Clone(before), slices.Clone(after)
	for _, key := range []func(*claim) string{
		func(c *claim) string { return c.id() + string(rune('0'+c.standing)) },
		(*claim).id,
		func(c *claim) string { return c.statement + "\x00" + c.citation }, // its file was renamed
		func(c *claim) string { return c.path + "\x00" + c.statement },
	} {
		waiting, paired := map[string][]*claim{}, map[*claim]bool{}
		for _, c := range added {
			waiting[key(c)] = append(waiting[key(c)], c)
		}
		gone = slices.DeleteFunc(gone, func(c *claim) bool {
			same := waiting[key(c)]
			if len(same) > 0 {
				pairs, paired[same[0]], waiting[key(c)] = append(pairs, pair{c, same[0]}), true, same[1:]
			}
			return len(same) > 0
		})
		added = slices.DeleteFunc(added, func(c *claim) bool { return paired[c] })
	}
	paired := map[*claim]bool{}
	for _, p := range alike(gone, added) {
		if !paired[p.before] && !paired[p.after] {
			pairs, paired[p.before], paired[p.after] = append(pairs, p), true, true
		}
	}
	isPaired := func(c *claim) bool { return paired[c] }
	return pairs, slices.DeleteFunc(gone, isPaired), slices.DeleteFunc(added, isPaired)
}

// alike lists the claims of one file that could be the same one reworded, the likeliest first.
func alike(gone, added []*claim) []pair {
	type candidate struct {
		pair
		likeness, distance int
	}
	const nearest = 200 // candidates on each side, which bounds the cost of a file that was all rewritten
	byPath, words := map[string][]*claim{}, map[*claim][]string{}
	for _, c := range added {
		byPath[c.path], words[c] = append(byPath[c.path], c), contentWords(c.statement)
	}
	var candidates []candidate
	for _, was := range gone {
		own, others := contentWords(was.statement), byPath[was.path]
		at, _ := slices.BinarySearchFunc(others, was.line, func(c *claim, line int) int { return c.line - line })
		for _, is := range others[max(0, at-nearest):min(len(others), at+nearest)] {
			score := likeness(own, words[is])
			// A short claim may be little but the name that was corrected.
			if was.citation == is.citation && was.line == is.line && len(own) <= 2 && len(words[is]) <= 2 {
				score = max(score, leastLikeness)
			}
			if score >= leastLikeness {
				candidates = append(candidates, candidate{pair{was, is}, score, max(was.line-is.line, is.line-was.line)})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Or(b.likeness-a.likeness, a.distance-b.distance) })
	pairs := make([]pair, len(candidates))
	for i, c := range candidates {
		pairs[i] = c.pair
	}
	return pairs
}

// contentWords gives the distinct stems of a text, sorted.
func contentWords(text string) []string {
	words := token.ContentWords(text)
	slices.Sort(words)
	return slices.Compact(words)
}

// likeness is the Dice coefficient of two sorted sets, in percent.
func likeness(a, b []string) int {
	if len(a)+len(b) == 0 {
		return 100
	}
	return 200 * shared(a, b) / (len(a) + len(b))
}

// shared counts the words that are in a sorted set.
func shared(words, set []string) (n int) {
	for _, word := range words {
		if _, ok := slices.BinarySearch(set, word); ok {
			n++
		}
	}
	return n
}

// plain is a text without punctuation or markup, with a space around each word.
func plain(text string) string { return " " + strings.Join(token.LowerWords(text), " ") + " " }

// without gives the items of a that are not in b.
func without(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(s string) bool { return slices.Contains(b, s) })
}
