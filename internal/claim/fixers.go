package claim

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/assay-dev/assay/internal/read/tree"
)

// clockSlack allows for file systems that keep coarse times.
const clockSlack = 20 * time.Millisecond

// compareFiles says what the fixers since a run did to the code, by when its files were last
// written: during a fixer's call, or before it. A later time hides the answer.
func (s *Session) compareFiles(pass *run) (edits []edit, doubt reason) {
	fixers := slices.DeleteFunc(slices.Clone(s.History.Fixers), func(f fixer) bool { return f.At < pass.At })
	if len(fixers) == 0 {
		return nil, reason{}
	}
	doubt = reason{"only the files could tell whether a later command changed the code", fixers[len(fixers)-1].Command}
	start, err := time.Parse(time.RFC3339, fixers[0].From)
	// Git rewrites files that end up the same, and removes others, so their times say nothing.
	if err != nil || s.History.doubtSince(pass.At, switched).cause != "" {
		return nil, doubt
	}
	written := s.writtenTimes(pass)
	if len(written) == 0 {
		return nil, doubt
	}
	for _, file := range written {
		if file.time.Before(start.Add(-clockSlack)) {
			continue
		}
		at := slices.IndexFunc(fixers, func(f fixer) bool { return f.wrote(file) })
		if at < 0 {
			return nil, doubt
		}
		edits = append(edits, edit{change: change{Path: file.path}, At: fixers[at].At, Line: fixers[at].Line})
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return a.At - b.At })
	return latest(edits, maxEdits), reason{}
}

type writtenFile struct {
	path string // as the session would name it
	time time.Time
}

func (f fixer) wrote(file writtenFile) bool {
	from, errFrom := time.Parse(time.RFC3339, f.From)
	to, errTo := time.Parse(time.RFC3339, f.To)
	return errFrom == nil && errTo == nil && file.time.After(from.Add(-clockSlack)) && file.time.Before(to.Add(clockSlack))
}

// writtenTimes lists the code that a run reads, or nothing if the session did not work in Options.Root.
func (s *Session) writtenTimes(r *run) (files []writtenFile) {
	if s.opts.Root == "" || !within(filepath.ToSlash(s.opts.Root), s.History.Root) {
		return nil
	}
	t, err := tree.Open(s.opts.Root)
	if err != nil {
		return nil
	}
	defer t.Close()
	for _, name := range t.Walk(".") {
		file := filepath.Join(s.opts.Root, filepath.FromSlash(name))
		if !bearsOn(name, r) || !s.History.inTree(filepath.ToSlash(file), r.Dir) {
			continue
		}
		if info, err := os.Lstat(file); err == nil {
			files = append(files, writtenFile{filepath.ToSlash(file), info.ModTime()})
		}
	}
	return files
}
