// Package pattern has regular expressions for tables: each is compiled on first use, and an empty cell matches nothing.
package pattern

import (
	"regexp"
	"regexp/syntax"
	"sync"

	"github.com/assay-dev/assay/internal/sys/memo"
)

// A Pattern is safe for concurrent use. A nil one matches nothing.
type Pattern struct {
	Regexp func() *regexp.Regexp
	needed func() []string
}

// New takes an expression that is known to be valid.
func New(expr string) *Pattern {
	return &Pattern{memo.Regexp(expr), sync.OnceValue(func() []string {
		parsed, err := syntax.Parse(expr, syntax.Perl)
		if err != nil {
			return nil // compiling it says what is wrong
		}
		return needs(parsed)
	})}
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
