package proofsrc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/digest"
	"github.com/assay-dev/assay/internal/sys/span"
)

// A Source is what one file declares and trusts, each in the file's order.
type Source struct {
	Language Language
	Items    []Item
	Sites    []Site

	parser *parser
	module string // what the file's path stands for
	end    int    // of the text
}

// An Item is a named declaration: a function, theorem, type or module.
type Item struct {
	// Name is qualified by what encloses the item in its file: "vault::Ledger::post", "Vault.balanced".
	Name    string
	Keyword string // as written: "fn", "Lemma", "theorem", "method", "mod"
	Line    int
	// Proof says that a verifier checks a statement here: a theorem or lemma with its proof,
	// a Verus proof function, a function or method with a body and a postcondition, a Kani harness.
	Proof bool
	// Sites are those in the item. A proof also gets one from the items that hold it, if they
	// have any, since a proof in an unchecked module is unchecked too.
	Sites []Site

	parser *parser
	decl   decl
	outer  *Item // that holds it
}

func (p *parser) items(sites []Site) []Item {
	from := func(at int) int {
		n, _ := slices.BinarySearchFunc(p.marks, at, func(m mark, at int) int { return m.at - at })
		return n
	}
	covering := map[string][]Site{} // by the name of the item whose members it covers
	for i, site := range sites {
		if site.Item != "" || site.Kind == "external" {
			covering[site.Item] = sites[i : i+1]
		}
	}
	items := make([]Item, len(p.decls))
	var open []decl
	for i, d := range p.decls {
		own := slices.Clip(sites[from(d.first):from(max(d.first, d.last+1))])
		if outer := covering[enclosing(&open, d.first).name]; outer != nil {
			covering[d.name] = outer
			if d.proof {
				own = slices.Concat(outer, own)
			}
		}
		open = append(open, d)
		items[i] = Item{Name: d.name, Keyword: d.keyword, Line: p.line(d.nameAt), Proof: d.proof, Sites: own, parser: p, decl: d}
		if i > 0 {
			outer := &items[i-1]
			for outer != nil && outer.decl.last < d.first {
				outer = outer.outer
			}
			items[i].outer = outer
		}
	}
	return items
}

// Statement is the item without its proof and comments, after the premises of its sections.
// A definition and a Kani harness are all statement.
func (i Item) Statement() string { return i.spell(false) }

// Digest pins the statement token for token, as version 1 of the stored formats does.
func (i Item) Digest() string {
	return digest.Tagged(i.spell(true))
}

func (i Item) spell(spread bool) string {
	var parts []string
	for part := (&premise{span.Of(i.decl.first, i.decl.statementEnd), i.decl.premises}); part != nil; part = part.before {
		parts = append(parts, i.parser.spell(part.tokens, spread))
	}
	slices.Reverse(parts)
	return strings.Join(parts, " ")
}

// Find gives the one item of that name. Leading parts of the name may be left out while that is
// unambiguous. A name may also start with the modules that the file's path stands for.
func (s *Source) Find(name string) (Item, error) {
	separator := s.Language.separator()
	stem := s.module[strings.LastIndex(s.module, separator):]
	for _, matches := range []func(Item) bool{
		func(i Item) bool { return i.Name == name },
		func(i Item) bool { return strings.HasSuffix(s.module+separator+i.Name, separator+name) },
		func(i Item) bool { return strings.HasSuffix(name, stem+separator+i.Name) },
		func(i Item) bool { // a crate's root file, after the crate's name
			_, rest, _ := strings.Cut(name, "::")
			return rest == i.Name && oneOf(stem, "::lib", "::main")
		},
	} {
		found := slices.DeleteFunc(slices.Clone(s.Items), func(i Item) bool { return i.Keyword == "impl" || !matches(i) })
		if len(found) == 1 {
			return found[0], nil
		}
		if len(found) > 1 {
			return Item{}, fmt.Errorf("%s is ambiguous: it is declared at lines %d and %d", name, found[0].Line, found[1].Line)
		}
	}
	return Item{}, fmt.Errorf("%s is not declared", name)
}

func (l Language) separator() string {
	if l == Rust {
		return "::"
	}
	return "."
}
