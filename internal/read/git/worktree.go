package git

import (
	"os"
	"path/filepath"
	"strings"
)

// ownFolder gives git's folder for the work tree at top.
func ownFolder(top string) string {
	dir := filepath.Join(top, ".git")
	// In a linked work tree or a submodule, .git is a file that names the folder.
	if info, err := os.Stat(dir); err == nil && info.Mode().IsRegular() && info.Size() <= maxLinkSize {
		text, _ := os.ReadFile(dir) // git says what is wrong with it
		if dir = strings.TrimSpace(strings.TrimPrefix(string(text), "gitdir:")); !filepath.IsAbs(dir) {
			dir = filepath.Join(top, dir)
		}
	}
	return filepath.Clean(dir)
}

// MainCheckout gives, without starting git, the work tree to which the one at top is linked, or top itself.
func MainCheckout(top string) string {
	if list := filepath.Dir(ownFolder(top)); filepath.Base(list) == "worktrees" && filepath.Base(filepath.Dir(list)) == ".git" {
		return filepath.Dir(filepath.Dir(list))
	}
	return top
}
