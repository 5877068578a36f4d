package pairs

import (
	"context"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
)

// A Judge settles what tokens cannot. It gives an answer, or nil, for each question.
// Checkers start no program, so a command hands them one as an option.
type Judge func(context.Context, []Question) []*Answer

// A Question is a claim with the parts of its evidence that bear on it. Their secrets are masked.
type Question struct {
	Claim    string   `json:"claim"`
	Excerpts []string `json:"excerpts"`
}

// An Answer is a judge's verdict, with the words of the evidence that decide it.
type Answer struct {
	Supported     bool
	Quote, Reason string
}

// Open reports whether a judge may have a say. It cannot overrule a figure or quotation that is not there.
func (w Weighing) Open() bool { return w.Verdict != match.Absent || w.Severity < finding.Error }

// Question gives a short text whole, and of a long one the start and the surroundings of the claim's tokens and nearest passage.
func (w Weighing) Question() Question {
	const whole, start, reach, mostPlaces = 6 << 10, 600, 500, 6
	var excerpts []string
	for _, text := range w.evidence {
		source := text.Source()
		if len(source) <= whole {
			excerpts = append(excerpts, source)
			continue
		}
		var places []span.Span
		if passage, ok := text.Nearest(w.claim.Text); ok {
			places = append(places, passage)
		}
		for _, tok := range w.claim.Tokens {
			if found := text.Find(tok); len(found) > 0 && len(places) < mostPlaces {
				places = append(places, found[0])
			}
		}
		for i, place := range places {
			places[i] = span.Of(max(0, place.Start-reach), min(len(source), place.End+reach, place.Start+whole/2))
		}
		secrets := mask.New(source)
		for _, part := range span.Merge(append(places, span.Of(0, start))) {
			// Whole lines or words, so that no secret is cut in two.
			from := strings.LastIndexAny(source[:part.Start], " \n") + 1
			to := part.End + max(0, strings.IndexAny(source[part.End:], " \n"))
			if part.Start-from > reach || to-part.End > reach { // a script without spaces
				from, to = part.Start, part.End
			}
			excerpts = append(excerpts, secrets.Apply(strings.ToValidUTF8(source[from:to], "")))
		}
	}
	secrets := mask.New(append(slices.Clip(excerpts), w.claim.Text)...)
	for i := range excerpts {
		excerpts[i] = secrets.Apply(excerpts[i])
	}
	return Question{secrets.Apply(w.claim.Text), excerpts}
}

// Fault says why a judge's quotation does not count, or "".
func (q Question) Fault(quote string) string {
	const fewestLetters = 8 // fewer are in any text by chance
	switch {
	case len(strings.Join(token.LowerWords(quote), "")) < fewestLetters:
		return "its quote is too short to check"
	// Without the brackets, words that the judge put in them would count as the evidence's.
	case !slices.ContainsFunc(q.Excerpts, func(excerpt string) bool {
		return token.NewText(excerpt).Quote(quote).Outcome == token.QuoteExact && (!strings.Contains(quote, "[") || strings.Contains(excerpt, quote))
	}):
		return "its quote is not in the evidence"
	}
	return ""
}

// Rejected explains a claim that a judge found unsupported.
func (w Weighing) Rejected(a *Answer) Explanation {
	secrets := mask.New(w.claim.Text)
	e := Explanation{Message: "the judge finds that the evidence does not support the claim", Claim: shorten(secrets.Apply(w.claim.Text), maxShownPassage),
		Subject: secrets.Subject(w.claim.Text), Passage: shorten(a.Quote, maxShownPassage)}
	if a.Reason != "" {
		e.Message += ": " + shorten(mask.Redact(a.Reason), maxShownPassage)
	}
	e.In = max(0, slices.IndexFunc(w.evidence, func(t match.Text) bool { return t.Quote(a.Quote).Outcome == token.QuoteExact }))
	return e
}
