package proofsrc

import (
	"slices"
	"strings"
)

// A condition is a cfg, cfg! or cfg_attr whose predicate names a verifier.
type condition struct {
	at       int // the word cfg or cfg_attr
	verifier string
	// The verifier's name stands under an odd number of nots, or an even one.
	negated, affirmed bool
}

// verifierOfCfg gives the verifier that sets a configuration name, or "".
func verifierOfCfg(name string) string {
	switch name {
	case kani:
		return kani
	case "verus_keep_ghost", "verus_keep_ghost_body", "verus_only":
		return verus
	}
	return ""
}

func cfgKind(verifier string) string {
	if verifier == kani {
		return "cfg(kani)"
	}
	return "cfg(verus_keep_ghost)"
}

// readPredicate notes the verifier that the predicate at i names. It is off when no ordinary
// build, which has neither a verifier nor tests, can meet it.
func (p *parser) readPredicate(i, depth int, negated bool, c *condition) (off bool) {
	const deepest = 32
	name := p.at(i)
	if p.at(i+1) != "(" || depth > deepest {
		if verifier := verifierOfCfg(name); verifier != "" && p.at(i+1) != "=" {
			if c.negated, c.affirmed = c.negated || negated, c.affirmed || !negated; c.verifier != kani { // Kani's rule is the stricter
				c.verifier = verifier
			}
			return !negated
		}
		return name == "test" && !negated
	}
	negated = negated != (name == "not")
	needsAll := (name == "any") == negated
	off = !needsAll
	for at := i + 2; at < p.pair(i+1); at = p.after(at) {
		if p.class(at) != word {
			continue
		}
		if part := p.readPredicate(at, depth+1, negated, c); needsAll {
			off = off || part
		} else {
			off = off && part
		}
	}
	return off
}

// A cfgFile finds where the code that a verifier sees is not the code that runs.
type cfgFile struct {
	*parser
	conditions []condition
	unbuilt    map[int]bool // the first tokens of the items, and the braces of the blocks, that no ordinary build has
	byName     map[string][]decl
}

// cfgSites marks the conditions that give running code another form under a verifier. What
// only the verifier or the tests have, such as a module of harnesses, is no such code.
func (p *parser) cfgSites() {
	if text := p.file.Text; !strings.Contains(text, kani) && !strings.Contains(text, "verus_") {
		return
	}
	f := cfgFile{parser: &parser{file: p.file, language: Rust, tokens: p.tokens}, unbuilt: map[int]bool{}, byName: map[string][]decl{}}
	if whole := f.findConditions(); whole || len(f.conditions) == 0 {
		return
	}
	f.rustItems()
	var open []decl
	for _, d := range f.decls {
		if outer := enclosing(&open, d.first); outer.keyword != "" && f.isUnbuilt(outer) {
			f.unbuilt[d.first] = true
		}
		open, f.byName[f.twinName(d)] = append(open, d), append(f.byName[f.twinName(d)], d)
	}
	open = nil
	next := 0
	for _, c := range f.conditions {
		for ; next < len(f.decls) && f.decls[next].first <= c.at; next++ {
			enclosing(&open, f.decls[next].first)
			open = append(open, f.decls[next])
		}
		if enclosing(&open, c.at); f.differs(c, open, next) {
			p.marks = append(p.marks, mark{at: c.at, kind: cfgKind(c.verifier), verifier: c.verifier})
		}
	}
}

// findConditions reports whether the whole file is left out of an ordinary build.
func (f *cfgFile) findConditions() (whole bool) {
	for i := range f.tokens {
		c, predicate := condition{at: i}, i+2
		switch name := f.at(i); {
		case name == "cfg" && f.at(i+1) == "!" && f.class(i+2) == opener:
			predicate++
		case name == "cfg_select" && f.at(i+1) == "!":
			for at := i + 3; at < f.pair(i+2); at = f.after(at) {
				if f.class(at) == word && oneOf(f.at(at-1), "{", "}", ",") {
					f.readPredicate(at, 0, true, &c)
				}
			}
			c.negated, predicate = true, i
		case (name == "cfg" || name == "cfg_attr") && f.at(i+1) == "(" && oneOf(f.at(i-1), "[", ","):
		default:
			if name == "test" && f.reads(i-2, "#", "[", "test", "]") {
				f.unbuilt[f.attributesStart(i-1)] = true
			}
			continue
		}
		if off := f.readPredicate(predicate, 0, false, &c); off && f.reads(i-1, "[", "cfg", "(") {
			start := f.attributesStart(i - 1)
			f.unbuilt[start] = true
			if f.at(i-2) == "!" {
				whole, f.unbuilt[start-1] = whole || start == 0, true
			}
			c.negated = false
		}
		if c.verifier != "" && (c.negated || c.affirmed) {
			f.conditions = append(f.conditions, c)
		}
	}
	return whole
}

// attributesStart goes back from an attribute's bracket to the first of the attributes of its sort that stand together.
func (f *cfgFile) attributesStart(bracket int) int {
	if f.at(bracket-1) != "!" {
		return f.rustItemStart(bracket - 1)
	}
	for f.at(bracket-3) == "]" && f.at(f.pair(bracket-3)-1) == "!" {
		bracket = f.pair(bracket - 3)
	}
	return bracket - 2
}

func (f *cfgFile) isUnbuilt(d decl) bool {
	return d.harness || f.unbuilt[d.first] || d.body > 0 && f.unbuilt[d.body]
}

// differs judges a condition among the items that hold it. The declarations from next on start after it.
func (f *cfgFile) differs(c condition, open []decl, next int) bool {
	var item, around decl // what the attribute is on, and what holds that
	if n := len(open) - 1; n >= 0 && c.at < open[n].nameAt {
		item, open = open[n], open[:n]
	}
	if len(open) > 0 {
		around = open[len(open)-1]
	}
	if item.harness || around.keyword != "" && f.isUnbuilt(around) {
		return false
	}
	if f.at(c.at) == "cfg_attr" {
		return (item.keyword == "" || !f.isUnbuilt(item)) && f.changesCode(c.at+1)
	}
	subject := c.at
	if f.at(c.at-1) == "[" {
		for subject = f.after(c.at - 1); f.reads(subject, "#", "["); {
			subject = f.after(subject + 1)
		}
	}
	if c.verifier == verus {
		members := slices.DeleteFunc(f.members(item, next), func(d decl) bool { return !f.isExec(d) && d.keyword != "mod" })
		return f.isExec(around) && !f.isGhost(subject) && (item.keyword != "fn" || f.isExec(item)) || f.hasTwin(item, members)
	}
	switch {
	case c.negated || subject == c.at:
		return true
	case f.at(c.at-2) == "!" || f.reads(subject, "use", kani):
		return false
	case oneOf(around.keyword, "fn", "const", "static", "struct", "enum", "union"): // even an item or an import here hides the outer one
		return true
	case item.keyword != "":
		return f.hasTwin(item, f.members(item, next))
	case f.at(c.at-3) == "if": // in cfg_if!
		return f.at(f.after(subject)) == "else"
	}
	return around.keyword == "macro_rules" && !oneOf(f.at(subject), "use", "pub", "extern")
}

// changesCode reports whether the attributes of a cfg_attr choose a file, a layout or a further condition.
func (f *cfgFile) changesCode(group int) bool {
	for at := group + 2; at < f.pair(group); at = f.after(at) {
		if f.at(at-1) == "," && (oneOf(f.at(at), "path", "cfg", "repr") || f.at(at) == "cfg_attr" && f.at(at+1) == "(" && f.changesCode(at+1)) {
			return true
		}
	}
	return false
}

func (f *cfgFile) isExec(d decl) bool {
	for i := d.first; i < d.nameAt; i++ {
		if oneOf(f.at(i), "proof", "spec", "axiom") {
			return false
		}
	}
	return d.keyword == "fn"
}

// isGhost reports whether a statement of Verus is erased before the code runs.
func (f *cfgFile) isGhost(i int) bool {
	return oneOf(f.at(i), "proof", "proof_decl", "proof_with", "assert", "assume", "reveal", "reveal_with_fuel", "broadcast") && !f.reads(i, "assert", "!") ||
		f.at(i) == "let" && oneOf(f.at(i+1), "ghost", "tracked") || f.at(i) == "use"
}

// twinName leaves out the trait, since a type's own method hides a trait's.
func (f *cfgFile) twinName(d decl) string { return d.keyword + " " + WithoutTrait(d.name) }

// members gives the items of an impl, and any other item itself.
func (f *cfgFile) members(item decl, next int) (members []decl) {
	if item.keyword != "impl" {
		return []decl{item}
	}
	for ; next < len(f.decls) && f.decls[next].first < item.last; next++ {
		members = append(members, f.decls[next])
	}
	return members
}

// hasTwin reports whether an ordinary build has something else under the name of one of an item's members.
func (f *cfgFile) hasTwin(item decl, members []decl) bool {
	if item.keyword == "macro_rules" && oneOf(f.at(item.nameAt), "assert", "assert_eq", "assert_ne", "panic", "unreachable", "debug_assert") {
		return true
	}
	return slices.ContainsFunc(members, func(d decl) bool {
		return slices.ContainsFunc(f.byName[f.twinName(d)], func(other decl) bool {
			// The methods of two traits, such as Debug's and Display's fmt, do not hide each other.
			hides := other.name == d.name || !strings.Contains(d.name, " as ")
			return hides && (other.first < item.first || other.first > item.last) && (!f.isUnbuilt(other) || !f.isUnbuilt(item))
		})
	})
}

// WithoutTrait turns "m::<Till as Door>::open" into "m::Till::open".
func WithoutTrait(name string) string {
	outer, rest, _ := strings.Cut(name, "<")
	own, rest, _ := strings.Cut(rest, " as ")
	_, inner, _ := strings.Cut(rest, ">")
	return outer + own + inner
}
