package web

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/cite/pairs"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/web/page"
	"github.com/assay-dev/assay/internal/web/refs"
	"github.com/assay-dev/assay/internal/wording"
)

// Why a citation is not checked, beside the problems of a page. The phrases are fixed, so that reports can group by them.
const (
	reasonNoPage   = "the web page is not at hand; `assay fetch` saves it, and --sources names a copy"
	reasonNoURL    = "the listed source has no address"
	reasonOpaque   = "a tool's own id for a web page, which its export does not resolve"
	reasonNoToken  = "nothing in the sentence to look for on the web page"
	reasonPartial  = "only a part of the web page is at hand, and it does not settle the claim"
	reasonMayBeIn  = "the claim may rest on another of its sources, which is not at hand"
	reasonLanguage = "the web page is in another language than the claim"
	reasonTooLong  = "the sentence is too long to check against a web page"
)

// maxClaim bounds the work on a sentence: each token costs a pass over the evidence.
const maxClaim = 16 << 10

func ofKind(kinds match.Kind) func(match.Sighting) bool {
	return func(s match.Sighting) bool { return s.Kind&kinds != 0 }
}

// isFigure is for a number, date or quotation that no reader could work out or take for a title.
func isFigure(s match.Sighting) bool {
	return s.Kind&(match.Number|match.Date|match.Quotation) != 0 && s.Tie == match.Bound && s.Change != match.Derivable
}

// A weighed is a claim with what its pages make of it.
type weighed struct {
	*refs.Claim
	read     *token.Claim
	copies   []copies      // of each citation
	from     []int         // the citation of each text that it was weighed against
	extent   page.Extent   // the least of its sources'
	lacksOne bool          // a source of it gives no text
	answer   *pairs.Answer // a judge's

	pairs.Weighing
	// unsettled is set aside because only a part of the page is at hand, which lacks a name or most of the words.
	unsettled *pairs.Weighing
	softened  bool   // a figure is missing, and doubt has made less than an error of that
	reason    string // why it is not checked, although a page was read
}

// weigh observes. A claim whose pages give no text stays Silent.
func weigh(c *refs.Claim, pagesOf func(*refs.Source) copies) *weighed {
	w := &weighed{Claim: c, copies: make([]copies, len(c.Citations)), extent: page.Whole}
	var texts []match.Text
	for i, citation := range c.Citations {
		if citation.Source != nil {
			w.copies[i] = pagesOf(citation.Source)
		}
		if len(w.copies[i].readable) == 0 {
			w.lacksOne = true
			continue
		}
		w.extent = min(w.extent, w.copies[i].extent)
		for _, reading := range w.copies[i].readable {
			if !slices.Contains(texts, reading.Evidence) {
				texts, w.from = append(texts, reading.Evidence), append(w.from, i)
			}
		}
	}
	switch {
	case texts == nil, c.Tie == refs.Passing:
		w.reason = reasonNoToken
	case len(c.Text) > maxClaim:
		w.reason = reasonTooLong
	default:
		w.read = token.ReadClaim(c.Text)
		w.Weighing = pairs.Weigh(w.read, texts...)
		w.decide(texts)
	}
	return w
}

// decide applies the doubts that a row of --pairs does not have. Each lowers a severity or leaves the claim unchecked, and none makes it hold.
func (w *weighed) decide(texts []match.Text) {
	if w.Verdict != match.Absent {
		w.reason = reasonNoToken
		return
	}
	// soften keeps, as a warning, only the failure of some keys.
	soften := func(keep func(match.Sighting) bool, reason string) {
		if w.Weighing = w.Only(keep); w.Verdict == match.Absent {
			w.Severity, w.softened = finding.Warning, w.Severity == finding.Error && reason != reasonLanguage
		} else {
			w.Verdict, w.reason = match.Silent, reason
		}
	}
	switch {
	case w.lacksOne:
		w.Verdict, w.reason, w.softened = match.Silent, reasonMayBeIn, !w.Open()
	case slices.ContainsFunc(texts, func(t match.Text) bool { return otherLanguage(w.Text, t.Source()) }):
		// Languages spell and group other numbers in their own ways.
		soften(func(s match.Sighting) bool {
			return isFigure(s) && s.Kind == match.Number && strings.HasSuffix(s.Text, "%") && !strings.ContainsAny(s.Text, ".,")
		}, reasonLanguage)
	case w.Tie != refs.Firm:
		soften(w.isTelling, reasonNoToken)
	case w.extent != page.Whole:
		// If the sentence was plainly made from this part of the page, a full name that the part lacks was put in.
		all, short := w.Weighing, w.MissingWords()
		madeFrom := w.Only(ofKind(match.Wording)).Verdict == match.Holds
		soften(func(s match.Sighting) bool {
			return w.isTelling(s) || madeFrom && (s.Kind == match.Code || s.Kind == match.Proper && strings.Contains(s.Text, " "))
		}, reasonPartial)
		if w.Verdict == match.Silent && (all.Kind == match.Proper || 3*len(short.Missing) >= 2*short.Words) {
			w.unsettled = &all
		}
	case w.Running:
		// "I read URL" has words that the page need not.
		if w.Weighing = w.Only(isFigure); w.Verdict != match.Absent {
			w.reason = reasonNoToken
		}
	default:
		if w.Only(func(s match.Sighting) bool { return !w.isInName(s) }).Open() {
			w.Severity = finding.Warning
		}
	}
}

// isTelling is for a figure whose absence says something even where the evidence is in doubt.
func (w *weighed) isTelling(s match.Sighting) bool { return isFigure(s) && !w.isInName(s) }

// isInName is for the 19 of COVID-19, if the evidence lacks the word too. Then a name is missing, and no figure is changed.
func (w *weighed) isInName(s match.Sighting) bool {
	if s.Kind != match.Number || strings.Trim(s.Text, "0123456789") != "" {
		return false
	}
	return slices.ContainsFunc(w.MissingWords().Missing, func(word string) bool {
		return !slices.Contains([]string{"mid", "pre", "post", "top", "early", "late"}, strings.ToLower(word)) && strings.HasSuffix(w.Text[:s.Token.Offset], word+"-")
	})
}

// otherLanguage reports whether one text is English and the other is not. A sentence is too short to
// tell by, so one in Latin letters is taken to be in the language of an English page.
func otherLanguage(claim, page string) bool {
	const sample = 3000
	unfamiliar := func(text string) bool {
		var l prose.Language
		for _, word := range prose.Words(text) {
			l.AddWord(word)
		}
		return l.Unfamiliar()
	}
	// Menus come first, and say less than the middle does.
	middle := wording.Head(page[max(0, len(page)-sample)/2:], sample)
	if unfamiliar(middle) {
		return !unfamiliar(claim)
	}
	return !isLatin(claim)
}

func isLatin(text string) bool {
	const afterLatin = 0x370
	letters, others := 0, 0
	for _, r := range text {
		if token.LetterOrDigit(r) {
			if letters++; r >= afterLatin {
				others++
			}
		}
	}
	return 5*others < letters
}

func (w *weighed) basis() cite.Basis {
	if w.answer != nil {
		return cite.BasisJudge
	}
	return w.Basis()
}

// isOpen reports whether a judge may have a say.
func (w *weighed) isOpen() bool {
	return w.read != nil && w.Tie >= refs.Figured && w.Open() && !w.softened
}

// hear takes a judge's answer. What a part of the evidence does not support, the rest may.
func (w *weighed) hear(answer *pairs.Answer) {
	switch {
	case answer == nil:
	case answer.Supported:
		w.answer, w.Verdict = answer, match.Holds
	case w.lacksOne:
		w.Verdict, w.reason = match.Silent, reasonMayBeIn
	default:
		w.answer, w.Verdict, w.Severity = answer, match.Absent, RuleUnsupported.Severity
	}
}
