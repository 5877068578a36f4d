package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
)

// origin names the repository and commit of a run, if a page is to show them.
func (r *run) origin() (check.Origin, bool) {
	if !r.Figures || r.Tree.Repo() == nil {
		return check.Origin{}, false
	}
	repo := r.Tree.Repo()
	o := check.Origin{Repository: cmp.Or(hostedName(repo.Origin()), repo.Name())}
	if commit, err := repo.Resolve(r.Tree.Head()); err == nil {
		// A file that is neither tracked nor checked may be the last run's page, which must not change this one.
		changed, err := r.Tree.Changed(commit)
		untracked := r.Tree.Untracked()
		o.Commit, o.Edited = commit, err != nil || slices.ContainsFunc(changed, func(path string) bool {
			_, isUntracked := slices.BinarySearch(untracked, path)
			return r.Admitted[path] != nil || !isUntracked
		})
	}
	return o, true
}

// hostedName turns a remote's URL into host/owner/name. It gives "" for a path, which is of one machine.
func hostedName(remote string) string {
	scheme, rest, isURL := strings.Cut(remote, "://")
	if !isURL {
		host, path, ok := strings.Cut(remote, ":")
		if !ok || len(host) < 2 || strings.ContainsAny(host, `/\`) || strings.HasPrefix(path, ":") {
			return ""
		}
		rest = host[strings.LastIndexByte(host, '@')+1:] + "/" + path
	}
	host, path, _ := strings.Cut(rest, "/")
	if scheme == "file" || host == "" || strings.Contains(path, "@") {
		return ""
	}
	return host + "/" + strings.TrimSuffix(strings.Trim(path, "/"), ".git")
}
