package report

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
)

// passagePanes draws a finding's passages: those in words, which stand beside the claim, and those in lines, which go below it.
func (c *Card) passagePanes() (inWords, inLines Markup) {
	for _, p := range c.Finding.Passages {
		switch {
		case p.Lines == nil:
			var place Markup
			if p.Record > 0 {
				place = PlaceTag(c.Finding.Path, p.Record)
			}
			var marks []layer
			if p.Role == finding.AsEvidence && p.Words == c.Passage() {
				marks = c.evidenceMarks(0)
			}
			inWords += Pane(capital(string(p.Role)), place, Tagf("<blockquote>%s</blockquote>", marked(p.Words, marks...)))
		case p.Versus != nil:
			inLines += c.comparison(p)
		default:
			inLines += c.listing(p, "")
		}
	}
	return inWords, inLines
}

// ShowChange sets two whole texts side by side, in place of the card's facts and passages.
func (c *Card) ShowChange(was, now string) {
	whole := func(role finding.Role, text string) finding.Passage {
		p := finding.Passage{Role: role, Lines: []finding.Line{}}
		for line := range strings.Lines(text) {
			p.Lines = append(p.Lines, finding.Line{Text: strings.TrimSuffix(line, "\n")})
		}
		return p
	}
	f, p := *c.Finding, whole(finding.AsSource, now)
	if p.Versus = new(whole(finding.AsRecorded, was)); differ(compare(p), finding.AsRecorded) {
		f.Passages = []finding.Passage{p}
		c.Finding, c.Facts = &f, ""
	}
}

func capital(label string) string { return strings.ToUpper(label[:1]) + label[1:] }

func captionOf(p finding.Passage) Markup {
	if p.Path == "" {
		return Tagf("<b>%s</b>", capital(string(p.Role)))
	}
	return Tagf(`<b>%s</b><span class="place" title="%s"><bdi>%s</bdi></span>`, capital(string(p.Role)), p.Path, placeOf(p))
}

// listing draws a passage on its own.
func (c *Card) listing(p finding.Passage, remark string) Markup {
	var body Markup
	lines := dedented(p.Lines)
	for i, line := range lines {
		if i > 0 && line.Number > lines[i-1].Number+1 {
			body += `<div class="gap"></div>`
		}
		body += codeLine("", line, c.marksOf(p.Role, line)...)
	}
	return Tagf(`<figure><figcaption>%s%s</figcaption><div class="code">%s</div></figure>`, captionOf(p), UnlessEmpty("<i>%s</i>", remark), body)
}

// comparison draws the quoted or earlier text beside the evidence. Where they agree, one will do.
func (c *Card) comparison(p finding.Passage) Markup {
	other := *p.Versus
	rows := compare(p)
	switch {
	case differ(rows, other.Role), slices.ContainsFunc(other.Lines, isNamed): // the difference may lie in what was clipped or masked
	case other.Role == finding.AsQuoted:
		return c.listing(p, "as the document quotes it")
	default:
		return c.listing(p, "stood at "+linesOf(other))
	}
	last := 0
	body := Each(rows, func(r row) Markup {
		var gap Markup
		if r.now != nil {
			if last > 0 && r.now.Number > last+1 {
				gap = `<div class="old same gap"></div><div class="gap"></div>`
			}
			last = r.now.Number
		}
		old, now := Markup(`<div class="old none"></div>`), Markup(`<div class="none"></div>`)
		oldClass, nowClass := "old same", ""
		if r.changed {
			oldClass, nowClass = "old removed", "added"
		}
		if r.old != nil {
			old = codeLine(oldClass, *r.old, layer{"del", r.oldOnly})
		}
		if r.now != nil && r.changed {
			now = codeLine(nowClass, *r.now, layer{"ins", r.nowOnly})
		} else if r.now != nil {
			now = codeLine(nowClass, *r.now, c.marksOf(p.Role, *r.now)...)
		}
		return gap + old + now
	})
	return Tagf(`<figure class="split"><figcaption><span>%s</span><span>%s</span></figcaption><div class="code">%s</div></figure>`, captionOf(other), captionOf(p), body)
}

func codeLine(class string, line finding.Line, marks ...layer) Markup {
	if line.Cited {
		class += " cited"
	}
	if line.Named {
		class += " named"
	}
	var number Markup
	if line.Number > 0 {
		number = Tagf(` data-n="%s"`, line.Number)
	}
	return Tagf(`<div%s%s>%s</div>`, UnlessEmpty(` class="%s"`, strings.TrimSpace(class)), number, marked(line.Text, marks...))
}

// marksOf gives the marks of the line of evidence to the line that it was taken from. In the past, the tokens that are missing now are marked.
func (c *Card) marksOf(role finding.Role, line finding.Line) []layer {
	if e := c.Finding.Evidence; e != nil && role == finding.AsEvidence && line.Number == e.Line {
		if at := strings.Index(line.Text, e.Text); at >= 0 {
			return c.evidenceMarks(at)
		}
	}
	if !line.Cited && !line.Named {
		return nil
	}
	sought := c.Marks.Found
	if role == finding.AsBefore {
		sought = slices.Concat(sought, c.Marks.Missing)
	}
	var held []span.Span
	for _, s := range sought {
		held = append(held, token.CodeIndex(line.Text, c.Finding.Claim[s.Start:s.End])...)
	}
	return []layer{{"found", held}}
}

// evidenceMarks are those of the evidence, in a text where it starts at an offset.
func (c *Card) evidenceMarks(offset int) []layer {
	layers := []layer{{"instead", slices.Clone(c.Marks.Instead)}, {"found", slices.Clone(c.Marks.Held)}}
	for _, l := range layers {
		for i, s := range l.spans {
			l.spans[i] = s.Shift(offset)
		}
	}
	return layers
}
