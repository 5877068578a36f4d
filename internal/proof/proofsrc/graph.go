package proofsrc

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/sys/span"
)

// statement gives the item's statement, if it has one that a verifier checks or holds others to.
func (j *Project) statement(item Item) (meaning.Statement, bool) {
	contract, inherits := j.inherited(item)
	isContract := item.outer != nil && item.outer.Keyword == "trait" && item.promises()
	if !item.IsTheorem() && !isContract && !inherits {
		return meaning.Statement{}, false
	}
	v, r := &view{Project: j, item: item}, reading{parser: item.parser}
	item.readStatement(&r)
	s := meaning.Statement{Place: item.place()}
	s.Text = item.parser.text(span.Of(item.decl.first, item.statementEnd()))
	if item.provesContract() && !inherits {
		v.useClauses(&s.Part, &r)
	} else {
		v.use(&s.Part, &r, r.words)
	}
	s.Subjects = v.subjects(r.words)
	if inherits {
		// The trait's contract is pinned where it stands. What its names mean for this type is pinned here.
		theirs := reading{parser: contract.parser}
		digest := s.Digest
		v.use(&s.Part, &theirs, contract.readHead(&theirs))
		s.Digest = digest
	}
	return s, true
}

func (i Item) place() meaning.Place {
	return meaning.Place{Name: i.Name, File: i.parser.file.Path, Line: i.Line}
}

func (i Item) promises() bool {
	for at := i.decl.nameAt; at < i.headEnd(); at = i.parser.after(at) {
		if i.parser.at(at) == "ensures" {
			return true
		}
	}
	return false
}

// inherited finds the contract that a Verus method takes from its trait.
func (j *Project) inherited(item Item) (Item, bool) {
	if item.outer == nil || item.outer.Keyword != "impl" || item.Keyword != "fn" {
		return Item{}, false
	}
	_, trait := item.outer.implemented()
	contract, found := j.contracts[trait+"::"+Rust.last(item.Name)]
	return contract, found
}

// use gives a part the digest of some words, and the definitions that they mention.
func (v *view) use(part *meaning.Part, r *reading, words []Word) {
	part.Digest = meaning.Digest(spelling(words))
	for _, w := range words {
		meant := v.resolve(r.parser, w)
		// By name and not by file, so that a file can move.
		slices.SortStableFunc(meant, func(a, b *entry) int { return strings.Compare(a.items[0].Name, b.items[0].Name) })
		for _, e := range meant {
			part.Use(v.define(e))
		}
	}
}

// define adds an entry to the graph, once.
func (j *Project) define(e *entry) int {
	if e.index < 0 {
		e.index = len(j.Graph.Definitions)
		j.Graph.Definitions, j.undefined = append(j.Graph.Definitions, meaning.Definition{}), append(j.undefined, e)
	}
	return e.index
}

// complete reads the definitions that were reached, and those that they reach.
func (j *Project) complete() {
	for ; len(j.undefined) > 0; j.undefined = j.undefined[1:] {
		e := j.undefined[0]
		d := meaning.Definition{Place: e.items[0].place()}
		var heads, bodies string
		var texts []string
		for _, item := range e.items {
			v, r := &view{Project: j, item: item}, reading{parser: item.parser}
			item.readHead(&r)
			head := r.words
			if item.provesContract() { // what it ensures is pinned as a theorem, and gives its name no other meaning
				head = r.except(meaning.Ensures)
			}
			v.use(&d.Head, &r, head)
			heads += d.Head.Digest
			if body := r.read(span.Of(item.headEnd(), item.definitionEnd()), -1, -1); len(body) > 0 {
				v.use(&d.Body, &r, body)
				if bodies += d.Body.Digest; item.isForChecks() {
					d.Body.Subjects = v.exercised(body)
				}
			}
			texts = append(texts, item.parser.text(span.Of(item.decl.first, item.definitionEnd())))
		}
		if len(e.items) > 1 {
			d.Head.Digest, d.Body.Digest = meaning.Digest(heads), meaning.Digest(bodies)
		}
		if e.owner == "" && e.items[0].Keyword != "fn" {
			for _, member := range j.implicit[Rust.last(d.Name)] {
				if crateOf(member.file().file.Path) == crateOf(d.File) {
					d.Head.Use(j.define(member))
				}
			}
		}
		d.Text = strings.Join(texts, "\n")
		j.Graph.Definitions[e.index] = d
	}
}

// subjects picks the code that a statement is about. A contract is about its own function, whose body is no part of it.
func (v *view) subjects(words []Word) []int {
	item, p := v.item, v.item.parser
	switch {
	case item.decl.harness:
		return v.exercised(words)
	case p.language == Rust, p.language == Dafny && !oneOf(item.Keyword, "lemma", "colemma"):
		scope, _ := item.home()
		for _, e := range v.named(p.language.last(item.Name), func(e *entry) bool { return e.file() == p && e.scope == scope && e.index >= 0 }) {
			if e.items[0].Name == item.Name && item.mayBeCode() {
				return []int{e.index}
			}
		}
		return nil
	}
	var mentions []meaning.Mention
	concluded := false
	for _, w := range words {
		switch {
		case w.Depth > 0 || w.at <= item.decl.nameAt:
		case w.Text == "ensures" || w.Text == "requires":
			concluded = w.Text == "ensures"
		case p.language != Dafny && oneOf(w.Text, ":", "→", "->"):
			concluded = true
			for i := range mentions {
				mentions[i].Concluded = false
			}
		}
		mentions = append(mentions, v.functions(w, concluded)...)
	}
	return meaning.Subject(mentions)
}

func (v *view) functions(w Word, concluded bool) (mentions []meaning.Mention) {
	for _, e := range v.resolve(v.item.parser, w) {
		if e.items[0].mayBeCode() {
			mentions = append(mentions, meaning.Mention{Definition: e.index, Name: e.items[0].Name, Depth: w.Depth, Concluded: concluded})
		}
	}
	return mentions
}

// exercised gives the code that a Kani harness calls outside its checks or, if there is none, the subject of its assertions.
func (v *view) exercised(words []Word) []int {
	var called, checked []meaning.Mention
	p, checkEnd, asserts := v.item.parser, 0, false
	for _, w := range words {
		if isCheck := strings.Contains(w.Text, "assert") || oneOf(w.Text, "assume", "any_where", "cover", "requires", "ensures"); isCheck && w.at >= checkEnd {
			group := w.at + 1
			if p.at(group) == "!" {
				group++
			}
			checkEnd, asserts = p.after(group), strings.Contains(w.Text, "assert")
		}
		if mentions := v.functions(w, asserts); w.at < checkEnd {
			checked = append(checked, mentions...)
		} else {
			called = append(called, mentions...)
		}
	}
	if called == nil {
		return meaning.Subject(slices.DeleteFunc(checked, func(m meaning.Mention) bool { return !m.Concluded }))
	}
	// A model, and what is called both in and outside a check, measures the code, unless it is all the code there is.
	var code []int
	for _, call := range called {
		if !call.IsModel() && !slices.ContainsFunc(checked, func(m meaning.Mention) bool { return m.Definition == call.Definition }) {
			code = append(code, call.Definition)
		}
	}
	if code == nil {
		return []int{called[0].Definition}
	}
	return code
}
