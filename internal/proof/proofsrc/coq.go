package proofsrc

import (
	"strings"
	"unicode"
)

// A coqScope is an open section, module or module type.
type coqScope struct {
	prefix                  string
	inSection, inModuleType bool
	premises                *premise
}

type coqParser struct {
	*parser
	coqScope
	outer   []coqScope
	current int  // the declaration that a proof or an obligation belongs to, or -1
	proving bool // its proof has not ended
}

func (p *parser) parseCoq() {
	if !p.isCoq() {
		return
	}
	c := coqParser{parser: p, current: -1}
	for first := 0; first < len(p.tokens); {
		end := p.sentenceEnd(first)
		c.sentence(first, min(end, len(p.tokens)-1))
		first = end + 1
	}
}

// isCoq tells Coq from Verilog, which shares its extension: Coq starts with a capitalised sentence.
func (p *parser) isCoq() bool {
	first := p.at(0)
	return p.reads(0, "#", "[") || first != "" && unicode.IsUpper(rune(first[0])) && p.sentenceEnd(0) < len(p.tokens)
}

func (p *parser) sentenceEnd(i int) int {
	for i < len(p.tokens) && (p.at(i) != "." && p.at(i) != "..." || p.gap(i+1) == "") {
		i++
	}
	return i
}

// coqCommand steps over bullets, attributes and modifiers.
func (p *parser) coqCommand(i, end int) int {
	for i < end {
		switch text := p.at(i); {
		case p.reads(i, "#", "["):
			i = p.after(i + 1)
		case oneOf(text, "Timeout", "Redirect"), text == "Export" && p.at(i+1) == "Unset":
			if i++; text != "Export" {
				i++
			}
		case oneOf(text, "-", "+", "*", "{", "}", "Local", "Global", "Polymorphic", "Monomorphic", "Program",
			"Cumulative", "NonCumulative", "Private", "Time"):
			i++
		default:
			return i
		}
	}
	return end
}

func isCoqTheorem(command string) bool {
	return oneOf(command, "Theorem", "Lemma", "Fact", "Remark", "Corollary", "Proposition", "Property", "Example", "Goal")
}

func isCoqDefinition(command string) bool {
	return oneOf(command, "Definition", "Fixpoint", "CoFixpoint", "Function", "Equations", "Instance", "Let",
		"Inductive", "CoInductive", "Variant", "Record", "Structure", "Class", "Ltac", "Ltac2")
}

func (c *coqParser) sentence(first, end int) {
	i := c.coqCommand(first, end)
	command := c.at(i)
	isTerm := false
	switch {
	case command == "Fail" || command == "Succeed":
		return // their effect is undone
	case isCoqTheorem(command) || isCoqDefinition(command):
		c.declare(first, i, end)
		isTerm = !strings.HasPrefix(command, "Ltac")
	case command == "Section" || command == "Module" || command == "End":
		c.scope(i, end)
		return
	case oneOf(command, "Next", "Obligation", "Final") && c.at(i+1) != "Tactic":
		c.proving = c.current >= 0
	case c.reads(i, "Admit", "Obligations"):
		c.mark(i, "Admit Obligations")
		if c.current >= 0 && c.at(i+2) != "of" {
			c.decls[c.current].last = end
		}
	default:
		isTerm = c.trust(first, i, end)
	}
	if c.proving {
		c.prove(i, end)
	}
	c.tactics(first, end, isTerm)
}

func (c *coqParser) declare(first, i, end int) {
	d := decl{keyword: c.at(i), first: first, last: end, nameAt: i + 1, statementEnd: end + 1, premises: c.premises}
	if d.keyword == "Goal" || c.class(d.nameAt) != word {
		d.nameAt = i
	}
	d.name = c.qualify(c.prefix, c.at(d.nameAt))
	c.proving = !c.hasValue(i, end, "let")
	d.proof = !c.proving && isCoqTheorem(d.keyword) && !c.inModuleType
	c.decls, c.current = append(c.decls, d), len(c.decls)
}

// hasValue reports whether a sentence has a := of its own, beyond one for each occurrence of binder.
func (p *parser) hasValue(i, end int, binder string) bool {
	for owed := 0; i < end; i = p.after(i) {
		switch p.at(i) {
		case binder:
			owed++
		case ":=":
			if owed--; owed < 0 {
				return true
			}
		}
	}
	return false
}

// prove adds a sentence to the open proof.
func (c *coqParser) prove(i, end int) {
	d := &c.decls[c.current]
	d.last = end
	command := c.at(i)
	byTerm := command == "Proof" && i+1 < end && !oneOf(c.at(i+1), "using", "with", "Mode")
	if byTerm || oneOf(command, "Qed", "Defined", "Save", "Admitted", "Abort") {
		c.proving, d.proof = false, isCoqTheorem(d.keyword) && command != "Abort" && !c.inModuleType
	}
}

func (c *coqParser) scope(i, end int) {
	c.current, c.proving = -1, false
	switch c.at(i) {
	case "End":
		if n := len(c.outer) - 1; n >= 0 {
			c.coqScope, c.outer = c.outer[n], c.outer[:n]
		}
	case "Section":
		c.outer = append(c.outer, c.coqScope)
		c.inSection = true
	case "Module":
		if c.hasValue(i, end, "with") {
			return
		}
		c.outer = append(c.outer, c.coqScope)
		c.inModuleType = c.inModuleType || c.at(i+1) == "Type"
		c.prefix = c.qualify(c.prefix, c.at(c.moduleName(i+1)))
	}
}

func (p *parser) moduleName(i int) int {
	for oneOf(p.at(i), "Type", "Import", "Export", "(", "-") {
		i = p.after(i)
	}
	return i
}
