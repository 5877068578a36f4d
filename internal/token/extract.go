package token

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/sys/span"
)

// Extract returns the numbers, dates, names and quotations of a claim, in
// order. What a quotation holds is not listed again. Backticked spans,
// identifiers, URLs, footnote marks and list numbers give no tokens.
func Extract(claim string) []Token {
	tokens, _, _ := parseClaim(claim)
	return tokens
}

// parseClaim gives a claim's tokens, its literals, and its words without the
// literals and the apparatus.
func parseClaim(claim string) (tokens, literals []Token, prose *view) {
	backticked := backtickedSpans(claim)
	claim = Punctuate(BlankColours(claim), backticked)
	rest := []byte(claim)
	blankApparatus(claim, rest)
	for _, where := range backticked {
		blank(rest, where.Start, where.End)
	}
	quotations := quotedSpans(string(rest))
	literals = takeLiterals(claim, rest, backticked, quotations)

	c := claimReader{view: newView(string(rest), proseSyntax), claim: claim}
	c.taken = make([]bool, len(c.words))
	for _, where := range quotations {
		c.add(Token{Kind: Quotation, Weak: titled(claim, where)}, where)
	}
	for i := range c.words {
		c.taken[i] = span.Covered(quotations, c.span(i, i+1).Start)
	}
	c.takeDates()
	c.takeNumbers()
	c.takeNames()
	slices.SortStableFunc(c.tokens, func(a, b Token) int { return a.Offset - b.Offset })
	return c.tokens, literals, c.view
}

// blank hides text behind a mark that parts the words on either side.
func blank(text []byte, start, end int) {
	for i := start; i < end; i++ {
		text[i] = 0
	}
}

// blankApparatus hides what points to evidence or orders the claims.
func blankApparatus(claim string, rest []byte) {
	lineStart := true
	for i := 0; i < len(claim); i++ {
		size := 0
		switch c := claim[i]; {
		case c == '[':
			if size = leadingFootnote(claim[i:]); size == 0 {
				size = leadingSourceMark(claim[i:])
			}
		case c == 'h' && (strings.HasPrefix(claim[i:], "http://") || strings.HasPrefix(claim[i:], "https://")):
			if size = strings.IndexAny(claim[i:], " \n\t)>\"`"); size < 0 {
				size = len(claim) - i
			}
		case strings.HasPrefix(claim[i:], "【"):
			if end := strings.Index(claim[i:min(len(claim), i+80)], "】"); end > 0 {
				size = end + len("】")
			}
		case lineStart && asciiDigit(c):
			if end := skipDigits(claim, i); end-i <= 3 && (strings.HasPrefix(claim[end:], ". ") || strings.HasPrefix(claim[end:], ") ")) {
				size = end - i
			}
		}
		lineStart = claim[i] == '\n' || lineStart && strings.IndexByte(" \t>#*-(", claim[i]) >= 0
		if size > 0 {
			blank(rest, i, i+size)
			i += size - 1
		}
	}
}

// leadingSourceMark measures a mark such as [doc2] or [Source 3] at the start of s.
func leadingSourceMark(s string) int {
	end := strings.IndexByte(s[:min(len(s), 32)], ']')
	if end < 0 {
		return 0
	}
	switch strings.ToLower(strings.TrimRight(s[1:end], "0123456789 ,:_-#")) {
	case "doc", "document", "source", "ref", "note", "chunk", "passage", "citation", "citation needed":
		return end + 1
	}
	return 0
}

// quotedSpans finds the text between quotation marks. A mark opens before a
// word and closes after one, which leaves out inches and apostrophes.
func quotedSpans(s string) []span.Span {
	var spans []span.Span
	start, double := -1, false
	for i, r := range s {
		isDouble := strings.ContainsRune(`"“”„«»`, r)
		if !isDouble && !strings.ContainsRune(`'‘’`, r) {
			continue
		}
		before, _ := utf8.DecodeLastRuneInString(s[:i])
		next := i + utf8.RuneLen(r)
		after, _ := utf8.DecodeRuneInString(s[next:])
		opens := r != '”' && r != '’' && r != '»' && (!LetterOrDigit(before) || unspaced(before)) &&
			(r == '«' || r == '“' || !unicode.IsSpace(after)) && (isDouble || unicode.IsLetter(after))
		switch {
		case start >= 0 && isDouble == double && (double || !LetterOrDigit(after) && !unicode.IsSpace(before)):
			text := strings.TrimSpace(s[start:i])
			if strings.ContainsFunc(text, LetterOrDigit) {
				start += strings.Index(s[start:i], text)
				spans = append(spans, span.Of(start, start+len(text)))
			}
			start = -1
		case opens && (start < 0 || !double):
			start, double = next, isDouble
		}
	}
	return spans
}

// titled reports whether a quotation is written like the name of a work, and
// is not introduced as somebody's words.
func titled(claim string, quotation span.Span) bool {
	lead := newView(claim[max(0, quotation.Start-40):quotation.Start], 0)
	switch lead.word(len(lead.words) - 1) {
	case "says", "said", "saying", "reads", "prints", "printed", "logs", "logged", "returns", "returned",
		"states", "stated", "shows", "displays", "message", "error":
		return false
	}
	title := newView(claim[quotation.Start:quotation.End], 0)
	capitals, others := 0, 0
	for i := range title.words {
		if title.capitalised(i) {
			capitals++
		} else if title.content(i) {
			others++
		}
	}
	return capitals > others || title.capitalised(0) && len(title.words) <= 2
}

// LetterOrDigit reports whether a character is a letter or a digit, in any script.
func LetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// LowerWords gives the runs of letters and digits in a text, in lower case and in order.
func LowerWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !LetterOrDigit(r) })
}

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
		version := c.word(a.first-1) == "v" || c.word(a.first-1) == "version" || c.capitalised(a.first-1) && !stopWord(c.word(a.first-1))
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
