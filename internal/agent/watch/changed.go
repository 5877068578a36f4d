package watch

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/assay-dev/assay/internal/read/markdown"
)

// changed lists the files that the agent wrote in this turn: those that its tools
// name, and the documents and settings that git shows and nothing else explains.
func (c *call) changed() ([]string, error) {
	dirty, err := c.dirty(c.Mark.Commit)
	if err != nil {
		return nil, err
	}
	paths := slices.Clone([]string(c.Turn.Written))
	for _, path := range slices.Concat(dirty, slices.Collect(maps.Keys(c.Mark.Dirty)), c.Turn.Named) {
		now := c.stamp(path)
		was, wasDirty := c.Mark.Dirty[path]
		switch {
		case wasDirty && was == now:
		case now == stamp{} && markdown.IsDocument(path):
			c.gone = append(c.gone, path)
		case slices.Contains(c.Turn.Named, path), slices.Contains(c.Turn.Named, c.textOf(path)), slices.Contains(c.Turn.Written, c.textOf(path)):
			paths = append(paths, path)
		case c.mayHaveWritten(now) && !c.signedByOther(path, now):
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

// mayHaveWritten reports whether a change that no tool names can be the agent's.
func (c *call) mayHaveWritten(file stamp) bool {
	// A file's time comes from a coarser clock than a transcript's.
	const slack = 50 * time.Millisecond
	since := c.Turn.Began.Add(-slack)
	switch {
	case c.Mark.Kind == atPrompt:
		return c.Turn.Acted || !c.Turn.OnRecord
	case c.Turn.OnRecord && !c.Turn.Unnamed:
		return false
	case c.Turn.Began.IsZero() && c.Mark.Kind == atStop:
		return true
	case c.Turn.Began.IsZero():
		since = c.Mark.Time
	}
	return !time.Unix(0, file.Modified).Before(since)
}

// A signature says which session's tool left a file as it is, so that two agents in one tree answer each for its own.
type signature struct {
	Version int    `json:"version"`
	Session string `json:"session"`
	Stamp   stamp  `json:"stamp"`
}

func (c *call) signatureFile(path string) string {
	return filepath.Join(c.rootFolder, signaturesFolder, shortName(path))
}

func (c *call) sign(path string) error {
	if err := os.MkdirAll(filepath.Dir(c.signatureFile(path)), 0o700); err != nil {
		return err
	}
	return save(c.signatureFile(path), signature{stateVersion, filepath.Base(c.folder), c.stamp(path)})
}

func (c *call) signedByOther(path string, now stamp) bool {
	var s signature
	return load(c.signatureFile(path), &s) == nil && s.Stamp == now && s.Session != filepath.Base(c.folder)
}
