package tree

import (
	"io/fs"
	"maps"
	"slices"
)

// An Overlay gives the bytes of the files that a copy of a tree has changed or added. Nil stands for a file that it lacks.
type Overlay map[string][]byte

// Overlaid is a copy of a tree that costs only its changes. Only what a Source does sees them.
type Overlaid struct {
	*Tree
	Changes Overlay
}

// Files lists the copy's files.
func (o Overlaid) Files() []string {
	files := slices.AppendSeq(slices.Clone(o.Tree.Files()), maps.Keys(o.Changes))
	slices.Sort(files)
	return slices.DeleteFunc(slices.Compact(files), func(path string) bool {
		raw, changed := o.Changes[path]
		return changed && raw == nil
	})
}

// Stat says what is at a path of the copy.
func (o Overlaid) Stat(path string) Kind {
	switch raw, changed := o.Changes[path]; {
	case !changed:
		return o.Tree.Stat(path)
	case raw == nil:
		return Missing
	}
	return Regular
}

// Read returns a file of the copy.
func (o Overlaid) Read(path string) (*File, error) {
	switch raw, changed := o.Changes[path]; {
	case !changed:
		return o.Tree.Read(path)
	case raw == nil:
		return nil, fs.ErrNotExist
	default:
		return Decode(path, raw)
	}
}
