// Package pattern has regular expressions for tables: each is compiled on first use, and an empty cell matches nothing.
package pattern

import (
	"regexp"
	"regexp/syntax"
	"sync"
)

// A Pattern is safe for concurrent use. A nil one matches nothing.
type Pattern struct {
	expr string

	compiling, parsing sync.Once
	compiled           *regexp.Regexp
	parts              []string
}

// New takes an expression that is known to be valid. It is a single literal, so that the compiler
// lays out a package's patterns and nothing is allocated at start-up.
func New(expr string) *Pattern { return &Pattern{expr: expr} }

// Regexp gives the compiled expression.
func (p *Pattern) Regexp() *regexp.Regexp {
	p.compiling.Do(func() { p.compiled = regexp.MustCompile(p.expr) })
	return p.compiled
}

// needed gives texts of which every match holds one, or nil.
func (p *Pattern) needed() []string {
	p.parsing.Do(func() {
		// Compiling it says what is wrong with one that cannot be parsed.
		if parsed, err := syntax.Parse(p.expr, syntax.Perl); err == nil {
			p.parts = needs(parsed)
		}
	})
	return p.parts
}

// In reports whether the text holds a match.
func (p *Pattern) In(text string) bool { return p.mayBeIn(text) && p.Regexp().MatchString(text) }

// Find gives the first match, or "".
func (p *Pattern) Find(text string) string {
	if !p.mayBeIn(text) {
		return ""
	}
	return p.Regexp().FindString(text)
}

// All gives every match.
func (p *Pattern) All(text string) []string {
	if !p.mayBeIn(text) {
		return nil
	}
	return p.Regexp().FindAllString(text, -1)
}

// Group gives the first group that took any text in the first match, or "".
func (p *Pattern) Group(text string) string {
	if !p.mayBeIn(text) {
		return ""
	}
	for i, group := range p.Regexp().FindStringSubmatch(text) {
		if i > 0 && group != "" {
			return group
		}
	}
	return ""
}

// Replace puts a template in place of every match.
func (p *Pattern) Replace(text, template string) string {
	if !p.mayBeIn(text) {
		return text
	}
	return p.Regexp().ReplaceAllString(text, template)
}

// Places gives the offsets of every match and of its groups.
func (p *Pattern) Places(text string) [][]int {
	if !p.mayBeIn(text) {
		return nil
	}
	return p.Regexp().FindAllStringSubmatchIndex(text, -1)
}
