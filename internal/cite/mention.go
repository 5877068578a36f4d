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

// A mention is a key token where it stands in a document.
type mention struct {
	match.Key
	in   *sentence
	at   span.Span // in the block's text
	mood prose.Mood

	inner      bool     // a name within an expression, where it may be the writer's own placeholder
	fenced     bool     // a name that code in a fence takes from the project
	figure     bool     // a number that is sought like a name
	attributed bool     // a quotation that the text says its source has
	stated     bool     // a number given as a setting's value ("capped at 5")
	language   string   // of a fence
	remarks    []string // the comments of a fence that would make it a proposal, unless the file has them too

	settled bool // a citation has found it, or has been reported for it
}

// mostMentions bounds the work on a sentence that never ends.
const mostMentions = 400

// mentionsIn lists the key tokens of a sentence, in order.
func (p *page) mentionsIn(s *sentence) []*mention {
	if s.listed {
		return s.mentions
	}
	s.listed = true
	block, o := s.block, p.outlineOf(s.block)
	if block.Kind == markdown.Code && !p.trees[block] {
		return nil
	}
	add := func(m mention, at span.Span) {
		if len(s.mentions) < mostMentions {
			m.in, m.at, m.mood = s, at, p.moodAt(s, at.Start)
			s.mentions = append(s.mentions, &m)
		}
	}
	for _, code := range span.StartingIn(o.code, s.Span) {
		if !p.namesSource(block, code) && !span.Covered(o.quotations, code.Start) && !span.Covered(o.struck, code.Start) {
			for _, m := range readCode(block.Text[code.Start:code.End]) {
				add(m, code)
			}
		}
	}
	p.readQuotations(s, add)
	p.readPlainNames(s, add)
	slices.SortStableFunc(s.mentions, func(a, b *mention) int { return a.at.Start - b.at.Start })
	p.readRelations(s)
	return s.mentions
}

// namesSource reports whether a code span is a citation, rather than the text of a link to one.
func (p *page) namesSource(block *markdown.Block, code span.Span) bool {
	if !p.covered(block, code) {
		return false
	}
	t, _, _ := parseTarget(block.Text[code.Start:code.End])
	refs := p.within(block, span.Of(0, code.End))
	return refs[len(refs)-1].form != linkForm || t.lines != nil || match.TypeOf(t.path) != match.Unknown || strings.Contains(t.path, "/")
}

func (p *page) readQuotations(s *sentence, add func(mention, span.Span)) {
	const fewestWords = 3 // one or two are as often a label or a sneer as a quotation
	block, reading := s.block, p.readingOf(s)
	for _, quoted := range span.StartingIn(p.outlineOf(block).quotations, s.Span) {
		text := strings.Trim(block.Text[quoted.Start:quoted.End], `"“”„«»‘’「」 `)
		if isIllegible(text) || p.covered(block, quoted) || isAttribute(block.Text[:quoted.Start]) {
			continue
		}
		i := reading.Index(quoted.Start)
		attributed := slices.ContainsFunc(reading.Words[max(0, i-4):min(len(reading.Words), i+3)], func(w prose.Word) bool {
			return isSaying(w.Text) && !strings.Contains(block.Text[min(w.End, quoted.End):max(w.Start, quoted.Start)], "|")
		})
		// "Suite > Group > title" is how test runners print a title.
		if at := strings.LastIndex(text, " > "); at >= 0 && !attributed {
			text = text[at+len(" > "):]
		}
		switch {
		case attributed || len(strings.Fields(text)) >= fewestWords:
			m := mention{Key: match.Key{Kind: match.Quotation, Text: p.withUnknownMarks(block, quoted, text)}, attributed: attributed}
			if !attributed && wordlist.In(reading.Text(i-1), "a an the this its their our is are was just only") && text[0] >= 'a' {
				m.Doubt++ // the writer's own phrase, as likely as not
			}
			add(m, quoted)
		case wordlist.In(reading.Text(i-1), "is to") || strings.HasSuffix(strings.TrimSpace(block.Text[:quoted.Start]), "="):
			add(mention{Key: match.Key{Kind: match.Code, Text: `"` + text + `"`, Plain: true}}, quoted)
		}
	}
}

func isSaying(word string) bool {
	return wordlist.In(word, "says say said states stated reads wrote warns according quote quotes quoting explains promises claims verbatim")
}

// isAttribute reports whether a text ends where the value of a tag's attribute begins.
func isAttribute(before string) bool {
	return strings.HasSuffix(before, "=") && strings.LastIndexByte(before, '<') > strings.LastIndexByte(before, '>')
}

// readPlainNames reads the names that only their shape marks as code.
func (p *page) readPlainNames(s *sentence, add func(mention, span.Span)) {
	text := s.block.Text
	arguments := 0 // where those of the last call end; their names may be the writer's own
	for _, w := range p.readingOf(s).Words {
		written := text[w.Start:w.End]
		if w.Text == "" || w.Start < arguments || w.Text == written && !strings.Contains(written, "_") || isAddress(text, w.Span) || isLinked(s.block, w.Start) || inFile(s.block, w.Span).Empty() {
			continue
		}
		written, _, _ = strings.Cut(strings.TrimSuffix(strings.TrimSuffix(written, "'s"), "’s"), "-")
		names := token.Identifiers(written)
		for i, name := range names {
			if token.CodeShaped(name) && !isProductName(name) {
				m := mention{Key: match.Key{Kind: match.Name, Text: name, Name: name, Plain: true}}
				if i > 0 {
					m.Owner = names[i-1]
				}
				call := callAt(text[w.Start:s.End], len(written))
				// Nobody writes a product's name with arguments, or as a term with underscores.
				m.Plain, arguments = call == "" && (!strings.Contains(name, "_") || !isTerm(s.block, w.Span)), w.Start+len(call)
				if add(m, w.Span); i == len(names)-1 && strings.ContainsAny(call, `,"'=`) && !strings.Contains(s.masked[w.Start-s.Start:][:len(call)], string(prose.Thing)) {
					add(mention{Key: match.Key{Kind: match.Code, Text: call}}, w.Span)
				}
			}
		}
	}
}

// callAt returns the call that a text starts with, given the length of its name, or "".
func callAt(text string, name int) string {
	const longest = 200
	end := strings.IndexByte(text[:min(len(text), longest)], ')')
	if end < name || text[name] != '(' || strings.Contains(text[name+1:end], "(") {
		return ""
	}
	return text[:end+1]
}

// isTerm reports whether a word opens its item in bold, as the entries of a list of names do.
func isTerm(block *markdown.Block, word span.Span) bool {
	return block.Item && word.Start == 0 && slices.ContainsFunc(block.Marks, func(m markdown.Mark) bool {
		return m.Kind == markdown.Strong && m.Start == 0 && m.End <= word.End+len(":")
	})
}

func isLinked(block *markdown.Block, at int) bool {
	return slices.ContainsFunc(block.Marks, func(m markdown.Mark) bool { return m.Kind == markdown.Link && m.Start <= at && at < m.End })
}

// isAddress reports whether a word is part of a URL, a tag, an emoji or a path.
func isAddress(text string, word span.Span) bool {
	const furthest = 200
	before := text[max(0, word.Start-furthest):word.Start]
	before = before[strings.LastIndexAny(before, " \n")+1:]
	return strings.Contains(before, "://") || strings.HasSuffix(before, ":") && strings.HasPrefix(text[word.End:], ":") || strings.ContainsAny(before, "<@{$") || strings.Count(before, "/") > 1
}
