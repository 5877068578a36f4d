package report

import (
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/wording"
)

// A Card is a finding as the page shows it, while its data draws on it.
type Card struct {
	Finding *finding.Finding
	Marks   token.Alignment // of the key tokens in the claim and the evidence
	Pane    Markup          // stands in place of the evidence, if set
	Facts   Markup          // at first, the data's details
}

// Passage gives the text of the evidence, if there is any.
func (c *Card) Passage() string {
	if e := c.Finding.Evidence; e != nil {
		return e.Text
	}
	if at := evidenceAmong(c.Finding.Passages); at >= 0 {
		return c.Finding.Passages[at].Words
	}
	return ""
}

// A listed finding has what the script knows it by.
type listed struct {
	check.Finding
	entry, file int
	id          string // of its link
}

// findingItem is one finding, on one line, with what is folded under it. The script reads its first five attributes.
func findingItem(f listed, folded Markup) Markup {
	c := Card{Finding: f.Finding.Finding}
	for _, d := range DataDetails(c.Finding) {
		c.Facts += Fact(capital(d.Label), Tagf("%s", d.Text))
	}
	if data, ok := f.Data.(Drawn); ok {
		data.Draw(&c)
	}
	var claim Markup
	if f.Claim != "" {
		claim = Pane("Claim", "", Tagf("<blockquote>%s</blockquote>", marked(f.Claim, layer{"found", c.Marks.Found}, layer{"missing", c.Marks.Missing})))
	}
	if e := f.Evidence; e != nil && c.Pane == "" && evidenceAmong(f.Passages) < 0 {
		c.Pane = Pane("Evidence", PlaceTag(e.Path, e.Line), UnlessEmpty("<pre>%s</pre>", marked(e.Text, c.evidenceMarks(0)...)))
	}
	inWords, inLines := c.passagePanes()
	facts := c.Facts + Fact("To do", Prose(f.Advice))
	place := PlaceTag(f.Path, f.Line)
	if f.InRecord {
		place += Badge(ToneIdle, "record")
	}
	return Tagf(`<li data-severity="%s" data-rule="%s" data-entry="%s" data-file="%s" id="finding=%s" class="finding">`+
		`<div class="meta">%s%s<a class="rule" href="#rule-%s">%s</a><a class="link" href="#finding=%s" aria-label="Link to this finding">Link</a></div><h3>%s</h3>%s%s%s%s</li>`,
		f.Severity, f.Rule, f.entry, f.file, f.id, Badge(severityTone(f.Severity), f.Severity), place, f.Rule, f.Rule, f.id, Prose(f.Message),
		UnlessEmpty(`<div class="panes">%s</div>`, claim+c.Pane+inWords), UnlessEmpty(`<div class="passages">%s</div>`, inLines),
		UnlessEmpty(`<dl class="facts">%s</dl>`, facts), folded)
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

func (l layer) around(piece Markup) Markup {
	if l.class == "del" || l.class == "ins" {
		return Tagf("<%s>%s</%s>", l.class, piece, l.class)
	}
	return Tagf(`<mark class="%s">%s</mark>`, l.class, piece)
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
			piece = layers[layer-1].around(piece)
		}
		out, start = out+piece, at+1
	}
	return out
}
