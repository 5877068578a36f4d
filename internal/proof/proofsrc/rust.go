package proofsrc

import (
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
)

func isRustKeyword(text string) bool {
	switch text {
	case "fn", "mod", "struct", "enum", "union", "trait", "impl", "type", "const", "static", "macro_rules", "assume_specification":
		return true
	}
	return false
}

func isRustModifier(text string) bool {
	return oneOf(text, "pub", "open", "closed", "spec", "proof", "exec", "axiom", "broadcast", "uninterp",
		"const", "unsafe", "async", "extern", "default", "tracked", "ghost")
}

func isVerusClause(text string) bool {
	return oneOf(text, "requires", "ensures", "default_ensures", "returns", "recommends", "decreases", "opens_invariants", "no_unwind")
}

func (p *parser) rustItems() {
	var open []decl
	headerEnd := 0
	for i := range p.tokens {
		if i < headerEnd || p.tokens[i].class != word || !isRustKeyword(p.at(i)) {
			continue
		}
		d, ok := p.rustItem(i)
		if !ok {
			continue
		}
		d.name = p.qualify(enclosing(&open, i).name, d.name)
		p.decls, open = append(p.decls, d), append(open, d)
		if headerEnd = d.body; d.body == 0 {
			headerEnd = d.last
		}
	}
}

func (p *parser) rustItem(i int) (decl, bool) {
	d := decl{keyword: p.at(i), nameAt: i + 1, first: p.rustItemStart(i)}
	if oneOf(p.at(d.nameAt), "mut", "!", "$") {
		d.nameAt++
	}
	d.name = p.at(d.nameAt)
	switch d.keyword {
	case "impl", "assume_specification":
		// Elsewhere impl starts a type.
		if d.nameAt = i; !oneOf(p.at(d.first-1), "", ";", "{", "}", "]") {
			return d, false
		}
	case "const", "static":
		if p.at(d.nameAt+1) != ":" || oneOf(p.at(i-1), "<", ",") {
			return d, false
		}
	}
	if p.class(d.nameAt) != word || oneOf(d.name, "as", "is", "in") {
		return d, false
	}
	d.body, d.last = p.rustBody(d.nameAt+1, oneOf(d.keyword, "const", "static"))
	if d.statementEnd = d.last + 1; d.body > 0 && oneOf(d.keyword, "mod", "impl", "trait") {
		d.statementEnd = d.body
	}
	switch d.keyword {
	case "impl":
		d.name = p.implName(i+1, d.statementEnd)
	case "assume_specification":
		d.name = d.keyword
		for at := i; at < d.last; at = p.after(at) {
			if p.at(at) == "[" {
				d.name = p.spell(span.Of(at+1, p.pair(at)), false)
				break
			}
		}
	case "fn":
		p.rustFunction(&d)
	}
	return d, true
}

// rustItemStart goes back from a keyword over modifiers and attributes.
func (p *parser) rustItemStart(i int) int {
	for {
		group := p.pair(i - 1)
		switch before := p.at(i - 1); {
		case before == "]" && p.at(group-1) == "#", before == ")" && isRustModifier(p.at(group-1)):
			i = group - 1
		case isRustModifier(before) && (before != "const" || p.at(i) != "const"), p.class(i-1) == literal && p.at(i-2) == "extern":
			i--
		default:
			return i
		}
	}
}

// rustBody finds an item's body, if it has one, and its last token.
// Verus's clauses may hold braces too, but after those the expression goes on.
func (p *parser) rustBody(i int, isValue bool) (body, last int) {
	inClauses := false
	for ; i < len(p.tokens) && p.class(i) != closer; i = p.after(i) {
		switch text := p.at(i); {
		case text == ";":
			return 0, i
		case isVerusClause(text):
			inClauses = true
		case text == "{":
			next := p.after(i)
			if !inClauses && !isValue && !oneOf(p.at(i-1), "<", ",", "=") || !p.continuesClause(next) {
				return i, next - 1
			}
		}
	}
	return 0, i - 1
}

func (p *parser) continuesClause(i int) bool {
	text := p.at(i)
	if p.class(i) == word {
		return isVerusClause(text) || oneOf(text, "else", "is", "as", "has", "matches", "when", "via")
	}
	return text == "{" || p.class(i) == symbol && text != "#" && text != "$"
}

// rustFunction says whether a function is a proof, and how much of it is its statement.
func (p *parser) rustFunction(d *decl) {
	if d.body == 0 {
		return
	}
	isSpec := false
	for i := d.first; i < d.nameAt; i++ {
		d.harness = d.harness || p.reads(i, "kani", "::") && strings.HasPrefix(p.at(i+2), "proof")
		d.proof = d.proof || p.at(i) == "proof" || p.at(i) == "ensures"
		isSpec = isSpec || p.at(i) == "spec"
	}
	for i := d.nameAt; i < d.body; i = p.after(i) {
		d.proof = d.proof || oneOf(p.at(i), "ensures", "returns")
	}
	if d.proof = d.harness || d.proof && !isSpec; !isSpec && !d.harness {
		d.statementEnd = d.body
	}
}

// implName is "Type", or "<Type as Trait>", without paths and parameters.
func (p *parser) implName(i, end int) string {
	var name, trait string
	for depth := 0; i < end && p.at(i) != "where"; i = p.after(i) {
		switch text := p.at(i); {
		case text == "<":
			depth++
		case text == ">":
			depth--
		case depth > 0:
		case text == "for":
			trait, name = name, ""
		case p.class(i) == word:
			name = text
		case p.class(i) == opener && name == "":
			name = p.spell(span.Of(i, p.after(i)), false)
		}
	}
	if trait != "" {
		return "<" + name + " as " + trait + ">"
	}
	return name
}
