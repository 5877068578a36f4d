package project

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
)

// A Place is what a document says of where a command runs.
type Place struct {
	Folder  string   // of the document
	Entered []string // what the lines before it gave to cd, in order
	// Exact says that the command runs in Folder and nowhere else, as a hook's does.
	Exact bool
	// IsRoot reports whether a folder's name is the repository's own, as after git clone. Names reports whether the document speaks of a folder.
	IsRoot, Names func(folder string) bool
}

// A site is the folders in which a command may run, likeliest first.
type site struct {
	Place
	dirs []string
	lost bool // it went to a folder that is not here
}

// siteOf keeps the document's folders among those that a cd led to, since a fence as often lists commands as chains them.
func (p *Project) siteOf(place Place) site {
	s := site{Place: place, dirs: []string{place.Folder}}
	if !place.Exact {
		s.dirs = tree.Ancestors(place.Folder)
	}
	start := s.dirs
	for _, target := range place.Entered {
		s = p.enter(s, target)
		s.dirs, s.Exact = appendNew(slices.Clone(s.dirs), start...), place.Exact
	}
	return s
}

// enter follows a cd, or a flag to the same effect.
func (p *Project) enter(from site, target string) site {
	target = path.Clean(target)
	if target == "." {
		return from
	}
	to := site{Place: from.Place}
	to.Exact = true
	for _, dir := range from.dirs {
		if dir = path.Join(dir, target); isLocal(target) && p.isFolder(dir) {
			to.dirs = appendNew(to.dirs, dir)
		}
	}
	if to.dirs == nil && isLocal(target) {
		to.dirs = p.files.EndingIn(strings.TrimLeft(target, "./") + "/")
	}
	if len(to.dirs) > 0 {
		to.lost = from.lost && strings.HasPrefix(target, "..")
		return to
	}
	parts := strings.Split(target, "/")
	for i, part := range slices.Backward(parts) {
		if dir := path.Join(append([]string{"."}, parts[i+1:]...)...); from.IsRoot != nil && from.IsRoot(part) && p.isFolder(dir) {
			return site{Place: from.Place, dirs: []string{dir}}
		}
	}
	from.lost = true
	return from
}

// settle takes back the failures of a command whose folder is not known.
func (s site) settle(rulings []Ruling) []Ruling {
	for i, r := range rulings {
		if s.lost && (r.Verdict == Fails || r.Verdict == Absent) {
			rulings[i] = r.unchecked(UnknownFolder)
		}
	}
	return rulings
}

// elsewhere rules on what a folder has in which the command is not said to run. The failure is what the likelier folders came to.
func (s site) elsewhere(failure Ruling, others []string) Ruling {
	if len(others) == 0 {
		return failure
	}
	i := slices.IndexFunc(others, func(other string) bool { return s.Names != nil && s.Names(path.Dir(other)) })
	if !s.Exact && failure.In == "" {
		return failure.holds(others[max(0, i)])
	}
	held := failure.holds(others[max(0, i)])
	failure.Fault, failure.Nearest = failure.Fault+"; "+others[0]+" has it", ""
	if s.Exact {
		return failure
	}
	failure.Doubt++
	if failure = failure.excused(Elsewhere); i < 0 {
		return failure
	}
	held.Nearer = &failure
	return held
}

// isLocal reports whether a word may be a path in the repository.
func isLocal(word string) bool {
	return word != "" && !path.IsAbs(word) && word[0] != '~' && word[0] != '-' && !strings.ContainsAny(word, "$`:%")
}

// isOpen reports whether the reader is to fill in a word.
func isOpen(word string) bool {
	return word == "" || strings.ContainsAny(word, "$`<>{}[]*?…") || strings.Contains(word, "...") ||
		len(word) > 1 && word == strings.ToUpper(word) && word != strings.ToLower(word) && !strings.ContainsAny(word, "./")
}

func inRoot(name string) bool { return !tree.LeavesRoot(name) }
