package match

import (
	"slices"
	"sync"

	"github.com/assay-dev/assay/internal/read/own"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/token"
)

// Captures are the saved pages and logs of a research run, each indexed once for all claims. They are for one goroutine.
type Captures struct {
	files []*tree.File
	whole *token.Index
	read  map[*tree.File]*capture
}

// NewCaptures takes the files in which a key is sought once the cited ones lack it.
func NewCaptures(files []*tree.File) *Captures {
	return &Captures{files: files, read: map[*tree.File]*capture{}}
}

// Find looks for each key of a claim in the files that it cites. A key is AtLines if any of them has it, and
// InFile if they have most of its words. A missing count is Derivable if it is the sum of two others in
// the claim, and Altered if the files count the same thing otherwise.
func (c *Captures) Find(keys []Key, files []*tree.File) []Sighting {
	cited := make(citedCaptures, len(files))
	for i, file := range files {
		cited[i] = c.capture(file)
	}
	sightings := make([]Sighting, len(keys))
	for i := range keys {
		s := Sighting{Key: &keys[i], Where: Nowhere, Change: Unchanged}
		switch presence := cited.presenceOf(s.Key); {
		case presence == wholly:
			s.Where = AtLines
		case presence == nearly:
			s.Where, s.Change = InFile, Reworded
		case s.Tie == Near:
		case isTotal(s.Key, keys):
			s.Change = Derivable
		case cited.countOtherwise(s.Counts):
			s.Change = Altered
		case c.Holder(s.Key) != nil:
			s.Where = Elsewhere
		}
		sightings[i] = s
	}
	return noteAlone(sightings)
}

func isTotal(key *Key, keys []Key) bool {
	total, ok := key.Token.Count()
	var parts []int
	for _, other := range keys {
		if n, counts := other.Token.Count(); ok && counts && n < total {
			if slices.Contains(parts, total-n) {
				return true
			}
			parts = append(parts, n)
		}
	}
	return false
}

// Holder returns some capture that has a key, or nil. It seeks no figure, which any large file has by chance.
func (c *Captures) Holder(key *Key) *tree.File {
	if key.Kind&(Number|Date) != 0 {
		return nil
	}
	if c.whole == nil {
		texts := make([]string, len(c.files))
		for i, file := range c.files {
			texts[i] = own.WithoutReports(file.Text)
		}
		c.whole = token.NewIndex(texts...)
	}
	if i := c.whole.Find(key.Text, 0); i >= 0 {
		return c.files[i]
	}
	return nil
}

// NearestLine returns the line of a capture that shares most with a text, or 0.
func (c *Captures) NearestLine(file *tree.File, text string) int {
	read := c.capture(file)
	if passage, ok := read.text.Nearest(text); ok {
		return read.LineAt(passage.Start)
	}
	return 0
}

func (c *Captures) capture(file *tree.File) *capture {
	if c.read[file] == nil {
		c.read[file] = newCapture(file)
	}
	return c.read[file]
}

// A capture is a file that anchored claims cite. Its index answers nearly every
// question; the fuller reading is made only for a figure or date that is written otherwise.
type capture struct {
	*tree.File // without the lines of assay's own reports, which repeat the claims
	index      *token.Index
	text       *token.Text
	figures    func() *token.Figures
	answers    map[string]bool // to the questions that read the whole file
}

func newCapture(whole *tree.File) *capture {
	file := whole.WithText(own.WithoutReports(whole.Text))
	c := &capture{File: file, index: token.NewIndex(file.Text), text: token.NewTextOf(file.Path, file.Text), answers: map[string]bool{}}
	c.figures = sync.OnceValue(func() *token.Figures { return token.NewFigures(c.text) })
	return c
}

func (c *capture) remembered(question string, answer func() bool) bool {
	known, asked := c.answers[question]
	if !asked {
		known = answer()
		c.answers[question] = known
	}
	return known
}
