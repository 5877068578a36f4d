package web

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/cite/pairs"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/web/address"
	"github.com/assay-dev/assay/internal/web/page"
	"github.com/assay-dev/assay/internal/web/refs"
	"github.com/assay-dev/assay/internal/wording"
)

// Data is the machine-readable part of a finding.
type Data struct {
	Sources      []string        `json:"sources"` // the URLs that are cited, or the marks that have none
	Missing      []pairs.Missing `json:"missing,omitempty"`
	MissingWords []string        `json:"missing_words,omitempty"`
	HeldBy       string          `json:"held_by,omitempty"` // the URL of another source that holds the claim
}

// Draw marks what the page lacks.
func (d Data) Draw(c *report.Card) {
	pairs.Data{Missing: d.Missing, MissingWords: d.MissingWords}.Draw(c)
}

// Details names the page, which a number in brackets does not.
func (d Data) Details() (lines []report.Detail) {
	for _, source := range d.Sources {
		if address.IsWeb(source) {
			lines = append(lines, report.Detail{Label: "source", Text: source})
		}
	}
	return lines
}

// A document is a text that cites the web, as it is being checked.
type document struct {
	*refs.Report
	shelf
	file    *tree.File
	all     []*refs.Source // listed or linked
	known   memo.Map[*refs.Source, copies]
	weighed []*weighed
	holders []*refs.Source // for each claim that fails, another source that holds it, or nil

	outcome
}

// An outcome is what came of a document.
type outcome struct {
	findings  []finding.Finding
	citations []cite.Citation
	counts    Counts
	paired    []Pairing
	readPages bool // a claim was held against one
	isReport  bool
	partial   bool // a page was not at hand, so another run may find more
}

func (d *document) pagesOf(source *refs.Source) copies {
	return d.known.Of(source, func() copies { return d.copiesOf(source, d.isItself) })
}

// weighClaim is safe for concurrent use.
func (d *document) weighClaim(i int) {
	w := weigh(d.Claims[i], d.pagesOf)
	if d.weighed[i] = w; w.Verdict == match.Absent || w.unsettled != nil {
		d.holders[i] = d.holder(w)
	}
	// What a part of the cited page lacks and another source has was taken from the other.
	if w.unsettled != nil && d.holders[i] != nil {
		w.Weighing = *w.unsettled
		w.Severity = finding.Warning
	}
}

// holder gives the first other source that holds a claim.
func (d *document) holder(w *weighed) *refs.Source {
	stems, failed := token.ContentWords(w.Text), cmp.Or(w.unsettled, &w.Weighing)
	holds := func(r page.Reading) bool {
		// Nearly every page fails one of the cheap tests.
		if !r.Evidence.SharesHalf(stems) || failed.Kind&(match.Number|match.Date) != 0 && len(r.Evidence.Find(failed.Token)) == 0 {
			return false
		}
		other := pairs.Weigh(w.read, r.Evidence)
		// Any page on the subject has most words of a general remark, so a finding that rests on words alone needs nearly all.
		short := other.MissingWords()
		return other.Verdict == match.Holds && (w.unsettled == nil || failed.Kind == match.Proper || 5*len(short.Missing) <= short.Words)
	}
	for _, source := range d.all {
		if !slices.ContainsFunc(w.Citations, func(c refs.Citation) bool { return c.Source == source }) && slices.ContainsFunc(d.pagesOf(source).readable, holds) {
			return source
		}
	}
	return nil
}

// conclude turns what was observed into findings and counts.
func (d *document) conclude(withClaims bool) {
	d.counts.Uncited = d.Uncited
	if withClaims {
		d.paired = d.pairings()
	}
	cited := map[*refs.Source]bool{}
	for i, w := range d.weighed {
		if !d.cites(w) {
			d.reportDeadLinks(w)
			continue
		}
		verdict, message := d.concludeClaim(w, d.holders[i])
		failed := false
		var citations []cite.Citation
		for j, c := range w.Citations {
			cited[c.Source] = true
			citation := cite.Citation{Path: d.file.Path, Line: d.file.LineAt(c.Start), Text: c.Text, Verdict: verdict, Reason: message}
			if len(w.copies[j].readable) == 0 {
				citation.Verdict, citation.Reason = d.concludeSource(w, c, w.copies[j].problem)
			} else if verdict == cite.Found {
				citation.Basis = w.basis()
			}
			citations, failed = append(citations, citation), failed || citation.Verdict == cite.MissingFile
		}
		if withClaims {
			d.follow(w, verdict, failed)
		} else if !w.Borrowed { // a mark counts once, for the sentence in which it stands
			d.citations = append(d.citations, citations...)
		}
		d.counts.add(w, verdict, failed)
		d.readPages = d.readPages || w.read != nil
	}
	for _, source := range d.Sources {
		if !cited[source] && source.Line > 0 && source.URL != "" {
			d.concludeEntry(source)
		}
	}
}

// cites reports whether a claim's links are citations. In a README they are not, unless its words or a page at hand make them so.
func (d *document) cites(w *weighed) bool {
	switch w.Tie {
	case refs.Passing:
		return !w.Running && (d.isReport || w.Citations[0].Source == nil)
	case refs.Firm:
		return true
	default:
		return d.isReport || len(w.from) > 0 || w.Tie == refs.Figured && d.heard()
	}
}

// follow gives a claim one citation, by which it can be followed from one version of the document to the next.
// That is made of URLs, since an entry of the list can be changed under its number.
func (d *document) follow(w *weighed, verdict cite.Verdict, sourceFailed bool) {
	if sourceFailed && !w.Borrowed && verdict != cite.TokenAbsent {
		verdict = cite.MissingFile
	}
	if verdict == cite.Unchecked && (w.Tie == refs.Shared || w.Tie == refs.Passing) {
		return
	}
	var sources []string
	for _, c := range w.Citations {
		if c.Source != nil && c.Source.URL != "" {
			c.Text = c.Source.URL
		}
		sources = append(sources, c.Text)
	}
	sources = slices.Compact(slices.Sorted(slices.Values(sources)))
	s := &cite.Stated{Sentence: mask.Redact(wording.OneLine(w.Text)), Hedged: w.Disowned, Pages: len(sources)}
	for _, key := range token.Extract(s.Sentence) {
		s.Keys = append(s.Keys, key.Text)
	}
	line := d.lineOf(w)
	if verdict == cite.MissingFile {
		line = d.file.LineAt(w.Citations[0].Start)
	}
	d.citations = append(d.citations, cite.Citation{Path: d.file.Path, Line: line, Text: strings.Join(sources, " "), Verdict: verdict, Claim: s})
}

// lineOf gives the line of the token that a claim fails on, or else of its start.
func (d *document) lineOf(w *weighed) int {
	at := 0
	if w.Verdict == match.Absent && w.answer == nil && w.Kind != match.Wording {
		at = w.Token.Offset
	}
	return d.file.LineAt(w.Offset(at))
}

func (d *document) concludeClaim(w *weighed, holder *refs.Source) (cite.Verdict, string) {
	switch w.Verdict {
	case match.Holds:
		return cite.Found, ""
	case match.Absent:
	default:
		return cite.Unchecked, w.reason
	}
	var names, urls []string
	for _, c := range w.Citations {
		if !slices.Contains(names, nameOf(c.Source)) {
			names, urls = append(names, nameOf(c.Source)), append(urls, cmp.Or(c.Source.URL, c.Text))
		}
	}
	name := w.extent.Of(names[0])
	if len(names) > 1 {
		name = "the text of " + wording.List(names, len(names), 4)
		if w.extent != page.Whole {
			name = "what is at hand of " + wording.List(names, len(names), 4)
		}
	}
	rule, e := RuleTokenAbsent, pairs.Explanation{}
	if w.answer != nil {
		rule, e = RuleUnsupported, w.Rejected(w.answer)
	} else {
		e = w.Explain(name)
	}
	f := rule.At(d.file.Path, d.lineOf(w), e.Message)
	data := Data{Sources: urls, Missing: e.Data.Missing, MissingWords: e.Data.MissingWords}
	f.Severity, f.Claim, f.Subject, f.CitedAt = w.Severity, e.Claim, e.Subject, d.file.LineAt(w.Citations[0].Start)
	f.Advice = "Correct the claim, or cite a page that holds it."
	if w.extent != page.Whole {
		f.Advice = "Read the whole page, which `assay fetch` saves, and correct the claim if that lacks it too."
	}
	if holder != nil {
		f.Message += "; " + nameOf(holder) + " holds the claim"
		f.Advice, data.HeldBy = "Cite "+nameOf(holder)+", if that is the source.", holder.URL
	}
	if e.Passage != "" {
		f.Evidence = &finding.Excerpt{Text: e.Passage}
	}
	f.Data = data
	d.findings = append(d.findings, f)
	return cite.TokenAbsent, f.Message
}

func nameOf(s *refs.Source) string {
	if s.Label != "" {
		return "[" + s.Label + "]"
	}
	return shownURL(cmp.Or(s.URL, s.Title))
}

func shownURL(url string) string {
	const longest = 120
	return wording.Fit(mask.Redact(url), longest)
}

// concludeSource is for a citation whose source gives no text.
func (d *document) concludeSource(w *weighed, c refs.Citation, problem page.Content) (cite.Verdict, string) {
	f, reason := d.faultOf(c, problem, !w.Disowned)
	if f == nil {
		d.partial = true
		return cite.Unchecked, reason
	}
	if w.Tie != refs.Firm && c.Source != nil {
		f.Severity = min(f.Severity, finding.Warning)
	}
	if !w.Borrowed {
		f.Claim = wording.Fit(wording.OneLine(mask.Redact(w.Text)), 300)
		d.place(f, c)
	}
	return cite.MissingFile, f.Message
}

// faultOf gives the finding, without its place, about a source that gives no text, or else why it is not checked.
func (d *document) faultOf(c refs.Citation, problem page.Content, claimsToHaveRead bool) (*finding.Finding, string) {
	var f finding.Finding
	fault := func(rule finding.Rule, format string, args ...any) {
		f = rule.At(d.file.Path, 0, fmt.Sprintf(format, args...))
	}
	detail := ""
	if problem.Detail != "" {
		detail = " (" + problem.Detail + ")"
	}
	source, subject := c.Source, c.Text
	if source != nil {
		subject = source.URL
	}
	switch {
	case source == nil && len(d.Sources) == 0:
		fault(RuleUnlisted, "%s is cited, and the document has no list of sources", c.Text)
		f.Severity, f.Cause = finding.Warning, d.file.Path+" has no list of sources"
	case source == nil:
		if fault(RuleUnlisted, "the list of sources has no %s", c.Text); !strings.HasPrefix(c.Text, "[") {
			f.Severity = finding.Warning
		}
		f.Cause = d.file.Path + " cites what its list of sources lacks"
	case source.Opaque:
		return nil, reasonOpaque
	case problem.Problem == page.Gone && claimsToHaveRead:
		fault(RuleGone, "%s is gone%s", shownURL(source.URL), detail)
	case problem.Problem == page.Failed && claimsToHaveRead:
		fault(RuleFetchFailed, "%s is cited, and the agent's request for it failed%s", shownURL(source.URL), detail)
	case problem.Problem != "":
		return nil, string(problem.Problem)
	case source.URL == "":
		return nil, reasonNoURL
	case claimsToHaveRead && !address.IsLocal(source.URL) && !address.IsPlaceholder(source.URL) && d.neverRetrieved(source.URL):
		fault(RuleNotRetrieved, "%s is cited, and no fetch or search of the session returned it", shownURL(source.URL))
	default:
		return nil, reasonNoPage
	}
	f.Subject, f.Cause, f.Data = mask.Redact(subject), cmp.Or(f.Cause, f.Message), Data{Sources: []string{subject}}
	return &f, ""
}

func (d *document) place(f *finding.Finding, c refs.Citation) {
	if f.Line = d.file.LineAt(c.Start); c.End > c.Start && d.file.LineAt(c.End-1) == f.Line {
		f.Column, f.EndColumn = d.file.Column(c.Start), d.file.Column(c.End)
	}
	d.findings = append(d.findings, *f)
}

// reportDeadLinks is for links that no claim rests on.
func (d *document) reportDeadLinks(w *weighed) {
	for i, c := range w.Citations {
		if copies := w.copies[i]; !w.Borrowed && len(copies.readable) == 0 && copies.problem.Problem == page.Gone {
			f, _ := d.faultOf(c, copies.problem, true)
			f.Severity = finding.Warning
			d.place(f, c)
		}
	}
}

// concludeEntry is for an entry of the list that no mark cites.
func (d *document) concludeEntry(source *refs.Source) {
	copies := d.pagesOf(source)
	if len(copies.readable) > 0 || !source.Consulted && copies.problem.Problem != page.Gone {
		return
	}
	if f, _ := d.faultOf(refs.Citation{Source: source}, copies.problem, true); f != nil {
		f.Line, f.Severity = source.Line, finding.Warning
		d.findings = append(d.findings, *f)
	}
}
