package watch

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/read/tree"
)

// inRoot turns a tool's path into one from the root, with links followed, or "" if it lies outside.
func (c *call) inRoot(path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(c.event.Dir, path)
	}
	t := c.project.Tree
	path, err := t.Rel(path)
	if err != nil {
		return ""
	}
	target, err := t.Real(path)
	if errors.Is(err, fs.ErrNotExist) {
		return path
	}
	return target
}

// noteEdits adds what editing tools wrote to the turn, and returns the paths. A document
// that is new to the turn is also kept with its edits undone, where the mark may not know it.
func (c *call) noteEdits(edits []transcript.Edit) []string {
	const maxOriginals, maxOriginal = 32, 512 << 10
	byPath := map[string][]transcript.Edit{}
	for _, edit := range edits {
		if path := c.inRoot(edit.Path); path != "" {
			byPath[path] = append(byPath[path], edit)
		}
	}
	paths := slices.Sorted(maps.Keys(byPath))
	for _, path := range paths {
		if !c.Turn.Written.learn(path) {
			continue
		}
		// The mark has no copy of a log, and one with a secret may have held that before.
		isLog := c.isDataWithSecret(path) && !c.isSettings(path) && c.project.Tree.Credentials(path) == tree.NoCredentials
		if !isLog && !c.isDocument(path) {
			continue
		}
		file, err := c.project.Tree.Read(path)
		switch {
		case err != nil:
			c.gone = append(c.gone, path)
		case slices.ContainsFunc(byPath[path], func(edit transcript.Edit) bool { return edit.Whole }):
		case len(c.Turn.Originals) >= maxOriginals || len(file.Text) > maxOriginal:
		case isLog || c.Mark.Kind != atPrompt || c.project.Tree.Ignored(path):
			if c.Turn.Originals == nil {
				c.Turn.Originals = map[string]string{}
			}
			c.Turn.Originals[path] = mask.Label(undo(file.Text, byPath[path]))
		}
	}
	return paths
}

// undo gives a text as it was before some edits. What an edit deleted outright stays deleted.
func undo(text string, edits []transcript.Edit) string {
	for _, edit := range slices.Backward(edits) {
		old, updated := strings.ReplaceAll(edit.Old, "\r\n", "\n"), strings.ReplaceAll(edit.New, "\r\n", "\n")
		switch at := strings.LastIndex(text, updated); {
		case updated == "":
		case at >= 0:
			text = text[:at] + old + text[at+len(updated):]
		default:
			text = undoLines(text, old, updated)
		}
	}
	return text
}

// undoLines serves an edit that is no longer in one piece, as a patch of several hunks is.
// The lines that it added are dropped, and those that it removed come back at the end.
func undoLines(text, old, updated string) string {
	gained := map[string]int{}
	for line := range strings.SplitSeq(updated, "\n") {
		gained[line]++
	}
	for line := range strings.SplitSeq(old, "\n") {
		gained[line]--
	}
	delete(gained, "")
	lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
		if gained[line] <= 0 {
			return false
		}
		gained[line]--
		return true
	})
	for line := range strings.SplitSeq(old, "\n") {
		if gained[line] < 0 {
			gained[line]++
			lines = append(lines, "", line)
		}
	}
	return strings.Join(lines, "\n")
}
