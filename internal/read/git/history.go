package git

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// A History is what the last MaxHistory commits did to every path. One pass costs about as much as a few questions about single paths.
type History struct {
	commits map[string]int      // how many commits come after each, in the log's order
	edits   map[string][]edit   // by path, newest first
	byName  map[string][]string // the paths with each last name
	lost    map[string][]string // by commit: the paths that it deleted
}

// An edit is what one commit did to a path. A deletion has the blob that was lost.
type edit struct {
	Version
	deleted bool
}

// History reads the log from a revision. It is empty as far as git cannot tell.
func (r *Repo) History(rev string) *History {
	h := &History{commits: map[string]int{}, edits: map[string][]edit{}, byName: map[string][]string{}, lost: map[string][]string{}}
	head, err := r.Resolve(rev)
	if err != nil {
		return h
	}
	_ = r.log(head, MaxHistory, []string{"."}, func(id string, parentless bool, c change) bool { // Versions reports the gaps
		if _, known := h.commits[id]; !known {
			h.commits[id] = len(h.commits)
		}
		e := edit{Version: Version{Commit: id, Blob: strings.Clone(c.newID), Added: strings.Trim(c.status, "A") == ""}}
		if e.Added && parentless && r.shallow {
			e.Added, e.Cut = false, true
		}
		if e.deleted = kindOf(c.newMode) == Absent; e.deleted {
			e.Blob, h.lost[id] = strings.Clone(c.oldID), append(h.lost[id], c.path)
		}
		if h.edits[c.path] == nil {
			h.byName[path.Base(c.path)] = append(h.byName[path.Base(c.path)], c.path)
		}
		h.edits[c.path] = append(h.edits[c.path], e)
		return true
	})
	return h
}

// Covers reports whether the log reaches a commit, and so has every path that was lost since.
func (h *History) Covers(commit string) bool {
	_, known := h.commits[commit]
	return known
}

// Paths lists every path that a commit touched, in no order.
func (h *History) Paths() []string { return slices.Collect(maps.Keys(h.edits)) }

// Named lists the paths with the same last name as one that any commit touched.
func (h *History) Named(file string) []string { return h.byName[path.Base(file)] }

// After gives the versions of a path that came after a commit, oldest first. With "" it gives all.
func (h *History) After(commit, file string) (versions []Version) {
	age, known := h.commits[commit]
	for _, e := range slices.Backward(h.edits[file]) {
		if !e.deleted && (!known || h.commits[e.Commit] < age) {
			versions = append(versions, e.Version)
		}
	}
	return versions
}

// Followed is Versions for one path, but goes on past a commit that moved it: one that deleted the same content, or else the one file of its name.
func (h *History) Followed(file string) (versions []Version) {
	for since := -1; file != ""; {
		name := file
		file = ""
		for _, e := range h.edits[name] {
			if e.deleted || h.commits[e.Commit] <= since {
				continue
			}
			if versions = append(versions, e.Version); e.Added {
				file, since = h.origin(e, name), h.commits[e.Commit]
				break
			}
		}
	}
	for i := range max(0, len(versions)-1) {
		versions[i].Added = false
	}
	return versions
}

// origin returns the path from which a commit moved the file that it added, or "".
func (h *History) origin(added edit, name string) string {
	var namesakes []string
	for _, old := range h.lost[added.Commit] {
		if slices.ContainsFunc(h.edits[old], func(e edit) bool { return e.deleted && e.Commit == added.Commit && e.Blob == added.Blob }) {
			return old
		}
		if path.Base(old) == path.Base(name) {
			namesakes = append(namesakes, old)
		}
	}
	if len(namesakes) != 1 {
		return ""
	}
	return namesakes[0]
}
