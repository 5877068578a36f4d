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
	top := claudeProjects()
	if top == "" {
		return ""
	}
	var candidates []string
	for _, dir := range []string{MainWorktree(root), root.Dir()} {
		// A long name is cut, and ends in a hash that differs between releases.
		const longest = 200
		if name := projectName(dir); len(name) <= longest {
			candidates = append(candidates, filepath.Join(top, name, "memory"))
		} else if found, _ := filepath.Glob(filepath.Join(top, name[:longest]+"-*", "memory")); len(found) == 1 {
			candidates = append(candidates, found[0])
		}
	}
	for _, dir := range candidates {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			return dir
		}
	}
	return ""
}

// claudeProjects gives the folder in which Claude Code has one for each place where it ran, or "".
func claudeProjects() string {
	home, _ := os.UserHomeDir()
	dir := filepath.Join(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude")), "projects")
	if !filepath.IsAbs(dir) {
		return ""
	}
	return dir
}

// ClaudeSessions tells, of the sessions that Claude Code still keeps for folders of the repository's name,
// whether they ran in this one. It reads only the names of their transcripts.
func ClaudeSessions(root *tree.Tree) (ranHere map[string]bool) {
	top, main := claudeProjects(), MainWorktree(root)
	ranHere = map[string]bool{}
	folders, _ := os.ReadDir(top) // with none, nothing is known
	for _, folder := range folders {
		isHere := folder.Name() == projectName(main) || folder.Name() == projectName(root.Dir())
		if !isHere && !strings.HasSuffix(folder.Name(), "-"+projectName(filepath.Base(main))) {
			continue
		}
		files, _ := os.ReadDir(filepath.Join(top, folder.Name()))
		for _, file := range files {
			if id, ok := strings.CutSuffix(file.Name(), ".jsonl"); ok {
				ranHere[id] = ranHere[id] || isHere
			}
		}
	}
	return ranHere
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
