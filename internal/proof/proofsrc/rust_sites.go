package proofsrc

import "strings"

const (
	verus = "verus"
	kani  = "kani"

	inlineAIR = "inline_air_stmt"
)

// A rustFile is what tells the verifiers' words from the same words in ordinary Rust.
type rustFile struct {
	*parser
	isVerus   bool
	own       map[string]bool   // functions of the file that are named like one of Verus's
	imported  map[string]string // Kani's names, by the name that the file gives them
	kaniNames map[string]bool   // the crate's own name and its aliases
	allOfKani bool              // it has `use kani::*`
}

func (p *parser) rustSites() {
	f := rustFile{parser: p, own: map[string]bool{}, imported: map[string]string{}, kaniNames: map[string]bool{kani: true}}
	f.survey()
	p.cfgSites()
	if strings.Contains(p.file.Text, "$") || strings.Contains(p.file.Text, "verifier") {
		f.pastedSites()
	}
	attributeEnd, macroEnd, useEnd := 0, 0, 0
	for i := range p.tokens {
		switch text := p.at(i); {
		case text == "[" && (p.at(i-1) == "#" || p.reads(i-2, "#", "!")):
			attributeEnd = max(attributeEnd, p.pair(i))
		case p.tokens[i].class != word:
		case text == inlineAIR && p.at(i-1) != "fn" && (i >= useEnd || p.at(i+1) == "as"):
			f.markAs(i, text, verus)
		case i < attributeEnd:
			f.attribute(i)
		case text == "use" && i >= useEnd:
			useEnd = p.useEnd(i)
		case i < useEnd:
			// Calls under another name cannot be followed, so the renaming is the site.
			if f.isVerus && isVerusCall(text) && p.at(i+1) == "as" && (p.at(i-1) != "::" || isVerusModule(p.at(i-2))) {
				f.markAs(i, text, verus)
			}
		case p.at(i+1) == "!" && isVerusMacro(text):
			macroEnd = max(macroEnd, p.pair(i+2))
		default:
			f.code(i, i < macroEnd)
		}
	}
}

func isVerusCall(name string) bool { return name == "assume" || name == "admit" || name == "assume_" }

// isVerusConjuring names the functions that make a ghost or tracked value from nothing.
func isVerusConjuring(name string) bool { return name == "assume_new" || name == "assume_new_fallback" }

func isVerusAttribute(name string) bool {
	switch name {
	case "external_body", "external", "external_fn_specification", "external_type_specification",
		"external_trait_specification", "external_derive", "assume_termination", "exec_allows_no_decreases_clause":
		return true
	}
	return false
}

func isVerusModule(name string) bool {
	return oneOf(name, "vstd", "builtin", "verus_builtin", "prelude", "pervasive")
}

func isVerusMacro(name string) bool {
	return strings.HasPrefix(name, verus) || oneOf(name, "proof", "proof_decl", "tokenized_state_machine")
}

func (p *parser) useEnd(i int) int {
	for i < len(p.tokens) && p.at(i) != ";" && p.class(i) != closer && p.at(i) != "fn" {
		i = p.after(i)
	}
	return i
}

func (f *rustFile) survey() {
	useEnd := 0
	for i := range f.tokens {
		if f.tokens[i].class != word {
			continue
		}
		switch text := f.at(i); text {
		case "vstd", "verus_builtin", "builtin_macros", "verus_builtin_macros", "verus_spec", "verus_verify":
			f.isVerus = true
		case verus:
			f.isVerus = f.isVerus || f.at(i+1) == "!"
		case "verifier":
			f.isVerus = f.isVerus || f.reads(i-2, "#", "[")
		case "fn":
			f.isVerus = f.isVerus || oneOf(f.at(i-1), "proof", "spec", "axiom")
			if isVerusCall(f.at(i + 1)) {
				f.own[f.at(i+1)] = true
			}
		case "use":
			if i >= useEnd {
				useEnd = f.useEnd(i)
			}
		case kani:
			if i < useEnd {
				f.importKani(i)
			}
		}
	}
}

func (f *rustFile) importKani(i int) {
	if f.at(i+1) == "as" {
		f.kaniNames[f.at(i+2)] = true
	}
	if f.at(i+1) != "::" {
		return
	}
	for at, end := i+2, f.after(i+2); at < end; at++ {
		name, local := f.at(at), f.at(at)
		if f.at(at+1) == "as" {
			at += 2
			local = f.at(at)
		}
		switch name {
		case "*":
			f.allOfKani = true
		case "self":
			f.kaniNames[local] = true
		case kani:
			return
		default:
			f.imported[local] = name
		}
	}
}

// kaniName gives the name in Kani of the word at i, or "" if it cannot be Kani's.
func (f *rustFile) kaniName(i int) string {
	switch before := f.at(i - 1); {
	case before == "::" && f.kaniNames[f.at(i-2)]:
		return f.at(i)
	case before == "::" || before == "." || before == "fn":
		return ""
	case f.allOfKani && f.imported[f.at(i)] == "" && !f.own[f.at(i)]:
		return f.at(i)
	}
	return f.imported[f.at(i)]
}

func (f *rustFile) markAs(at int, kind, verifier string) {
	f.marks = append(f.marks, mark{at, kind, verifier})
}

// attribute looks at a word anywhere in an attribute, so that cfg_attr needs no case of its own.
func (f *rustFile) attribute(i int) {
	switch text := f.at(i); {
	case text == "verifier" && f.at(i+1) == "::":
		f.verusAttribute(i + 2)
	case f.at(i+1) == "(" && (text == "verifier" || text == "verus_verify" || f.reads(i-2, verus, "::", "internal")):
		for at := i + 2; at < f.pair(i+1); at = f.after(at) {
			f.verusAttribute(at)
		}
	default:
		name := f.kaniName(i)
		// A bare should_panic is the test framework's.
		if oneOf(name, "stub", "stub_verified", "unwind", "requires") || name == "should_panic" && f.at(i-1) == "::" {
			f.markAs(i, "kani::"+name, kani)
		}
	}
}

func (f *rustFile) verusAttribute(i int) {
	switch {
	case isVerusAttribute(f.at(i)) && f.class(i+1) != word && f.at(i+1) != ".":
		f.markAs(i, f.at(i), verus)
	case f.reads(i, "assume", "(", "externals_available_without_declaration"):
		f.markAs(i, f.at(i+2), verus)
	}
}

func (f *rustFile) code(i int, inVerusMacro bool) {
	text, next := f.at(i), f.at(i+1)
	if next == "for" && f.kaniName(i) == "Arbitrary" {
		f.markAs(i, "kani::Arbitrary", kani)
	}
	if text == "axiom" && next == "fn" || text == "assume_specification" && (next == "[" || next == "<") && f.isVerus && f.at(i-1) != "fn" {
		f.markAs(i, text, verus)
	}
	if next != "(" && !f.reads(i+1, "::", "<") {
		return
	}
	if !isVerusCall(text) && !isVerusConjuring(text) && text != "any_where" && f.imported[text] == "" {
		return
	}
	switch name, before := f.kaniName(i), f.at(i-1); {
	case name == "assume" || name == "any_where":
		f.markAs(i, "kani::"+name, kani)
	case !f.isVerus || before == "fn" || before == ".":
	case isVerusConjuring(text):
		f.markAs(i, text, verus)
	case !isVerusCall(text):
	case before == "::" && isVerusModule(f.at(i-2)), before != "::" && (inVerusMacro || !f.own[text]):
		f.markAs(i, text, verus)
	}
}
