package watch

import (
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/proof/proofsrc"
	"github.com/assay-dev/assay/internal/read/manifest"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// Code here is every file but the documents and settings. The mark keeps what was uncommitted
// of it, so that what a turn removed can be told from what the user had.

const (
	codeFile     = "code.json"
	maxCode      = 4 << 20   // bytes of text in all
	maxCodeFile  = 512 << 10 // bytes of one
	maxUntracked = 2000      // files; more are most likely a build's
)

// touched lists the tracked files that may differ from a commit, sorted.
func (c *call) touched(commit string) ([]string, error) {
	return c.project.Tree.Repo().Touched(commit)
}

// markCode adds the uncommitted code to a new mark. Without a commit all of it would be, so none is kept.
func (c *call) markCode(m *mark) error {
	if m.Commit == "" {
		return nil
	}
	touched, err := c.touched(m.Commit)
	if err != nil {
		return err
	}
	untracked := c.project.Tree.Untracked()
	paths := slices.DeleteFunc(slices.Concat(touched, untracked[:min(len(untracked), maxUntracked)]), func(path string) bool {
		return markdown.IsDocument(path) || c.isSettings(path)
	})
	m.Code, m.KnowsCode = map[string]stamp{}, true
	for _, path := range paths {
		m.Code[path] = c.stamp(path)
	}
	if maps.Equal(m.Code, c.Mark.Code) {
		return nil
	}
	kept, room := copies{stateVersion, map[string]string{}}, int64(maxCode)
	for _, path := range paths {
		size := m.Code[path].Size
		if size > min(room, maxCodeFile) || !c.isWorthKeeping(path, isAmong(touched, path)) {
			continue
		}
		if text, ok := c.codeCopies()[path]; ok && m.Code[path] == c.Mark.Code[path] {
			kept.Texts[mask.LabelPath(path)], room = text, room-size
		} else if file, err := c.project.Tree.Read(path); err == nil {
			kept.Texts[mask.LabelPath(path)], room = mask.Label(file.Text), room-size
		}
	}
	return c.saveCopies(codeFile, kept)
}

// isWorthKeeping leaves out what declares no names, and whatever may be private.
func (c *call) isWorthKeeping(path string, isTracked bool) bool {
	format := manifest.FormatOf(path)
	return (match.TypeOf(path) == match.Source || proofsrc.LanguageOf(path) != "" || format != manifest.Unknown || isTracked && !match.Tells(path)) &&
		format != manifest.Lock && c.project.Tree.Credentials(path) == tree.NoCredentials
}

// replaced gives the earlier text of each file that the turn changed or removed. One whose text is not known counts only if it is gone.
func (c *call) replaced() map[string][]byte {
	const mostFiles = 5000
	if c.Mark.Commit == "" || c.Mark.Kind != guessed && !c.Mark.KnowsCode {
		return nil
	}
	touched, _ := c.touched(c.Mark.Commit) // a stop fails on it in changed
	paths := slices.Concat(touched, slices.Collect(maps.Keys(c.Mark.Code)), slices.Collect(maps.Keys(c.Mark.Dirty)))
	slices.Sort(paths)
	paths = slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return c.isSettings(path) || !c.isTurnsWork(path) })
	if len(paths) > mostFiles {
		c.unchecked("the documents that name what the turn removed: it changed too many files")
		return nil
	}
	before := map[string][]byte{}
	for _, path := range paths {
		now, err := c.project.Tree.Read(path)
		text, existed, known := c.textBefore(path)
		switch {
		case !existed:
		case c.stamp(path) == stamp{}:
			before[path] = []byte(text)
		case known && err == nil:
			if text = mask.Unlabel(text, now.Text); text != now.Text {
				before[path] = []byte(text)
			}
		}
	}
	return before
}

// atMark gives a file's stamp, if it was uncommitted at the mark.
func (c *call) atMark(path string) (was stamp, wasDirty bool) {
	if was, wasDirty = c.Mark.Dirty[path]; !wasDirty {
		was, wasDirty = c.Mark.Code[path]
	}
	return was, wasDirty
}

// isTurnsWork reports whether the agent changed a file, and not the user, another session, or a checkout or pull.
func (c *call) isTurnsWork(name string) bool {
	_, wasDirty := c.atMark(name)
	return c.mayBeTurnsWork(name) && (wasDirty || !slices.ContainsFunc(c.bases(), func(base string) bool {
		touched, err := c.touched(base)
		return err == nil && !isAmong(touched, name)
	}))
}

// mayBeTurnsWork leaves out checkouts and pulls, which bring no untracked file.
func (c *call) mayBeTurnsWork(name string) bool {
	now := c.stamp(name)
	was, wasDirty := c.atMark(name)
	if wasDirty && was == now {
		return false
	}
	// A removal shows only in the time of the folder that is left.
	when := now
	for dir := name; when == (stamp{}) && dir != "."; when = c.stamp(dir) {
		dir = path.Dir(dir)
	}
	isNamed := slices.Contains(c.Turn.Written, name) || slices.Contains(c.Turn.Named, name)
	return isNamed || c.mayHaveWritten(when) && !c.signedByOther(name, now)
}

// textBefore gives what a file held at the mark, or in the commit that the turn brought in and built on.
func (c *call) textBefore(path string) (text string, existed, known bool) {
	if was, wasDirty := c.atMark(path); wasDirty {
		kept := c.codeCopies
		if markdown.IsDocument(path) {
			kept = c.copies
		}
		if text, known = kept()[path]; mask.IsLabelled(text) {
			text = c.values().Unlabel(text)
		}
		return text, was != stamp{}, known
	}
	commit := c.Mark.Commit
	if at := slices.IndexFunc(c.bases(), func(base string) bool { return base != commit }); at >= 0 {
		commit = c.bases()[at]
	}
	files := c.source(commit)
	if files == nil || files.Stat(path) != tree.Regular {
		return "", false, false
	}
	file, err := files.Read(path)
	if err != nil {
		return "", true, false
	}
	return file.Text, true, true
}

func (c *call) loadCopies(name string) map[string]string {
	var kept copies
	_ = load(filepath.Join(c.folder, name), &kept) // a text that is lost counts as unknown
	return renamedKeys(kept.Texts, c.unlabelPath)
}
