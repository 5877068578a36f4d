package approval

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
	"golang.org/x/text/unicode/norm"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A Kind says what an edit does to the lines that are there.
type Kind string

// The kinds.
const (
	Additive   Kind = "additive"   // every line stays
	Structural Kind = "structural" // a line is changed, moved or removed
	NoPatch    Kind = "no-patch"
)

const maxPatchSize = 1 << 20

// A patch is a change to the text of one file.
type patch struct {
	path    string // empty if it has hunks only
	creates bool
	hunks   []*gitdiff.TextFragment
}

// KindOf computes a patch's kind. One that cannot be read is not known to be additive.
func KindOf(text string) Kind {
	if text == "" {
		return NoPatch
	}
	p, err := parsePatch(text)
	if err != nil || slices.ContainsFunc(p.hunks, removesLine) {
		return Structural
	}
	return Additive
}

// removesLine passes over a line that is taken out and put back, as a last line is when it gains its line end.
func removesLine(hunk *gitdiff.TextFragment) bool {
	after := side(hunk, gitdiff.OpAdd)
	for _, line := range side(hunk, gitdiff.OpDelete) {
		at := slices.Index(after, line)
		if at < 0 {
			return true
		}
		after = after[at+1:]
	}
	return false
}

// side gives a hunk's context with its deleted or its added lines, without their line ends.
func side(hunk *gitdiff.TextFragment, op gitdiff.LineOp) (lines []string) {
	for _, line := range hunk.Lines {
		if line.Op == op || line.Op == gitdiff.OpContext {
			lines = append(lines, strings.TrimSuffix(line.Line, "\n"))
		}
	}
	return lines
}

func parsePatch(text string) (*patch, error) {
	if len(text) > maxPatchSize {
		return nil, errors.New("the patch is larger than 1 MiB")
	}
	text = norm.NFC.String(strings.TrimLeft(text, "\n")) // as the text of a file is
	bare := strings.HasPrefix(text, "@@")
	if bare {
		text = "--- file\n+++ file\n" + text
	}
	files, _, err := gitdiff.Parse(strings.NewReader(recount(text)))
	switch {
	case err != nil:
		return nil, fmt.Errorf("the patch is not a unified diff: %s", mask.Redact(strings.TrimPrefix(err.Error(), "gitdiff: ")))
	case len(files) == 0:
		return nil, errors.New("the patch is not a unified diff")
	case len(files) > 1:
		return nil, fmt.Errorf("the patch changes %d files, and an item may change one", len(files))
	}
	f := files[0]
	if f.IsBinary || f.IsDelete || f.IsRename || f.IsCopy || len(f.TextFragments) == 0 || f.NewMode != 0 && (!f.IsNew || f.NewMode != 0o100644) {
		return nil, errors.New("the patch does more than edit or create a plain text file")
	}
	p := &patch{path: f.NewName, creates: f.IsNew, hunks: f.TextFragments}
	switch {
	case bare:
		p.path = ""
	case !strings.Contains("\n"+text, "\ndiff --git "):
		p.path = strings.TrimPrefix(p.path, "b/")
	}
	return p, nil
}

// recount rewrites the hunks' headers from their lines, as `git apply --recount` does: agents miscount.
func recount(text string) string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	for i, header := range lines {
		if !strings.HasPrefix(header, "@@") {
			continue
		}
		before, after := 0, 0
		for j := i + 1; j < len(lines) && !endsHunk(lines[j:]); j++ {
			switch cmp.Or(lines[j], " ")[0] {
			case '+':
				after++
			case '-':
				before++
			case '\\':
			default: // context, or a stray line that the parser will refuse
				before, after = before+1, after+1
			}
		}
		_, place, _ := strings.Cut(header, "-")
		start, _ := strconv.Atoi(place[:len(place)-len(strings.TrimLeft(place, "0123456789"))]) // 0 if it gives none
		lines[i] = fmt.Sprintf("@@ -%d,%d +%d,%d @@", start, before, start, after)
	}
	return strings.Join(lines, "\n") + "\n"
}

func endsHunk(rest []string) bool {
	return strings.HasPrefix(rest[0], "@@") || strings.HasPrefix(rest[0], "diff ") ||
		len(rest) > 2 && strings.HasPrefix(rest[0], "--- ") && strings.HasPrefix(rest[1], "+++ ") && strings.HasPrefix(rest[2], "@@")
}

// apply gives the file's bytes after the patch, in the file's own encoding and line ends.
func (p *patch) apply(file *tree.File) ([]byte, error) {
	lines := make([]string, file.LineCount())
	for i := range lines {
		lines[i] = file.Line(i + 1)
	}
	var edits []tree.Edit
	from := 0
	for n, hunk := range p.hunks {
		at, err := locate(hunk, lines, from)
		if err != nil {
			return nil, fmt.Errorf("hunk %d %w", n+1, err)
		}
		for _, line := range hunk.Lines {
			edit := tree.Edit{Start: file.LineStart(at + 1), End: file.LineStart(at + 1)}
			switch line.Op {
			case gitdiff.OpContext:
				at++
				continue
			case gitdiff.OpDelete:
				at++
				edit.End = file.LineStart(at + 1)
			case gitdiff.OpAdd:
				edit.New = line.Line
			}
			if last := len(edits) - 1; last >= 0 && edits[last].End == edit.Start {
				edits[last].End, edits[last].New = edit.End, edits[last].New+edit.New
			} else {
				edits = append(edits, edit)
			}
		}
		from = at
	}
	for i, edit := range edits {
		edits[i].New = keptApart(file.Text, edit)
	}
	return file.Rewrite(edits)
}

// keptApart adds the line ends without which new text would join a line beside it.
func keptApart(text string, edit tree.Edit) string {
	if edit.New != "" && edit.Start > 0 && text[edit.Start-1] != '\n' {
		edit.New = "\n" + edit.New
	}
	if edit.New != "" && edit.End < len(text) && !strings.HasSuffix(edit.New, "\n") {
		edit.New += "\n"
	}
	return edit.New
}

// locate finds the index of a hunk's first line: where it says, or else at the one place where all its lines are.
func locate(hunk *gitdiff.TextFragment, lines []string, from int) (int, error) {
	old, stated := side(hunk, gitdiff.OpDelete), int(hunk.OldPosition)
	if len(old) == 0 {
		if stated < from || stated > len(lines) {
			return 0, fmt.Errorf("adds after line %d, which is out of order or past the end", stated)
		}
		return stated, nil
	}
	var places []int
	for at := from; at+len(old) <= len(lines); at++ {
		if slices.Equal(lines[at:at+len(old)], old) {
			places = append(places, at)
		}
	}
	switch {
	case slices.Contains(places, stated-1):
		return stated - 1, nil
	case len(places) == 0:
		return 0, errors.New("expects lines that are not in the file")
	case len(places) > 1:
		return 0, fmt.Errorf("fits %d places, and line %d is none of them", len(places), stated)
	}
	return places[0], nil
}

// maskPatch hides secrets line by line, so that one of several lines cannot swallow the diff's own marks.
func maskPatch(text string, masker *mask.Mask) string {
	var bodies, out strings.Builder
	split := func(line string) (mark, body string) {
		if strings.ContainsAny(line[:1], "+- ") {
			mark = line[:1]
		}
		return mark, strings.TrimSuffix(line[len(mark):], "\n")
	}
	for line := range strings.Lines(text) {
		_, body := split(line)
		bodies.WriteString(body + "\n")
	}
	masker = masker.With(bodies.String())
	for line := range strings.Lines(text) {
		mark, body := split(line)
		out.WriteString(mark + masker.Apply(body) + "\n")
	}
	return out.String()
}

// isInvisible holds for characters that can carry words past a reader, such as Unicode's tags.
func isInvisible(r rune) bool {
	return unicode.In(r, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point) || r > 0xffff && unicode.Is(unicode.Variation_Selector, r)
}

func spellInvisible(text string) string {
	var out strings.Builder
	for _, r := range text {
		if isInvisible(r) {
			fmt.Fprintf(&out, "<%U>", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
