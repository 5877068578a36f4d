package cite

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// readings returns the paths from the root that a written path may stand for, likeliest first.
func (j *judge) readings(r *reference) (paths []string) {
	written, folder := r.path, path.Dir(j.File.Path)
	switch {
	case written == "":
		return []string{j.File.Path}
	case r.repo != "":
		return []string{path.Clean(strings.TrimPrefix(written, j.prefix()))}
	case isAbsolute(written):
		return j.absoluteReadings(written)
	}
	for ; folder != "."; folder = path.Dir(folder) {
		paths = append(paths, path.Join(folder, written))
	}
	paths = append(paths, path.Clean(written))
	if r.form != linkForm && strings.Contains(written, "/") && !strings.HasPrefix(written, ".") {
		// In prose, a path with folders is most often given from the root.
		paths = slices.Insert(paths[:len(paths)-1], 0, path.Clean(written))
	}
	if first, rest, _ := strings.Cut(written, "/"); rest != "" && j.isRepoName(first) {
		paths = append(paths, path.Clean(rest))
	}
	if inside, ok := strings.CutPrefix(written, j.prefix()); ok && inside != written {
		paths = append(paths, path.Clean(inside))
	}
	return slices.DeleteFunc(paths, tree.LeavesRoot)
}

func isAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || strings.HasPrefix(name, "~/") || hasDrive(name)
}

// A lookup is all that decides which files a citation of one document means. Documents repeat their paths.
type lookup struct {
	in                               *source
	path, repo                       string
	form                             form
	hasLines, opensItsBlock, isWhole bool
}

type candidates struct {
	exact, partial []string
	outside        bool
}

// resolve returns the files that a citation names outright, and those whose path merely ends in it. The caller must not change them.
func (j *judge) resolve(in *source, r *reference) (exact, partial []string, outside bool) {
	found := j.resolved.Of(lookup{in, r.path, r.repo, r.form, r.lines != nil, r.at.Start == 0, r.isWhole}, func() (c candidates) {
		c.exact, c.partial, c.outside = j.lookUp(in, r)
		return c
	})
	return found.exact, found.partial, found.outside
}

func (j *judge) lookUp(in *source, r *reference) (exact, partial []string, outside bool) {
	readings := j.readings(r)
	outside = len(readings) == 0
	for _, name := range readings {
		switch in.Stat(name) {
		case tree.Regular, tree.Directory:
			if !slices.Contains(exact, name) {
				exact = append(exact, name)
			}
		case tree.Outside:
			outside = true
		case tree.Missing:
		}
	}
	written := strings.TrimPrefix(r.path, "./")
	if r.repo != "" || r.isWhole || isAbsolute(written) || strings.HasPrefix(written, "../") || exact != nil && (r.form == linkForm || strings.Contains(written, "/")) {
		return exact, nil, outside
	}
	if r.form == linkForm && r.lines == nil {
		return exact, nil, outside // a browser would not search
	}
	if exact == nil && !strings.Contains(written, "/") && markdown.IsDocument(written) {
		// Documents that are numbered as a set call each other by the rest of their names.
		beside := slices.DeleteFunc(in.inFolder(path.Dir(j.File.Path)), func(name string) bool {
			number, fits := strings.CutSuffix(path.Base(name), "-"+written)
			return !fits || strings.Trim(number, "0123456789.-") != ""
		})
		if len(beside) > 0 {
			return nil, beside, outside
		}
	}
	partial = in.endingIn(written)
	if exact == nil && len(partial) == 0 {
		partial = endingOtherwise(in, r, written)
	}
	return exact, slices.DeleteFunc(partial, func(name string) bool { return slices.Contains(exact, name) }), outside
}

// endingOtherwise tries the ways in which prose respells a path.
func endingOtherwise(in *source, r *reference, written string) []string {
	if crate, rest, nested := strings.Cut(written, "/"); nested && r.form != linkForm {
		if short := in.endingIn(crate + "/src/" + rest); len(short) > 0 { // a package's files are often named without its src
			return short
		}
	}
	if r.form == plainForm && r.at.Start == 0 && written != "" {
		return in.endingIn(strings.ToLower(written[:1]) + written[1:]) // it has a capital for opening its sentence
	}
	return nil
}

// exists reports whether a written path leads anywhere, today or at the document's commit.
func (j *judge) exists(written string) bool {
	return j.existing.Of(written, func() bool {
		spelt := j.spelledOut(written)
		readings := j.readings(&reference{target: target{path: spelt}})
		return leadsIn(j.work, spelt, readings) || j.named != nil && hasAnyOf(j.named, readings)
	})
}

// existedWhenWritten is exists for the files that the author of a line of today saw.
func (j *judge) existedWhenWritten(r *reference, written string) bool {
	if j.tree.Repo() == nil || !j.speaksOfToday(j.lineOf(r)) {
		return false
	}
	then := j.sourceAt(cmp.Or(j.birthOf(r).commit, j.tree.Head()))
	return then != nil && leadsIn(then, written, j.readings(&reference{target: target{path: written}}))
}

func leadsIn(in *source, written string, readings []string) bool {
	return len(in.endingIn(written)) > 0 || hasAnyOf(in, readings)
}

func hasAnyOf(in *source, paths []string) bool {
	return slices.ContainsFunc(paths, func(name string) bool { return in.Stat(name) == tree.Regular || in.Stat(name) == tree.Directory })
}
