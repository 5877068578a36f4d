package jsscan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
)

// cause says what a site has in common with the others that are missing the same step, or gives the zero place.
// Those are the parts of one value, the formats of one reading of the clock, one function's uses of the local zone, one file's like requests,
// the steps that set one variable, and one file's times that fill the same property.
func (here way) cause(s *site) place {
	m := here.module
	if !here.runner.hasSteps() {
		return place{}
	}
	switch s.rule {
	case &detrule.Clock, &detrule.Random:
		if key := m.stampedProperty(s.token); key != "" && s.rule == &detrule.Clock {
			return place{path: m.path, rule: s.rule.ID, operation: key}
		}
		return place{path: m.path, line: s.line}
	case &detrule.GlobalState:
		if s.does == lostInReplay {
			return place{path: m.path, rule: s.rule.ID, operation: s.operation}
		}
	case &detrule.Network:
		return place{path: m.path, operation: s.operation}
	case &detrule.TimeZone, &detrule.Locale:
		for _, read := range here.sites {
			if read.rule == &detrule.Clock && (read.line == s.line || slices.Contains(m.uses(read.token), s.token-2)) {
				return here.cause(read)
			}
		}
		if s.rule == &detrule.TimeZone {
			return place{path: m.path, rule: s.rule.ID, line: m.line(here.from)}
		}
	}
	return place{}
}

// stampedProperty gives the key of the property whose value begins with the reading at i, as in `{createdAt: new Date()}`, or "".
func (p *program) stampedProperty(i int) string {
	if p.text(i-1) == "new" {
		i--
	}
	if p.kind(i-1) == '(' && p.kind(i-2) == ':' { // esbuild prints (new Date()).toISOString()
		i--
	}
	if p.kind(i-1) != ':' || !p.isKey(i-2) {
		return ""
	}
	return p.name(i - 2)
}

// fold keeps the first finding of each cause, and names the others in its message.
// It comes after suppression, so that a comment hides only its own line.
func (g *graph) fold(findings []finding.Finding) []finding.Finding {
	type key struct {
		cause place
		roots string
	}
	var kept []finding.Finding
	first, others := map[key]int{}, map[int][]string{}
	for _, f := range findings {
		r := g.reached[place{f.Path, f.Rule, f.Subject, f.Line}]
		k := key{r.cause, strings.Join(r.roots, " ")}
		if at, ok := first[k]; ok && r.cause != (place{}) {
			kept[at].Severity = max(kept[at].Severity, f.Severity)
			others[at] = append(others[at], fmt.Sprintf("%s at line %d", f.Subject, f.Line))
			continue
		}
		first[k], kept = len(kept), append(kept, f)
	}
	for at, more := range others {
		kept[at].Message += "; also " + strings.Join(more, ", ")
	}
	return kept
}
