package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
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
	return isOneOf(strings.ToLower(label), "file files location path source where implementation")
}

// A carried is a claim with no citation of its own, and the file that it is about.
type carried struct {
	ref   *reference
	claim *claim
}

// carriedClaims reads the sentences and fences that cite nothing, but say something checkable of a file that is named above them.
func (j *judge) carriedClaims() (claims []carried) {
	for _, block := range j.Blocks {
		if block.Kind == markdown.HeaderRow || block.Kind == markdown.Heading {
			continue
		}
		for _, s := range j.outlineOf(block).sentences {
			if block.Kind == markdown.Code && s.Start > 0 {
				break
			}
			if c := j.carriedBy(s); c.claim != nil {
				claims = append(claims, c)
			}
		}
	}
	return claims
}

func (j *judge) carriedBy(s *sentence) carried {
	block := s.block
	var mentions []*mention
	switch {
	case block.Kind == markdown.Code:
		if m := j.fenceAt(block, j.previous(block)); m != nil && !m.settled {
			mentions = []*mention{m}
		}
	case slices.ContainsFunc(j.within(block, s.Span), namesFile), s.End-s.Start > reach:
	case strings.ContainsAny(s.text(), "0123456789") && (len(j.mentionsIn(s)) > 0 || j.subjectOf(block, s.Start, nil) != nil):
		mentions = j.keysIn(s, s.Span)
	default:
		mentions = j.mentionsIn(s)
	}
	mentions = slices.DeleteFunc(slices.Clone(mentions), func(m *mention) bool {
		return m.mood&prose.Unreal != 0 || m.Kind&(match.Quotation|match.Proper|match.Date) != 0 || j.genre.plan && m.mood&prose.Attests == 0
	})
	if len(mentions) == 0 {
		return carried{}
	}
	subject := j.subjectOf(block, s.Start, nil)
	c := &claim{sentence: strings.TrimSpace(s.text()), passage: s.text(), mood: j.moodAt(s, s.Start)}
	for _, m := range mentions {
		if tie := j.carriedTie(m, subject); tie > match.Loose || m.Kind&match.Named == 0 {
			c.add(m, tie)
		}
	}
	r := &reference{form: carriedForm, block: block, at: span.Of(s.Start, s.Start), owner: subject}
	if home := j.homeOf(c); home != "" {
		r.path, r.owner = home, nil
	} else if subject != nil {
		r.path, r.repo, r.revision = subject.path, subject.repo, subject.revision
	}
	if len(c.keys) == 0 || r.path == "" {
		return carried{}
	}
	for _, k := range c.keys {
		j.discount(k, c, r)
	}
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
	if j.standingOf(subject, s, subject.at).role == mentioned || j.moodAt(s, subject.at.Start)&prose.Likens != 0 {
		return match.Loose
	}
	return match.Bound
}

// homeOf returns the file that declares the name whose value or calls a claim gives, if the repository leaves no doubt of it.
func (j *judge) homeOf(c *claim) string {
	for _, k := range c.keys {
		name := k.Key.Name
		if k.Key.Kind == match.Call {
			name = k.Key.Owner
		} else if k.Key.Kind&(match.Number|match.Truth) == 0 {
			continue
		}
		if !token.CodeShaped(name) {
			continue
		}
		usage := j.names().Of(name)
		homes := slices.DeleteFunc(slices.Clone(usage.Files), func(file string) bool {
			e, err := j.read(j.work, file)
			return err != nil || !e.DeclaresName(name)
		})
		if len(homes) == 1 && usage.Count == len(usage.Files) {
			c.keys = []*key{k}
			return homes[0]
		}
	}
	return ""
}
