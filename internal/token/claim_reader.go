package token

import (
	"math"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
)

// A claimReader hands each word of a claim to at most one token.
type claimReader struct {
	*view
	claim  string
	taken  []bool
	tokens []Token
}

func (c *claimReader) add(tok Token, where span.Span) {
	tok.Text, tok.Offset = c.claim[where.Start:where.End], where.Start
	c.tokens = append(c.tokens, tok)
}

// take reserves the words, unless one of them is taken.
func (c *claimReader) take(r wordRange) bool {
	if slices.Contains(c.taken[r.first:r.end], true) {
		return false
	}
	for i := r.first; i < r.end; i++ {
		c.taken[i] = true
	}
	return true
}

func (c *claimReader) takeDates() {
	for days := c.days(); len(days) > 0; {
		n := 1
		for n < len(days) && days[n].wordRange == days[0].wordRange {
			n++
		}
		d, readings := days[0], days[:n]
		days = days[n:]
		alone := d.year == 0 && d.day == 0
		if alone && !c.introducesMonth(d.first-1) || d.end-d.first == 1 && allDigits(c.word(d.first)) {
			continue // Theresa May, or an id of eight digits
		}
		if c.take(d.wordRange) {
			c.add(Token{Kind: Date, Weak: alone, days: readings}, c.span(d.first, d.end))
		}
	}
}

func (c *claimReader) introducesMonth(i int) bool {
	switch c.word(i) {
	case "in", "since", "until", "during", "from", "to", "by", "of", "last", "next", "that", "early", "mid", "late", "and", "between", "following":
		return !c.capitalised(i + 2)
	}
	return false
}

func (c *claimReader) takeNumbers() {
	for amounts := c.amounts(); len(amounts) > 0; {
		n := 1
		for n < len(amounts) && amounts[n].first == amounts[0].first {
			n++
		}
		a, readings := amounts[0], slices.Clone(amounts[:n])
		amounts = amounts[n:]
		if !c.statesNumber(a) || !c.take(a.wordRange) {
			continue
		}
		version := c.word(a.first-1) == "v" || c.word(a.first-1) == "version" || c.capitalised(a.first-1) && !StopWord(c.word(a.first-1))
		bare := a.unit.dimension == unitless && a.end == a.first+1
		for i := range readings {
			readings[i].verbatim = math.IsNaN(a.value) || len(a.digits) > maxExactDigits || version && bare && strings.Contains(a.digits, ".")
			if !bare || c.yearAt(a.first) == 0 {
				readings[i].hedge = c.hedgeBefore(a.first)
			}
		}
		readings[0].age = c.statesAge(a)
		readings = append(readings, c.period(a)...)
		where := c.amountSpan(a)
		if c.joined(a.first) && c.word(a.first-1) == "v" && c.take(wordRange{a.first - 1, a.first}) {
			where.Start = c.span(a.first-1, a.first).Start
		}
		tok := Token{Kind: Number, Weak: a.counted() || c.labelsWithYear(a), amounts: readings}
		if bare && c.follows(a.first, "-/") && c.content(a.first-1) {
			tok.labelled = c.letters[c.letterAt(a.first-1):c.letterAt(a.end)]
		}
		c.add(tok, where)
	}
}

// labelsWithYear reports whether a year only tells which thing is meant, as in
// "the 2017 film" and "Dunkirk (2017)".
func (c *claimReader) labelsWithYear(a amount) bool {
	return a.year() && (c.word(a.first-1) == "the" && c.follows(a.end, "") || strings.HasSuffix(c.gap(a.first), "(") && strings.HasPrefix(c.gap(a.end), ")"))
}

func (c *claimReader) statesAge(a amount) bool {
	before := c.word(a.first - 1)
	return before == "age" || before == "aged" || before == "of" && c.word(a.first-2) == "age"
}

// period reads "the 1890s" and "the 17th century" as the years in them.
func (c *claimReader) period(a amount) []amount {
	switch {
	case c.yearAt(a.first) > 0 && c.word(a.first+1) == "s" && c.joined(a.first+1):
		a.period = 10
	case c.word(a.end) == "century":
		a.value, a.period = (a.value-1)*100, 100
	default:
		return nil
	}
	a.unit = unit{unitless, 1}
	return []amount{a}
}

// statesNumber leaves out the "one" of "one of them", "first" and "second",
// which mostly order a story, and the digit of a name such as 3DS.
func (c *claimReader) statesNumber(a amount) bool {
	if a.digits != "" {
		return !c.joined(a.end) || c.numeral(a.end)
	}
	word := c.word(a.first)
	if c.word(a.end) == "party" || c.capitalised(a.first) && !c.startsSentence(a.first) {
		return false
	}
	return a.end > a.first+1 && word != "first" && word != "second" || a.value != 1 && word != "second" && word != "zero" && word != "half"
}
