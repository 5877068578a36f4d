package setup

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// A Saved transcript is one of an agent's past sessions.
type Saved struct {
	Path     string
	Modified time.Time
}

// Transcripts lists the agents' sessions that started in the repository, newest first.
func Transcripts(t *tree.Tree, agents []Agent) []Saved {
	// An agent may have reached the root through a link, or not.
	roots := []string{t.Dir()}
	if resolved, err := fspath.Real(t.Dir()); err == nil {
		roots = append(roots, resolved)
	}
	var all []Saved
	for _, a := range agents {
		if a.transcripts == "" || a.userFolder() == "" {
			continue
		}
		for _, saved := range a.candidates(roots) {
			if dir := startedIn(saved.Path); dir != "" && slices.ContainsFunc(roots, func(root string) bool { return holds(root, dir) }) {
				all = append(all, saved)
			}
		}
	}
	slices.SortFunc(all, func(a, b Saved) int { return cmp.Or(b.Modified.Compare(a.Modified), cmp.Compare(a.Path, b.Path)) })
	return all
}

// candidates passes over what it cannot read: the replay is a preview, not a check.
func (a Agent) candidates(roots []string) (found []Saved) {
	top := filepath.Join(a.userFolder(), a.transcripts)
	_ = fs.WalkDir(os.DirFS(top), ".", func(name string, entry fs.DirEntry, _ error) error {
		switch {
		case entry == nil || name == ".":
		case entry.IsDir() && a.Name == "claude":
			// Deeper folders hold delegated agents, for which no stop hook runs.
			if strings.Contains(name, "/") || !slices.ContainsFunc(roots, func(root string) bool { return mayName(name, root) }) {
				return fs.SkipDir
			}
		case entry.Type().IsRegular() && strings.HasSuffix(name, ".jsonl"):
			if info, err := entry.Info(); err == nil {
				found = append(found, Saved{filepath.Join(top, name), info.ModTime()})
			}
		}
		return nil
	})
	return found
}

// mayName reports whether one of Claude Code's project folders may stand for root or a folder in it.
// Their names are paths with all but letters and digits replaced, and are cut short when long.
func mayName(folder, root string) bool {
	const kept = 100
	want := lettersOf(root)
	return strings.HasPrefix(lettersOf(folder), want[:min(len(want), kept)])
}

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(text))
}

// startedIn gives the first working directory that a transcript names, or "".
func startedIn(name string) string {
	const head = 8 << 20
	file, err := os.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	for reader := transcript.NewReader(io.LimitReader(file, head)); ; {
		if record, err := reader.Next(); err != nil || record.Dir != "" {
			return record.Dir
		}
	}
}

func holds(root, dir string) bool {
	rel, err := filepath.Rel(root, dir)
	return err == nil && filepath.IsLocal(rel)
}
