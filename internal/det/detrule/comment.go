package detrule

import (
	"errors"
	"fmt"
	"go/ast"
	"slices"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/finding"
)

// Mark makes a root of what follows its comment.
const Mark = "assay:deterministic"

// IsMark reports whether a comment, with or without its delimiters, marks a root.
func IsMark(comment string) bool {
	_, ok := directive(comment, Mark)
	return ok
}

// directive finds the line of a comment that begins with word, and returns its rest.
func directive(comment, word string) (rest string, ok bool) {
	if !strings.Contains(comment, word) {
		return "", false
	}
	// An indented line is a code sample in a doc comment.
	if strings.HasPrefix(comment, "//\t") {
		return "", false
	}
	comment = strings.TrimPrefix(strings.TrimSuffix(comment, "*/"), "/")
	for line := range strings.Lines(strings.TrimPrefix(comment, "/")) {
		rest, ok := strings.CutPrefix(strings.TrimLeft(line, " \t*"), word)
		if ok && (rest == "" || unicode.IsSpace(rune(rest[0]))) {
			return strings.TrimSpace(rest), true
		}
	}
	return "", false
}

// ParseIgnore reads a comment, with or without its delimiters; the scanner fills in its place.
// It reports false if the comment is no suppression, or one for another checker.
func ParseIgnore(comment string) (finding.Suppression, bool) {
	rest, ok := directive(comment, finding.DirectivePrefix)
	if !ok {
		return finding.Suppression{}, false
	}
	// Under go vet there is no other checker to ask for its rules.
	d, err := finding.Catalogue(Rules()).ParseDirective(finding.DirectivePrefix+" "+rest, "cite", "secret", "mem", "journal", "run", "claim", "proof")
	if errors.Is(err, finding.ErrNoReason) {
		return finding.Suppression{Directive: d, Err: fmt.Errorf("%w for hiding %s", err, strings.Join(d.Rules, ","))}, len(d.Rules) > 0
	}
	return finding.Suppression{Directive: d, Err: err}, err != nil || len(d.Rules) > 0
}

// Suppress drops the findings that r.Ignores cover, counts them, and marks those comments as used.
func (r *Result) Suppress() {
	byPath := map[string][]*finding.Suppression{}
	for i := range r.Ignores {
		ignore := &r.Ignores[i]
		byPath[ignore.Path] = append(byPath[ignore.Path], ignore)
	}
	before := len(r.Findings)
	r.Findings = slices.DeleteFunc(r.Findings, func(f finding.Finding) (hit bool) {
		for _, ignore := range byPath[f.Path] {
			if ignore.Covers(f.Rule, f.Line) {
				ignore.Used, hit = true, true
			}
		}
		return hit
	})
	r.Suppressed += before - len(r.Findings)
}

// HasMark reports whether a group of Go comments, which may be nil, marks a root.
func HasMark(group *ast.CommentGroup) bool {
	return group != nil && slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return IsMark(c.Text) })
}
