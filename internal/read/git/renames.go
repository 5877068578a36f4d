package git

import "strings"

// Removal returns the first commit after one, on the way to HEAD, that has lost a path, or "".
func (r *Repo) Removal(after, path string) string {
	out, _ := r.run("", "rev-list", "--reverse", "--topo-order", after+"..HEAD", "--", path)
	for id := range strings.FieldsSeq(out) {
		if root, err := r.Root(id); err == nil {
			if entry, err := r.Find(root, path); err == nil && entry.Kind == Absent {
				return id
			}
		}
	}
	return ""
}

// Renames maps old paths to new ones, as git pairs them between a commit and its
// first parent, or with "" between the index and HEAD. It is empty where git cannot tell.
func (r *Repo) Renames(commit string) map[string]string {
	args := []string{"-r", "-z", "--name-status", "--diff-filter=R", "--find-renames", "-l2000", "--relative", "--no-ext-diff", "--no-textconv"}
	if commit == "" {
		args = append([]string{"diff-index", "--cached"}, append(args, "HEAD")...)
	} else {
		args = append([]string{"diff-tree"}, append(args, commit+"^", commit)...)
	}
	out, _ := r.runUnfiltered("", append(args, "--")...)
	renames := map[string]string{}
	for rest := fields(out); len(rest) >= 3; rest = rest[3:] {
		renames[rest[1]] = rest[2]
	}
	return renames
}
