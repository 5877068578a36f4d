// Package saved finds the sessions that agents keep in the user's own folders. It only reads.
package saved

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/assay-dev/assay/internal/agent/host"
	"github.com/assay-dev/assay/internal/claim/sessions"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/sys/parallel"
)

// Find adds the sessions that started in the repository at root, or in any folder if root is empty. It
// passes over those that ended before opts.Since. Call done once they are judged.
func Find(ctx context.Context, opts *sessions.Options, root string) (done func()) {
	repo := repositoryAt(root)
	for _, h := range host.All() {
		if s, known := stores[h.Name]; known && h.UserFolder() != "" {
			opts.Sources = append(opts.Sources, s.find(h.UserFolder(), repo, opts.Since)...)
		}
	}
	return findOpencode(ctx, opts, repo)
}

// LatestStart gives the folder in which a host's latest session in the repository at root started, or "" if none was written since a time.
func LatestStart(h *host.Host, root string, since time.Time) string {
	var latest sessions.Source
	if s, known := stores[h.Name]; known && h.UserFolder() != "" {
		for _, source := range s.find(h.UserFolder(), repositoryAt(root), since) {
			if source.Modified.After(latest.Modified) {
				latest = source
			}
		}
	}
	return latest.Dir
}

func (s store) find(folder string, repo repository, since time.Time) []sessions.Source {
	folder, _ = filepath.Abs(folder) // without a working directory nothing is found
	var names []string
	for _, pattern := range s.patterns {
		found, _ := fs.Glob(os.DirFS(folder), pattern) // the patterns are sound
		names = append(names, found...)
	}
	sources := make([]sessions.Source, len(names))
	parallel.Each(len(names), func(i int) {
		if s.mayHold != nil && repo != nil && !slices.ContainsFunc(repo, func(root string) bool { return s.mayHold(names[i], root) }) {
			return
		}
		file := filepath.Join(folder, filepath.FromSlash(names[i]))
		info, err := os.Stat(file)
		if err != nil || !info.Mode().IsRegular() || info.ModTime().Before(since) {
			return
		}
		// One that does not say where it worked is kept if its place says so, so that a damaged file is reported.
		if dir := s.workedIn(folder, names[i], repo); repo.holds(dir) || dir == "" && s.mayHold != nil {
			sources[i] = sessions.Source{File: file, Size: info.Size(), Modified: info.ModTime(), Dir: dir, Stored: true}
		}
	})
	return slices.DeleteFunc(sources, func(s sessions.Source) bool { return s.File == "" })
}

// startedIn gives the first working directory that a transcript names, or "".
func startedIn(folder, name string, _ repository) string {
	const head = 8 << 20
	file, err := os.Open(filepath.Join(folder, filepath.FromSlash(name)))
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
