package token

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/sys/span"
)

// An Outcome says how well a text holds a quotation.
type Outcome int

// The outcomes, from worst to best.
const (
	QuoteAbsent  Outcome = iota // Spans holds the nearest text, if any is near
	QuoteEdited                 // a few words differ; Spans[0] is the nearest text
	QuoteNegated                // an ellipsis hides a negation
	QuoteExact                  // Spans holds every occurrence
)

func (o Outcome) String() string {
	switch o {
	case QuoteAbsent:
		return "absent"
	case QuoteEdited:
		return "edited"
	case QuoteNegated:
		return "negated"
	case QuoteExact:
		return "exact"
	}
	return fmt.Sprintf("outcome(%d)", int(o))
}

// A QuoteMatch is the result of looking for a quotation.
type QuoteMatch struct {
	Outcome
	Spans []span.Span
}

const (
	maxElidedWords   = 100 // an ellipsis may skip a paragraph, not a page
	maxReplacedWords = 6   // [editorial brackets] stand for a few words
	maxQuoteParts    = 32  // each part costs a pass over the text
)

// Quote looks for a quotation, given without its marks. Case, spacing,
// punctuation and markup do not matter. The parts around an ellipsis or
// [editorial brackets] must stand in order and near each other.
func (t *Text) Quote(quotation string) QuoteMatch {
	quotation = BlankColours(quotation)
	var exact, negated []span.Span
	for _, v := range t.views() {
		whole := newView(quotation, 0).letters
		found := v.findPhrase(whole)
		if marked := newView(quotation, v.format).letters; len(found) == 0 && marked != whole {
			found = v.findPhrase(marked)
		}
		if len(found) == 0 {
			var hiding []wordRange
			found, hiding = v.findParts(cutQuotation(quotation, v.format))
			negated = append(negated, v.spans(hiding)...)
		}
		exact = append(exact, v.spans(found)...)
	}
	switch {
	case len(exact) > 0:
		return QuoteMatch{QuoteExact, span.Merge(exact)}
	case len(negated) > 0:
		return QuoteMatch{QuoteNegated, span.Merge(negated)}
	}
	return t.terms().nearestQuote(newView(quotation, proseSyntax))
}

// A quotePart is a run of quoted words, and how many may be skipped before it.
type quotePart struct {
	letters string
	reach   int
}

// cutQuotation cuts at ellipses and brackets. A word with a bracket in it,
// such as "[t]he" or "run[s]", was changed, so all of it is left open.
func cutQuotation(quotation string, format syntax) []quotePart {
	s := foldText(quotation, format|hideLinks).plain
	var parts []quotePart
	start, reach := 0, 0
	cut := func(end, next, nextReach int) {
		if letters := newView(s[start:end], 0).letters; letters != "" {
			parts, reach = append(parts, quotePart{letters, reach}), 0
		}
		start, reach = next, max(reach, nextReach)
	}
	for i := 0; i < len(s); i = max(i+1, start) {
		if strings.HasPrefix(s[i:], "...") || strings.HasPrefix(s[i:], ". . .") {
			cut(i, i+3, maxElidedWords)
		} else if s[i] == '[' {
			size := strings.IndexByte(s[i:min(len(s), i+200)], ']')
			if size < 0 {
				continue
			}
			if inner := s[i+1 : i+size]; strings.Trim(inner, ". ") == "" {
				cut(i, i+size+1, maxElidedWords)
				continue
			}
			end, next := i, i+size+1
			for end > start && asciiLetter(s[end-1]) && !asciiDigit(s[i+1]) {
				end--
			}
			for next < len(s) && asciiLetter(s[next]) {
				next++
			}
			cut(end, next, maxReplacedWords)
		}
	}
	cut(len(s), len(s), 0)
	return parts
}

// findParts finds the parts in order, and sets apart the places where a gap
// between them holds a negation.
func (v *view) findParts(parts []quotePart) (faithful, negated []wordRange) {
	if len(parts) == 0 || len(parts) > maxQuoteParts {
		return nil, nil
	}
	// Both lists hold the chains of the parts so far, ordered by their ends.
	faithful = v.findPhrase(parts[0].letters)
	for _, part := range parts[1:] {
		if len(faithful)+len(negated) == 0 {
			break
		}
		var nextFaithful, nextNegated []wordRange
		for _, place := range v.findPhrase(part.letters) {
			chain, ok := lastBefore(faithful, place.first, part.reach)
			if ok && !v.negates(chain.end, place.first) {
				nextFaithful = append(nextFaithful, wordRange{chain.first, place.end})
				continue
			}
			if !ok {
				chain, ok = lastBefore(negated, place.first, part.reach)
			}
			if ok {
				nextNegated = append(nextNegated, wordRange{chain.first, place.end})
			}
		}
		faithful, negated = nextFaithful, nextNegated
	}
	return faithful, negated
}

// lastBefore gives the last chain that ends at most reach words before word i.
func lastBefore(chains []wordRange, i, reach int) (wordRange, bool) {
	n := sort.Search(len(chains), func(k int) bool { return chains[k].end > i })
	if n == 0 || i-chains[n-1].end > reach {
		return wordRange{}, false
	}
	return chains[n-1], true
}

func (v *view) negates(first, end int) bool {
	for i := first; i < end; i++ {
		if word := v.word(i); prose.Negates(word) || word == "t" && v.gap(i) == "'" {
			return true
		}
	}
	return false
}

// maxAlignedWords bounds the quadratic step that compares words in order.
const maxAlignedWords = 2000

// nearestQuote finds the stretch that shares the most words with a quotation,
// then counts the words that the two have in the same order.
func (x *termIndex) nearestQuote(q *view) QuoteMatch {
	quoted := make([]int32, min(len(q.words), maxAlignedWords))
	wanted := make([]int32, len(x.stems))
	for i := range quoted {
		id, ok := x.id(q, i)
		if quoted[i] = -1; ok {
			quoted[i] = id
			wanted[id]++
		}
	}
	width := len(quoted) + len(quoted)/3 + 1
	shared, best, bestEnd := 0, 0, 0
	for i, id := range x.ofWord {
		if wanted[id]--; wanted[id] >= 0 {
			shared++
		}
		if i >= width {
			left := x.ofWord[i-width]
			if wanted[left]++; wanted[left] > 0 {
				shared--
			}
		}
		if shared > best {
			best, bestEnd = shared, i+1
		}
	}
	from := max(0, bestEnd-width)
	common := commonInOrder(quoted, x.ofWord[from:min(len(x.ofWord), bestEnd+len(quoted)/3)])
	if !slices.ContainsFunc(common, func(i int) bool { return x.view.content(from + i) }) {
		return QuoteMatch{Outcome: QuoteAbsent}
	}
	first, end := from+common[0], from+common[len(common)-1]+1
	match := QuoteMatch{QuoteAbsent, []span.Span{x.view.span(first, end)}}
	// Lightly edited: two words in three are kept, and are not spread thin.
	if 3*len(common) >= 2*len(quoted) && 3*len(common) >= 2*(end-first) {
		match.Outcome = QuoteEdited
		match.Spans[0] = x.view.span(x.view.widen(first, end, q, quoted, x.ofWord))
	} else if 3*len(common) < len(quoted) {
		match.Spans = nil
	}
	return match
}

// widen adds the words that stand where a quotation's changed first and last words do.
func (v *view) widen(first, end int, q *view, quoted, held []int32) (int, int) {
	for n := slices.Index(quoted, held[first]); n > 0 && v.follows(first, ",-'"); n-- {
		first--
	}
	for i, last := len(quoted)-1, held[end-1]; i >= 0 && quoted[i] != last && len(q.words) == len(quoted) && v.follows(end, ",-'"); i-- {
		end++
	}
	return first, end
}

// commonInOrder gives the places in b of a longest subsequence shared with a.
func commonInOrder(a, b []int32) []int {
	width := len(b) + 1
	longest := make([]uint16, (len(a)+1)*width)
	for i := range a {
		for j := range b {
			if a[i] == b[j] {
				longest[(i+1)*width+j+1] = longest[i*width+j] + 1
			} else {
				longest[(i+1)*width+j+1] = max(longest[i*width+j+1], longest[(i+1)*width+j])
			}
		}
	}
	var places []int
	for i, j := len(a), len(b); i > 0 && j > 0; {
		switch {
		case longest[i*width+j] == longest[i*width+j-1]:
			j--
		case a[i-1] == b[j-1]:
			places = append(places, j-1)
			i, j = i-1, j-1
		default:
			i--
		}
	}
	slices.Reverse(places)
	return places
}
