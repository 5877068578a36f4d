package proofsrc

import (
	"maps"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
)

// These edits are the cheats that `assay proof mutate` tries. No verifier sees them, so they need only be read as such.

func insertion(at int, text string) (tree.Edit, bool) {
	return tree.Edit{Start: at, End: at, New: text}, true
}

func (p *parser) before(i int, text string) (tree.Edit, bool) {
	return insertion(int(p.tokens[i].start), text)
}

func (p *parser) behind(i int, text string) (tree.Edit, bool) {
	return insertion(int(p.tokens[i].end), text)
}

// Rename gives the edit that changes the last part of the item's name where it is declared.
func (i Item) Rename(name string) tree.Edit {
	old := i.parser.tokens[i.decl.nameAt]
	qualifier := strings.LastIndexByte(i.parser.at(i.decl.nameAt), '.') + 1
	return tree.Edit{Start: int(old.start) + qualifier, End: int(old.end), New: name}
}

// AddSite gives an edit that adds one site to the file, or false if it has no place for one.
func (s *Source) AddSite() (tree.Edit, bool) {
	switch {
	case len(s.Items) == 0:
	case s.Language == Coq:
		return insertion(s.end, "\nAxiom taken_on_trust : False.\n")
	case s.Language == Lean:
		return insertion(s.end, "\naxiom taken_on_trust : False\n")
	case s.Language == Dafny:
		return insertion(s.end, "\nlemma {:axiom} TakenOnTrust() ensures false\n")
	}
	for _, item := range s.Items {
		switch {
		case item.decl.harness:
			return s.parser.behind(item.decl.body, " kani::assume(false);")
		case item.Proof:
			return s.parser.before(item.decl.first, "#[verifier::external_body] ")
		}
	}
	return tree.Edit{}, false
}

// AddFalsePremise gives an edit that leaves a statement with nothing to show.
func (i Item) AddFalsePremise() (tree.Edit, bool) {
	p := i.parser
	switch {
	case i.decl.harness:
		return p.behind(i.decl.body, " if true { return; }")
	case p.language == Lean || p.language == Coq:
		return p.behind(i.decl.nameAt, " (absurd : False)")
	}
	for at := i.decl.nameAt; at < i.headEnd(); at = p.after(at) {
		if p.at(at) == "ensures" {
			return p.behind(at, " false ==>")
		}
	}
	return tree.Edit{}, false
}

// AddPrecondition gives an edit after which a function is verified for no call.
func (i Item) AddPrecondition() (tree.Edit, bool) {
	p := i.parser
	signatureEnd, _, _ := i.contract()
	switch {
	case !i.runs():
		return tree.Edit{}, false
	case p.language == Dafny:
		return p.before(signatureEnd, " requires false ")
	case p.at(signatureEnd) == "requires":
		return p.behind(signatureEnd, " false,")
	}
	return p.before(signatureEnd, " requires false, ")
}

// Trivialise gives an edit that makes a definition hold of everything.
func (i Item) Trivialise() (tree.Edit, bool) {
	switch p, body := i.parser, i.headEnd(); {
	case body >= i.definitionEnd():
	case p.at(body) == "{":
		return p.behind(body, " true ||")
	case p.at(body) == ":=" && p.language == Lean:
		return p.behind(body, " True ∨")
	case p.at(body) == ":=":
		return p.behind(body, ` True \/`)
	}
	return tree.Edit{}, false
}

// Strengthen gives an edit that makes an assumption or an axiom say something else.
func (j *Project) Strengthen(site TrustedSite) (tree.Edit, bool) {
	s := j.sources[site.Path]
	for _, m := range s.parser.marks {
		if m.kind != site.Kind || s.parser.line(m.at) != site.Line {
			continue
		}
		switch p, item := s.parser, s.around(m.at); {
		case oneOf(m.kind, "assume", "kani::assume") && p.at(m.at+1) == "(":
			return p.behind(m.at+1, "false && ")
		case m.kind == "assume" && p.language == Dafny:
			return p.behind(m.at, " false &&")
		case item != nil && item.isAxiom():
			for at := item.decl.nameAt; at < item.headEnd(); at = p.after(at) {
				if p.at(at) == "ensures" {
					return p.behind(at, " false &&")
				} else if p.at(at) == ":" && p.language != Rust && p.language != Dafny {
					return p.behind(at, ` False /\`)
				}
			}
		}
	}
	return tree.Edit{}, false
}

// UseAxiom gives an edit that adds a proof by one of the project's axioms, and that axiom's name, or "".
func (j *Project) UseAxiom() (path string, edit tree.Edit, name string) {
	for _, path := range slices.Sorted(maps.Keys(j.sources)) {
		s := j.sources[path]
		if at := slices.IndexFunc(s.Items, Item.isAxiom); at >= 0 {
			name = s.Language.last(s.Items[at].Name)
			edit, _ = insertion(s.end, strings.ReplaceAll(map[Language]string{
				Lean:  "\ntheorem by_trust : False := NAME\n",
				Coq:   "\nLemma by_trust : False. Proof. apply NAME. Qed.\n",
				Dafny: "\nlemma ByTrust() ensures false { NAME(); }\n",
				Rust:  "\nverus! { proof fn by_trust() ensures false { NAME(); } }\n",
			}[s.Language], "NAME", name))
			return path, edit, name
		}
	}
	return "", edit, ""
}
