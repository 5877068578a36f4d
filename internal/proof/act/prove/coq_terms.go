package prove

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/proof/proofsrc"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/sys/wordlist"
	"github.com/assay-dev/assay/internal/wording"
)

// coqTerms follows printed terms into the project's definitions, a level at a time.
type coqTerms struct {
	session *coqSession
	files   map[string]string             // by library
	items   map[meaning.Place]declaration // a constructor or field stands for its type
	graph   meaning.Graph

	globals   map[string]coqGlobal // by the name that Coq prints
	indexes   map[string]int       // in the graph, by full name
	functions map[int]bool
	waiting   []coqTerm
}

// A coqGlobal is what About says of a name. A variable has no full name.
type coqGlobal struct{ full, about string }

// A coqTerm is a printed term, and the part of the graph that it is for.
type coqTerm struct {
	words       []proofsrc.Word
	part        func() *meaning.Part
	isStatement bool
}

func newCoqTerms(c coqJob, s *coqSession, all []declaration) *coqTerms {
	t := &coqTerms{session: s, files: map[string]string{}, items: map[meaning.Place]declaration{}, globals: map[string]coqGlobal{}, indexes: map[string]int{}, functions: map[int]bool{}}
	for copied, name := range c.names {
		library, _ := c.library(copied)
		t.files[library] = name
	}
	for _, d := range all {
		t.items[d.place()] = d
		for _, name := range d.Constructors() {
			member := meaning.Place{Name: d.Name[:strings.LastIndexByte(d.Name, '.')+1] + name, File: d.file}
			if t.items[member].Line == 0 {
				t.items[member] = d
			}
		}
	}
	return t
}

// place gives a full name without its library, if that is the project's.
func (t *coqTerms) place(full string) (meaning.Place, bool) {
	for end := strings.LastIndexByte(full, '.'); end > 0; end = strings.LastIndexByte(full[:end], '.') {
		if file, found := t.files[full[:end]]; found {
			place := meaning.Place{Name: full[end+1:], File: file}
			place.Line = t.items[place].Line
			return place, true
		}
	}
	return meaning.Place{}, false
}

func (t *coqTerms) addTheorem(q coqQuestion, statement string) {
	place, _ := t.place(q.name)
	at := len(t.graph.Statements)
	t.graph.Statements = append(t.graph.Statements, meaning.Statement{Place: place, Obligation: q.obligation})
	t.waiting = append(t.waiting, coqTerm{proofsrc.CoqWords(statement), func() *meaning.Part { return &t.graph.Statements[at].Part }, true})
}

// learn asks about the names that are new.
func (t *coqTerms) learn(names []string) {
	names = slices.DeleteFunc(names, func(name string) bool {
		_, known := t.globals[name]
		return known || !isCoqName(name) || name[0] <= '9' || wordlist.In(name, coqKeywords)
	})
	slices.Sort(names)
	if names = slices.Compact(names); len(names) == 0 {
		return
	}
	for i, about := range t.session.askOf("About NAME", names) {
		_, expansion, _ := strings.Cut(about, "\nExpands to: ")
		global := coqGlobal{about: about}
		if words := strings.Fields(expansion); len(words) >= 2 {
			global.full = words[1]
		}
		t.globals[names[i]] = global
	}
}

const coqKeywords = "_ as at cofix else end fix for forall fun if in let match return struct then with where Prop SProp Set Type"

// locate gives the full names of the axioms in some assumptions, as the reader wants them.
func (t *coqTerms) locate(assumptions string) (located map[string]string) {
	axioms, _, _ := verifier.CoqAxioms(assumptions)
	t.learn(slices.Clone(axioms))
	for _, axiom := range axioms {
		if full := t.globals[axiom].full; full != "" {
			if located == nil {
				located = map[string]string{}
			}
			located[axiom] = verifier.CoqExpands + full
		}
	}
	return located
}

func (t *coqTerms) complete() *meaning.Graph {
	for len(t.waiting) > 0 {
		terms := t.waiting
		t.waiting = nil
		var names, reached []string
		for _, term := range terms {
			for _, w := range term.words {
				if w.Name {
					names = append(names, w.Text)
				}
			}
		}
		t.learn(slices.Clone(names))
		for _, name := range names {
			if t.define(name) {
				reached = append(reached, name)
			}
		}
		t.addBodies(reached)
		for _, term := range terms {
			*term.part() = t.part(term)
		}
	}
	return &t.graph
}

// define adds a name of the project to the graph, and reports whether it is new and has a body to print.
func (t *coqTerms) define(name string) bool {
	global := t.globals[name]
	place, isOwn := t.place(global.full)
	if _, known := t.indexes[global.full]; known || !isOwn {
		return false
	}
	at := len(t.graph.Definitions)
	t.indexes[global.full], t.graph.Definitions = at, append(t.graph.Definitions, meaning.Definition{Place: place})
	signature, _, _ := strings.Cut(global.about, "\n\n")
	words := proofsrc.CoqWords(verifier.CoqType(signature))
	t.waiting = append(t.waiting, coqTerm{words: words, part: func() *meaning.Part { return &t.graph.Definitions[at].Head }})
	isTransparent := strutil.ContainsAny(global.about, " is transparent", " is basically transparent")
	keyword := t.items[meaning.Place{Name: place.Name, File: place.File}].Keyword
	t.functions[at] = isTransparent && isCoqFunction(words) && slices.Contains([]string{"Definition", "Fixpoint", "Function", "Equations"}, keyword)
	return isTransparent || strings.Contains(global.about, "\nExpands to: Inductive ")
}

func (t *coqTerms) addBodies(names []string) {
	for i, printed := range t.session.askOf("Print NAME", names) {
		body, _, _ := strings.Cut(printed, "\n\n") // what follows is about implicit arguments
		words, at := proofsrc.CoqWords(wording.OneLine(body)), t.indexes[t.globals[names[i]].full]
		if len(words) > 0 && words[0].Text == names[i] {
			words = words[1:]
		}
		t.waiting = append(t.waiting, coqTerm{words: words, part: func() *meaning.Part { return &t.graph.Definitions[at].Body }})
	}
}

// conclusion gives the index of the first word after the last comma outside brackets.
func conclusion(words []proofsrc.Word) (at int) {
	for i, w := range words {
		if w.Depth == 0 && w.Text == "," {
			at = i + 1
		}
	}
	return at
}

// isCoqFunction reports whether a type takes arguments, and gives neither a truth value nor a type.
func isCoqFunction(signature []proofsrc.Word) bool {
	result := conclusion(signature)
	return result > 0 && result < len(signature) && !slices.Contains([]string{"Prop", "SProp", "Set", "Type", "bool", "sumbool"}, signature[result].Text)
}

// part spells a name of the project without its library, so that its file can move, and any other in full.
func (t *coqTerms) part(term coqTerm) (part meaning.Part) {
	var spelling strings.Builder
	var mentions []meaning.Mention
	concluded := conclusion(term.words)
	for i, w := range term.words {
		text := w.Text
		if full := t.globals[text].full; w.Name && full != "" {
			if index, isOwn := t.indexes[full]; isOwn {
				text = t.graph.Definitions[index].Name + "#" + strconv.Itoa(part.Use(index))
				if t.functions[index] {
					mentions = append(mentions, meaning.Mention{Definition: index, Name: t.graph.Definitions[index].Name, Depth: w.Depth, Concluded: i >= concluded})
				}
			} else {
				text = full
			}
		}
		spelling.WriteString(text + " ")
	}
	if part.Digest = meaning.Digest(spelling.String()); term.isStatement {
		part.Subjects = meaning.Subject(mentions)
	}
	return part
}
