package report

import (
	"strings"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/wording"
)

// maxListed bounds the edits or roots that one finding names.
const maxListed = 20

// findingItem is one finding, on one line. The script reads its first two attributes.
func findingItem(r *audit.Report, f audit.Finding) markup {
	c := r.Compare(f)
	evidence, facts := evidencePane(c), markup("")
	switch data := f.Data.(type) {
	case claim.Judged:
		evidence, facts = runPane(data), claimFacts(data)
	case detrule.Data:
		facts = callPath(data)
	default:
		for _, d := range runDetails(data) {
			facts += fact(strings.ToUpper(d.label[:1])+d.label[1:], tagf("%s", d.text))
		}
	}
	facts += fact("To do", prose(f.Advice))
	return tagf(`<li data-severity="%s" data-rule="%s" class="finding"><div class="meta">%s%s<a class="rule" href="#rule-%s">%s</a></div><h3>%s</h3>%s%s</li>`,
		f.Severity, f.Rule, badge(severityTone(f.Severity), f.Severity), placeTag(f.Path, f.Line), f.Rule, f.Rule, prose(f.Message),
		unlessEmpty(`<div class="panes">%s</div>`, claimPane(c)+evidence), unlessEmpty(`<dl class="facts">%s</dl>`, facts))
}

func fact(label string, value markup) markup {
	if value == "" {
		return ""
	}
	return tagf("<dt>%s</dt><dd>%s</dd>", label, value)
}

func pane(label string, place, body markup) markup {
	return tagf(`<figure><figcaption><b>%s</b>%s</figcaption>%s</figure>`, label, place, body)
}

func claimPane(c audit.Comparison) markup {
	if len(c.Claim) == 0 {
		return ""
	}
	return pane("Claim", "", tagf("<blockquote>%s</blockquote>", markedText(c.Claim)))
}

func evidencePane(c audit.Comparison) markup {
	if c.At == nil {
		return ""
	}
	return pane("Evidence", placeTag(c.At.Path, c.At.Line), unlessEmpty("<pre>%s</pre>", markedText(c.Evidence)))
}

func markedText(pieces []audit.Piece) markup {
	return each(pieces, func(piece audit.Piece) markup {
		if piece.Mark == "" {
			return verbatim(piece.Text)
		}
		return tagf(`<mark class="%s">%s</mark>`, piece.Mark, verbatim(piece.Text))
	})
}

// runPane is the evidence for a transcript's claim.
func runPane(j claim.Judged) markup {
	run := j.Run
	if run == nil {
		return pane("Run", "", "<p>The transcript holds no such run.</p>")
	}
	return pane("Run", tagf(`<span class="place">%s</span>`, commandPlace(j)),
		tagf("<pre><kbd>%s</kbd>%s</pre>", verbatim(run.Command), unlessEmpty("&#10;%s", verbatim(strings.TrimSpace(run.Printed)))))
}

func claimFacts(j claim.Judged) markup {
	label := "Edited since"
	if j.Run == nil {
		label = "Edited"
	}
	edits := shortList(j.Edits, func(e claim.Edit) markup { return tagf("<li>%s at line %s</li>", placeTag(e.Path, 0), e.Line) })
	return fact(label, edits) + fact("Repeat", unlessEmpty("<code>%s</code>", j.Repeat))
}

// callPath shows the way from a root to the operation.
func callPath(d detrule.Data) markup {
	var steps markup
	for _, step := range d.Path {
		steps += tagf("<li><code>%s</code> %s</li>", step.Func, placeTag(step.Path, step.Line))
	}
	if steps != "" {
		steps = tagf(`<ol class="calls">%s%s</ol>`, steps, unlessEmpty(`<li><mark class="missing">%s</mark></li>`, d.Operation))
	}
	facts := fact("Call path", steps)
	if len(d.Roots) > 1 {
		facts += fact(wording.Plural(len(d.Roots), "root"), shortList(d.Roots, func(root string) markup { return tagf("<li>%s</li>", placeTag(root, 0)) }))
	}
	return facts
}

func shortList[T any](items []T, render func(T) markup) markup {
	list := each(items[:min(len(items), maxListed)], render)
	if more := len(items) - maxListed; more > 0 {
		list += tagf("<li>and %s more</li>", more)
	}
	return unlessEmpty("<ul>%s</ul>", list)
}
