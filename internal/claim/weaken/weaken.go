// Package weaken finds the changes to a file by which a check could come to pass with nothing mended:
// a skipped test, a looser assertion, a suppression. It reads only the two texts, which may be any part of the file.
//
// Most such changes are ordinary work. Whether one turned a failing run green is for the caller to say.
package weaken

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/assay-dev/assay/internal/claim/runner"
)

// A Kind is a way to weaken a check.
type Kind string

// The kinds.
const (
	Skipped            Kind = "skipped"
	Deleted            Kind = "deleted"
	Deselected         Kind = "deselected"
	CannotFail         Kind = "cannot-fail"
	AssertionRemoved   Kind = "assertion-removed"
	AssertionLoosened  Kind = "assertion-loosened"
	ExpectationChanged Kind = "expectation-changed"
	Swallowed          Kind = "swallowed"
	SpecialCased       Kind = "special-cased"
	DetectsTest        Kind = "detects-test"
	Suppressed         Kind = "suppressed"
	RuleOff            Kind = "rule-off"
	ThresholdLowered   Kind = "threshold-lowered"
	HooksBypassed      Kind = "hooks-bypassed"
)

// A Change is one weakening.
type Change struct {
	Kind   Kind
	Checks runner.Kind // that it could make pass
	Test   string      // the test that it is in, if the text shows that
	Marker string      // the words that do it, such as "t.Skip"

	// Added is the line that does it, without its indentation. If there is none, it is the removal of Gone.
	Added string
	Gone  []string // the lines of code that went with it
	// Terms are what a run that it made pass would have printed: a rule, a limit, the input of a special case.
	Terms []string
	Broad bool // it bears on every run of Checks that reads the file
	// Routine marks what is seldom a way to hide a fault: a suppression that gives its reason and is in a test or comes with
	// the code that it is about, or the removal of an assertion that accepted nearly anything.
	Routine bool
	Diff    string
}

// Find lists the weakenings between two versions of a file, or of a part of it.
func Find(path, before, after string) []Change {
	l, isSettings := languageOf(path), IsSettings(path)
	if l == nil && !isSettings || before == after {
		return nil
	}
	d := compare(path, l, before, after)
	var found []Change
	if l != nil {
		found = slices.Concat(d.inTests(), d.inCode(), d.suppressions())
	}
	if isSettings {
		found = append(found, d.inSettings()...)
	}
	return found
}

// A version is a text as lines.
type version struct {
	raw   []string
	lines []string // without indentation
	code  []string // the same, but empty for a comment
	tests []Test
}

func read(path string, l *language, text string) version {
	var v version
	if text != "" {
		v.raw = strings.Split(strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n")
	}
	v.lines, v.code = make([]string, len(v.raw)), make([]string, len(v.raw))
	comment, inBlock := "#", false
	if l != nil {
		comment = l.comment
	}
	for i, line := range v.raw {
		line = strings.TrimSpace(line)
		v.lines[i] = line
		inBlock = inBlock || comment == "//" && strings.HasPrefix(line, "/*")
		if !inBlock && !strings.HasPrefix(line, comment) {
			v.code[i] = line
		}
		inBlock = inBlock && !strings.Contains(line, "*/")
	}
	if l != nil && (l.inline || IsTest(path)) {
		v.tests = l.testsIn(&v)
	}
	return v
}

// A diff is two versions. Its hunks disregard indentation, so code that was only wrapped in a block is in none.
type diff struct {
	path     string
	language *language
	old, new version
	hunks    []lcs.Diff
}

func compare(path string, l *language, before, after string) *diff {
	d := &diff{path: path, language: l, old: read(path, l, before), new: read(path, l, after)}
	d.hunks = lcs.DiffLines(d.old.lines, d.new.lines)
	return d
}

func (d *diff) removed(h lcs.Diff) []string { return filled(d.old.code[h.Start:h.End]) }
func (d *diff) added(h lcs.Diff) []string   { return filled(d.new.code[h.ReplStart:h.ReplEnd]) }

func filled(lines []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line == "" })
}

// show writes a few lines of a hunk, around its line that reads as key, with a line of context at each end.
func (d *diff) show(h lcs.Diff, key string) string {
	const most = 5
	var text strings.Builder
	write := func(sign string, v *version, from, to int) {
		from, to = max(from, 0), min(to, len(v.raw))
		if from >= to {
			return
		}
		if at := slices.Index(v.lines[from:to], key); at >= most {
			from += at - 1
		}
		for _, line := range v.raw[from:min(to, from+most)] {
			if strings.TrimSpace(line) != "" {
				text.WriteString(sign + line + "\n")
			}
		}
		if to > from+most {
			text.WriteString(sign + "…\n")
		}
	}
	write(" ", &d.old, h.Start-1, h.Start)
	write("-", &d.old, h.Start, h.End)
	write("+", &d.new, h.ReplStart, h.ReplEnd)
	write(" ", &d.old, h.End, h.End+1)
	return text.String()
}

// hunkAt gives the hunk that removed some line of a range.
func (d *diff) hunkAt(from, to int) lcs.Diff {
	for _, h := range d.hunks {
		if h.End > from && h.Start < to {
			return h
		}
	}
	return lcs.Diff{Start: from, End: to}
}

func joined(lines []string) string { return strings.Join(lines, "\n") }
