package jsscan

import (
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

const globalObject = "globalThis"

// An alias is a local name for a global or a part of one, between two tokens.
// esbuild renames whatever would shadow it there.
type alias struct {
	target   string // such as "Math" or "crypto.subtle"
	from, to int
}

// member names a property of target, so that every way to reach a global spells it the same.
func member(target, property string) string {
	switch {
	case target == globalObject:
		switch property {
		case "window", "self", "global":
			return globalObject
		}
		return property
	case property == "default", target == "crypto" && property == "webcrypto", target == "path" && (property == "posix" || property == "win32"):
		return target
	}
	return target + "." + property
}

// head says what the word at i stands for, if anything of interest, and where that expression ends.
func (s *scanner) head(i int) (target string, next int) {
	word := s.text(i)
	if global, ok := strings.CutPrefix(word, globalPrefix); ok {
		return member(globalObject, global), i + 1
	}
	if word == "import" && !s.isMethodName(i) && s.kind(i+1) != ':' {
		return word, i + 1
	}
	for _, a := range s.aliases[word] {
		if a.from <= i && i <= a.to && !s.isKey(i) && !s.isMethodName(i) && s.kind(i+1) != '=' {
			return a.target, i + 1
		}
	}
	return "", i
}

// reference follows the expression that begins at i through its properties, and judges what it arrives at.
func (s *scanner) reference(i int) {
	target, next := s.head(i)
	if target == "" {
		return
	}
	first := i
	if (target == "require" || target == "import") && s.kind(next) == '(' {
		if target = s.load(next); target == "" {
			return
		}
		next = s.pair(next) + 1
		if s.text(first-1) == "await" {
			first--
		}
		if s.kind(first-1) == '(' && s.pair(first-1) == next && s.kind(next+1) == '.' {
			first, next = first-1, next+1
		}
	}
	target, next = s.properties(target, next)
	if target == "module.createRequire" && s.kind(next) == '(' {
		target, next = "require", s.pair(next)+1
	}
	if name, ok := strings.CutPrefix(target, temporalPackage+"."); ok {
		name, _, _ = strings.Cut(name, ".")
		s.runsInSandbox = s.runsInSandbox || needsSandbox(name)
	}
	use := usage{call: call{&s.program, next}, constructs: s.text(first-1) == "new"}
	operation, e := classify(target, use)
	// To ask whether a function exists, or to supply it, is no use of it.
	probes := s.text(first-1) == "typeof" || s.kind(next) == '=' || s.kind(next) == kindOperator && wordlist.In(s.text(next+1), "void undefined null")
	if e.rule != nil && (s.opts.Strict || !probes || e.rule == &detrule.Environment) {
		s.report(i, operation, e)
	}
	switch {
	case e.rule != nil && !e.isStrict():
	case s.kind(next) == '[' && isNamespace(target):
		s.unknown(i, target+"[...]", "the property is computed")
	case s.kind(next) == '(' && (target == "eval" || target == "Function"):
		s.unknown(i, target, "the code is built at run time")
	default:
		s.assign(first, next, target)
	}
}

func (s *scanner) unknown(i int, what, reason string) {
	if s.reporting {
		p := s.owner(i)
		p.unresolved = append(p.unresolved, detrule.Unresolved{Path: s.file.Path, Line: s.line(i), Call: what, Reason: reason})
	}
}

func (s *scanner) properties(target string, next int) (string, int) {
	for {
		if s.kind(next) == '.' && s.kind(next+1) != kindWord {
			next++ // ?.( or ?.[
		}
		switch {
		case s.kind(next) == '.':
			target, next = member(target, s.text(next+1)), next+2
		case s.kind(next) == '[' && s.kind(next+1) == kindString && s.kind(next+2) == ']':
			target, next = member(target, s.name(next+1)), next+3
		default:
			return target, next
		}
	}
}

// assign learns aliases if the expression from first up to next is, or is one choice for, an assigned value.
func (s *scanner) assign(first, next int, target string) {
	if strings.IndexByte(";,)}:e", s.kind(next)) < 0 || strings.IndexByte("=?:e", s.kind(first-1)) < 0 {
		return
	}
	equals := first - 1
	for ; s.kind(equals) != '='; equals = min(equals, s.pair(equals)) - 1 {
		if equals < 0 || strings.IndexByte(";,([{at", s.kind(equals)) >= 0 {
			return
		}
	}
	scope := s.scope(equals)
	switch {
	case s.kind(equals-1) == '}':
		s.destructure(s.pair(equals-1), target, scope)
	case s.kind(equals-1) == kindWord && s.kind(equals-2) != '.':
		s.bind(s.text(equals-1), target, scope)
	}
}

// scope gives the extent of a name declared at i: its block or, for a parameter, the function.
func (s *scanner) scope(i int) alias {
	open := int(s.tokens[i].parent)
	for s.kind(open) == '{' && (s.kind(open-1) == '(' || s.kind(s.pair(open)+1) == '=') {
		open = int(s.tokens[open].parent) // out of a pattern
	}
	if open < 0 {
		return alias{to: len(s.tokens)}
	}
	end := s.pair(open)
	if s.kind(open) == '(' {
		for end++; s.kind(end) != 0 && strings.IndexByte("{;,)}]", s.kind(end)) < 0; {
			end = max(end, s.pair(end)) + 1
		}
		end = max(end, s.pair(end))
	}
	return alias{from: open, to: end}
}

func (s *scanner) bind(name, target string, scope alias) {
	if !s.reporting {
		scope.target = target
		s.aliases[name] = append(s.aliases[name], scope)
	}
}

// destructure judges each property that the object pattern at open takes from target.
func (s *scanner) destructure(open int, target string, scope alias) {
	for _, key := range s.items(open) {
		value := key
		switch {
		case s.text(key) == "...":
			s.bind(s.text(key+1), target, scope)
			continue
		case s.kind(key) == '[' && s.kind(key+1) == kindString:
			key, value = key+1, s.pair(key)+2
		case s.kind(key+1) == ':':
			value = key + 2
		}
		property := member(target, s.name(key))
		operation, e := classify(property, usage{call: call{&s.program, -1}})
		if e.rule != nil {
			s.report(key, operation, e)
		}
		switch {
		case e.rule != nil && !e.isStrict():
		case s.kind(value) == '{':
			s.destructure(value, property, scope)
		default:
			s.bind(s.text(value), property, scope)
		}
	}
}
