package project

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/assay-dev/assay/internal/read/tree"
)

func escape(name string) string {
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`).Replace(name)
}

// matches yields the files that a pattern from the root matches. It looks only under the folder with which the pattern starts.
func (p *Project) matches(pattern string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !doublestar.ValidatePattern(pattern) {
			return
		}
		folder, _ := doublestar.SplitPattern(pattern)
		suffix := strings.TrimPrefix(pattern[strings.LastIndexAny(pattern, `*?]}\`)+1:], "/")
		for _, files := range p.files.Listed() {
			for _, name := range tree.Under(folder, files) {
				if strings.HasSuffix(name, suffix) && doublestar.MatchUnvalidated(pattern, name) && p.exists(name) && !yield(name) {
					return
				}
			}
		}
	}
}

func (p *Project) firstMatch(dir, pattern string) string {
	return p.globs.Of([2]string{dir, pattern}, func() string {
		for name := range p.matches(path.Join(escape(dir), pattern)) {
			return name
		}
		return ""
	})
}

// Glob rules on a pattern of files or folders, which may start in any folder.
func (p *Project) Glob(written string, place Place) Ruling {
	const mostAlternatives = 4 // each multiplies the work
	r := Ruling{Kind: Glob, Word: written, Doubt: 1}
	pattern := strings.TrimLeft(strings.TrimPrefix(written, "./"), "/")
	if !doublestar.ValidatePattern(pattern) || strings.Count(pattern, "{") > mostAlternatives {
		return r.unchecked(Placeholder)
	}
	folder, rest := doublestar.SplitPattern(pattern)
	var folders, readings []string
	for _, dir := range tree.Ancestors(place.Folder) {
		if reading := path.Join(dir, folder); inRoot(reading) {
			readings = append(readings, reading)
		}
	}
	if folders = slices.DeleteFunc(slices.Clone(readings), func(name string) bool { return !p.isFolder(name) }); folder != "." {
		folders = appendNew(folders, p.files.EndingIn(folder+"/")...)
	}
	// People write dir/*.go for what lies deeper too, and [id] for a folder of that name.
	rests := appendNew([]string{rest}, "**/"+rest, strings.NewReplacer("[", `\[`, "]", `\]`).Replace(rest))
	for _, dir := range folders {
		for _, rest := range rests {
			for _, form := range []string{rest, path.Join(rest, "*", "**")} {
				if name := p.firstMatch(dir, form); name != "" {
					return r.holds(name)
				}
			}
		}
	}
	if literal := strings.ReplaceAll(pattern, "[", `\[`); literal != pattern {
		if name := p.firstMatch(".", "**/"+literal); name != "" {
			return r.holds(name)
		}
	}
	sample := strings.NewReplacer("**", "x", "*", "x", "?", "x").Replace(rest)
	if isBuilt(pattern) || slices.ContainsFunc(append(readings, folders...), func(dir string) bool { return p.files.Foreign(path.Join(dir, sample)) }) {
		return r.unchecked(Ignored)
	}
	if len(folders) == 0 || folder == "." {
		first, _, _ := strings.Cut(folder, "/")
		if r = r.fails("", "`%s` matches no file", written); folder != "." {
			r.Fault += ", and there is no folder " + folder
		}
		// What lies in a hidden folder is as often a tool's convention.
		if first[0] == '.' || first == folder || !slices.ContainsFunc(tree.Ancestors(place.Folder), func(dir string) bool { return p.isFolder(path.Join(dir, first)) }) {
			return r.excused(NotOurs)
		}
		return r
	}
	r = r.fails(folders[0], "`%s` matches no file", written)
	if other := p.firstMatch(folders[0], "**/*"); other != "" {
		r.Fault += "; " + folders[0] + " has such files as " + path.Base(other)
	}
	return r
}
