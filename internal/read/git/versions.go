package git

import (
	"bufio"
	"context"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
)

// MaxHistory is how many commits Versions looks at. A count, unlike a deadline,
// gives the same answer on every machine.
const MaxHistory = 2000

// maxPathspecs bounds the command line, and git's matching, which is linear in it.
const maxPathspecs = 32

// A Version is a path's content as one commit left it.
type Version struct {
	Commit, Blob string
	// Added is true for the commit that added the path. A path has no such
	// version when its history runs past a shallow boundary or MaxHistory.
	Added bool
	// Cut is true for the oldest version that is known, if the clone lacks the history before it.
	Cut bool
}

// Versions gives the committed versions of each path, newest first, from rev back to
// the commit that added it. A path that is not in rev has none.
func (r *Repo) Versions(rev string, paths []string) map[string][]Version {
	return r.versions(rev, paths, MaxHistory)
}

func (r *Repo) versions(rev string, paths []string, limit int) map[string][]Version {
	versions := map[string][]Version{}
	head, err := r.Resolve(rev)
	if err != nil {
		return versions
	}
	open := r.committed(head, paths)
	if len(open) == 0 {
		return versions
	}
	err = r.log(head, limit, covering(slices.Collect(maps.Keys(open))), func(id string, parentless bool, c change) bool {
		if open[c.path] == "" || kindOf(c.newMode) == Absent {
			return true
		}
		added := strings.Trim(c.status, "A") == ""
		cut := false
		if added && parentless && r.shallow {
			boundary, err := r.commit(id)
			if cut = err != nil || boundary.hasParent; cut {
				added = false
				r.gaps.add(gapCommits)
			}
		}
		versions[c.path] = append(versions[c.path], Version{id, c.newID, added, cut})
		if added {
			delete(open, c.path)
		}
		return len(open) > 0
	})
	if err == nil {
		return versions
	}
	if r.isPartial() {
		r.gaps.add(gapObjects)
	} else {
		r.gaps.add("the history was not read to its end: " + err.Error())
	}
	for path, blob := range open {
		if versions[path] == nil {
			versions[path] = []Version{{Commit: head, Blob: blob}}
		}
		versions[path][len(versions[path])-1].Cut = true
	}
	return versions
}

// committed picks the paths that are files at a commit, and gives the id of each.
func (r *Repo) committed(id string, paths []string) map[string]string {
	root, err := r.Root(id)
	if err != nil {
		return nil
	}
	found := map[string]string{}
	for _, p := range paths {
		if entry, _ := r.Find(root, p); (entry.Kind == File || entry.Kind == Symlink) && p == path.Clean(p) {
			found[p] = entry.ID()
		}
	}
	return found
}

// covering gives a few paths that hold all the given ones, by cutting the
// deepest back to their folders.
func covering(paths []string) []string {
	for slices.Sort(paths); len(paths) > maxPathspecs; paths = slices.Compact(paths) {
		deepest := 0
		for _, p := range paths {
			deepest = max(deepest, strings.Count(p, "/"))
		}
		for i, p := range paths {
			if strings.Count(p, "/") == deepest {
				paths[i] = path.Dir(p)
			}
		}
		slices.Sort(paths)
	}
	return paths
}

// log streams the changes under pathspecs, newest first, until visit returns
// false or git ends. The error says why git ended early.
func (r *Repo) log(head string, limit int, pathspecs []string, visit func(id string, parentless bool, c change) bool) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := r.command(ctx, append([]string{
		// Older versions lack the options that undo these two settings.
		"-c", "diff.relative=false", "-c", "log.mailmap=false",
		"log", "-z", "--format=%H %P", "--raw", "--no-abbrev", "--root", "-c",
		// Every commit is visited and counted, so that one path's answer does not depend on the others.
		"--full-history", "--sparse", "--max-count=" + strconv.Itoa(limit),
		// Each of these undoes a setting that would run a program or change the output.
		"--no-show-signature", "--no-ext-diff", "--no-textconv", "--no-renames", "--no-follow", "--no-notes",
		"--no-decorate", "--no-color", "--encoding=UTF-8", "-O" + os.DevNull,
		head, "--",
	}, pathspecs...)...)
	cmd.Env = append(cmd.Env, "GIT_FLUSH=1")
	var stderr strings.Builder
	cmd.Stderr = &stderr
	pipe, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return r.failure(err, "")
	}
	out := bufio.NewReader(pipe)
	next := func() (string, bool) {
		record, err := out.ReadString(0)
		return strings.TrimSuffix(record, "\x00"), err == nil
	}
	var id, parents string
	for record, ok := next(); ok; record, ok = next() {
		record = strings.TrimLeft(record, "\n")
		if !strings.HasPrefix(record, ":") {
			if record != "" {
				id, parents, _ = strings.Cut(record, " ")
			}
			continue
		}
		name, whole := next()
		name = strings.TrimPrefix(name, r.prefix) // --relative does not work for merges
		if c, ok := parseChange(record, name); whole && ok && !visit(id, parents == "", c) {
			cancel()
			_ = pipe.Close()
			_ = cmd.Wait() // it was told to stop
			return nil
		}
	}
	if err := cmd.Wait(); err != nil {
		return r.failure(err, stderr.String())
	}
	return nil
}

// PastPaths gives every path that one of the last MaxHistory commits up to HEAD added, changed or removed.
func (r *Repo) PastPaths() (paths []string, err error) {
	head, err := r.Resolve("HEAD")
	if err != nil {
		return nil, err
	}
	err = r.log(head, MaxHistory, nil, func(_ string, _ bool, c change) bool {
		paths = append(paths, c.path)
		return true
	})
	slices.Sort(paths)
	return slices.Compact(paths), err
}
