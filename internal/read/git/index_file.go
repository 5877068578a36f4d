package git

import "strings"

// InIndex reports whether the index has a path, and gives its content unless that is in conflict or larger than limit.
func (r *Repo) InIndex(path string, limit int64) (content []byte, isTracked bool) {
	out, _ := r.run("", "ls-files", "--stage", "-z", "--", path)
	entry := strings.Fields(out) // mode, object, stage and path
	if len(entry) > 2 && entry[2] == "0" {
		content, _ = r.Blob(entry[1], limit)
	}
	return content, len(entry) > 0
}

// EverCommitted reports whether a commit of any branch, or one that the reflog still knows, has touched a path.
func (r *Repo) EverCommitted(path string) bool {
	out, _ := r.run("", "rev-list", "--all", "--reflog", "--max-count=1", "--", path)
	return out != ""
}
