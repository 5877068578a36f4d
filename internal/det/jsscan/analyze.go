package jsscan

import (
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A site is an operation in a file.
type site struct {
	effect
	operation  string
	line       int
	token      int
	start, end int   // offsets in the file
	logged     bool  // a time that only logs and metrics get
	absorbed   bool  // a time that only the next step gets
	stamps     bool  // a time that only labels a record
	steers     bool  // a setting that chooses a branch
	changes    state // if set, the site counts only for a root that reads this
}

// A dependency is an import of another file.
type dependency struct {
	specifier string
	name      string // the export that a symbol stands for
	at        int    // the specifier's token
}

// A scanner reads one file, whoever imports it.
type scanner struct {
	program
	outline
	module        *module
	opts          Options
	file          *tree.File // nil if it cannot be read
	err           error      // why it was not checked
	sourceMap     *sourceMap
	aliases       map[string][]alias
	types         map[string][]symbol // read when first needed
	reporting     bool                // false in the first pass, which only learns aliases
	runsInSandbox bool                // it uses what only a Temporal workflow can
	ignores       []finding.Suppression
}

func (s *scanner) analyze() {
	text, directives := tagDirectives(s.file.Text)
	code, encoded, err := compile(s.file.Path, text)
	if s.err = err; err == nil {
		s.program, s.sourceMap = lex(code), newSourceMap(s.file, code, encoded)
		s.aliases, s.symbols, s.exports = map[string][]alias{}, map[string][]symbol{}, map[string][]symbol{}
		s.places, s.declares = map[string][]int{}, map[int]bool{}
		s.yields, s.fates = map[int]bool{}, map[int]fate{}
		s.divide()
		s.readDeclarations()
		s.index()
		s.walk()
		s.reporting = true
		s.walk()
		s.attachSetup()
		s.findLostWrites()
		s.findTemporalWorkflows()
	}
	if err == nil || s.opts.Text {
		s.ignores = ignores(s.file, s.comments(directives))
	}
	s.matchText()
}

func (s *scanner) walk() {
	for i := 0; i < len(s.tokens); i++ {
		switch s.kind(i) {
		case kindNumber:
			s.number(i)
		case '*':
			if s.doubled(i, "*") {
				s.report(i, "**", s.powerOperator(i))
			}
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
		s.add(s.owner(i), len(s.file.Text)-len(text), literal, floatLiteral())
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
	if s.name(name) == "now" && s.text(name-2) == "unsafe" && s.runner == temporal {
		s.report(name, "unsafe.now", clock())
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
	if s.reporting && e.rule != nil && (s.opts.Strict || !e.isStrict()) {
		s.record(s.owner(i), i, operation, e)
	}
}

// record gives a part the operation at a token.
func (s *scanner) record(p *part, i int, operation string, e effect) *site {
	found := s.add(p, s.sourceMap.source(s.tokens[i].start), operation, e)
	found.token = i
	found.logged = e.rule == &detrule.Clock && s.logged(i, maxHops)
	found.absorbed = e.rule == &detrule.Clock && s.feedsNextStep(i)
	found.stamps = e.rule == &detrule.Clock && s.stamps(i)
	found.steers = e.rule == &detrule.Environment && s.steers(i, maxHops)
	return found
}

// add gives a part the operation at an offset of the source.
func (s *scanner) add(p *part, at int, operation string, e effect) *site {
	end := at + max(1, len(wordAt(s.file.Text[at:])))
	if spelling := strings.TrimSuffix(operation, "()"); strings.HasPrefix(s.file.Text[at:], spelling) {
		end = at + len(spelling)
	}
	found := &site{effect: e, operation: operation, line: s.file.LineAt(at), start: at, end: min(end, len(s.file.Text))}
	p.sites = append(p.sites, found)
	return found
}
