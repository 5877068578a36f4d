package proofsrc

import (
	"slices"
	"strconv"

	"github.com/assay-dev/assay/internal/sys/span"
)

// With no types at hand, the type of a value is taken to be one whose name is near: in the item, in
// the signatures and types that it names, and so on. Every item walks that graph, so its names are numbered.

// A node is a name in that graph.
type node struct {
	number  int
	entries []*entry // that have the name, but for those with an entryNode
	ties    []lead   // what is said of a type away from its declaration
}

// A lead is the mention of a name.
type lead struct {
	*node
	isCall bool // in Rust, only that leads to a function: a field or a variable may share its name
}

type nearness uint8

const (
	mentioned nearness = iota + 1
	called
)

func (j *Project) node(name string) *node {
	n := j.nodes[name]
	if n == nil {
		n = &node{number: len(j.nodes)}
		j.nodes[name] = n
	}
	return n
}

// methodNode stands for Rust's methods of a name, which a function of that name has nothing to do with.
func (j *Project) methodNode(name string) *node { return j.node("." + name) }

// enter lets a name lead to a definition.
func (j *Project) enter(name string, e *entry) {
	n := j.node(name)
	if isRust := e.file().language == Rust; isRust && isCapitalised(name) {
		return
	} else if isRust && e.owner != "" {
		n = j.methodNode(name)
	}
	n.entries = append(n.entries, e)
}

// entryNode stands for one definition. Rust's types have one each, since imports tell them from their namesakes.
func (j *Project) entryNode(e *entry) *node {
	if e.node == nil {
		e.node = j.node("#" + strconv.Itoa(len(j.nodes)))
		e.node.entries = []*entry{e}
	}
	return e.node
}

// typeLeads leads to a name, and to the types that it means.
func (j *Project) typeLeads(name string, meant []*entry) []lead {
	leads := []lead{{node: j.node(name)}}
	for _, e := range meant {
		leads = append(leads, lead{j.entryNode(e), true})
	}
	return leads
}

// ownerNode is what must be near for a member to be.
func (j *Project) ownerNode(e *entry) *node {
	if e.ownerNode != nil {
		return e.ownerNode
	}
	if e.ownerNode = j.node(e.owner); e.ownerIs == macroParameter {
		e.ownerNode = j.callOf(e.items[0].macro())
	} else if types := j.ownTypes(e); len(types) == 1 && isCapitalised(e.owner) {
		e.ownerNode = j.entryNode(types[0])
	}
	return e.ownerNode
}

// Two nodes stand for a macro. One leads to the types that it is called on, and those lead to the other.
func (j *Project) insideOf(macro string) *node { return j.node(macro + "!") }
func (j *Project) callOf(macro string) *node   { return j.node("!" + macro) }

func (v *view) isNear(n *node) bool {
	if v.near == nil {
		v.explore()
	}
	return n.number < len(v.near) && v.near[n.number] > 0
}

func (v *view) explore() {
	v.near = make([]nearness, len(v.nodes))
	queue := v.queue[:0]
	defer func() { v.queue = queue }()
	add := func(leads []lead) {
		for _, l := range leads {
			if l.number >= len(v.near) {
				v.near = append(v.near, make([]nearness, len(v.nodes)-len(v.near))...)
			}
			how := mentioned
			if l.isCall {
				how = called
			}
			if v.near[l.number] < how {
				v.near[l.number], queue = how, append(queue, l)
			}
		}
	}
	add(v.leads(v.item, span.Of(v.item.decl.first, v.item.definitionOrStatementEnd())))
	if outer := v.item.outer; outer != nil {
		add(v.leads(*outer, span.Of(outer.decl.first, outer.decl.statementEnd)))
	}
	add(v.insideOf(v.item.macro()).ties)
	waiting := map[*node][]*entry{} // members, by the type that is not yet near
	// In a program, two steps lead to the type of a field of a result. More would lead everywhere.
	for step, done := 0, 0; done < len(queue) && (step < 2 || !v.isProgram()); step++ {
		leads := queue[done:]
		done = len(queue)
		for _, l := range leads {
			for _, e := range waiting[l.node] {
				add(v.signatureLeads(e))
			}
			add(l.ties)
			for _, e := range l.entries {
				switch {
				case e.items[0].Keyword == "fn" && !l.isCall, v.isProgram() && !v.sees(e):
				case e.owner != "" && !v.isNear(v.ownerNode(e)):
					waiting[e.ownerNode] = append(waiting[e.ownerNode], e)
				default:
					add(v.signatureLeads(e))
				}
			}
		}
	}
}

// tie notes the traits that a Rust file implements for a type, and the macros that it calls on the type among its items.
// A macro's first argument is taken to be made of the others.
func (j *Project) tie(s *Source) {
	p := s.parser
	tie := func(from *node, to ...lead) { from.ties = append(from.ties, to...) }
	for _, item := range s.Items {
		if owner, trait := item.implemented(); item.Keyword == "impl" && trait != "" {
			tie(j.node(owner), j.typeLeads(trait, j.byName[trait])...)
		}
	}
	for at := range p.tokens {
		if p.tokens[at].class != opener || p.at(at-1) != "!" || p.class(at-2) != word || p.at(at-2) == verus {
			continue
		}
		if holder := s.around(at); holder != nil && holder.Keyword != "mod" {
			continue
		}
		macro, names := p.at(at-2), slices.Collect(p.names(span.Of(at, p.pair(at))))
		if slices.Contains(names, "fn") { // it only wraps items, which are read as such
			continue
		}
		var types []lead
		for _, name := range names {
			if isCapitalised(name) {
				types = append(types, j.typeLeads(name, j.byName[name])...)
				tie(j.node(name), lead{node: j.callOf(macro)})
			}
		}
		if tie(j.insideOf(macro), types...); types != nil && isCapitalised(names[0]) {
			tie(j.node(names[0]), types...)
		}
	}
}

// signatureLeads leaves out what a definition requires or ensures, which tells nothing of its type.
func (j *Project) signatureLeads(e *entry) []lead {
	if item := &e.items[0]; e.leads == nil {
		signatureEnd, _, _ := item.contract()
		signature := span.Of(item.decl.nameAt, signatureEnd)
		if item.Keyword == aliasKeyword {
			signature.Start = item.decl.first
		}
		e.leads = j.leads(*item, signature)
	}
	return e.leads
}

// leads gives those of some tokens of an item, and of its premises.
func (j *Project) leads(i Item, tokens span.Span) (leads []lead) {
	for _, piece := range append(i.premises(), tokens) {
		if i.parser.language != Rust {
			for name := range i.parser.names(piece) {
				leads = append(leads, lead{node: j.node(name)})
			}
			continue
		}
		for at := piece.Start; at < piece.End; at++ {
			leads = j.appendRustLeads(leads, i, at)
		}
	}
	return leads
}

func (j *Project) appendRustLeads(leads []lead, i Item, at int) []lead {
	p := i.parser
	before, name, after := p.at(at-1), p.at(at), p.at(at+1)
	isCall := before != "fn" && (after == "(" || after == "::" || before == "::" || p.isPassed(at))
	switch {
	case name == "@":
		return append(leads, lead{j.methodNode("view"), true})
	case p.class(at) != word:
		return leads
	case isCapitalised(name):
		meant := j.byName[name]
		if len(meant) > 1 && !i.importsInside(at) {
			if found := j.imported(i, p.pathBefore(at), name); found.sure {
				meant = found.entries
			}
		}
		return append(leads, j.typeLeads(name, meant)...)
	case p.isMember(at):
		return append(leads, lead{j.methodNode(name), isCall})
	case before == "::":
		leads = append(leads, lead{j.methodNode(name), isCall})
	}
	return append(leads, lead{j.node(name), isCall})
}

// macro names the macro in whose rules an item stands, or gives "".
func (i Item) macro() string {
	for outer := i.outer; outer != nil; outer = outer.outer {
		if outer.Keyword == "macro_rules" {
			return Rust.last(outer.Name)
		}
	}
	return ""
}
