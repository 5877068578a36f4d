package proofsrc

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/wording"
)

// maxName bounds a qualified name, so that deep nesting costs no more than its text.
const maxName = 1024

// A parser holds what the languages share. Its methods take indexes of tokens, which may be out of range.
type parser struct {
	file     *tree.File
	language Language
	tokens   []token
	decls    []decl
	marks    []mark
	isVerus  bool // its functions have contracts, so their bodies are no part of any statement
	printed  bool // the text is a term that Coq printed
	// inherited holds the conditions under which the files above have a Rust file compiled.
	inherited []string
	uses      []int // the first token of each Rust import, once the modules are linked
}

// A decl is an item as a range of tokens.
type decl struct {
	name, keyword  string
	first, last    int // both included, with attributes and proof
	nameAt         int // or the keyword, if it has no name
	statementEnd   int // the first token after the statement
	body           int // the opening brace, or 0
	premises       *premise
	proof, harness bool
}

// A premise is a variable or hypothesis that a section adds to the statements in it.
type premise struct {
	tokens span.Span // indexes of tokens
	before *premise
}

// A mark is a site at a token.
type mark struct {
	at             int
	kind, verifier string
}

func oneOf(text string, choices ...string) bool { return slices.Contains(choices, text) }

func (p *parser) at(i int) string {
	if i < 0 || i >= len(p.tokens) {
		return ""
	}
	return p.file.Text[p.tokens[i].start:p.tokens[i].end]
}

func (p *parser) class(i int) class {
	if i < 0 || i >= len(p.tokens) {
		return blank
	}
	return p.tokens[i].class
}

// reads reports whether the tokens from i on are the given ones.
func (p *parser) reads(i int, texts ...string) bool {
	for n, text := range texts {
		if p.at(i+n) != text {
			return false
		}
	}
	return true
}

// pair gives a bracket's partner, and any other token itself.
func (p *parser) pair(i int) int {
	if p.class(i) == blank {
		return i
	}
	return int(p.tokens[i].pair)
}

// after steps over a token, or over the whole group that it opens.
func (p *parser) after(i int) int { return max(i, p.pair(i)) + 1 }

// gap is the space and comments before a token.
func (p *parser) gap(i int) string {
	if i <= 0 || i >= len(p.tokens) {
		return "\n"
	}
	return p.file.Text[p.tokens[i-1].end:p.tokens[i].start]
}

func (p *parser) startsLine(i int) bool { return strings.Contains(p.gap(i), "\n") }

// spell writes tokens on one line, with a space where the source has a gap or, if spread, between all.
func (p *parser) spell(tokens span.Span, spread bool) string {
	var text strings.Builder
	for i := tokens.Start; i < min(tokens.End, len(p.tokens)); i++ {
		if i > tokens.Start && (spread || p.gap(i) != "") {
			text.WriteByte(' ')
		}
		text.WriteString(p.at(i))
	}
	return text.String()
}

func (p *parser) qualify(outer, name string) string {
	if outer != "" {
		name = outer + p.language.separator() + name
	}
	if len(name) > maxName {
		return "…" + wording.Tail(name, maxName/2)
	}
	return name
}

// enclosing gives the innermost of some nested declarations that holds token i, and drops those that ended.
func enclosing(open *[]decl, i int) decl {
	for n := len(*open); n > 0; n-- {
		if d := (*open)[n-1]; d.last >= i {
			return d
		}
		*open = (*open)[:n-1]
	}
	return decl{}
}

func (p *parser) mark(at int, kind string) {
	p.marks = append(p.marks, mark{at, kind, string(p.language)})
}

func (p *parser) line(i int) int { return p.file.LineAt(int(p.tokens[i].start)) }

// sites places each mark in its innermost item. It leaves marks and declarations in the file's order.
func (p *parser) sites() []Site {
	slices.SortStableFunc(p.marks, func(a, b mark) int { return a.at - b.at })
	slices.SortStableFunc(p.decls, func(a, b decl) int { return a.first - b.first })
	var sites []Site
	var open []decl
	next := 0
	for _, m := range p.marks {
		for ; next < len(p.decls) && p.decls[next].first <= m.at; next++ {
			if p.decls[next].last >= m.at {
				open = append(open, p.decls[next])
			}
		}
		// The copies let go of the file's text.
		item, kind := strings.Clone(enclosing(&open, m.at).name), strings.Clone(m.kind)
		sites = append(sites, Site{Path: p.file.Path, Line: p.line(m.at), Item: item, Kind: kind, Verifier: m.verifier})
	}
	return sites
}
