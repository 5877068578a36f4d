package cite

import (
	"slices"
	"sort"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/git"
)

// A formerly is where a name stood that today's code lacks.
type formerly struct {
	file, commit string // empty if it was not found
	blob         string
	pinned       bool // the commit is the one that the document names
	alongside    bool // the line came with the change that removed it
	sure         bool // if it was not found, the search was complete
}

// formerlyOf looks for a name in the files that its line's author may have seen.
func (j *judge) formerlyOf(m *mention) formerly {
	born := j.birthAt(j.lineOfMention(m))
	var revisions []string
	if j.named != nil {
		revisions = append(revisions, j.named.commit)
	}
	if born.commit != "" {
		revisions = append(revisions, born.commit, born.commit+"^")
	}
	former := formerly{sure: born.earlier == nil && (j.commit == "" || j.named != nil)}
	for _, revision := range append(revisions, "HEAD") {
		src := j.sourceAt(revision)
		if src == nil {
			continue
		}
		for _, name := range m.Segments() {
			if j.names().Has(&match.Key{Kind: match.Name, Name: name}) {
				continue
			}
			stored, sure := j.names().Former(src.commit, name)
			if former.sure = former.sure && sure; stored.Path != "" {
				return formerly{file: stored.Path, blob: stored.Blob, commit: src.commit, pinned: src == j.named && !j.options.Worktree, alongside: revision == born.commit+"^" || revision == "HEAD" && j.isNew(j.lineOfMention(m))}
			}
		}
	}
	return former
}

// removalOf returns the commit that took a name out of a file, or "" if that is not known.
func (j *judge) removalOf(name string, former formerly) string {
	versions := j.fileVersions.Of(former.file, func() []git.Version { return j.tree.Versions([]string{former.file})[former.file] })
	if len(versions) == 0 {
		return j.removalOfFile(former.commit, former.file)
	}
	has := func(v git.Version) bool {
		file, err := j.tree.Blob(former.file, v.Blob)
		return err == nil && j.evidenceOf(file).at(nil).Sight(&match.Key{Kind: match.Name, Text: name, Name: name}).Where != match.Nowhere
	}
	// The version that had it is known, so those after it can be bisected.
	known := slices.IndexFunc(versions, func(v git.Version) bool { return v.Blob == former.blob })
	if last := sort.Search(max(0, known), func(i int) bool { return has(versions[i]) }); last > 0 {
		return versions[last-1].Commit
	}
	return ""
}
