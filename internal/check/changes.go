package check

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
)

// Changes is what differs between a revision and the work tree.
type Changes struct {
	Rev    string // as the user wrote it
	Commit string
	Paths  []string // sorted
	Before tree.Source
}

// Has reports whether a file differs.
func (c *Changes) Has(path string) bool {
	_, ok := slices.BinarySearch(c.Paths, path)
	return ok
}

func (c *Changes) hasUnder(dir string) bool {
	at, _ := slices.BinarySearch(c.Paths, dir+"/")
	return at < len(c.Paths) && strings.HasPrefix(c.Paths[at], dir+"/")
}

// Affected reports whether a file is to be reported on: with Changes, if they touch it or a path that it rests on.
// A checker need not be exact, since the driver reports a new finding wherever it is.
func (p *Pass) Affected(path string, restsOn ...string) bool {
	if p.Changes == nil || p.changed(path) {
		return true
	}
	// Git says nothing about a file that it ignores, so it may have changed.
	if !p.Tracked(path) && p.Tree.Stat(path) != tree.Missing {
		return true
	}
	return slices.ContainsFunc(restsOn, func(path string) bool {
		return p.changed(path) || p.Changes.hasUnder(path) && p.Tree.Stat(path) == tree.Missing
	})
}

// changed reports whether a path has changed, or the file that it leads to.
func (p *Pass) changed(path string) bool {
	target, err := p.Tree.Real(path)
	return p.Changes.Has(path) || err == nil && p.Changes.Has(target)
}

// FolderAffected is Affected for something that is made of a whole folder.
func (p *Pass) FolderAffected(dir string) bool {
	switch {
	case p.Changes == nil:
		return true
	case dir == ".":
		return len(p.Changes.Paths) > 0
	}
	return p.Changes.hasUnder(dir) || p.Tree.Ignored(dir+"/")
}
