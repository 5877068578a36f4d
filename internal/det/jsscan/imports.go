package jsscan

import (
	"strings"

	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// A binding is a name that an import or a re-export takes from a module.
type binding struct {
	property string // "default" for the whole module
	local    string // "" in a re-export
	exported string // in a re-export
	at       int
}

// declarationEnd reports whether an import or re-export begins at i, and gives the index of its specifier.
func (s *scanner) declarationEnd(i int) (int, bool) {
	word := s.text(i)
	if word != "import" && word != "export" || s.tokens[i].parent >= 0 {
		return 0, false
	}
	switch next := s.kind(i + 1); {
	case word == "import" && next == kindString:
		return i + 1, true
	case next != '{' && next != '*' && (word == "export" || next != kindWord):
		return 0, false
	}
	for ; s.kind(i) != ';' && s.kind(i) != 0; i = max(i, s.pair(i)) + 1 {
		if s.text(i) == "from" && s.kind(i+1) == kindString {
			return i + 1, true
		}
	}
	return 0, false
}

// readDeclarations handles the static imports, which hold for the whole file wherever they stand.
func (s *scanner) readDeclarations() {
	var declarations [][2]int
	used := map[string]bool{}
	for i := 0; i < len(s.tokens); i = max(i, s.pair(i)) + 1 {
		if end, ok := s.declarationEnd(i); ok {
			declarations = append(declarations, [2]int{i, end})
			for _, b := range s.bindings(i, end) {
				used[b.local] = false
			}
		}
	}
	typed := isTypeScript(s.file.Path)
	if typed && len(used) > 0 {
		s.markUsed(used)
	}
	for _, d := range declarations {
		bindings := s.bindings(d[0], d[1])
		if typed && d[1] > d[0]+1 && s.onlyTypes(bindings, used, s.name(d[1])) {
			continue
		}
		s.reporting = true
		target, followed := s.imported(d[1])
		s.reporting = false
		if followed && d[1] == d[0]+1 {
			s.parts[0].loads = append(s.parts[0].loads, dependency{specifier: s.name(d[1]), at: d[1]})
		}
		for _, b := range bindings {
			s.declareImport(b, d[1], target, followed)
		}
		if target != "" {
			s.bindImports(bindings, target)
		}
	}
}

// declareImport makes a symbol of a binding of the import whose specifier is at a token.
func (s *scanner) declareImport(b binding, specifier int, target string, followed bool) {
	sym := symbol{part: s.owner(specifier), to: len(s.tokens)}
	if followed {
		sym.part, sym.link = nil, dependency{s.name(specifier), b.property, specifier}
		if s.kind(b.at) == '*' || s.text(b.at-1) == "as" {
			sym.link.name = everything
		}
	} else if target != "" {
		sym.global = member(target, b.property)
	}
	switch {
	case b.local != "":
		s.symbols[b.local] = append(s.symbols[b.local], sym)
	case s.kind(b.at) != '*':
		s.exports[b.exported] = append(s.exports[b.exported], sym)
	case followed:
		s.stars = append(s.stars, sym.link)
	}
}

// taken lists the exports that are used of the module which is loaded with the specifier at i. "" is its loading alone.
func (s *scanner) taken(i int) []string {
	if s.kind(i-1) != '(' {
		return []string{""}
	}
	first, last := i-2, s.pair(i-1)
	if s.text(first-1) == "await" {
		first--
	}
	var uses []int
	switch {
	case s.spelling(i-2) == "require" && s.property(last) != "":
		return []string{s.property(last)}
	case s.kind(first-1) != '=' || !s.is(last+1, ";,"):
	case s.kind(first-2) == '}':
		for _, key := range s.items(s.pair(first - 2)) {
			uses = append(uses, key-2)
		}
	case wordlist.In(s.text(first-3), "const let var") && s.text(first-4) != "export":
		uses = s.placesIn(s.text(first-2), s.scope(first-1))
	}
	var names []string
	for _, at := range uses {
		if s.kind(at+2) != kindWord || s.kind(first-2) != '}' && s.kind(at+1) != '.' {
			return []string{"", everything}
		}
		names = append(names, s.text(at+2))
	}
	if names == nil {
		return []string{"", everything}
	}
	return names
}

func (s *scanner) markUsed(used map[string]bool) {
	for i := 0; i < len(s.tokens); i++ {
		if s.kind(i) != kindWord || s.kind(i-1) == '.' {
			continue
		}
		if end, ok := s.declarationEnd(i); ok {
			i = end
		} else if already, imported := used[s.text(i)]; imported && !already {
			used[s.text(i)] = true
		}
	}
}

// onlyTypes reports whether TypeScript would erase an import, because no value of it is used.
// A forbidden module is excused only if the file does mention the names, and so uses them as types.
func (s *scanner) onlyTypes(bindings []binding, used map[string]bool, specifier string) bool {
	forbidden := moduleEffect(builtinName(specifier)).rule != nil
	for _, b := range bindings {
		if b.local == "" || used[b.local] {
			return false
		}
		if forbidden && (s.opts.Strict || strings.Count(s.file.Text, b.local) <= 1+strings.Count(specifier, b.local)) {
			return false
		}
	}
	return true
}

func (s *scanner) bindings(start, end int) []binding {
	var bindings []binding
	for i := start + 1; i < end-1; i = max(i, s.pair(i)) + 1 {
		switch {
		case s.kind(i) == '{':
			for _, item := range s.items(i) {
				b := binding{property: s.name(item), local: s.text(item), at: item}
				if s.text(item+1) == "as" {
					b.local = s.text(item + 2)
				}
				bindings = append(bindings, b)
			}
		case s.kind(i) == kindWord && s.text(i) != "as", s.kind(i) == '*' && s.text(i+1) != "as":
			bindings = append(bindings, binding{property: "default", local: s.text(i), at: i})
		}
	}
	if s.text(start) == "export" {
		for i := range bindings {
			bindings[i].local, bindings[i].exported = "", strings.Trim(bindings[i].local, `"`)
		}
	}
	return bindings
}

func (s *scanner) bindImports(bindings []binding, module string) {
	for _, b := range bindings {
		target := module
		if b.property != "default" {
			target = member(module, b.property)
		}
		if b.local != "" {
			s.bind(b.local, target, alias{to: len(s.tokens)})
		}
		// A re-export has no use to point at.
		operation, e := classify(target, usage{call: call{&s.program, -1}})
		if e.rule != nil && b.local == "" && (s.opts.Strict || !e.isStrict()) {
			s.add(s.owner(b.at), s.sourceMap.source(s.tokens[b.at].start), operation, e)
		}
	}
}

// load handles the arguments of require or import, and gives the name by which the module is judged, if any.
func (s *scanner) load(open int) string {
	if s.kind(open+1) != kindString || s.kind(open+2) != ')' && s.kind(open+2) != ',' {
		s.unknown(open-1, "import(...)", "the module's name is computed")
		return ""
	}
	target, followed := s.imported(open + 1)
	if p := s.owner(open); followed && s.reporting {
		p.loads = append(p.loads, dependency{specifier: s.name(open + 1), at: open + 1})
	}
	return target
}

// imported judges the import of the specifier at i. For a known package, or one of Node's modules that
// is pure in part, it gives the name under which its members are judged. Any other is to be followed.
func (s *scanner) imported(i int) (target string, followed bool) {
	name := builtinName(s.name(i))
	if e := moduleEffect(name); e.rule != nil {
		s.report(i, "module "+name, e)
		return "", false
	}
	switch name {
	case "crypto", "process", "os", "path", "module":
		return name, false
	case "perf_hooks", "timers":
		return globalObject, false
	case "assert", "buffer", "events", "querystring", "stream", "string_decoder", "url", "util":
		return "", false
	}
	target, known := knownPackage(s.name(i))
	return target, !known && !s.opts.Text
}

// builtinName reduces "node:fs/promises" to "fs".
func builtinName(specifier string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(specifier, "node:"), "/")
	return name
}
