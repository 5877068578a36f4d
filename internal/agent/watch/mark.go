package watch

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A mark is how the documents and settings stood before a turn: a commit, and the files that differed from it.
type mark struct {
	Kind   markKind         `json:"kind"`
	Time   time.Time        `json:"time"`
	Commit string           `json:"commit,omitempty"`
	Dirty  map[string]stamp `json:"dirty,omitempty"` // their texts are in copiesFile
	// Labelled says that the copies hold labels for secrets. Those of an older state are written again.
	Labelled bool `json:"labelled,omitzero"`

	Code      map[string]stamp `json:"code,omitempty"`      // the other files that differed; their texts are in codeFile
	KnowsCode bool             `json:"knows_code,omitzero"` // an older state does not
}

type markKind string

const (
	atPrompt markKind = "prompt" // what changed since, changed during the turn
	atStop   markKind = "stop"   // the user may have worked between the turns
	guessed  markKind = "guess"  // no earlier call saw the files
)

// guessedTurn is how long a turn is taken to have lasted if nothing tells.
const guessedTurn = 15 * time.Minute

// A stamp tells one state of a file from another without reading it. A missing file has the zero stamp.
type stamp struct {
	Size     int64 `json:"size"`
	Modified int64 `json:"modified"` // in Unix nanoseconds
}

func (c *call) stamp(path string) stamp {
	info, err := os.Lstat(filepath.Join(c.root, filepath.FromSlash(path)))
	if err != nil {
		return stamp{}
	}
	if info.Mode()&os.ModeSymlink != 0 {
		if target := c.textOf(path); target != path {
			return c.stamp(target)
		}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

// textOf gives the file that holds a path's text: for a link, its target, unless that is a document in its own right.
func (c *call) textOf(path string) string {
	if target, err := c.project.Tree.Real(path); err == nil && !markdown.IsDocument(target) {
		return target
	}
	return path
}

// copies are kept apart from the session, as only a document with findings needs its own.
type copies struct {
	Version int               `json:"version"`
	Texts   map[string]string `json:"texts"`
}

const (
	copiesFile = "copies.json"
	maxCopies  = 16 << 20 // bytes of text in all
)

func (c *call) head() string {
	if repo := c.project.Tree.Repo(); repo != nil {
		commit, _ := repo.Resolve("HEAD") // none on an unborn branch
		return commit
	}
	return ""
}

// dirty lists the documents that may differ from a commit, present or not, and the settings files.
func (c *call) dirty(commit string) ([]string, error) {
	return c.dirtySince.Get(commit, func() ([]string, error) {
		t := c.project.Tree
		paths := t.Files()
		if commit != "" {
			touched, err := c.touched(commit)
			if err != nil {
				return nil, err
			}
			// Git shows a link as unchanged whatever becomes of its target.
			links := slices.DeleteFunc(slices.Clone(t.Links()), func(path string) bool { return !markdown.IsDocument(path) || c.textOf(path) == path })
			paths = slices.Concat(touched, t.Untracked(), links)
		}
		paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !markdown.IsDocument(path) })
		paths = append(paths, config.FileName, c.project.Config.BaselinePath())
		slices.Sort(paths)
		c.findCredentials(t) // while the tree is listed anyway
		return slices.Compact(paths), nil
	})
}

// setMark records the files as they are now.
func (c *call) setMark(kind markKind) error {
	m := mark{Kind: kind, Time: c.now, Commit: c.head(), Dirty: map[string]stamp{}, Labelled: true}
	paths, err := c.dirty(m.Commit)
	if err != nil {
		return err
	}
	for _, path := range paths {
		m.Dirty[path] = c.stamp(path)
	}
	if !maps.Equal(m.Dirty, c.Mark.Dirty) || !c.Mark.Labelled {
		kept, room := copies{stateVersion, map[string]string{}}, int64(maxCopies)
		for _, path := range paths {
			if m.Dirty[path].Size > room {
				continue
			}
			if file, err := c.project.Tree.Read(path); err == nil {
				kept.Texts[mask.LabelPath(path)], room = mask.Label(file.Text), room-m.Dirty[path].Size
			}
		}
		if err := c.saveCopies(copiesFile, kept); err != nil {
			return err
		}
	}
	if err := c.markCode(&m); err != nil {
		return err
	}
	c.Mark = m
	return nil
}

// ensureMark guesses a mark if there is none, or if its commit has left the repository.
func (c *call) ensureMark() {
	repo := c.project.Tree.Repo()
	if c.Mark.Kind != "" && (c.Mark.Commit == "" || c.source(c.Mark.Commit) != nil) {
		return
	}
	c.Mark = mark{Kind: guessed, Time: c.now.Add(-guessedTurn), Commit: c.head()}
	if c.Turn.Commits > 0 && !c.Turn.Began.IsZero() && repo != nil {
		if bases := repo.Bases(c.Turn.Began, "", c.Turn.Commits); len(bases) > 0 {
			c.Mark.Commit = bases[0]
		}
	}
}

// source gives the files at a commit, or nil.
func (c *call) source(commit string) tree.Source {
	if commit == "" {
		return nil
	}
	files, _ := c.project.Tree.AtWithSubmodules(commit)
	return files
}
