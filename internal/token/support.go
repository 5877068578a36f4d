package token

// A Decision is what the tokens and words of a claim say about it, taken together.
type Decision int

// Held means that the tokens were found, not that the claim is true.
const (
	NothingToCheck Decision = iota
	Held
	Doubtful // a name, a weak token or too many content words are missing
	Absent   // a number, date, quotation or literal is missing
)

// A Miss is a key token that the text does not hold.
type Miss struct {
	Token
	Outcome Outcome // of a quotation
	Near    []Span  // the text nearest to a quotation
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

// Support checks every key token and content word of a claim.
func (t *Text) Support(claim string) Support {
	tokens, literals, prose := parseClaim(claim)
	var s Support
	for _, tok := range append(tokens, literals...) {
		s.Tokens++
		if len(t.Find(tok)) == 0 {
			s.Missing = append(s.Missing, Miss{Token: tok, Firm: tok.Kind != Name && !tok.Weak})
		}
	}
	seen := map[string]bool{}
	for i := range prose.words {
		if stem := stemLower(prose.word(i)); prose.content(i) && !seen[stem] {
			seen[stem] = true
			s.Words++
			if _, ok := t.terms().ids[stem]; !ok {
				s.MissingWords = append(s.MissingWords, prose.written(i))
			}
		}
	}
	if s.Tokens+s.Words > 0 {
		s.Decision = Held
	}
	if len(s.Missing) > 0 || 2*len(s.MissingWords) > s.Words {
		s.Decision = Doubtful
	}
	for _, miss := range s.Missing {
		if miss.Firm {
			s.Decision = Absent
		}
	}
	return s
}
