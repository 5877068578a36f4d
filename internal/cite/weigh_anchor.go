package cite

import (
	"fmt"
	"path"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
)

// weighSymbol asks for each part of path::Type.method.
func (w weighing) weighSymbol(symbol string) outcome {
	parts := strings.FieldsFunc(symbol, func(r rune) bool { return !prose.IsWordRune(r) })
	for _, part := range parts {
		if w.LinesOfName(part) != nil || strings.HasSuffix(part, "_") {
			continue
		}
		if mood := w.mood & prose.Unreal; mood != 0 && (mood != prose.Illustrates || !w.judge.genre.instructs || isStandIn(part)) || w.judge.genre.plan {
			return unchecked(excuseOf(mood))
		}
		o := w.absent(backticked(part), finding.Error)
		if w.Type != match.Source || w.mood&prose.Illustrates != 0 || w.Sight(&match.Key{Kind: match.Name, Text: part, Name: part}).Where != match.Nowhere {
			o.severity = finding.Warning
		}
		o.sought, o.show = []string{part}, w.NearestLine(part)
		return o
	}
	if o := w.weigh(); o.verdict == TokenAbsent && o.severity == finding.Error {
		return o
	}
	return found(backticked(symbol))
}

// weighFragment asks for a heading. Sites make their anchors in different ways, so only letters and digits are compared.
func (j *judge) weighFragment(w weighing, fragment string) outcome {
	anchors, ok := j.anchorsOf(w.file)
	if !ok {
		return unchecked(reasonUnreadable)
	}
	bare := func(name string) string {
		return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !prose.IsWordRune(r) || r == '_' }), "")
	}
	wanted, words := bare(strings.TrimPrefix(fragment, "user-content-")), claimWords(fragment)
	o := w.absent("", finding.Error)
	if path.Ext(w.Path) == ".mdx" {
		o.severity = finding.Warning // a component may make the anchor
	}
	o.reason = fmt.Sprintf("%s has no heading #%s", w.Path, fragment)
	most := 0
	for _, anchor := range anchors {
		if sameAnchor(bare(anchor.Name), wanted) || wanted == "top" || wanted == "" {
			if o := w.weigh(); o.verdict == TokenAbsent && w.role == sourced {
				return o
			}
			return found("the heading")
		}
		if shared := match.CountShared(words, claimWords(anchor.Name)); shared > most {
			most, o.show = shared, anchor.Line
		}
	}
	return o
}
