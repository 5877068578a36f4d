package meaning

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Diff gives the lines that differ, each after "-" or "+", with one line of context. It gives
// none if the text is the same, as when a notation or an import gave it another meaning.
func (c Change) Diff() (lines []string) {
	was, now := c.Was.Text, c.Now.Text
	for _, text := range []*string{&was, &now} {
		if *text != "" {
			*text += "\n"
		}
	}
	unified, _ := udiff.ToUnified("was", "now", was, udiff.Lines(was, now), 1) // its own edits always fit
	for i, line := range strings.Split(strings.TrimSuffix(unified, "\n"), "\n") {
		switch {
		case i < 3: // the names, and the first hunk's place
		case strings.HasPrefix(line, "@@"):
			lines = append(lines, " ...")
		default:
			lines = append(lines, line)
		}
	}
	return lines
}
