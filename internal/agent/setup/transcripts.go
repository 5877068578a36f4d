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

	"github.com/assay-dev/assay/internal/agent/host"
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
func Transcripts(t *tree.Tree, agents []*host.Host) []Saved {
	// An agent may have reached the root through a link, or not.
	roots := []string{t.Dir()}
	if resolved, err := fspath.Real(t.Dir()); err == nil {
		roots = append(roots, resolved)
	}
	var all []Saved
	for _, a := range agents {
		if a.Transcripts == "" || a.UserFolder() == "" {
			continue
		}
		for _, saved := range candidates(a, roots) {
			dir := startedIn(saved.Path)
			holds := func(root string) bool { _, inside := fspath.Under(root, dir); return inside }
			if dir != "" && slices.ContainsFunc(roots, holds) {
				all = append(all, saved)
			}
		}
	}
	slices.SortFunc(all, func(a, b Saved) int { return cmp.Or(b.Modified.Compare(a.Modified), cmp.Compare(a.Path, b.Path)) })
	return all
}

// candidates passes over what it cannot read: the replay is a preview, not a check.
func candidates(a *host.Host, roots []string) (found []Saved) {
	top := filepath.Join(a.UserFolder(), a.Transcripts)
	_ = fs.WalkDir(os.DirFS(top), ".", func(name string, entry fs.DirEntry, _ error) error {
		switch {
		case entry == nil || name == ".":
		case entry.IsDir() && a.MayHold != nil:
			if !slices.ContainsFunc(roots, func(root string) bool { return a.MayHold(name, root) }) {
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
