package jsscan

import (
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/tree"
)

// An analysis is what one file holds, whoever imports it.
type analysis struct {
	sites      []site
	imports    []dependency
	unresolved []detrule.Unresolved
	ignores    []finding.Suppression
	err        error // why it was not checked
}

// A site is an operation in a file.
type site struct {
	effect
	operation  string
	line       int
	start, end int // offsets in the file
}

type dependency struct {
	specifier string
	line      int
}

func (a *analysis) unresolve(line int, call, reason string) {
	a.unresolved = append(a.unresolved, detrule.Unresolved{Line: line, Call: call, Reason: reason})
}

// A scanner reads one compiled file.
type scanner struct {
	analysis
	program
	opts      Options
	file      *tree.File
	sourceMap *sourceMap
	aliases   map[string][]alias
	reporting bool // false in the first pass, which only learns aliases
	seen      map[siteKey]bool
}

type siteKey struct {
	line            int
	rule, operation string
}

func analyze(file *tree.File, opts Options) analysis {
	s := scanner{opts: opts, file: file, aliases: map[string][]alias{}, seen: map[siteKey]bool{}}
	text, directives := tagDirectives(file.Text)
	code, encoded, err := compile(file.Path, text)
	if s.err = err; err == nil {
		s.program, s.sourceMap = lex(code), newSourceMap(file, code, encoded)
		s.readDeclarations()
		s.walk()
		s.reporting = true
		s.walk()
	}
	if err == nil || opts.Text {
		s.ignores = ignores(file, s.comments(directives))
	}
	s.matchText()
	return s.analysis
}

func (s *scanner) walk() {
	for i := 0; i < len(s.tokens); i++ {
		switch s.kind(i) {
		case kindNumber:
			s.number(i)
		case kindWord:
			if s.kind(i-1) == '.' {
				s.method(i, i+1)
			} else if end, ok := s.declarationEnd(i); ok {
				i = end
			} else if !s.keyword(i) {
				s.reference(i)
			}
		case kindString:
			if s.kind(i-1) == '[' && s.kind(i+1) == ']' {
				s.method(i, i+2)
			}
		}
	}
}

// keyword reports async and await, which esbuild follows with a space only where they are keywords or operands.
func (s *scanner) keyword(i int) bool {
	word := s.text(i)
	if word != "async" && word != "await" || s.kind(i+1) == 0 || s.tokens[i+1].start == s.tokens[i].end {
		return false
	}
	switch s.text(i + 1) {
	case "in", "instanceof", "of", "as", "=", "}":
		return false
	}
	if word == "async" && strings.IndexByte("ws(*[", s.kind(i+1)) < 0 {
		return false
	}
	s.report(i, word, asynchronous())
	return true
}

// number reads the literal from the source, since esbuild prints 1.0 as 1 and 1000 as 1e3.
func (s *scanner) number(i int) {
	if !s.reporting || !s.opts.Strict {
		return
	}
	at := s.sourceMap.source(s.tokens[i].start)
	text := strings.TrimLeft(s.file.Text[at:], "+- ")
	if literal := numberAt(text); isFloat(literal) {
		s.add(len(s.file.Text)-len(text), literal, floatLiteral())
	}
}

func isFloat(literal string) bool {
	return strings.Contains(literal, ".") || strings.Contains(literal, "-")
}

// method reports a call, on any value, of a method that only dates and locale-aware values have.
func (s *scanner) method(name, open int) {
	if s.kind(open) == '.' {
		open++
	}
	if !s.reporting || s.kind(open) != '(' {
		return
	}
	if e := methodEffect(s.name(name), call{&s.program, open}); e.rule != nil && !s.definesMethod(s.name(name)) {
		s.report(name, s.name(name), e)
	}
}

// definesMethod reports whether the file has a method of its own by this name, which a call more likely means.
func (s *scanner) definesMethod(name string) bool {
	if strings.Contains(name, "ocale") {
		return false
	}
	for i := range s.tokens {
		if s.kind(i) == kindWord && s.text(i) == name && s.text(i-1) != "function" && s.isMethodName(i) {
			return true
		}
	}
	return false
}

func (s *scanner) isMethodName(i int) bool {
	return s.kind(i+1) == '(' && s.kind(s.pair(i+1)+1) == '{' && s.text(i-1) != "extends"
}

func (s *scanner) line(i int) int {
	return s.file.LineAt(s.sourceMap.source(s.tokens[i].start))
}

func (s *scanner) report(i int, operation string, e effect) {
	if s.reporting && (s.opts.Strict || !e.isStrict()) {
		s.add(s.sourceMap.source(s.tokens[i].start), operation, e)
	}
}

// add records an operation at an offset of the source, once for each line.
func (s *scanner) add(at int, operation string, e effect) {
	key := siteKey{s.file.LineAt(at), e.rule.ID, operation}
	if s.seen[key] {
		return
	}
	s.seen[key] = true
	end := at + max(1, len(wordAt(s.file.Text[at:])))
	if spelling := strings.TrimSuffix(operation, "()"); strings.HasPrefix(s.file.Text[at:], spelling) {
		end = at + len(spelling)
	}
	s.sites = append(s.sites, site{e, operation, key.line, at, min(end, len(s.file.Text))})
}
