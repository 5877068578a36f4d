package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/wordlist"
	"github.com/assay-dev/assay/internal/token"
)

// subjectOf returns the file that a reader takes a place in a block to be about, though its sentence names none.
// With a way to find a class's file, a class that is named stands for it.
func (p *page) subjectOf(block *markdown.Block, at int, classIn func(*markdown.Block, span.Span) *reference) *reference {
	named := func(block *markdown.Block) *reference {
		if r := onlyFile(p.refs[block.Index]); r != nil || classIn == nil {
			return r
		}
		return classIn(block, whole(block))
	}
	if r := lastFile(p.within(block, span.Of(0, at))); r != nil && block.Kind != markdown.Code {
		return r
	}
	for lead := block.Lead; lead != nil; lead = lead.Lead {
		if r := named(lead); r != nil {
			return r
		}
	}
	const furthest = 60 // blocks
	section := block.Section
	for i := block.Index - 1; i >= max(0, block.Index-furthest); i-- {
		switch above := p.Blocks[i]; {
		case above == section:
			if r := named(above); r != nil {
				return r
			}
			section = above.Section
		case above.Section == section && above.Kind == markdown.Paragraph && (!above.Item || above.Lead == block.Lead && isFileLabel(above.Text)):
			if r := onlyFile(p.refs[i]); r != nil {
				return r
			}
		}
	}
	return nil
}

func isFileLabel(text string) bool {
	label, _, _ := strings.Cut(text, ":")
	return wordlist.In(strings.ToLower(label), "file files location path source where implementation")
}

// A carried is a claim with no citation of its own, and the file that it is about.
type carried struct {
	ref   *reference
	claim *claim
}

// carriedClaims reads the sentences and fences that cite nothing, but say something checkable of a file:
// the one that is named above them, or that holds the names which they give.
func (j *judge) carriedClaims() (claims []carried) {
	for _, block := range j.Blocks {
		if block.Kind == markdown.HeaderRow {
			continue
		}
		for _, s := range j.outlineOf(block).sentences {
			if block.Kind == markdown.Code && s.Start > 0 {
				break
			}
			for _, m := range j.uncitedIn(s) {
				if c := j.carry(m); c.claim != nil {
					claims = append(claims, c)
				}
			}
		}
	}
	return claims
}

// uncitedIn lists the keys that a sentence asserts and no citation has answered for.
func (j *judge) uncitedIn(s *sentence) (mentions []*mention) {
	switch block := s.block; {
	case block.Kind == markdown.Code:
		if m := j.fenceAt(block, j.previous(block)); m != nil {
			mentions = []*mention{m}
		}
	case s.End-s.Start > reach:
	case hasFigure(j.readingOf(s)), slices.ContainsFunc(j.mentionsIn(s), func(m *mention) bool { return m.Kind&(match.Number|match.Truth) != 0 }):
		mentions = j.keysIn(s, s.Span)
	default:
		mentions = j.mentionsIn(s)
	}
	return slices.DeleteFunc(slices.Clone(mentions), func(m *mention) bool {
		return m.settled || m.mood&prose.Unreal != 0 || m.Kind&(match.Quotation|match.Proper|match.Date|match.Flag|match.Route) != 0 ||
			j.genre.plan && m.mood&prose.Attests == 0 || j.genre.template
	})
}

// carry finds the file that one key speaks of.
func (j *judge) carry(m *mention) carried {
	s := m.in
	var subject *reference
	if !slices.ContainsFunc(j.within(s.block, s.Span), namesFile) {
		subject = j.subjectOf(s.block, s.Start, nil)
	}
	if subject != nil && endsInPath(j.File.Path, subject.path) {
		subject = nil // a title that names the document itself
	}
	tie := j.carriedTie(m, subject)
	if m.Kind == match.Name && tie == match.Loose {
		return carried{}
	}
	r := &reference{form: carriedForm, block: s.block, at: span.Of(s.Start, s.Start)}
	switch home := j.homeOf(m, subject); {
	case home != "":
		r.path = home
	case subject != nil:
		r.path, r.repo, r.revision = subject.path, subject.repo, subject.revision
	default:
		return carried{}
	}
	c := &claim{sentence: strings.TrimSpace(s.text()), passage: s.text(), mood: m.mood}
	j.discount(c.add(m, tie), c, r)
	r.text = r.path
	return carried{r, c}
}

// carriedTie binds the name that opens an item to the file that the list is introduced as being from.
func (j *judge) carriedTie(m *mention, subject *reference) match.Tie {
	block := m.in.block
	if subject == nil || m.Kind != match.Name || m.inner || m.at.Start > 0 || !block.Item && block.Kind != markdown.Row {
		return match.Loose
	}
	lead := block.Lead
	if block.Kind == markdown.Row && lead != nil {
		lead = lead.Lead
	}
	if subject.block != lead || len(lead.Text)-subject.at.End > len("):") {
		return match.Loose
	}
	s := j.sentenceAt(lead, subject.at.Start)
	if j.positionOf(subject, s, subject.at).role == mentioned || j.moodAt(s, subject.at.Start)&prose.Likens != 0 {
		return match.Loose
	}
	if s := j.readingOf(s); s.Text(s.Index(subject.at.Start)-1) == "from" {
		return match.Direct
	}
	return match.Bound
}

// classIn stands in a citation for the last class named in a span that has a file of its own.
func (j *judge) classIn(block *markdown.Block, in span.Span) *reference {
	names := token.Identifiers(block.Text[max(in.Start, in.End-longestCitation):in.End])
	for _, name := range slices.Backward(names) {
		if token.CodeShaped(name) {
			if file := j.fileNamed(name); file != "" {
				return &reference{target: target{path: file}, block: block}
			}
		}
	}
	return nil
}

// hasFigure reports whether a number follows some word, as one that numbers a list does not.
func hasFigure(reading *prose.Reading) bool {
	return len(reading.Words) > 1 && slices.ContainsFunc(reading.Words[1:], func(w prose.Word) bool { return skipDigits(w.Text, 0) > 0 })
}
