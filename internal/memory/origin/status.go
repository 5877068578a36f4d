// Package origin reads the places that evidence is copied from, and says what has become of them since.
package origin

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
)

// A State says what has become of the lines that evidence was copied from.
type State string

// The states. Scripts read these names.
const (
	Unchanged State = "unchanged"
	Moved     State = "moved"  // the same text stands elsewhere
	Edited    State = "edited" // it has changed, but not in what the memory takes from it
	Changed   State = "changed"
	Gone      State = "gone"
	Unchecked State = "unchecked"
)

// Stale reports whether the source no longer says what was copied from it.
func (s State) Stale() bool { return s == Changed || s == Gone }

// A Status is the state of a source today.
type Status struct {
	State  State
	Now    store.Source // where it moved to, or the lines that are most like it
	Says   string       // what those lines say, if it has changed; masked, and on one line
	Line   int          // where that starts
	Reason string       // why it is unchecked
}

// Today is a root's files, as the sources of evidence. It keeps what it has read.
type Today struct {
	root    *tree.Tree
	layouts memo.Recent[*tree.File, *layout]
	// citing has the memory that each piece of evidence was copied for, by its sha.
	citing   map[string]*store.Node
	settings *mask.Settings // read when first needed
}

// In starts to look at a root for some memories and all below them.
func In(root *tree.Tree, memories ...*store.Node) *Today {
	t := &Today{root: root}
	t.About(memories...)
	return t
}

// Root gives the files.
func (t *Today) Root() *tree.Tree { return t.root }

// Hide takes the values of the root's files of credentials out of a text that is to be shown.
func (t *Today) Hide(text string) string {
	if t.settings == nil {
		t.settings = mask.SettingsOf(t.root)
	}
	return t.settings.Hide(text)
}

// About turns to other memories.
func (t *Today) About(memories ...*store.Node) {
	t.citing = map[string]*store.Node{}
	for queue := slices.Clone(memories); len(queue) > 0; queue = queue[1:] {
		for _, parent := range queue[0].RestsOn {
			if t.citing[parent.SHA] == nil {
				t.citing[parent.SHA], queue = queue[0], append(queue, parent)
			}
		}
	}
}

// Stale reports whether some evidence in force below a memory has changed or gone.
func (t *Today) Stale(memory *store.Node) bool {
	return slices.ContainsFunc(store.EvidenceBelow(memory), func(e *store.Node) bool { return !e.Hidden && t.StatusOf(&e.Row).State.Stale() })
}

// StatusOf compares evidence with today's files. White space does not count.
func (t *Today) StatusOf(evidence *store.Row) Status {
	source := evidence.Source
	switch {
	case evidence.Erased:
		return Status{State: Unchecked, Reason: "its text was erased"}
	case source.Path == "":
		return Status{State: Unchecked, Reason: "it names no file"}
	case !filepath.IsLocal(filepath.FromSlash(source.Path)):
		// A log may come with the tree, so its paths are not followed out of it.
		return Status{State: Unchecked, Reason: "it is outside the root"}
	case source.Call != "":
		return t.statusInTranscript(evidence)
	}
	file, err := t.root.Read(source.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, tree.ErrDirectory):
		return t.followRename(evidence)
	case err != nil:
		return Status{State: Unchecked, Reason: err.Error()}
	case same(file.Lines(source.From, source.To), evidence.Text):
		return Status{State: Unchanged}
	}
	places := t.layoutOf(file).find(evidence)
	if len(places) > 0 && !t.lostCopy(evidence, len(places)) {
		return Status{State: Moved, Now: places[0]}
	}
	status := t.change(file, evidence, places)
	if status.Says == "" && isDistinctive(evidence.Text) {
		added, _ := t.addedSince(evidence)
		if now, ok := t.findIn(added, evidence); ok {
			return Status{State: Moved, Now: now}
		}
	}
	return status
}

// statusInTranscript takes what was said to stay said, once its transcript has been cleared away.
func (t *Today) statusInTranscript(evidence *store.Row) Status {
	now, isTranscript, err := ReadTranscript(t.root, evidence.Source)
	switch {
	case !isTranscript && t.root.Stat(evidence.Source.Path) == tree.Missing:
		return Status{State: Unchecked, Reason: "its transcript is no longer kept"}
	case err != nil || now.Text != evidence.Text:
		return Status{State: Changed}
	}
	return Status{State: Unchanged}
}

// lostCopy reports whether the file had the text more often at the evidence's commit, so that what is found may be only its like.
func (t *Today) lostCopy(evidence *store.Row, copies int) bool {
	if evidence.Source.Commit == "" || t.root.Repo() == nil {
		return false
	}
	then, err := t.root.At(evidence.Source.Commit)
	if err != nil {
		return false
	}
	file, err := then.Read(evidence.Source.Path)
	if err != nil || len(t.layoutOf(file).find(evidence)) <= copies {
		return false
	}
	// Its own copy is the one that still has the line above it.
	wider := *evidence
	wider.Source.From = max(evidence.Source.From-1, 1)
	wider.Text = file.Lines(wider.Source.From, evidence.Source.To)
	now, err := t.root.Read(evidence.Source.Path)
	return err != nil || len(t.layoutOf(now).find(&wider)) < len(t.layoutOf(file).find(&wider))
}

// addedSince lists the files that are new since the evidence was copied, if git can tell.
func (t *Today) addedSince(evidence *store.Row) (files []string, known bool) {
	if t.root.Repo() == nil {
		return nil, false
	}
	commit := evidence.Source.Commit
	if copied, err := time.Parse(time.RFC3339, evidence.Time); commit == "" && err == nil {
		const mostCommits = 2000
		commit = append(t.root.Repo().Bases(copied.Truncate(time.Second), "", mostCommits), "")[0]
	}
	if commit == "" {
		return nil, false
	}
	since, err := t.root.Since(commit)
	return since.Added, err == nil
}

// isDistinctive reports whether a text is too long to turn up in another file by chance.
func isDistinctive(text string) bool {
	const shortest = 40
	return len(squeeze(text)) >= shortest
}

// followRename looks in the files that are new since the evidence was copied, or else in those of the same name,
// or written since. A file that was there all along proves nothing by holding the same lines.
func (t *Today) followRename(evidence *store.Row) Status {
	was := evidence.Source.Path
	files, isNew := t.addedSince(evidence)
	if !isNew {
		files = t.root.Files()
	}
	var namesakes, alike, others []string
	for _, name := range files {
		switch {
		case path.Base(name) == path.Base(was):
			namesakes = append(namesakes, name)
		case strings.HasPrefix(name, ".assay/"), !isNew && t.root.Repo() == nil && !isDistinctive(evidence.Text) && path.Dir(name) != path.Dir(was):
		case path.Ext(name) == path.Ext(was):
			alike = append(alike, name)
		case isNew:
			others = append(others, name)
		}
	}
	files = slices.Concat(namesakes, alike, others)
	if now, ok := t.findIn(files, evidence); ok {
		return Status{State: Moved, Now: now}
	}
	for _, name := range files[:min(len(files), maxCandidates)] {
		if file, err := t.root.Read(name); isNew && err == nil && t.keepsMost(file, evidence) {
			return t.change(file, evidence, nil)
		}
	}
	return Status{State: Gone}
}

// keepsMost reports whether a file has two thirds of the evidence's text, as one that was renamed and edited does.
func (t *Today) keepsMost(file *tree.File, evidence *store.Row) bool {
	var kept strings.Builder
	for line := range strings.Lines(evidence.Text) {
		if line = squeeze(line); strings.Contains(t.layoutOf(file).text, line) {
			kept.WriteString(line)
		}
	}
	return isDistinctive(kept.String()) && 3*kept.Len() >= 2*len(squeeze(evidence.Text))
}

// maxCandidates is how many files are read in search of one that was renamed.
const maxCandidates = 200

func (t *Today) findIn(files []string, evidence *store.Row) (store.Source, bool) {
	for _, name := range files[:min(len(files), maxCandidates)] {
		if file, err := t.root.Read(name); err == nil {
			if places := t.layoutOf(file).find(evidence); len(places) > 0 {
				return places[0], true
			}
		}
	}
	return store.Source{}, false
}
