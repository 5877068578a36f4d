package proof

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/proof/namelist"
)

// A Loosening is one way in which a state is weaker than its baseline.
type Loosening struct {
	Rule    finding.Rule
	Message string
	Change  *meaning.Change // of a statement, a definition or a site

	subject  string // tells it from others of its rule
	topic    topic
	byNumber bool // found by counting, for want of names
	place    place
}

// Excusable reports whether a new baseline may accept it.
func (l Loosening) Excusable() bool { return l.Rule != InvariantRemoved }

// Loosenings lists what after has lost against before. Named sets say most about a
// cause, so the numbers speak only where the names show nothing.
func Loosenings(before accounting.Reference, after accounting.Snapshot) []Loosening {
	c := newComparison(after)
	if named := before.Named; named != nil {
		c.scope(*named)
		c.theorems(*named)
		c.trust(*named)
		c.sites(*named)
		c.claims(*named)
		c.evidence(*named)
		c.numbers(named.Numbers(), true)
	}
	if before.Numbers != nil {
		c.numbers(*before.Numbers, before.Named != nil && samePairs(before.Named.Numbers(), *before.Numbers))
	}
	if before.Named != nil && !c.found[totalTopic] {
		c.distinct(*before.Named)
	}
	return c.list
}

type comparison struct {
	after accounting.Snapshot
	now   accounting.Numbers
	list  []Loosening
	found map[topic]bool

	restated     map[[2]string]bool // declarations whose change is reported: by name or text, and file
	reconfigured map[string]bool    // verifiers whose settings are
}

func newComparison(after accounting.Snapshot) *comparison {
	return &comparison{after: after, now: after.Numbers(), found: map[topic]bool{}, restated: map[[2]string]bool{}, reconfigured: map[string]bool{}}
}

func (c *comparison) add(l Loosening, format string, args ...any) {
	l.Message = fmt.Sprintf(format, args...)
	c.list = append(c.list, l)
	// A new statement moves no number, so it must not hide one that moved.
	if l.Rule != StatementChanged {
		c.found[l.topic] = true
		c.found[totalTopic] = c.found[totalTopic] || l.topic == about(l.place.invariant)
	}
}

func (c *comparison) scope(before accounting.Snapshot) {
	narrowed := Loosening{Rule: SourcesNarrowed, topic: scopeTopic}
	sources := before.Sources
	if len(sources) == 0 {
		sources = []string{"**"}
	}
	for _, pattern := range sources {
		if len(c.after.Sources) > 0 && !strings.HasPrefix(pattern, "!") && !covered(pattern, c.after.Sources) {
			narrowed.subject = pattern
			c.add(narrowed, "trust sites were counted in %s, and now only in %s", pattern, some(c.after.Sources))
		}
	}
	for _, pattern := range leftOut(c.after) {
		if !covered(pattern, leftOut(before)) {
			narrowed.subject = "!" + pattern
			c.add(narrowed, "trust sites are no longer counted in %s", pattern)
		}
	}
}

func leftOut(s accounting.Snapshot) []string {
	patterns := slices.Clone(s.Excluded)
	for _, pattern := range s.Sources {
		if rest, negated := strings.CutPrefix(pattern, "!"); negated {
			patterns = append(patterns, rest)
		}
	}
	return patterns
}

// covered reports whether patterns surely match all that pattern does.
func covered(pattern string, patterns []string) bool {
	return slices.ContainsFunc(patterns, func(wider string) bool {
		folder, whole := strings.CutSuffix(wider, "/**")
		return wider == pattern || wider == "**" || whole && strings.HasPrefix(pattern, folder+"/")
	})
}

func (c *comparison) trust(before accounting.Snapshot) {
	for _, id := range namelist.Without(c.after.Trust, before.Trust) {
		c.add(Loosening{Rule: TrustGrew, subject: id, topic: trustTopic, place: place{declared: id}}, "%s is newly trusted", id)
	}
	for _, id := range namelist.Without(c.after.Unproven, before.Unproven) {
		c.add(Loosening{Rule: UnprovenGrew, subject: id, topic: unprovenTopic, place: place{declared: id}}, "%s is new unproven code", id)
	}
}

// some lists the first few names, so that a message stays one line.
func some(names []string) string {
	const most = 5
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
