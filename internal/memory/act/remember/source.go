package remember

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A State says what has become of the lines that evidence was copied from.
type State string

// The states. Scripts read these names.
const (
	Unchanged State = "unchanged"
	Moved     State = "moved" // the same text stands elsewhere
	Changed   State = "changed"
	Gone      State = "gone"
	Unchecked State = "unchecked"
)

// Stale reports whether the source no longer says what was copied from it.
func (s State) Stale() bool { return s == Changed || s == Gone }

// A Status is the state of a source today.
type Status struct {
	State  State
	Now    store.Source // where it moved to
	Reason string       // why it is unchecked
}

// maxCandidates is how many files are read in search of one that was renamed.
const maxCandidates = 200

// StatusOf compares evidence with today's files.
func StatusOf(root *tree.Tree, evidence *store.Row) Status {
	source := evidence.Source
	switch {
	case evidence.Erased:
		return Status{State: Unchecked, Reason: "its text was erased"}
	case source.Path == "":
		return Status{State: Unchecked, Reason: "it names no file"}
	case !filepath.IsLocal(filepath.FromSlash(source.Path)):
		// A log may come with the tree, so its paths are not followed out of it.
		return Status{State: Unchecked, Reason: "it is outside the root"}
	}
	if c, isTranscript, err := citeToolResult(root, source); isTranscript {
		if err != nil || c.Text != evidence.Text {
			return Status{State: Changed}
		}
		return Status{State: Unchanged}
	}
	file, err := root.Read(source.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, tree.ErrDirectory):
		return followRename(root, evidence)
	case err != nil:
		return Status{State: Unchecked, Reason: err.Error()}
	case text.Wildcard{}.Equal(storable(file.Lines(source.From, source.To)), evidence.Text):
		return Status{State: Unchanged}
	}
	if now, ok := findLines(file, evidence); ok {
		return Status{State: Moved, Now: now}
	}
	return Status{State: Changed}
}

// findLines looks for the evidence as whole lines, nearest to where it was.
func findLines(file *tree.File, evidence *store.Row) (now store.Source, ok bool) {
	all, lines := "\n"+file.Text+"\n", "\n"+evidence.Text+"\n"
	distance := func(line int) int { return max(line-evidence.Source.From, evidence.Source.From-line) }
	for offset := range (text.Wildcard{}).Search(all, lines, func(int) bool { return true }) {
		line := file.LineAt(offset)
		if ok && distance(line) >= distance(now.From) {
			return now, true
		}
		now, ok = store.Source{Path: file.Path, From: line, To: line + strings.Count(evidence.Text, "\n")}, true
	}
	return now, ok
}

// followRename looks in the files that are new since the evidence's commit, or else in those of
// the same name. A file that was there all along proves nothing by holding the same lines.
func followRename(root *tree.Tree, evidence *store.Row) Status {
	was := evidence.Source
	files, isNew := []string(nil), false
	if was.Commit != "" {
		since, err := root.Since(was.Commit)
		files, isNew = since.Added, err == nil
	}
	if !isNew {
		files = root.Files()
	}
	var namesakes, others []string
	for _, name := range files {
		if path.Base(name) == path.Base(was.Path) {
			namesakes = append(namesakes, name)
		} else if isNew && path.Ext(name) == path.Ext(was.Path) {
			others = append(others, name)
		}
	}
	candidates := append(namesakes, others...) //nolint:gocritic // namesakes is not used again
	for _, name := range candidates[:min(len(candidates), maxCandidates)] {
		if file, err := root.Read(name); err == nil {
			if now, ok := findLines(file, evidence); ok {
				return Status{State: Moved, Now: now}
			}
		}
	}
	return Status{State: Gone}
}
