package others

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/assay-dev/assay/internal/memory/foreign"
	"github.com/assay-dev/assay/internal/memory/notes"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// hasName reports whether a project of claude-mem has the name of the repository, or of one of its worktrees.
func (s Scope) hasName(project string) bool {
	name, _, _ := strings.Cut(project, "/")
	return name == filepath.Base(s.Main)
}

// namesakes gives the sessions that worked in another folder of the repository's name, which is all that claude-mem knows a project by.
// The surest sign decides: an absolute path, then the place of the session's transcript, then whether its files were ever the repository's.
func (r *databaseReader) namesakes() (map[string]bool, error) {
	files := map[string][]string{}
	query := fmt.Sprintf("SELECT %s, project, %s, %s FROM observations",
		r.sessionColumn("observations"), r.column("observations", "files_read"), r.column("observations", "files_modified"))
	if err := foreign.Select(r.ctx, r.db, query, func(row []string) {
		if r.scope.hasName(row[1]) {
			files[row[0]] = append(append(files[row[0]], listIn(row[2])...), listIn(row[3])...)
		}
	}); err != nil || len(files) == 0 {
		return nil, err
	}
	transcripts := map[string]string{}
	query = fmt.Sprintf("SELECT %s, %s FROM sdk_sessions", r.sessionColumn("sdk_sessions"), r.column("sdk_sessions", "content_session_id", "claude_session_id"))
	if err := foreign.Select(r.ctx, r.db, query, func(row []string) { transcripts[row[0]] = row[1] }); err != nil {
		return nil, err
	}
	ranHere, everHad := notes.ClaudeSessions(r.scope.Root), sync.OnceValue(func() map[string]bool { return everHadIn(r.scope.Root) })
	namesakes := map[string]bool{}
	for session, names := range files {
		isHere, known := r.scope.holdsAbsolute(names)
		if !known {
			isHere, known = ranHere[transcripts[session]]
		}
		// A database that lies in the repository came with it, whatever has become of the files.
		namesakes[session] = known && !isHere || !known && !r.scope.Owned && r.scope.lacksMost(names, everHad)
	}
	return namesakes, nil
}

// holdsAbsolute goes by the absolute paths that lead through a folder of the repository's name, if there are any.
func (s Scope) holdsAbsolute(files []string) (isHere, known bool) {
	for _, file := range files {
		if !filepath.IsAbs(file) || !strings.Contains(filepath.ToSlash(file), "/"+filepath.Base(s.Main)+"/") {
			continue
		}
		for _, dir := range []string{s.Main, s.Root.Dir()} {
			if _, ok := fspath.Under(dir, fspath.RealPrefix(file)); ok {
				return true, true
			}
		}
		known = true
	}
	return false, known
}

// lacksMost reports whether most of some relative paths were never the repository's. One that git ignores says nothing.
func (s Scope) lacksMost(files []string, everHad func() map[string]bool) bool {
	var missing []string
	present := 0
	for _, name := range slices.Compact(slices.Sorted(slices.Values(files))) {
		switch name = path.Clean(filepath.ToSlash(name)); {
		case !filepath.IsLocal(name), strings.ContainsAny(name, "*~"), s.Root.Ignored(name):
		case s.Root.Stat(name) == tree.Missing:
			missing = append(missing, name)
		default:
			present++
		}
	}
	if len(missing) <= present || everHad() == nil {
		return false
	}
	strangers := len(slices.DeleteFunc(slices.Clone(missing), func(name string) bool { return everHad()[name] }))
	return 2*strangers > len(missing)+present
}

// everHadIn gives the files of today and of the history, also from each folder above them, where a session may have run.
// It gives nil where there is no history, without which a deleted file cannot be told from a stranger's.
func everHadIn(root *tree.Tree) map[string]bool {
	if root.Repo() == nil {
		return nil
	}
	past, err := root.Repo().PastPaths()
	if err != nil {
		return nil
	}
	names := map[string]bool{}
	for _, name := range slices.Concat(root.Files(), past) {
		for more := true; more; _, name, more = strings.Cut(name, "/") {
			names[name] = true
		}
	}
	return names
}
