package measure

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/tree"
)

// An edit is a changed file, read as lines that came and went. Redactions are among neither.
type edit struct {
	Change
	binary         bool
	before, after  string
	removed, added []string // trimmed, and not blank
}

func (q *inquiry) readEdits() {
	for _, change := range q.round.Changes {
		q.edits = append(q.edits, newEdit(change))
	}
	slices.SortFunc(q.edits, func(a, b *edit) int { return strings.Compare(a.Path, b.Path) })
}

func newEdit(change Change) *edit {
	e := &edit{Change: change}
	text := func(raw []byte) string {
		file, err := tree.Decode(e.Path, raw)
		if err != nil {
			e.binary = true
			return ""
		}
		return file.Text
	}
	e.before, e.after = text(e.Before), text(e.After)
	was, is := linesOf(e.before), linesOf(e.after)
	e.removed, e.added = surplus(was, is), surplus(is, was)
	if len(e.removed) > 0 {
		e.setRedactionsAside()
	}
	return e
}

func linesOf(text string) (lines []string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// surplus gives the lines of a that b has not, or has less often.
func surplus(a, b []string) []string { return beyond(a, tally(b)) }

// beyond is surplus for lines that were counted once, to be compared with many.
func beyond(a []string, counts map[string]int) (extra []string) {
	seen := map[string]int{}
	for _, line := range a {
		if seen[line]++; seen[line] > counts[line] {
			extra = append(extra, line)
		}
	}
	return extra
}

func (e *edit) setRedactionsAside() {
	e.added = slices.DeleteFunc(e.added, func(line string) bool {
		pieces := aroundRedactions(line)
		if len(pieces) < 2 {
			return false
		}
		at := slices.IndexFunc(e.removed, func(was string) bool { return holdsInOrder(was, pieces) })
		if at >= 0 {
			e.removed = slices.Delete(e.removed, at, at+1)
		}
		return at >= 0
	})
	if len(e.removed) == 0 {
		return
	}
	// A line with a secret may go altogether, as those of a private key do.
	var secretLines []string
	for _, m := range mask.Scan(e.before) {
		start := strings.LastIndexByte(e.before[:m.Start], '\n') + 1
		rest, _, _ := strings.Cut(e.before[m.End:], "\n")
		secretLines = append(secretLines, linesOf(e.before[start:m.End+len(rest)])...)
	}
	e.removed = surplus(e.removed, secretLines)
}

// aroundRedactions cuts a line at each marker such as <redacted> or [REDACTED: key].
func aroundRedactions(line string) (pieces []string) {
	const word = "redacted"
	from := 0
	for i := 0; i+len(word) < len(line); i++ {
		if (line[i] == '<' || line[i] == '[') && strings.EqualFold(line[i+1:i+1+len(word)], word) {
			if size := strings.IndexAny(line[i:], ">]"); size > 0 {
				pieces, from, i = append(pieces, line[from:i]), i+size+1, i+size
			}
		}
	}
	return append(pieces, line[from:])
}

func holdsInOrder(text string, pieces []string) bool {
	text, ok := strings.CutPrefix(text, pieces[0])
	for _, piece := range pieces[1:] {
		if ok {
			_, text, ok = strings.Cut(text, piece)
		}
	}
	return ok
}

// substance leaves out the lines that only frame a text: headings, comments, rules and fences.
func substance(lines []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "```") || strings.Trim(line, "|-:= ") == "" ||
			strings.HasPrefix(line, "<!--") && strings.HasSuffix(line, "-->")
	})
}
