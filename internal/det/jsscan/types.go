package jsscan

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// esbuild drops types, so they are read from the source. A match in a comment or a string at worst names a class too many.
var (
	annotation = memo.Regexp(`([\w$]+)[?!]?: *(?:readonly |(?:Readonly)?(?:Array|Set)<)?([A-Z][\w$]*)`)
	instance   = memo.Regexp(`([\w$]+) *= *new ([A-Z][\w$]*)`)
	// In both, a variable takes the elements of a collection.
	loopVariable     = memo.Regexp(`for (?:await )?\((?:const|let) ([\w$]+) of (?:[\w$]+\.)*([\w$]+)\)`)
	callbackVariable = memo.Regexp(`([\w$]+)\.(?:map|flatMap|forEach|filter|find|some|every)\(\s*(?:async )?\(?([\w$]+)`)
	namedTypes       = memo.Regexp(`import\s+(?:type\s+)?\{([^}]*)\}\s*from\s*["']([^"']+)`)
)

// readTypes gives, for each name whose class the text shows, the symbols of its types. A collection counts as its elements.
func (s *scanner) readTypes() map[string][]symbol {
	imported := map[string][]symbol{}
	for _, m := range namedTypes().FindAllStringSubmatch(s.file.Text, -1) {
		if _, known := knownPackage(m[2]); known {
			continue
		}
		for item := range strings.SplitSeq(m[1], ",") {
			if words := strings.Fields(strings.TrimPrefix(strings.TrimSpace(item), "type ")); len(words) > 0 {
				imported[words[len(words)-1]] = []symbol{{link: dependency{specifier: m[2], name: words[0]}}}
			}
		}
	}
	types := map[string][]symbol{}
	give := func(name string, symbols []symbol) {
		for _, sym := range symbols {
			if !slices.Contains(types[name], sym) {
				types[name] = append(types[name], sym)
			}
		}
	}
	named := instance().FindAllStringSubmatch(s.file.Text, -1)
	if isTypeScript(s.file.Path) {
		named = append(named, annotation().FindAllStringSubmatch(s.file.Text, -1)...)
	}
	for _, m := range named {
		give(m[1], append(s.visible(m[2], -1), imported[m[2]]...))
	}
	for _, m := range loopVariable().FindAllStringSubmatch(s.file.Text, -1) {
		give(m[1], types[m[2]])
	}
	for _, m := range callbackVariable().FindAllStringSubmatch(s.file.Text, -1) {
		give(m[2], types[m[1]])
	}
	return types
}

// typesOf gives the classes that the name at i may have.
func (s *scanner) typesOf(i int) []symbol {
	if s.types == nil {
		s.types = s.readTypes()
	}
	return s.types[s.spelling(i)]
}

// typedEdges finds, once, the classes whose methods p calls on a parameter or a field that is annotated with one.
func (g *graph) typedEdges(p *part) []edge {
	m := p.module
	if p.typedLinked || len(p.mentions) == 0 || !isTypeScript(m.path) {
		return p.typed
	}
	p.typedLinked = true
	for _, at := range p.mentions {
		if m.kind(at-1) != '.' || m.kind(at+1) != '(' || m.isLogCall(at+1) {
			continue
		}
		for _, t := range g.search(&part{}).targets(m, m.typesOf(at-2), m.text(at)) {
			if t.class && t.method(m.text(at)) != nil {
				p.typed = append(p.typed, edge{target: t, at: at})
			}
		}
	}
	return p.typed
}

// builtinMethods belong to the language's own values, and to the responses of fetch.
const builtinMethods = "map filter reduce find findIndex findLast some every flat flatMap forEach sort toSorted reverse slice splice concat join at push pop shift " +
	"includes indexOf has get set keys values entries then catch finally json text arrayBuffer toString toFixed toISOString getTime " +
	"trim split replace replaceAll substring startsWith endsWith toLowerCase toUpperCase padStart padEnd match test"

// unknownReceiver gives the first token of `await a.b.name(`, or the like after return, where name is at i and a is
// a parameter, a local variable or this. It gives -1 for anything else.
func (s *scanner) unknownReceiver(i int) int {
	first := i
	for s.kind(first-1) == '.' {
		first -= 2
	}
	if first == i || s.kind(first) != kindWord || s.kind(i+1) != '(' || !wordlist.In(s.text(first-1), "await return") {
		return -1
	}
	isTools := func(at int) bool {
		name := strings.ToLower(s.spelling(at))
		return s.isStepTools(name) || s.isContext(name)
	}
	// Globals begin with a capital, or have been renamed.
	if s.text(first)[0] < 'a' || len(s.lookup(first)) > 0 || isTools(first) || isTools(i-2) || wordlist.In(s.text(i-2), "this super") {
		return -1
	}
	return first
}

// method gives a class's method, or nil.
func (p *part) method(name string) *part {
	for _, child := range p.children {
		if child.access == method && child.name == name {
			return child
		}
	}
	return nil
}
