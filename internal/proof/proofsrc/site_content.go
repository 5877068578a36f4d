package proofsrc

import (
	"slices"
	"strconv"

	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/sys/span"
)

// trust adds a file's sites with their content.
func (j *Project) trust(s *Source, known axioms, reached map[[2]string]bool) {
	first := len(j.Sites)
	if s.Language == Flags {
		for _, site := range s.Sites {
			text := s.parser.file.Line(site.Line)
			content := meaning.Statement{Place: meaning.Place{Text: Shown(text)}}
			content.Digest = meaning.Digest(spelling(CoqWords(text)))
			j.Sites = append(j.Sites, TrustedSite{Site: site, Content: content})
		}
	}
	for _, m := range slices.Concat(s.parser.marks, s.uses(known)) {
		site := s.site(m)
		runsOnly := s.Language == Lean && oneOf(m.kind, "partial", "unsafe", "implemented_by", "extern")
		j.Sites = append(j.Sites, TrustedSite{site, j.content(s, m, known), runsOnly && site.Item != "" && !reached[[2]string{site.Path, site.Item}]})
	}
	added := j.Sites[first:]
	slices.SortStableFunc(added, func(a, b TrustedSite) int { return a.Line - b.Line })
	for i := range added {
		added[i].Content.Name, added[i].Content.File, added[i].Content.Line = added[i].Item, added[i].Path, added[i].Line
	}
}

// content is what a site has the verifier believe. None of what it reaches is code under proof, since nothing proves it.
func (j *Project) content(s *Source, m mark, known axioms) (content meaning.Statement) {
	p, r := s.parser, reading{parser: s.parser, whole: true}
	holder := s.around(m.at)
	if holder == nil {
		holder = &Item{parser: p, decl: decl{first: m.at, nameAt: m.at, last: m.at, statementEnd: m.at}}
	}
	item, own := *holder, p.statementAround(m.at)
	shown := own
	var mentioning []Word // the words whose definitions count, if not all
	upTo := func(end int) {
		r.whole = s.Language == Lean && !item.Proof
		item.readHead(&r)
		head := len(r.words)
		r.whole = true
		r.read(span.Of(item.headEnd(), end), -1, -1)
		if shown = span.Of(item.decl.first, end); s.Language == Rust && m.at < item.headEnd() {
			mentioning = r.words[:head] // an unchecked body may call half the program
		}
	}
	alone := func() { // with its variables numbered as in the item
		if own.Start >= item.headEnd() {
			item.readHead(&r)
			r.read(span.Of(item.headEnd(), own.Start), -1, -1)
		}
		r.words = nil
		r.read(own, -1, -1)
	}
	switch inHead := m.at < item.headEnd(); {
	case m.kind == AxiomUse && (s.Language == Lean || s.Language == Coq):
		shown, mentioning = span.Of(m.at, m.at+1), []Word{}
		r.words = []Word{{Text: s.Language.last(p.at(m.at))}}
	case item.Name == "", m.verifier == kani && inHead && m.kind != "kani::Arbitrary", m.kind == "expect":
		alone()
	case m.kind == AxiomUse && !known[axiom{s.Language, p.at(m.at)}]:
		alone()
		renumber(r.words) // the axiom holds of any values, so it is all one which variables hold them
	case s.Language == Lean || s.Language == Coq:
		if item.Proof || oneOf(m.kind, "partial", "extern", "implemented_by") {
			upTo(item.headEnd())
		} else {
			upTo(item.definitionEnd())
		}
	case isAboutHead(m.kind), inHead && oneOf(item.Keyword, "mod", "module", "impl", "trait", "class") && m.kind != "kani::Arbitrary":
		upTo(item.headEnd())
	case inHead:
		upTo(item.decl.last + 1)
	default:
		// All that comes before an assumption decides when it is reached, and what its variables hold.
		if upTo(own.End); m.verifier == kani {
			mentioning = slices.DeleteFunc(slices.Clone(r.words), func(w Word) bool { return !own.Holds(w.at) })
		}
	}
	if mentioning == nil {
		mentioning = r.words
	}
	(&view{Project: j, item: item}).use(&content.Part, &r, mentioning)
	content.Digest, content.Text = meaning.Digest(spelling(r.words)), p.text(shown)
	return content
}

// renumber spells variables by the order of their first mentions.
func renumber(words []Word) {
	var seen []string
	for i, w := range words {
		if len(w.Text) > 1 && w.Text[0] == '$' {
			if !slices.Contains(seen, w.Text) {
				seen = append(seen, w.Text)
			}
			words[i].Text = "$" + strconv.Itoa(slices.Index(seen, w.Text))
		}
	}
}

// isAboutHead lists the kinds that leave an item's body checked, or out of every proof.
func isAboutHead(kind string) bool {
	return oneOf(kind, "external", "external_derive", "exec_allows_no_decreases_clause", "extern", "only", "decreases *", "termination false")
}

// statementAround gives the tokens from a site to the end of its statement, sentence or attribute.
func (p *parser) statementAround(at int) span.Span {
	end := p.after(at)
	switch p.language {
	case Coq:
		end = p.sentenceEnd(at)
	case Lean:
		for !p.startsLine(end) {
			end++
		}
	default:
		for p.at(at) != "{" && end < len(p.tokens) && p.at(end) != ";" && p.class(end) != closer {
			end = p.after(end)
		}
	}
	return span.Of(at, end)
}
