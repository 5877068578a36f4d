package proofsrc

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/span"
)

// AxiomUse is the kind of a site at which a proof calls on something that is itself taken on trust.
const AxiomUse = "axiom use"

// An axiom is a lemma that is believed and not proved.
type axiom struct {
	language Language
	name     string // its last part
}

// axioms says of each whether it believes a truth value that it is given, as Assume(p) does.
type axioms map[axiom]bool

func (a axioms) add(more axioms) {
	for key, believes := range more {
		a[key] = a[key] || believes
	}
}

// A sieve tells most words from the axioms' names without hashing them, by their length and their last byte.
type sieve struct {
	ends     [64]uint64
	shortest int
}

func (a axioms) sieve() *sieve {
	s := &sieve{shortest: maxName}
	for key := range a {
		if n := len(key.name); n > 0 {
			s.ends[n%64] |= 1 << (key.name[n-1] % 64)
			s.shortest = min(s.shortest, n)
		}
	}
	return s
}

func (s *sieve) passes(word string) bool {
	return len(word) >= s.shortest && s.ends[len(word)%64]&(1<<(word[len(word)-1]%64)) != 0
}

// named reports whether a file may use one of them.
func (a axioms) named(file *tree.File) bool {
	language, text, sieve := LanguageOf(file.Path), file.Text, a.sieve()
	isInWord := func(c byte) bool { return isWordByte(c) || c == '\'' || c >= utf8.RuneSelf }
	// A name covers one of any run of as many bytes as the shortest has.
	for at := sieve.shortest - 1; at < len(text); at += sieve.shortest {
		if !isInWord(text[at]) {
			continue
		}
		for at > 0 && isInWord(text[at-1]) {
			at--
		}
		for at < len(text) && isInWord(text[at]) {
			n := max(1, wordLength(text[at:], "'"))
			if word := text[at : at+n]; sieve.passes(word) {
				if _, found := a[axiom{language, word}]; found {
					return true
				}
			}
			at += n
		}
	}
	return false
}

func (s *Source) axioms() axioms {
	found := axioms{}
	for _, item := range s.Items {
		if item.isAxiom() {
			head := slices.Collect(s.parser.names(span.Of(item.decl.nameAt, item.headEnd())))
			found.add(axioms{{s.Language, strings.Clone(s.Language.last(item.Name))}: slices.Contains(head, "bool")})
		}
	}
	return found
}

// isAxiom leaves out code that runs, whose contract is pinned and whose calls are ordinary.
func (i Item) isAxiom() bool {
	return slices.ContainsFunc(i.Sites, func(site Site) bool {
		switch i.parser.language {
		case Lean:
			return site.Kind == "axiom" || i.Proof && oneOf(site.Kind, "sorry", "sorryAx", "admit", "stop")
		case Coq:
			return oneOf(site.Kind, "Admitted", "Axiom", "Parameter", "Conjecture", "Hypothesis", "Variable")
		case Dafny:
			return i.Keyword == "lemma" && site.Item == i.Name && !oneOf(site.Kind, "only", "extern")
		default:
			return i.Keyword == "fn" && site.Verifier == verus && site.Item == i.Name && (i.has("proof") || i.has("axiom"))
		}
	})
}

// uses finds the calls of axioms. Lean and Coq count one for each theorem whose proof, and not its statement, names one.
func (s *Source) uses(known axioms) (marks []mark) {
	p := s.parser
	if len(known) == 0 {
		return nil
	}
	counted, own, aliases := map[[2]string]bool{}, s.ownNames(), p.aliasesOf(known)
	sieve := known.sieve()
	for at := range p.tokens {
		if p.tokens[at].class != word {
			continue
		}
		name := p.at(at)[strings.LastIndexByte(p.at(at), '.')+1:]
		if len(aliases) == 0 && !sieve.passes(name) {
			continue
		}
		if _, found := known[axiom{s.Language, name}]; !found && !aliases[name] {
			continue
		}
		if s.Language == Rust && p.passesOn(at) {
			marks = append(marks, mark{at, AxiomUse, verus})
			continue
		}
		item := s.around(at)
		if isAxiom, declared := own[name]; declared && !isAxiom && !p.isQualified(at) || item == nil || s.Language.last(item.Name) == name {
			continue
		}
		if s.Language == Lean || s.Language == Coq {
			key := [2]string{item.Name, name}
			if first := !counted[key]; item.Proof {
				if counted[key] = true; first && at >= item.decl.statementEnd {
					marks = append(marks, mark{at, AxiomUse, string(s.Language)})
				}
			}
		} else if oneOf(p.at(at+1), "(", "<", "::") {
			marks = append(marks, mark{at, AxiomUse, map[Language]string{Rust: verus, Dafny: string(Dafny)}[s.Language]})
		}
	}
	return marks
}

// ownNames says of each name that the file declares whether it is an axiom's. One that it gives to something proved means that.
func (s *Source) ownNames() map[string]bool {
	own := map[string]bool{}
	for _, item := range s.Items {
		name := s.Language.last(item.Name)
		isAxiom, seen := own[name]
		own[name] = seen && isAxiom || item.isAxiom()
	}
	return own
}

// aliasesOf gives the other names under which a Rust file imports axioms.
func (p *parser) aliasesOf(known axioms) map[string]bool {
	aliases := map[string]bool{}
	for at := 1; at < len(p.tokens) && p.language == Rust; at++ {
		if p.at(at) == "as" {
			if _, found := known[axiom{Rust, p.at(at - 1)}]; found {
				aliases[p.at(at+1)] = true
			}
		}
	}
	return aliases
}

// passesOn reports whether a name stands in an import that lets proofs use it without naming it: a broadcast use, or a public alias.
func (p *parser) passesOn(name int) bool {
	at := name
	for p.at(at) != "use" && (p.class(at) == word || oneOf(p.at(at), "::", ",", "{", "}", "*")) {
		at--
	}
	return p.at(at) == "use" && p.at(name+1) != "::" && (p.at(at-1) == "broadcast" || p.at(name+1) == "as" && oneOf(p.at(at-1), "pub", ")"))
}

func (p *parser) isQualified(at int) bool {
	return strings.Contains(p.at(at), ".") || p.isMember(at) || p.language == Rust && p.at(at-1) == "::"
}

// site places a mark.
func (s *Source) site(m mark) Site {
	site := Site{Path: s.parser.file.Path, Line: s.parser.line(m.at), Kind: m.kind, Verifier: m.verifier}
	if item := s.around(m.at); item != nil {
		site.Item = strings.Clone(item.Name)
	}
	if m.kind == AxiomUse {
		site.Of = strings.Clone(s.parser.at(m.at))
	}
	return site
}
