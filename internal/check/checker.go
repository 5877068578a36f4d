// Package check is what a checker and the driver say to each other.
//
// A Checker is a value, as an Analyzer of go/analysis is. The driver, package audit, calls its
// Run once for each root with a Pass, which gives the files and takes the findings. Run returns a
// Result, which counts what held, failed and was not checked. The driver gathers both in a Report.
//
// A checker only finds. It gives paths from the root and severities as its rules declare them,
// and knows nothing of settings, suppressions, the baseline or the working directory.
package check

import (
	"context"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A Checker checks one kind of claim. Only Name, Rules and Run are needed.
type Checker struct {
	Name     string            // its key in a report's summary
	Rules    finding.Catalogue // those that users may suppress or regrade
	Guards   finding.Catalogue // those that watch over such silencing, and so cannot be silenced
	Settings []config.Section  // its tables in assay.toml

	// Run gives no result if the root holds nothing for it. An error ends the whole run,
	// so one file that cannot be read goes to Pass.Skip or Pass.Fail instead.
	Run func(context.Context, *Pass) (Result, error)

	// Needs are the checkers that run before this one, if they run at all. See ResultOf.
	Needs []*Checker
	// Documents says that Run reads Pass.Documents. Such checkers run last,
	// since the others may take files away from them with Pass.Own.
	Documents bool
	// AnyText says that Run also reads Pass.Texts, so that naming a file which is no document is no mistake.
	AnyText bool
	// InSource says that its findings stand in source code, of which a page then shows the lines.
	InSource bool
	// QuotesSessions says that it quotes commands and their output, in which the driver then hides the values of the root's files of credentials.
	QuotesSessions bool
	// Slow says that Run costs far more than reading the files, so the hook goes without it, and --changed repeats it only if it must.
	Slow bool

	// Glance, if set, is shown each document that an earlier checker parses, from any goroutine. A parsed document
	// is too large to keep, so this is the chance to take what Run needs of it without parsing it again.
	Glance func(*Pass) func(*markdown.Document)

	// Recognise tells a named file of this checker's by its name and its first lines.
	Recognise func(name string, start []byte) (Kind, bool)
	// Suppressions finds the suppressions of its rules in a file that is no document.
	Suppressions func(*tree.File) []finding.Suppression

	// A suppression is stale only if this run would have met what it hides. Two functions refine that.

	// Applies reports whether the rules of a selector take part in this run. By default all do.
	Applies func(p *Pass, selector string) bool
	// MayReport reports whether another run could find something in a file that this one did not
	// cover. By default that is so for a document.
	MayReport func(p *Pass, path string) bool
}

// With returns the checker with another Run, for a command that uses the same rules on other input.
func (c Checker) With(run func(context.Context, *Pass) (Result, error)) *Checker {
	c.Run, c.Documents = run, false
	return &c
}

// A Set is some checkers, in the order in which reports show them.
type Set []*Checker

// Rules lists the rules that settings and suppressions may name, sorted by ID.
func (s Set) Rules() (rules finding.Catalogue) {
	for _, c := range s {
		rules = append(rules, c.Rules...)
	}
	slices.SortFunc(rules, func(a, b finding.Rule) int { return strings.Compare(a.ID, b.ID) })
	return rules
}

// For gives the checker that has the family of a rule or selector, or nil.
func (s Set) For(selector string) *Checker {
	for _, c := range s {
		if c.Rules.HasFamily(finding.Family(selector)) {
			return c
		}
	}
	return nil
}
