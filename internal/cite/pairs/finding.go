package pairs

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/wording"
)

// Data is the machine-readable part of a row's finding.
type Data struct {
	ID           string    `json:"id,omitempty"`
	Missing      []Missing `json:"missing,omitempty"`
	MissingWords []string  `json:"missing_words,omitempty"`
}

// Missing is a key token that the evidence does not hold.
type Missing struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
	// Match is "absent", "edited" or "negated" for a quotation.
	Match string `json:"match,omitempty"`
}

// Lengths of what a finding shows, in characters, and of its lists.
const (
	maxShownToken   = 80
	maxShownPassage = 300
	maxListed       = 5
)

// maskContext is how many bytes around an excerpt are scanned with it: enough
// to take in the first line of a private key whose middle is the excerpt.
const maskContext = 4096

// shortestSecret, in bytes, spares ordinary ids the scan.
const shortestSecret = 16

// label names the row by its id, or else by its line.
func (r row) label() string {
	return cmp.Or(r.shownID(), fmt.Sprintf("row %d", r.line))
}

func (r row) shownID() string {
	if len(r.id) < shortestSecret {
		return r.id
	}
	return mask.New(r.id).Apply(r.id)
}

func (r row) unreadable(cause error) *finding.Finding {
	f := cite.RuleBadRow.At(r.path, r.line, "the row was not checked: "+cause.Error())
	f.Data = Data{ID: r.shownID()}
	f.Subject = r.shownID() + " " + cause.Error()
	return &f
}

// An Explanation is the parts of a finding about a claim that does not hold. Their secrets are masked.
type Explanation struct {
	Message, Claim, Subject string
	Data                    Data
	Passage                 string // the nearest, if any is near
	In                      int    // which text has it
}

func (r row) unsupported(rule finding.Rule, severity finding.Severity, e Explanation) *finding.Finding {
	if e.Data.ID = r.shownID(); e.Data.ID != "" {
		e.Message = shorten(e.Data.ID, maxShownToken) + ": " + e.Message
	}
	f := rule.At(r.path, r.line, e.Message)
	f.Severity, f.Claim, f.Subject, f.Data = severity, e.Claim, e.Data.ID+" "+e.Subject, e.Data
	f.Advice = "Correct the claim, or give it evidence that supports it."
	if e.Passage != "" {
		f.Evidence = &finding.Excerpt{Path: r.path, Line: r.line, Text: e.Passage}
	}
	return &f
}

// Explain says what is missing from the evidence, which the message calls by a name such as "the evidence".
func (w Weighing) Explain(name string) Explanation {
	in, passage, hasPassage := w.nearest()
	source, context := w.evidence[in].Source(), ""
	if hasPassage {
		context = source[max(0, passage.Start-maskContext):min(len(source), passage.End+maskContext)]
	}
	masker := mask.New(w.claim.Text, context)
	claim := masker.Apply(w.claim.Text)
	// A token may be a piece of a secret, which the mask would not know on its own.
	show := func(text string) string {
		if masked := masker.Apply(text); strings.Contains(claim, masked) {
			return masked
		}
		return "[part of a secret]"
	}

	data, words := Data{}, 0
	for _, s := range w.sightings {
		switch {
		case s.Kind == match.Wording:
			words = s.Shortfall.Words
			for _, word := range s.Shortfall.Missing {
				data.MissingWords = append(data.MissingWords, show(word))
			}
		case !s.Holds():
			data.Missing = append(data.Missing, Missing{Kind: s.Token.Kind.String(), Text: show(s.Text), Match: quotationMatch(s)})
		}
	}

	e := Explanation{Message: data.message(name, words), Claim: shorten(claim, maxShownPassage), Subject: masker.Subject(w.claim.Text), Data: data, In: in}
	if hasPassage {
		e.Passage = shorten(masker.Apply(source[passage.Start:passage.End]), maxShownPassage)
	}
	return e
}

func quotationMatch(s match.Sighting) string {
	switch {
	case s.Kind != match.Quotation:
		return ""
	case s.Change == match.Reworded:
		return token.QuoteEdited.String()
	case s.Change == match.Negated:
		return token.QuoteNegated.String()
	}
	return token.QuoteAbsent.String()
}

// message says what is missing. It lists content words only if no token is.
func (d Data) message(name string, words int) string {
	var absent, clauses []string
	for _, m := range d.Missing {
		text := quoted(m.Text)
		switch m.Match {
		case token.QuoteEdited.String():
			clauses = append(clauses, name+" words the quotation "+text+" differently")
		case token.QuoteNegated.String():
			clauses = append(clauses, "the quotation "+text+" leaves out a negation")
		default:
			absent = append(absent, "the "+m.Kind+" "+text)
		}
	}
	if len(absent) > 0 {
		clauses = append([]string{name + " lacks " + wording.List(absent, len(absent), maxListed)}, clauses...)
	}
	if len(clauses) == 0 {
		for _, word := range d.MissingWords {
			absent = append(absent, quoted(word))
		}
		clauses = []string{fmt.Sprintf("%s lacks %d of the claim's %d content words: %s", name, len(absent), words, wording.List(absent, len(absent), maxListed))}
	}
	return strings.Join(clauses[:min(len(clauses), maxListed)], "; ")
}

func quoted(text string) string { return `"` + shorten(text, maxShownToken) + `"` }

// shorten puts text on one line of at most limit characters.
func shorten(text string, limit int) string {
	line := wording.OneLine(text)
	if fitted := wording.Fit(line, limit); fitted != line {
		return strings.TrimSuffix(strings.TrimSuffix(fitted, "…"), " ") + "…"
	}
	return line
}
