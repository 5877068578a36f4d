package notes

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"github.com/assay-dev/assay/internal/read/tree"
)

// ClaudeFolder gives the folder in which Claude Code keeps the user's memory of a repository, or "".
// No settings are read: the tree's are not trusted to name a place outside it, and the user's may hold keys.
func ClaudeFolder(root *tree.Tree) string {
	home, _ := os.UserHomeDir()
	if home == "" && os.Getenv("CLAUDE_CONFIG_DIR") == "" {
		return ""
	}
	top := cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude"))
	var candidates []string
	for _, dir := range []string{MainWorktree(root), root.Dir()} {
		// A long name is cut, and ends in a hash that differs between releases.
		const longest = 200
		if name := projectName(dir); len(name) <= longest {
			candidates = append(candidates, filepath.Join(top, "projects", name, "memory"))
		} else if found, _ := filepath.Glob(filepath.Join(top, "projects", name[:longest]+"-*", "memory")); len(found) == 1 {
			candidates = append(candidates, found[0])
		}
	}
	for _, dir := range candidates {
		if info, err := os.Stat(dir); err == nil && info.IsDir() && filepath.IsAbs(dir) {
			return dir
		}
	}
	return ""
}

// projectName puts a hyphen for each UTF-16 unit of a path that is no ASCII letter or digit.
func projectName(dir string) string {
	var name []byte
	for _, unit := range utf16.Encode([]rune(dir)) {
		if lower := unit | 0x20; lower-'a' >= 26 && unit-'0' >= 10 {
			unit = '-'
		}
		name = append(name, byte(unit))
	}
	return string(name)
}

// MainWorktree gives the folder whose memory a linked worktree shares, and else the root. The repository
// must name the root in turn, or a tree could have another project's memory read by claiming to be its worktree.
func MainWorktree(root *tree.Tree) string {
	file, err := root.Read(".git")
	if err != nil {
		return root.Dir()
	}
	own := filepath.FromSlash(strings.TrimSpace(strings.TrimPrefix(file.Text, "gitdir:")))
	if !filepath.IsAbs(own) {
		own = filepath.Join(root.Dir(), own)
	}
	main, isLinked := strings.CutSuffix(filepath.Dir(own), filepath.FromSlash("/.git/worktrees"))
	if info, err := os.Lstat(filepath.Join(own, "gitdir")); !isLinked || err != nil || !info.Mode().IsRegular() {
		return root.Dir()
	}
	back, _ := os.ReadFile(filepath.Join(own, "gitdir"))
	if named := filepath.FromSlash(strings.TrimSpace(string(back))); named != filepath.Join(root.Dir(), ".git") && filepath.Join(own, named) != filepath.Join(root.Dir(), ".git") {
		return root.Dir()
	}
	return main
}
