package token

import (
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/sys/span"
)

// A termIndex numbers the stems of a view's words.
type termIndex struct {
	view     *view
	ids      map[string]int32 // by stem
	stems    []string         // by id
	counts   []int32          // by id
	ofWord   []int32
	passages func() []wordRange
	loose    []looseStem
}

// A looseStem is that of a word which has or touches unknown characters, spelt with them.
type looseStem struct {
	spelling string
	id       int32
}

func newTermIndex(v *view) *termIndex {
	x := &termIndex{view: v, ids: map[string]int32{}, ofWord: make([]int32, len(v.words))}
	seen := make(map[string]int32, min(len(v.words)/3, 4096))
	listed := map[string]bool{}
	for i := range v.words {
		word := v.word(i)
		id, ok := seen[word]
		if !ok {
			stem := word
			if !v.numeral(i) {
				stem = stemLower(word)
			}
			if id, ok = x.ids[stem]; !ok {
				id = int32(len(x.stems))
				x.ids[stem] = id
				x.stems, x.counts = append(x.stems, stem), append(x.counts, 0)
			}
			seen[word] = id
		}
		x.ofWord[i] = id
		x.counts[id]++
		if spelling := v.withEdges(i, x.stems[id]); v.hasUnknown && text.HasUnknown(spelling) && !listed[spelling] {
			listed[spelling], x.loose = true, append(x.loose, looseStem{spelling, id})
		}
	}
	x.passages = sync.OnceValue(v.cutPassages)
	return x
}

// id gives the number of the stem of word i of another view.
func (x *termIndex) id(other *view, i int) (int32, bool) {
	stem := other.word(i)
	if !other.numeral(i) {
		stem = stemLower(stem)
	}
	id, ok := x.ids[stem]
	if !ok {
		return x.resembling(other.withEdges(i, stem))
	}
	return id, ok
}

// resembling gives the number of the first stem that unknown characters may make the same as this one.
func (x *termIndex) resembling(stem string) (int32, bool) {
	if i := slices.IndexFunc(x.loose, func(held looseStem) bool { return SameWord(held.spelling, stem) }); i >= 0 {
		return x.loose[i].id, true
	}
	if !text.HasUnknown(stem) {
		return 0, false
	}
	id := slices.IndexFunc(x.stems, func(held string) bool { return SameWord(held, stem) })
	return int32(id), id >= 0
}

// Two stems are related if one extends the other by a little, as in Libya and
// Libyan. A short root has too many strangers among its extensions.
const (
	minRoot      = 5
	maxExtension = 3
)

// related gives the number of a stem, or else those of its relatives.
func (x *termIndex) related(stem string) []int32 {
	if id, ok := x.ids[stem]; ok {
		return []int32{id}
	}
	if id, ok := x.resembling(stem); ok {
		return []int32{id}
	}
	if len(stem) < minRoot || asciiDigit(stem[0]) {
		return nil
	}
	var ids []int32
	for id, held := range x.stems {
		if root := min(len(stem), len(held)); root >= minRoot && abs(len(stem)-len(held)) <= maxExtension && stem[:root] == held[:root] {
			ids = append(ids, int32(id))
		}
	}
	return ids
}

// find gives the places of every form of a lower-case word.
func (x *termIndex) find(word string) []span.Span {
	var spans []span.Span
	for _, id := range x.related(stemLower(word)) {
		for i, held := range x.ofWord {
			if held == id {
				spans = append(spans, x.view.span(i, i+1))
			}
		}
	}
	return spans
}

// maxPassageWords cuts text that has no sentences, such as minified code.
const maxPassageWords = 80

// cutPassages cuts the words at the ends of sentences and lines.
func (v *view) cutPassages() []wordRange {
	var passages []wordRange
	first, sentences := 0, prose.Passage{Text: v.plain, Style: prose.Raw}.Sentences()
	for i := 1; i <= len(v.words); i++ {
		stopped := false
		for i < len(v.words) && int(v.words[i].start) >= sentences[0].End {
			stopped, sentences = true, sentences[1:]
		}
		if i == len(v.words) || i-first >= maxPassageWords || strings.Contains(v.gap(i), "\n") || stopped && v.opensAfterStop(i) {
			passages, first = append(passages, wordRange{first, i}), i
		}
	}
	return passages
}

// opensAfterStop keeps a name together over the point of an initial or a title, and wants a capital where the script has them.
func (v *view) opensAfterStop(i int) bool {
	return strings.Contains(v.gap(i), "。") || v.capitalised(i) && !v.abbreviated(i-1)
}

// Nearest returns the sentence or line that shares the most with the claim,
// rare words counting most, and false if none shares a content word or number.
func (t *Text) Nearest(claim string) (span.Span, bool) {
	x, c := t.terms(), newView(claim, proseSyntax)
	weights := make([]int32, len(x.stems))
	for i := range c.words {
		if id, ok := x.id(c, i); ok && (c.content(i) || c.numeral(i)) {
			weights[id] = int32(4 + bits.Len(uint(len(x.ofWord)/int(x.counts[id]))))
		}
	}
	countedIn := make([]int32, len(x.stems))
	var best wordRange
	var bestScore int32
	for n, passage := range x.passages() {
		var score int32
		for _, id := range x.ofWord[passage.first:passage.end] {
			if weights[id] > 0 && countedIn[id] != int32(n+1) {
				countedIn[id] = int32(n + 1)
				score += weights[id]
			}
		}
		if score > bestScore {
			best, bestScore = passage, score
		}
	}
	if bestScore == 0 {
		return span.Span{}, false
	}
	return x.view.passageSpan(best), true
}

// passageSpan gives the place of the words with the marks that cling to them.
func (v *view) passageSpan(r wordRange) span.Span {
	before, after := v.gap(r.first), v.gap(r.end)
	lead := len(before) - len(strings.TrimRight(before, "\"'([`*$"))
	trail := len(after) - len(strings.TrimLeft(after, "\"')]}`*.,;!?%("))
	return v.sourceSpan(int(v.words[r.first].start)-lead, int(v.words[r.end-1].end)+trail)
}
