package token

import (
	"slices"
	"strings"
	"sync"

	"github.com/assay-dev/assay/internal/sys/span"
)

// A Decision is what the tokens and words of a claim say about it, taken together.
type Decision int

// Held means that the tokens were found, not that the claim is true.
const (
	NothingToCheck Decision = iota
	Held
	Doubtful // a name or too many content words are missing, or a token is only nearly there
	Absent   // a number, date, quotation or literal is missing
)

// A Miss is a key token that the text does not hold.
type Miss struct {
	Token
	Outcome Outcome     // of a quotation
	Near    []span.Span // the text nearest to a quotation
	// Firm says that the miss makes the claim Absent, not merely Doubtful.
	Firm bool
}

// Support is how much of a claim a text holds.
type Support struct {
	Decision     Decision
	Tokens       int      // key tokens checked
	Missing      []Miss   // in the claim's order
	Words        int      // distinct content words checked
	MissingWords []string // as written, in the claim's order
}

// Support checks every key token and content word of a claim, and weighs what is missing.
func (t *Text) Support(claim string) Support {
	s, tokens, prose := t.supportTokens(claim)
	words, missing := t.missingWords(prose, tokens)
	s.Words = words
	weight := len(missing)
	for _, i := range missing {
		where := prose.span(i, i+1)
		s.MissingWords = append(s.MissingWords, claim[where.Start:where.End])
		if prose.capitalised(i) && !prose.startsSentence(i) {
			weight++ // a paraphrase changes verbs, but keeps names
		}
	}
	s.Decision = s.weigh(weight)
	return s
}

// Missing lists the key tokens of a claim that the text lacks. It is Support
// without the content words, whose index is most of the cost.
func (t *Text) Missing(claim string) []Miss {
	s, _, _ := t.supportTokens(claim)
	return s.Missing
}

func (t *Text) supportTokens(claim string) (s Support, tokens []Token, prose *view) {
	tokens, literals, prose := parseClaim(claim)
	seen := map[string]bool{}
	nearest := sync.OnceValue(func() span.Span {
		passage, _ := t.Nearest(claim)
		return passage
	})
	all := slices.Concat(tokens, literals)
	for i, tok := range all {
		if seen[tok.Text] {
			continue
		}
		seen[tok.Text] = true
		s.Tokens++
		miss, missing := t.miss(tok, nearest)
		if !missing || t.restated(claim, all, i) {
			continue
		}
		s.Missing = append(s.Missing, miss)
		if miss.Outcome == QuoteEdited && !tok.Weak {
			s.Missing = append(s.Missing, t.misquotedFigures(tok, nearest)...)
		}
	}
	if subject, ok := t.replacedSubject(prose, tokens); ok {
		s.Tokens++
		s.Missing = append(s.Missing, Miss{Token: subject})
	}
	slices.SortStableFunc(s.Missing, func(a, b Miss) int { return a.Offset - b.Offset })
	return s, tokens, prose
}

// A paraphrase may replace one content word in paraphraseShare. A short claim
// is counted as if it had spareWords more, since one synonym is much of it.
const (
	paraphraseShare = 3
	spareWords      = 4
)

func (s *Support) weigh(missingWeight int) Decision {
	nothingHeld := s.Tokens == 0 && s.Words > 0 && len(s.MissingWords) == s.Words
	switch {
	case slices.ContainsFunc(s.Missing, func(m Miss) bool { return m.Firm }):
		return Absent
	case len(s.Missing) > 0, nothingHeld, paraphraseShare*missingWeight > s.Words+spareWords:
		return Doubtful
	case s.Tokens+s.Words == 0:
		return NothingToCheck
	}
	return Held
}

// miss looks for one token, and says how sure its absence is.
func (t *Text) miss(tok Token, nearest func() span.Span) (Miss, bool) {
	if tok.Kind == Quotation {
		return t.missQuotation(tok)
	}
	if tok.Kind == Name {
		return Miss{Token: tok}, !t.holdsName(tok.Text)
	}
	if len(t.Find(tok)) > 0 {
		return Miss{}, false
	}
	v, standing := t.views()[0], unstated
	switch tok.Kind {
	case Date:
		for _, d := range tok.days {
			standing = max(standing, v.dateStanding(d))
		}
		if tok.Weak {
			standing = max(standing, derivable)
		}
	case Number:
		a := tok.amounts[0]
		if standing = v.numberStanding(a); tok.Weak && !v.holdsRival(nearest(), a) {
			standing = derivable
		}
	default:
	}
	return Miss{Token: tok, Firm: standing == unstated}, standing != implied
}

// missQuotation judges a title as the name that it is: sources shorten and reorder titles.
func (t *Text) missQuotation(tok Token) (Miss, bool) {
	match := t.Quote(tok.Text)
	if match.Outcome == QuoteExact {
		return Miss{}, false
	}
	if tok.Weak && match.Outcome != QuoteNegated {
		title := newView(tok.Text, proseSyntax)
		words, missing := t.missingWords(title, nil)
		if words > 0 && len(missing) == 0 && !slices.ContainsFunc(title.amounts(), func(a amount) bool { return len(t.views()[0].findAmounts([]amount{a})) == 0 }) {
			return Miss{}, false
		}
	}
	return Miss{Token: tok, Outcome: match.Outcome, Near: match.Spans, Firm: match.Outcome == QuoteAbsent && !tok.Weak}, true
}

// misquotedFigures lists the numbers and dates of an edited quotation that the
// text lacks: changing one of them is no light edit.
func (t *Text) misquotedFigures(quotation Token, nearest func() span.Span) []Miss {
	var misses []Miss
	for _, tok := range Extract(quotation.Text) {
		if tok.Offset += quotation.Offset; tok.Kind == Number || tok.Kind == Date {
			if miss, missing := t.miss(tok, nearest); missing && miss.Firm {
				misses = append(misses, miss)
			}
		}
	}
	return misses
}

// restated reports whether token i is the writer's own conversion of a number
// that was found, as in "180,000 square feet (17,000 m²)".
func (t *Text) restated(claim string, tokens []Token, i int) bool {
	if i == 0 || tokens[i].Kind != Number || tokens[i-1].Kind != Number {
		return false
	}
	given, converted := tokens[i-1], tokens[i]
	from, to := given.amounts[0].unit.dimension, converted.amounts[len(converted.amounts)-1].unit.dimension
	if to < distance || from == to { // what can be converted has been compared
		return false
	}
	between := claim[min(given.Offset+len(given.Text), converted.Offset):converted.Offset]
	return len(between) <= 20 && strings.HasSuffix(strings.TrimSuffix(between, "US"), "(") && len(t.Find(given)) > 0
}

// missingWords counts a claim's content words, and lists those that the text
// has in no form. The words of numbers and dates are judged with them.
func (t *Text) missingWords(claim *view, tokens []Token) (words int, missing []int) {
	var judged []span.Span
	for _, tok := range tokens {
		if tok.Kind == Number || tok.Kind == Date {
			judged = append(judged, span.Of(tok.Offset, tok.Offset+len(tok.Text)))
		}
	}
	seen := map[string]bool{}
	for i := range claim.words {
		stem := stemLower(claim.word(i))
		if !claim.content(i) || seen[stem] || span.Covered(judged, claim.span(i, i+1).Start) {
			continue
		}
		seen[stem] = true
		words++
		if len(t.terms().related(stem)) == 0 && !t.holdsCompound(claim, i) {
			missing = append(missing, i)
		}
	}
	return words, missing
}

// holdsCompound finds word i where only one side runs it together with
// another ("e-mail", "email"), or where only the markup has it.
func (t *Text) holdsCompound(claim *view, i int) bool {
	return slices.ContainsFunc(t.views(), func(v *view) bool {
		return v.holds(claim.withEdges(i, claim.word(i))) || claim.follows(i, "-") && v.holds(claim.word(i-1)+claim.word(i)) ||
			claim.follows(i+1, "-") && v.holds(claim.word(i)+claim.word(i+1))
	})
}
