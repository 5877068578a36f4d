package jsscan

import "strings"

// A binding is a name that an import or a re-export takes from a module.
type binding struct {
	property string // "default" for the whole module
	local    string // "" in a re-export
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
		target := s.module(d[1])
		s.reporting = false
		if target != "" {
			s.bindImports(bindings, target)
		}
	}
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
				b := binding{s.name(item), s.text(item), item}
				if s.text(item+1) == "as" {
					b.local = s.text(item + 2)
				}
				bindings = append(bindings, b)
			}
		case s.kind(i) == kindWord && s.text(i) != "as", s.kind(i) == '*' && s.text(i+1) != "as":
			bindings = append(bindings, binding{"default", s.text(i), i})
		}
	}
	if s.text(start) == "export" {
		for i := range bindings {
			bindings[i].local = ""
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
			s.add(s.sourceMap.source(s.tokens[b.at].start), operation, e)
		}
	}
}

// load handles the arguments of require or import, and gives the name by which the module is judged, if any.
func (s *scanner) load(open int) string {
	if s.kind(open+1) != kindString || s.kind(open+2) != ')' && s.kind(open+2) != ',' {
		s.unknown(open-1, "import(...)", "the module's name is computed")
		return ""
	}
	return s.module(open + 1)
}

// module records the import of the specifier at i. For one of Node's modules
// that is pure in part, it gives the name under which its members are judged.
func (s *scanner) module(i int) string {
	name := builtinName(s.name(i))
	if e := moduleEffect(name); e.rule != nil {
		s.report(i, "module "+name, e)
		return ""
	}
	switch name {
	case "crypto", "process", "os", "path", "module":
		return name
	case "perf_hooks", "timers":
		return globalObject
	case "assert", "buffer", "events", "querystring", "stream", "string_decoder", "url", "util":
		return ""
	}
	if s.reporting && !s.opts.Text {
		s.imports = append(s.imports, dependency{s.name(i), s.line(i)})
	}
	return ""
}

// builtinName reduces "node:fs/promises" to "fs".
func builtinName(specifier string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(specifier, "node:"), "/")
	return name
}
