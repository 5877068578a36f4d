package check

import (
	"path"
	"slices"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// List gives the files in a named folder as git sees it or, if git passes over the folder, as it is.
// Excluded files are among them. The list is shared, and must not be changed.
func (p *Pass) List(dir string) (files []string, err error) {
	if files, listed := p.listings[dir]; listed {
		return files, nil
	}
	if !tree.LeavesRoot(dir) {
		files = p.listInside(dir)
	} else if files, err = p.listOutside(dir); err != nil {
		return nil, p.Unreadable(dir, err)
	}
	p.listings[dir] = files
	return files, nil
}

func (p *Pass) listInside(dir string) (files []string) {
	if dir == "." {
		return p.Tree.Files()
	}
	for _, file := range p.Tree.Files() {
		if tree.Within(dir, file) {
			files = append(files, file)
		}
	}
	if len(files) > 0 && !p.Tree.Ignored(dir+"/") {
		return files
	}
	files, skips := p.Tree.WalkWithSkips(dir)
	p.Skips = append(p.Skips, skips...)
	for _, file := range files {
		p.Seen[file] = true
	}
	return files
}

// listOutside gives only the documents of a folder that the user named apart from --root.
func (p *Pass) listOutside(dir string) (files []string, err error) {
	outside, err := tree.Open(p.OSPath(dir))
	if err != nil {
		return nil, err
	}
	defer outside.Close()
	for _, file := range outside.Files() {
		if !markdown.IsDocument(file) {
			continue
		}
		fromRoot := p.PathOf(p.OSPath(path.Join(dir, file)))
		// A link in that folder must not lead out of it either.
		if _, err := outside.Root().Stat(file); err != nil {
			p.Skip(fromRoot, Cause(err))
		} else {
			files, p.Seen[fromRoot] = append(files, fromRoot), true
		}
	}
	return files, nil
}

// Tracked reports whether git lists a file, be it committed or not.
func (p *Pass) Tracked(file string) bool {
	_, listed := slices.BinarySearch(p.Tree.Files(), file)
	return listed
}

// Listed reports whether a file is in view: git lists it, or it lies in an ignored folder that was named.
func (p *Pass) Listed(file string) bool { return p.Seen[file] || p.Tracked(file) }

// Excluded reports whether the settings leave a file out. Naming an excluded folder asks for what is in it.
func (p *Pass) Excluded(file string) bool {
	return p.Config.Exclude.Match(file) && !slices.ContainsFunc(p.Targets, func(t Target) bool {
		return t.IsDir && t.Path != "." && tree.Within(t.Path, file) && p.Config.Exclude.Match(t.Path)
	})
}

// InFolders reports whether a path lies in one of Folders.
func (p *Pass) InFolders(path string) bool {
	return slices.ContainsFunc(p.Folders, func(dir string) bool { return tree.Within(dir, path) })
}

// WholeRoot reports whether the pass reports on everything in the root.
func (p *Pass) WholeRoot() bool { return p.Changes == nil && slices.Contains(p.Folders, ".") }
