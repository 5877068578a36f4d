package chart

import (
	"slices"
	"strconv"
)

// A Mark is one step of a timeline. Its tone gives it a shape as well as a colour.
type Mark struct {
	Lane        int
	Line        int // of the file that the timeline is drawn from
	Tone        Tone
	Label, Text string
}

const (
	// Divider is the lane of a mark that is drawn as a line across all lanes.
	Divider = -1
	// MarksInRow keeps marks apart on a narrow screen. A longer timeline wraps.
	MarksInRow = 36

	laneHeight = 20
)

// Timeline draws marks from left to right in named lanes, and then lists them in words.
func (c *Canvas) Timeline(lanes []string, marks []Mark) {
	height := len(lanes) * laneHeight
	for row := range slices.Chunk(marks, MarksInRow) {
		c.printf(`<div class="fig-lanes"><svg width="100%%" height="%d" aria-hidden="true">`, height)
		for i, name := range lanes {
			y := i*laneHeight + laneHeight/2
			c.printf(`<text class="fig-tick" x="-8" y="%d" text-anchor="end">%s</text><line class="fig-grid" x1="0" x2="100%%" y1="%d" y2="%d"/>`, y+4, name, y, y)
		}
		for i, mark := range row {
			c.printf(`<svg x="%s" overflow="visible"><title>line %d: %s %s</title>`, share(2*i+1, 2*MarksInRow), mark.Line, mark.Label, mark.Text)
			if mark.Lane == Divider {
				c.printf(`<line class="fig-dashed" y2="%d"/>`, height)
			} else {
				c.shape(mark.Tone, 0, mark.Lane*laneHeight+laneHeight/2)
			}
			c.printf(`</svg>`)
		}
		c.printf(`</svg></div>`)
	}
	table := Table{Head: []string{"Line", "Step", "What"}}
	for _, mark := range marks {
		table.Add(strconv.Itoa(mark.Line), mark.Label, mark.Text)
	}
	c.Fold("The steps in words", false, func() { c.Table(table) })
}

// MarkLegend explains the shapes of a timeline.
func (c *Canvas) MarkLegend(keys ...Key) {
	c.legend(keys, func(tone Tone) { c.shape(tone, 7, 7) })
}

func (c *Canvas) shape(tone Tone, x, y int) {
	c.printf(`<g class="fig-%s" transform="translate(%d %d)">`, tone, x, y)
	switch tone {
	case Plain:
		c.printf(`<rect class="fig-dot" x="-4" y="-4" width="8" height="8"/>`)
	case Good:
		c.printf(`<circle class="fig-dot" r="5"/>`)
	case Quiet:
		c.printf(`<circle class="fig-ring" r="4"/>`)
	case Doubt:
		c.printf(`<path class="fig-dot" d="M0-6 6 5H-6z"/>`)
	case Failure:
		c.printf(`<path class="fig-cross" d="M-4-4 4 4M4-4-4 4"/>`)
	}
	c.printf(`</g>`)
}
