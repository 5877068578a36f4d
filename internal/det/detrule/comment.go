package detrule

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/finding"
)

// The words that begin a directive, after the comment's opening.
const (
	Mark       = "assay:deterministic"
	IgnoreWord = "assay:ignore"
)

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

// An Ignore is an `assay:ignore RULE reason` comment.
type Ignore struct {
	Rules  []string // IDs, or det/*
	Reason string
	Err    error // why it has no effect

	// The scanner fills in the rest.
	Path     string
	Line     int
	From, To int  // the lines that it covers
	Used     bool // it hid a finding
}

// ParseIgnore reads a comment, with or without its delimiters. It reports
// false if the comment is no suppression, or one for another checker.
func ParseIgnore(comment string) (Ignore, bool) {
	rest, ok := directive(comment, IgnoreWord)
	if !ok {
		return Ignore{}, false
	}
	words := strings.Fields(rest)
	if len(words) == 0 {
		return Ignore{Err: errors.New("it names no rule")}, true
	}
	selectors := words[0]
	for words = words[1:]; strings.HasSuffix(selectors, ",") && len(words) > 0; words = words[1:] {
		selectors += words[0]
	}
	ignore := Ignore{Reason: strings.TrimLeft(strings.Join(words, " "), "-: ")}
	for selector := range strings.SplitSeq(strings.TrimRight(selectors, ":,"), ",") {
		switch finding.Family(selector) {
		case "cite", "secret", "mem", "run", "claim", "proof":
			continue
		}
		if _, err := finding.Catalogue(Rules()).Select(selector); err != nil {
			return Ignore{Err: err}, true
		}
		ignore.Rules = append(ignore.Rules, selector)
	}
	if ignore.Reason == "" {
		ignore.Err = fmt.Errorf("it gives no reason for hiding %s", strings.Join(ignore.Rules, ","))
	}
	return ignore, len(ignore.Rules) > 0
}

// Matches reports whether the comment is valid and names the rule.
func (i Ignore) Matches(rule string) bool {
	return i.Err == nil && slices.ContainsFunc(i.Rules, func(selector string) bool { return finding.Selects(selector, rule) })
}

// Suppress drops the findings that r.Ignores cover, counts them, and marks those comments as used.
func (r *Result) Suppress() {
	byPath := map[string][]*Ignore{}
	for i := range r.Ignores {
		ignore := &r.Ignores[i]
		byPath[ignore.Path] = append(byPath[ignore.Path], ignore)
	}
	before := len(r.Findings)
	r.Findings = slices.DeleteFunc(r.Findings, func(f finding.Finding) (hit bool) {
		for _, ignore := range byPath[f.Path] {
			if ignore.From <= f.Line && f.Line <= ignore.To && ignore.Matches(f.Rule) {
				ignore.Used, hit = true, true
			}
		}
		return hit
	})
	r.Suppressed += before - len(r.Findings)
}
