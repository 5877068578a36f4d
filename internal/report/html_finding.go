package report

import (
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/wording"
)

// A Card is a finding as the page shows it, while its data draws on it.
type Card struct {
	Finding  *finding.Finding
	Evidence *finding.Excerpt // the finding's own, at first
	Marks    token.Alignment  // of the key tokens in the claim and the evidence
	Pane     Markup           // stands in place of the evidence, if set
	Facts    Markup           // at first, the data's details
}

// Passage gives the text of the evidence, if there is any.
func (c *Card) Passage() string {
	if c.Evidence == nil {
		return ""
	}
	return c.Evidence.Text
}

// findingItem is one finding of the nth entry, on one line, with what is folded under it. The script reads its first three attributes.
func findingItem(f check.Finding, nth int, folded Markup) Markup {
	c := Card{Finding: f.Finding, Evidence: f.Evidence}
	for _, d := range DataDetails(f.Finding) {
		c.Facts += Fact(strings.ToUpper(d.Label[:1])+d.Label[1:], Tagf("%s", d.Text))
	}
	if data, ok := f.Data.(Drawn); ok {
		data.Draw(&c)
	}
	var claim Markup
	if f.Claim != "" {
		claim = Pane("Claim", "", Tagf("<blockquote>%s</blockquote>", marked(f.Claim, layer{"found", c.Marks.Found}, layer{"missing", c.Marks.Missing})))
	}
	if e := c.Evidence; e != nil && c.Pane == "" {
		c.Pane = Pane("Evidence", PlaceTag(e.Path, e.Line), UnlessEmpty("<pre>%s</pre>", marked(e.Text, layer{"instead", c.Marks.Instead}, layer{"found", c.Marks.Held})))
	}
	facts := c.Facts + Fact("To do", Prose(f.Advice))
	place := PlaceTag(f.Path, f.Line)
	if f.InRecord {
		place += Badge(ToneIdle, "record")
	}
	return Tagf(`<li data-severity="%s" data-rule="%s" data-entry="%s" class="finding"><div class="meta">%s%s<a class="rule" href="#rule-%s">%s</a></div><h3>%s</h3>%s%s%s</li>`,
		f.Severity, f.Rule, nth, Badge(severityTone(f.Severity), f.Severity), place, f.Rule, f.Rule, Prose(f.Message),
		UnlessEmpty(`<div class="panes">%s</div>`, claim+c.Pane), UnlessEmpty(`<dl class="facts">%s</dl>`, facts), folded)
}

// otherPlaces lists the rest of an entry for a reader without the script, which shows them in full.
func otherPlaces(others entry) Markup {
	if len(others) == 0 {
		return ""
	}
	return Tagf(`<details class="others"><summary>%s with this cause</summary>%s</details>`, wording.Plural(len(others), "more place"),
		ShortList(others, func(f check.Finding) Markup {
			return Tagf("<li>%s %s %s</li>", Badge(severityTone(f.Severity), f.Severity), PlaceTag(f.Path, f.Line), Prose(f.Message))
		}))
}

// Fact is a labelled line of a card, or nothing if the value is empty.
func Fact(label string, value Markup) Markup {
	if value == "" {
		return ""
	}
	return Tagf("<dt>%s</dt><dd>%s</dd>", label, value)
}

// Pane is a framed quotation on a card.
func Pane(label string, place, body Markup) Markup {
	return Tagf(`<figure><figcaption><b>%s</b>%s</figcaption>%s</figure>`, label, place, body)
}

// ShortList lists the first of some items, and counts the rest.
func ShortList[T any](items []T, render func(T) Markup) Markup {
	const maxListed = 20
	list := Each(items[:min(len(items), maxListed)], render)
	if more := len(items) - maxListed; more > 0 {
		list += Tagf("<li>and %s more</li>", more)
	}
	return UnlessEmpty("<ul>%s</ul>", list)
}

// A layer is the spans of a text that take one class of mark.
type layer struct {
	class string
	spans []span.Span
}

// marked splits a text where its mark changes. Of two marks on one byte the later wins.
func marked(text string, layers ...layer) (out Markup) {
	layerAt := make([]uint8, len(text)) // from 1
	for i, layer := range layers {
		for _, span := range layer.spans {
			for at := span.Start; at < span.End; at++ {
				layerAt[at] = uint8(i + 1)
			}
		}
	}
	start := 0
	for at, layer := range layerAt {
		if at+1 < len(text) && layerAt[at+1] == layer {
			continue
		}
		piece := Verbatim(text[start : at+1])
		if layer > 0 {
			piece = Tagf(`<mark class="%s">%s</mark>`, layers[layer-1].class, piece)
		}
		out, start = out+piece, at+1
	}
	return out
}
