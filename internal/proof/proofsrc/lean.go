package proofsrc

import (
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
)

// A leanScope is an open namespace, section or mutual block.
type leanScope struct {
	prefix   string
	premises *premise
}

type leanParser struct {
	*parser
	leanScope
	outer []leanScope
}

func (p *parser) parseLean() {
	l := leanParser{parser: p}
	for first := 0; first < len(p.tokens); {
		keyword := p.leanKeyword(first)
		end := p.leanCommandEnd(first, keyword)
		l.command(first, keyword, end)
		p.leanSites(first, end)
		first = end
	}
}

func isLeanModifier(text string) bool {
	return oneOf(text, "private", "protected", "public", "noncomputable", "unsafe", "partial", "nonrec", "meta", "local", "scoped")
}

func isLeanDeclaration(text string) bool {
	return oneOf(text, "theorem", "lemma", "def", "abbrev", "instance", "example", "axiom", "opaque", "structure", "class", "inductive")
}

// leanKeyword steps over attributes and modifiers.
func (p *parser) leanKeyword(i int) int {
	for {
		switch {
		case p.reads(i, "@", "["):
			i = p.after(i + 1)
		case isLeanModifier(p.at(i)):
			i++
		default:
			return i
		}
	}
}

// leanCommandEnd finds where the next command starts. Words that are also
// tactics or names start one only on a line that is indented no further.
func (p *parser) leanCommandEnd(first, keyword int) int {
	indent := p.indent(first)
	for i := p.after(keyword); i < len(p.tokens); {
		next := p.leanKeyword(i)
		switch text := p.at(next); {
		case oneOf(text, "theorem", "def", "abbrev", "axiom", "example", "namespace", "section", "end", "mutual", "variable"):
			if !p.isLeanMember(i) {
				return i
			}
		case !p.startsLine(i):
		case isLeanDeclaration(text) && text != "lemma":
			return i
		case p.indent(i) <= indent && oneOf(text, "lemma", "open", "set_option", "attribute", "#", "macro", "macro_rules", "syntax",
			"notation", "infix", "infixl", "infixr", "prefix", "postfix", "elab", "elab_rules", "universe", "export", "include", "omit",
			"initialize", "builtin_initialize"):
			return i
		}
		i = p.after(next)
	}
	return len(p.tokens)
}

// isLeanMember reports whether a keyword stands where it is only a name: after a dot, or as a constructor.
func (p *parser) isLeanMember(i int) bool {
	return p.at(i-1) == "." && p.gap(i) == "" || p.at(i-1) == "|" && p.startsLine(i-1) && !p.startsLine(i)
}

func (p *parser) indent(i int) int {
	gap := p.gap(i)
	return len(gap) - strings.LastIndexByte(gap, '\n') - 1
}

func (l *leanParser) command(first, i, end int) {
	parts := []string{""}
	if i+1 < end && l.class(i+1) == word && (l.at(i) == "namespace" || !l.startsLine(i+1)) {
		parts = strings.Split(l.at(i+1), ".")
	}
	switch keyword := l.at(i); keyword {
	case "namespace", "section", "mutual":
		for _, part := range parts {
			if l.outer = append(l.outer, l.leanScope); keyword == "namespace" {
				l.prefix = l.qualify(l.prefix, part)
			}
		}
	case "end":
		if n := len(l.outer) - len(parts); n >= 0 {
			l.leanScope, l.outer = l.outer[n], l.outer[:n]
		}
	case "variable", "include":
		l.premises = &premise{span.Of(first, end), l.premises}
	default:
		if isLeanDeclaration(keyword) {
			l.declare(first, i, end)
		}
	}
}

func (l *leanParser) declare(first, i, end int) {
	d := decl{keyword: l.at(i), first: first, last: end - 1, nameAt: i + 1, statementEnd: end, premises: l.premises}
	if l.reads(d.nameAt, "(", "priority") || oneOf(l.at(d.nameAt), "inductive", "abbrev") {
		d.nameAt = l.after(d.nameAt)
	}
	if d.nameAt >= end || l.class(d.nameAt) != word || d.keyword == "example" {
		d.nameAt = i
	}
	var fromRoot bool
	if d.name, fromRoot = strings.CutPrefix(l.at(d.nameAt), "_root_."); !fromRoot {
		d.name = l.qualify(l.prefix, d.name)
	}
	if d.keyword == "theorem" || d.keyword == "lemma" {
		d.statementEnd = l.leanProofStart(i, end)
		d.proof = d.statementEnd < end || l.hasAlternatives(i, end)
	}
	l.decls = append(l.decls, d)
}

// leanProofStart passes over the := and the alternatives that belong to the statement.
// In doubt it takes too much, so that no part of a statement goes unpinned.
func (p *parser) leanProofStart(i, end int) int {
	owed, matches := 0, false
	for ; i < end; i = p.after(i) {
		switch p.at(i) {
		case "let", "have", "letI", "haveI", "let_fun":
			owed++
		case "match":
			matches = true
		case "fun", "λ":
			matches = matches || p.at(i+1) == "|"
		case ":=":
			if owed--; owed < 0 {
				return i
			}
		case "where":
			return i
		case "|":
			if !matches && p.startsLine(i) && p.gap(i+1) != "" {
				return i
			}
		}
	}
	return end
}

func (p *parser) hasAlternatives(i, end int) bool {
	for i < end && p.at(i) != "=>" {
		i = p.after(i)
	}
	return i < end
}
