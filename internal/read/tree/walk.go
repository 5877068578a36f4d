package tree

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/sys/parallel"
)

type listing struct {
	tracked    []string          // the index, with the disk's spellings too, sorted
	inGit      map[string]string // git's spelling, where it is another
	files      []string
	links      []string // those of files that the walk met
	submodules []string
	pruned     []string // ignored files and folders
	skips      []finding.Skip
}

// Files lists the tree as git sees it, sorted: tracked files that are still
// present and untracked ones that are not ignored. Links are listed and not
// followed. Submodules and node_modules are left out.
func (t *Tree) Files() []string { return t.list().files }

// Untracked lists those of Files that git's index lacks; all of them outside a repository.
func (t *Tree) Untracked() []string {
	all := t.list()
	return slices.DeleteFunc(slices.Clone(all.files), func(name string) bool {
		_, tracked := slices.BinarySearch(all.tracked, name)
		return tracked
	})
}

// Links lists the symbolic links among Files that no ignore rule covers.
func (t *Tree) Links() []string { return t.list().links }

// Skips says which folders Files could not enter, and why git was of no use in
// a repository.
func (t *Tree) Skips() []finding.Skip { return t.list().skips }

// Submodules lists the folders that belong to other repositories, checked out or not.
func (t *Tree) Submodules() []string { return t.list().submodules }

// Walk lists the files under a folder whatever the ignore rules say, sorted.
func (t *Tree) Walk(dir string) []string {
	files, _ := t.WalkWithSkips(dir)
	return files
}

// WalkWithSkips is Walk, and also says which folders could not be entered.
func (t *Tree) WalkWithSkips(dir string) ([]string, []finding.Skip) {
	found, err := t.resolve(t.volume(), dir)
	if err != nil {
		return nil, []finding.Skip{{Path: dir, Reason: err.Error()}}
	}
	if !found.mode.IsDir() {
		return []string{path.Clean(dir)}, nil
	}
	all := t.walk(folder{path: found.path}, nil)
	slices.Sort(all.files)
	return all.files, all.skips
}

// An index is what git tracks, sorted.
type index struct{ files, submodules []string }

func (t *Tree) index() (index, error) {
	return t.tracked.Get(func() (tracked index, err error) {
		if t.past != nil {
			return t.past.index(), nil
		}
		repo, err := t.openRepo()
		if err == nil {
			tracked.files, tracked.submodules, err = repo.Index()
		}
		return tracked, err
	})
}

// list asks git for the index alone. One walk serves with and without git, and
// is cheaper than git's, which has to examine each file to see if it is gone.
func (t *Tree) list() listing {
	all, _ := t.listing.Get(func() (listing, error) {
		index, err := t.index()
		tracked, submodules := index.files, index.submodules
		all := t.walk(folder{".", t.outerScope()}, submodules)
		slices.Sort(all.files)
		inGit := t.respelt(tracked, all.files)
		if len(inGit) > 0 {
			tracked = sortedSet(slices.AppendSeq(slices.Clone(tracked), maps.Keys(inGit)))
		}
		if err != nil && !errors.Is(err, errNoRepository) {
			all.skips = append(all.skips, finding.Skip{Path: ".git", Reason: gitUnread + err.Error()})
		}
		all.files = append(all.files, t.trackedUnder(tracked, all.pruned)...)
		// A folder with tracked files is part of this repository even if it holds another.
		all.files = append(all.files, t.trackedUnder(tracked, all.submodules)...)
		all.submodules = slices.Concat(all.submodules, submodules, t.declaredSubmodules())
		return listing{tracked: tracked, inGit: inGit, links: sortedSet(all.links), pruned: all.pruned, files: sortedSet(all.files), submodules: sortedSet(all.submodules), skips: all.skips}, nil
	})
	return all
}

func sortedSet(paths []string) []string {
	slices.Sort(paths)
	return slices.Compact(paths)
}

// trackedUnder picks the tracked files that exist and are, or lie under, one of places.
func (t *Tree) trackedUnder(tracked, places []string) (files []string) {
	for _, place := range places {
		if _, ok := slices.BinarySearch(tracked, place); ok && t.isFileOrLink(place) {
			files = append(files, place)
		}
		first, _ := slices.BinarySearch(tracked, place+"/")
		for _, file := range tracked[first:] {
			if !strings.HasPrefix(file, place+"/") {
				break
			}
			if !slices.ContainsFunc(strings.Split(file, "/"), isNeverListed) && t.isFileOrLink(file) {
				files = append(files, file)
			}
		}
	}
	return files
}

// isFileOrLink heeds case on every file system.
func (t *Tree) isFileOrLink(name string) bool {
	folder, err := t.resolve(t.volume(), path.Dir(name))
	if err != nil || !folder.mode.IsDir() {
		return false
	}
	found, err := childAnySpelling(t.volume(), folder, path.Base(name))
	return err == nil && !found.mode.IsDir() && compose(found.path) == compose(name)
}

// declaredSubmodules reads .gitmodules, which an export without .git still has.
func (t *Tree) declaredSubmodules() (paths []string) {
	file, err := t.Read(".gitmodules")
	if err != nil {
		return nil
	}
	for line := range strings.Lines(file.Text) {
		key, value, _ := strings.Cut(line, "=")
		if !strings.EqualFold(strings.TrimSpace(key), "path") {
			continue
		}
		if quoted, ok := strings.CutPrefix(strings.TrimSpace(value), `"`); ok {
			value, _, _ = strings.Cut(quoted, `"`)
		} else if comment := strings.IndexAny(value, "#;"); comment >= 0 {
			value = value[:comment]
		}
		if value = path.Clean(strings.TrimSpace(value)); value != "." && fs.ValidPath(value) {
			paths = append(paths, value)
		}
	}
	return paths
}

func isNeverListed(name string) bool { return name == ".git" || name == "node_modules" }

// A folder waits to be listed, under the rules of the folder above; nil for none.
type folder struct {
	path  string
	rules *scope
}

// walk lists one level of folders at a time, on all cores.
func (t *Tree) walk(start folder, submodules []string) (all listing) {
	for level := []folder{start}; len(level) > 0; {
		found, below := make([]listing, len(level)), make([][]folder, len(level))
		parallel.Each(len(level), func(i int) {
			if _, isSubmodule := slices.BinarySearch(submodules, level[i].path); !isSubmodule {
				found[i], below[i] = t.visit(level[i], level[i] == start)
			}
		})
		for _, part := range found {
			all.files = append(all.files, part.files...)
			all.links = append(all.links, part.links...)
			all.submodules = append(all.submodules, part.submodules...)
			all.pruned = append(all.pruned, part.pruned...)
			all.skips = append(all.skips, part.skips...)
		}
		level = slices.Concat(below...)
	}
	return all
}

func (t *Tree) visit(dir folder, isStart bool) (found listing, below []folder) {
	entries, err := t.volume().readDir(dir.path)
	if err != nil {
		found.skips = []finding.Skip{{Path: dir.path, Reason: "the folder cannot be read: " + err.Error()}}
	}
	for _, entry := range entries {
		switch {
		case entry.Name() == ".git" && !isStart && (!entry.IsDir() || t.isFileOrLink(join(dir.path, ".git/HEAD"))):
			return listing{submodules: []string{dir.path}}, nil
		case entry.Name() == ".gitignore" && dir.rules != nil:
			dir.rules = t.withRulesOf(dir.path, dir.rules)
		}
	}
	for _, entry := range entries {
		full := join(dir.path, entry.Name())
		switch {
		case isNeverListed(entry.Name()):
		case dir.rules != nil && dir.rules.ignores(full, entry.IsDir()):
			found.pruned = append(found.pruned, full)
		case entry.IsDir():
			below = append(below, folder{full, dir.rules})
		case entry.Type()&fs.ModeSymlink != 0:
			found.files, found.links = append(found.files, full), append(found.links, full)
		case entry.Type()&(fs.ModeNamedPipe|fs.ModeSocket|fs.ModeDevice) == 0:
			found.files = append(found.files, full)
		}
	}
	return found, below
}
