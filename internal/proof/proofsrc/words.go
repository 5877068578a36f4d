package proofsrc

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/wording"
)

// maxText bounds what is kept of a declaration to show its change.
const maxText = 4 << 10

// A Word is a token as it bears on meaning. A bound variable is spelt by the number of its binder.
type Word struct {
	Text  string
	Name  bool // it is a name, and no variable
	Depth int  // in brackets

	at int
}

// A reading spells pieces of one file in turn. A later piece sees the variables of the earlier ones.
type reading struct {
	*parser
	words []Word
	bound []binding
	count int
	terms []term
	// whole keeps the attributes that are only hints to a verifier, since some are trust sites.
	whole bool
}

type binding struct {
	binder
	name   string
	number int
}

// CoqWords reads a term as Coq prints it under Printing All.
func CoqWords(term string) []Word {
	p := &parser{file: &tree.File{Text: term}, language: Coq, printed: true}
	p.tokens = lex(term, lexCoq, nil)
	r := reading{parser: p}
	return r.read(span.Of(0, len(p.tokens)), -1, -1)
}

// read spells a piece, less the token name. Its parameters start at the token params.
func (r *reading) read(piece span.Span, name, params int) []Word {
	piece.End = min(piece.End, len(r.tokens))
	binders, from := r.binders(piece, params), len(r.words)
	var open []int
	steps, typeEnd := r.asides(piece), 0
	for i := piece.Start; i < piece.End; i++ {
		if next := max(r.skip(i, piece.End), steps[i]); next > i {
			i = next - 1
			continue
		}
		if r.class(i) == closer && len(open) > 0 {
			open = open[:len(open)-1]
		}
		w, group := Word{Text: r.at(i), Name: r.class(i) == word, Depth: len(open), at: i}, -1
		if len(open) > 0 {
			group = open[len(open)-1]
		}
		if b, binds := binders[i]; binds {
			r.count++
			r.bound = append(r.bound, binding{b, w.Text, r.count})
			w.Text, w.Name = "$", false
		} else if w.Name {
			r.variable(&w, group, i < typeEnd)
		} else if _, typed := binders[i-1]; w.Text == ":" && (r.language == Rust && typed || r.language == Dafny && r.at(group) != "[") {
			typeEnd = max(typeEnd, r.afterType(i+1))
		}
		if r.class(i) == opener {
			open = append(open, i)
		}
		if i != name {
			r.words = append(r.words, w)
		}
	}
	return r.words[from:]
}

// asides gives the runs of tokens that bear on no meaning: the token after each, by its first.
func (r *reading) asides(piece span.Span) map[int]int {
	switch {
	case r.language == Rust:
		return r.messages(piece)
	case r.language == Dafny && !r.whole:
		steps := r.proofSteps(piece)
		r.addSpareBrackets(steps, piece)
		return steps
	}
	return nil
}

// variable respells a word that starts with a bound variable. In `byte: byte` the type is not the variable.
func (r *reading) variable(w *Word, group int, inType bool) {
	before, after := r.at(w.at-1), r.at(w.at+1)
	inRecord := r.language == Rust && r.at(group) == "{" && oneOf(before, "{", ",") && r.class(group-1) == word && isCapitalised(r.at(group-1))
	isLabel := inRecord && after == ":" || after == ":=" && (r.language != Dafny || r.at(group) == "(") && oneOf(before, "(", "{", ",", ";", "with")
	if r.isMember(w.at) || r.language == Rust && before == "::" || isLabel {
		w.Name = !isLabel
		return
	}
	first, _, _ := strings.Cut(w.Text, ".")
	inType = inType || r.language == Rust && after == "::"
	for _, b := range slices.Backward(r.bound) {
		if b.name != first || !b.known.Holds(w.at) || inType && !b.isType || first == "_" {
			continue
		}
		rest := w.Text[len(first):]
		if inRecord && oneOf(after, ",", "}") { // it names the field too
			rest = ":" + first
		}
		w.Text, w.Name = "$"+strconv.Itoa(b.number)+rest, false
		return
	}
}

// isMember reports whether a word follows a dot, as a field or a method does.
func (p *parser) isMember(i int) bool {
	return p.at(i-1) == "." && p.at(i-2) != "." && (p.gap(i) == "" || p.language == Rust || p.language == Dafny)
}

// skip steps over what only helps a verifier or a compiler, and over a separator that separates nothing.
func (r *reading) skip(i, end int) int {
	text := r.at(i)
	isClause := func(i int) bool { return isVerusClause(r.at(i)) || isDafnyClause(r.at(i)) }
	switch {
	case r.language != Rust && r.language != Dafny:
	case (text == "," || text == ";" && r.language == Dafny) && (i+1 == end || r.class(i+1) == closer && text == "," || isClause(i+1)):
		return i + 1
	case r.whole:
	case text == "decreases" && (r.language == Dafny || r.isVerus) && !r.isMember(i):
		// Verus defines a function only where its `when` holds.
		for i++; i < end && r.class(i) != closer && !isClause(i) && r.at(i) != "when"; {
			i = r.after(i)
		}
	case r.language == Dafny && r.isDafnyAttribute(i) && r.at(i+2) != "autocontracts":
		return r.after(i)
	case r.language == Dafny && (text == "opaque" || text == "ghost" && r.at(i+1) != "method" || text == "method" && oneOf(r.at(i-1), "function", "predicate")),
		r.language == Rust && oneOf(text, "open", "closed", "uninterp", "broadcast") && r.class(i+1) == word:
		return i + 1
	case r.language == Rust && text == "pub" && r.at(i+1) == "(":
		return r.after(i + 1)
	case r.language == Rust && text == "pub":
		return i + 1
	case r.language == Rust && text == "#":
		return r.skipHint(i)
	}
	return i
}

func (p *parser) skipHint(i int) int {
	group := i + 1
	if p.at(group) == "!" {
		group++
	}
	name := group + 1
	if oneOf(p.at(name), "verifier", kani) {
		name += 2
	} else if p.reads(name, "cfg_attr", "(") && p.reads(name+3, ",", "derive") && p.after(name+5) == p.pair(name+1) {
		name += 4
	}
	// A derive says nothing by itself: an impl that takes its place is pinned, or is a site.
	if p.at(group) == "[" && oneOf(p.at(name), "doc", "inline", "allow", "warn", "must_use", "deprecated", "trigger", "auto", "rlimit", "spinoff_prover",
		"opaque", "nonlinear", "loop_isolation", "solver", "external_body", "derive", "track_caller", "cold", "expect", "rustfmt") {
		return p.after(group)
	}
	return i
}

func spelling(words []Word) string {
	var text strings.Builder
	for _, w := range words {
		text.WriteString(w.Text)
		text.WriteByte(' ')
	}
	return text.String()
}

// text gives tokens as they are written, less the first line's indentation.
func (p *parser) text(r span.Span) string {
	if r.End = min(r.End, len(p.tokens)); r.Empty() {
		return ""
	}
	start := int(p.tokens[r.Start].start)
	line := p.file.Text[strings.LastIndexByte(p.file.Text[:start], '\n')+1 : start]
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return Shown(strings.ReplaceAll(p.file.Text[start:p.tokens[r.End-1].end], "\n"+indent, "\n"))
}

// Shown makes a statement's text fit to be stored.
func Shown(text string) string { return wording.Head(mask.Redact(text), maxText) }
