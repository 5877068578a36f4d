package cite

import (
	"slices"
	"sort"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/git"
	"github.com/assay-dev/assay/internal/read/manifest"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
)

// A formerly is where a name stood that today's code lacks.
type formerly struct {
	file, commit string // empty if it was not found
	alongside    bool   // the line came with the change that removed it
	sure         bool   // if it was not found, the search was complete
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
	for _, revision := range append(revisions, j.tree.Head()) {
		src := j.sourceAt(revision)
		if src == nil {
			continue
		}
		for _, name := range m.Segments() {
			if j.names().Has(&match.Key{Kind: match.Name, Name: name}) {
				continue
			}
			holders, sure := j.names().Former(src.commit, name)
			// An agent's settings list the commands that it was allowed, which are other programs' as often as not.
			holders = slices.DeleteFunc(holders, func(holder tree.Stored) bool { return manifest.IsAgentSettings(holder.Path) })
			if former.sure = former.sure && sure; slices.ContainsFunc(holders, func(holder tree.Stored) bool { return m.Kind != match.Name || !j.hasOnlyInURLs(holder, name) }) {
				return formerly{file: j.declarerAmong(holders, name), commit: src.commit, alongside: revision == born.commit+"^" || revision == j.tree.Head() && j.isNew(j.lineOfMention(m))}
			}
		}
	}
	return former
}

// hasOnlyInURLs reports whether an earlier file has a name only as part of a web address, which does not make it the project's.
func (j *judge) hasOnlyInURLs(holder tree.Stored, name string) bool {
	file, err := j.tree.Blob(holder.Path, holder.Blob)
	if err != nil {
		return false
	}
	places := token.CodeIndex(file.Text, name)
	return places != nil && !slices.ContainsFunc(places, func(at span.Span) bool {
		before := file.Text[:at.Start]
		return !strings.Contains(before[strings.LastIndexAny(before, " \t\n\"'`{$%")+1:], "://")
	})
}

// declarerAmong returns the earlier file that declares a name, or else the first.
func (j *judge) declarerAmong(holders []tree.Stored, name string) string {
	if len(holders) == 1 {
		return holders[0].Path
	}
	for _, holder := range holders[:min(len(holders), mostCandidates)] {
		if file, err := j.tree.Blob(holder.Path, holder.Blob); err == nil && j.evidenceOf(file).at(nil).DeclaresName(name) {
			return holder.Path
		}
	}
	return holders[0].Path
}

// wasDeclared reports whether a name that could be any product's or library's was one of the project's own declarations.
func (j *judge) wasDeclared(m *mention, former formerly) bool {
	if match.TypeOf(former.file) != match.Source || isTest(former.file) || !isType(m.Name) && len(match.Parts(m.Name)) < 3 {
		return false
	}
	file, err := j.read(j.sourceAt(former.commit), former.file)
	return err == nil && file.DeclaresName(m.Name)
}

// removalOf returns the commit that took a name out of a file, or "" if that is not known.
func (j *judge) removalOf(name string, former formerly) string {
	if j.work.Stat(former.file) == tree.Missing {
		return j.removalOfFile(former.commit, former.file)
	}
	versions := j.history().After(former.commit, former.file)
	has := func(v git.Version) bool {
		file, err := j.tree.Blob(former.file, v.Blob)
		return err == nil && j.evidenceOf(file).at(nil).Sight(&match.Key{Kind: match.Name, Text: name, Name: name}).Where != match.Nowhere
	}
	if first := sort.Search(len(versions), func(i int) bool { return !has(versions[i]) }); first < len(versions) {
		return versions[first].Commit
	}
	return ""
}
