// Package chart draws static figures as HTML and SVG, for a page that also holds CSS.
//
// A figure has no script and no style attribute, so it passes a strict content security
// policy. Widths are percentages and heights pixels, so text keeps its size on any screen.
// All arithmetic is on integers, so the same values give the same bytes everywhere.
// Every string is escaped, and no meaning rests on colour alone.
package chart

import (
	_ "embed" // for CSS
	"fmt"
	"html"
	"strings"
)

// CSS styles the figures with the page's colours: --card, --line, --muted, --accent, --good, --note, --warn and --bad.
//
//go:embed chart.css
var CSS string

// A Tone is how a part of a figure stands.
type Tone string

// The tones.
const (
	Plain   Tone = "plain"
	Good    Tone = "good"
	Quiet   Tone = "quiet"
	Doubt   Tone = "doubt"
	Failure Tone = "failure"
)

// A Canvas collects figures and the words between them. The zero value is empty.
type Canvas struct{ out strings.Builder }

// String gives the markup, which has no line break.
func (c *Canvas) String() string { return c.out.String() }

// printf escapes every argument, so that only the format can be markup.
func (c *Canvas) printf(format string, args ...any) {
	for i, arg := range args {
		if _, isNumber := arg.(int); !isNumber {
			args[i] = html.EscapeString(fmt.Sprint(arg))
		}
	}
	fmt.Fprintf(&c.out, format, args...)
}

// Heading names the figure that follows.
func (c *Canvas) Heading(text string) { c.printf(`<h3 class="fig-heading">%s</h3>`, text) }

// Lead gives a figure's main value, with the words that qualify it.
func (c *Canvas) Lead(value, words string, tone Tone) {
	c.printf(`<p class="fig-lead"><strong class="fig-%s">%s</strong> %s</p>`, tone, value, words)
}

// Note writes a paragraph, unless text is empty.
func (c *Canvas) Note(text string) {
	if text != "" {
		c.printf(`<p class="fig-note">%s</p>`, text)
	}
}

// Fold puts what inside draws behind a label that opens it.
func (c *Canvas) Fold(label string, open bool, inside func()) {
	attribute := ""
	if open {
		attribute = " open"
	}
	c.printf(`<details class="fig-fold"%s><summary>%s</summary>`, attribute, label)
	inside()
	c.printf(`</details>`)
}

// A Key explains one tone.
type Key struct {
	Tone  Tone
	Label string
}

// Legend explains the tones of bars.
func (c *Canvas) Legend(keys ...Key) {
	c.legend(keys, func(tone Tone) { c.printf(`<rect class="fig-part fig-%s" x="1" y="1" width="12" height="12"/>`, tone) })
}

func (c *Canvas) legend(keys []Key, draw func(Tone)) {
	c.printf(`<ul class="fig-legend" aria-hidden="true">`)
	for _, key := range keys {
		c.printf(`<li><svg width="14" height="14">`)
		draw(key.Tone)
		c.printf(`</svg>%s</li>`, key.Label)
	}
	c.printf(`</ul>`)
}

// A Table is values in words. Its first column names the rows, and its last may have several lines.
type Table struct {
	Head []string
	Rows []Row
}

// A Row is the cells of a table's row, and a remark under the last of them.
type Row struct {
	Cells  []string
	Remark string
}

// Add appends a row with no remark.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, Row{Cells: cells}) }

// Table writes a table, unless it has no rows.
func (c *Canvas) Table(t Table) {
	if len(t.Rows) == 0 {
		return
	}
	c.printf(`<table class="fig-table"><thead><tr>`)
	for _, name := range t.Head {
		c.printf(`<th scope="col">%s</th>`, name)
	}
	c.printf(`</tr></thead><tbody>`)
	for _, row := range t.Rows {
		c.printf(`<tr><th scope="row"><span>%s</span></th>`, row.Cells[0])
		for i, cell := range row.Cells[1:] {
			c.printf(`<td>`)
			for line := range strings.Lines(cell) {
				c.printf(`<div>%s</div>`, strings.TrimRight(line, "\r\n"))
			}
			if row.Remark != "" && i == len(row.Cells)-2 {
				c.printf(`<small>%s</small>`, row.Remark)
			}
			c.printf(`</td>`)
		}
		c.printf(`</tr>`)
	}
	c.printf(`</tbody></table>`)
}

// A percent is a share of a figure's width, in hundredths of a percent.
type percent int

const fullWidth percent = 100_00

// share is part ÷ whole, held between nothing and the full width.
func share(part, whole int) percent {
	if whole <= 0 {
		return 0
	}
	return percent(int64(min(max(part, 0), whole)) * int64(fullWidth) / int64(whole))
}

func (p percent) String() string { return fmt.Sprintf("%d.%02d%%", int(p)/100, int(p)%100) }
