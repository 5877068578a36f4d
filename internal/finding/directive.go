package finding

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/wording"
)

// DirectivePrefix starts an inline suppression.
const DirectivePrefix = "assay:ignore"

// Selectors name rules, each by its ID or as "family/*".
type Selectors []string

// Match reports whether one of the selectors covers the rule id.
func (s Selectors) Match(id string) bool {
	return slices.ContainsFunc(s, func(selector string) bool { return selects(selector, id) })
}

func (s Selectors) String() string { return strings.Join(s, ", ") }

// A Directive is an inline suppression: "assay:ignore RULE[,RULE...] reason".
type Directive struct {
	Rules  Selectors
	Reason string
}

// IsDirective reports whether the text of a comment is meant as a suppression.
func IsDirective(comment string) bool {
	rest, ok := strings.CutPrefix(strings.TrimSpace(comment), "assay:")
	return ok && strings.HasPrefix(strings.TrimSpace(rest), "ignore")
}

// MayHoldDirective is false for a text in which no comment can pass IsDirective, so that it need not be parsed.
func MayHoldDirective(text string) bool { return strings.Contains(text, "assay:") }

// ErrNoReason is the fault of a suppression that only names rules.
var ErrNoReason = errors.New("it gives no reason")

// ParseDirective reads a comment for which IsDirective holds, and which may name these rules.
// Rules of the families in passOver are left out unchecked, for a reader that does not know them.
func (c Catalogue) ParseDirective(comment string, passOver ...string) (Directive, error) {
	word, rest, _ := strings.Cut(wording.OneLine(comment), " ")
	if word != DirectivePrefix {
		return Directive{}, errors.New("it must start with " + DirectivePrefix + " and a space")
	}
	var d Directive
	for more := true; more; {
		end := strings.IndexAny(rest+" ", ", ")
		selector := strings.Trim(rest[:end], ":`")
		if selector == "" {
			return Directive{}, errors.New("it names no rule")
		}
		if !slices.Contains(passOver, Family(selector)) {
			if _, err := c.Select(selector); err != nil {
				return Directive{}, err
			}
			d.Rules = append(d.Rules, selector)
		}
		rest = strings.TrimLeft(rest[end:], ", ")
		// A further rule, even a mistyped one, must be told from a reason that starts with a path.
		family, _, slash := strings.Cut(strings.TrimLeft(rest, "`"), "/")
		more = slash && (c.HasFamily(family) || slices.Contains(passOver, family))
	}
	if d.Reason = strings.TrimLeft(rest, ":-–— "); !IsReason(d.Reason) {
		return d, ErrNoReason
	}
	return d, nil
}

// A Suppression is a directive at its place in a document or in source code.
type Suppression struct {
	Directive
	Err      error // why it has no effect
	Path     string
	Line     int
	From, To int  // the lines that it covers
	Used     bool // it hid a finding
}

// Covers reports whether the suppression is valid, and hides a rule's findings at a line of its file.
func (s *Suppression) Covers(rule string, line int) bool {
	return s.Err == nil && s.From <= line && line <= s.To && s.Rules.Match(rule)
}

// IsReason reports whether a text says anything.
func IsReason(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}
