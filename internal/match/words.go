package match

import (
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/token"
)

// shortestStem is how much two words must share to be taken for one: param for parameter, config for configuration.
const shortestStem = 4

func stemsOf(name string) []string {
	parts := Parts(name)
	for i, part := range parts {
		parts[i] = token.Stem(part)
	}
	return parts
}

// CountShared counts the distinct words that have a match among the stems.
func CountShared(words, stems []string) (shared int) {
	for i, word := range words {
		if !slices.Contains(words[:i], word) && slices.ContainsFunc(stems, func(stem string) bool {
			n := min(len(word), len(stem))
			return n >= shortestStem && word[:n] == stem[:n] || token.SameWord(word, stem)
		}) {
			shared++
		}
	}
	return shared
}

// linesOfStem returns the lines on which a word, or a part of a name, starts with a stem or is a short form of it.
func (f *File) linesOfStem(stem string) []int {
	return f.stems.Of(stem, func() (lines []int) {
		for at := range placesOfStem(f.Text, f.lower(), stem) {
			lines = append(lines, f.LineAt(at))
		}
		return slices.Compact(lines)
	})
}

// A passage is some lines of a file, with their copy in lower case.
type passage struct{ text, lower string }

func newPassage(text string) passage { return passage{text, strutil.LowerASCII(text)} }

func (p passage) hasStem(stem string) bool {
	for range placesOfStem(p.text, p.lower, stem) {
		return true
	}
	return false
}

func placesOfStem(written, lower, stem string) iter.Seq[int] {
	return func(yield func(int) bool) {
		start := stem[:min(len(stem), shortestStem)]
		for from := 0; start != ""; {
			i := text.Index(lower[from:], start)
			if i < 0 {
				return
			}
			at := from + i
			if from = at + len(start); at > 0 && isLower(lower[at-1]) && (!isUpper(written[at]) || isUpper(written[at-1]) && from < len(lower) && isUpper(written[from-1])) {
				continue
			}
			end := from
			for end < len(lower) && isLower(lower[end]) && (isLower(written[end]) || isUpper(written[end-1])) {
				end++
			}
			if CountShared([]string{stem}, []string{token.Stem(lower[at:end])}) > 0 && !yield(at) {
				return
			}
		}
	}
}

// passage gives the cited lines with their surroundings.
func (p Place) passage() passage {
	if p.Cited == nil {
		return passage{p.Text, p.lower()}
	}
	var parts []string
	for _, r := range p.Cited {
		parts = append(parts, p.Lines(r.From, r.To))
	}
	for _, n := range p.surroundings() {
		parts = append(parts, p.Line(n))
	}
	return newPassage(strings.Join(parts, "\n"))
}

// A Fit is how well cited lines answer a description.
type Fit struct {
	Words  int // distinct ones in the description
	Shared int // those at the cited lines, or in what encloses or introduces them
	// Better is a stretch of the same length that answers it far better, if there is one.
	Better      Range
	IsFarBetter bool // it has nearly all the words, and several more than the cited lines
}

// FitOf counts the words of a description that the cited lines share.
func (p Place) FitOf(stems []string) (fit Fit) {
	cited := p.passage()
	for _, stem := range slices.Compact(slices.Sorted(slices.Values(stems))) {
		if fit.Words++; cited.hasStem(stem) {
			fit.Shared++
		}
	}
	return fit
}

// Describe also looks through the file for lines that fit better. A word counts the more, the fewer lines have it.
func (p Place) Describe(stems []string) Fit {
	fit := p.FitOf(stems)
	type hit struct{ line, word int }
	var hits []hit
	var weights []float64
	cited, possible, around := 0.0, 0.0, p.surroundings()
	size := max(p.Size(), shortPlace)
	for _, stem := range slices.Compact(slices.Sorted(slices.Values(stems))) {
		lines := p.linesOfStem(stem)
		if lines = slices.DeleteFunc(slices.Clone(lines), p.isImport); len(lines) == 0 {
			continue
		}
		weight := math.Log(1 + float64(p.LineCount())/float64(len(lines)*size))
		if possible += weight; p.HoldsAny(lines, around) {
			cited += weight
		}
		for _, line := range lines {
			hits = append(hits, hit{line, len(weights)})
		}
		weights = append(weights, weight)
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return a.line - b.line })

	var best struct {
		Range
		score float64
		words int
	}
	counts, score, words, first := make([]int, len(weights)), 0.0, 0, 0
	for _, h := range hits {
		if counts[h.word]++; counts[h.word] == 1 {
			score, words = score+weights[h.word], words+1
		}
		for ; hits[first].line <= h.line-size; first++ {
			if counts[hits[first].word]--; counts[hits[first].word] == 0 {
				score, words = score-weights[hits[first].word], words-1
			}
		}
		const rounding = 1e-9
		if score > best.score+rounding {
			best.Range, best.score, best.words = Range{hits[first].line, h.line}, score, words
		}
	}
	const margin, leastShare, slack = 2.5, 0.6, 2
	if best.words >= 2 && 2*best.words >= fit.Words && best.words > fit.Shared && best.score >= margin*cited && best.score >= leastShare*possible &&
		!p.overlapsAny([]Range{{best.From - slack, best.To + slack}}, nil) {
		fit.Better, fit.IsFarBetter = best.Range, best.words >= max(3, fit.Shared+2) && 4*best.words >= 3*fit.Words
	}
	return fit
}

func (f *File) isImport(line int) bool {
	return strutil.HasAnyPrefix(f.Line(line), "import ", "from ", "using ", "use ", "package ", "namespace ", "#include")
}
