package saved

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/git"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// A repository is the paths of all its work trees. The nil one holds every folder.
type repository []string

func repositoryAt(root string) repository {
	if root == "" {
		return nil
	}
	main := git.MainCheckout(root)
	roots := repository{root, main}
	own := os.DirFS(main)
	links, _ := fs.Glob(own, ".git/worktrees/*/gitdir") // the pattern is sound
	for _, link := range links {
		if info, err := fs.Stat(own, link); err != nil || !info.Mode().IsRegular() || info.Size() > 4<<10 {
			continue
		}
		// A work tree counts only if it points back, so that a repository cannot claim other projects' sessions.
		text, _ := fs.ReadFile(own, link)
		if top := filepath.Dir(strings.TrimSpace(string(text))); filepath.IsAbs(top) && git.MainCheckout(top) == main {
			roots = append(roots, top)
		}
	}
	// An agent may have reached the root through the link by which the user did.
	if here, err := os.Getwd(); err == nil {
		for dir := range fspath.Upward(here) {
			if resolved, err := fspath.Real(dir); err == nil && resolved == root {
				roots = append(roots, dir)
			}
		}
	}
	slices.Sort(roots)
	return slices.Compact(roots)
}

func (r repository) holds(dir string) bool {
	return r == nil || dir != "" && slices.ContainsFunc(r, func(root string) bool {
		_, inside := fspath.Under(root, dir)
		return inside
	})
}
