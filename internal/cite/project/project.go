// Package project judges what an instruction takes for granted: that a command has something to run,
// that a glob matches, that a dependency has a version. It looks at one set of files and runs nothing.
// It knows neither the sentence around a claim nor history, which its caller weighs.
package project

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/manifest"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
)

// Files is a work tree or a commit.
type Files interface {
	Stat(path string) tree.Kind
	Read(path string) (*tree.File, error)
	// EndingIn lists the paths that end in a partial one, which has a final slash if only folders will do.
	EndingIn(partial string) []string
	// Listed gives sorted lists that together hold every file, and perhaps some that Stat denies.
	Listed() [][]string
	// Foreign reports whether a path is ignored or in a submodule, so that its absence shows nothing.
	Foreign(path string) bool
}

// A Project reads each manifest of some files once, when a claim needs it. It is safe for concurrent use.
type Project struct {
	files Files

	manifests    memo.Map[located, *manifest.Manifest]
	places       memo.Map[manifest.Format, []string]
	taskLists    memo.Map[located, *taskList]
	dependencies memo.Map[bool, *dependencies]
	globs        memo.Map[[2]string, string]
	composeFiles memo.Value[[]string]
	pageNames    memo.Value[map[string]string]
	notes        memo.Map[string, notes]
}

type located struct {
	format manifest.Format
	path   string
}

// New reads nothing yet.
func New(files Files) *Project { return &Project{files: files} }

// A Verdict is what the files say of a claim.
type Verdict uint8

// The verdicts.
const (
	Unchecked Verdict = iota
	Holds
	Fails
	Absent // it is not there, but may never have been meant to be: it fails only if it once held
)

// A Kind is what is claimed to be there, as messages call it.
type Kind string

// The kinds.
const (
	Script     Kind = "script"
	Target     Kind = "target"
	Recipe     Kind = "recipe"
	Task       Kind = "task"
	Workspace  Kind = "package"
	Module     Kind = "module"
	Program    Kind = "program"
	File       Kind = "file"
	Flag       Kind = "flag"
	Glob       Kind = "glob"
	Page       Kind = "page"
	Size       Kind = "size"
	Member     Kind = "member"
	Constant   Kind = "constant"
	Dependency Kind = "dependency"
	Version    Kind = "version"
)

// A Reason is why a claim is unchecked. The phrases are fixed, so that reports can group by them.
type Reason string

// The reasons.
const (
	Placeholder   Reason = "an example or placeholder"
	Malformed     Reason = "its manifest is malformed"
	Computed      Reason = "its manifest works out names as it runs"
	NoManifest    Reason = "the repository has no manifest of its kind"
	Elsewhere     Reason = "only another folder has it, and the text does not say where the command runs"
	UnknownFolder Reason = "the command runs in a folder that the repository lacks"
	OthersProgram Reason = "it may be a dependency's program"
	Ignored       Reason = "ignored by git, and not here"
	NotOurs       Reason = "nothing shows that it is this project's"
	NoVersion     Reason = "no manifest or lock file settles the version"
)

// A Ruling is the verdict on one word.
type Ruling struct {
	Kind    Kind
	Word    string // as written
	Verdict Verdict
	Reason  Reason // of Unchecked and Absent
	Err     error  // what is wrong with In, if it is malformed

	In      string // the manifest or file that the verdict rests on
	Lines   []int  // in that file, of a declaration
	Format  manifest.Format
	Fault   string // what is wrong, if it is Absent or Fails
	Nearest string // what is there instead
	Doubt   int    // by how many steps to lower the severity of a failure

	// Nearer is the failure in the likeliest folder, if it holds only in another that the document names.
	Nearer *Ruling

	instead manifest.Dependency // what In has, of a Version that fails
}

func (r Ruling) holds(in string) Ruling {
	r.Verdict, r.In = Holds, in
	return r
}

func (r Ruling) unchecked(why Reason) Ruling {
	r.Verdict, r.Reason = Unchecked, why
	return r
}

func (r Ruling) malformed(in string, err error) Ruling {
	r.In, r.Err = in, err
	return r.unchecked(Malformed)
}

func (r Ruling) fails(in, format string, args ...any) Ruling {
	r.Verdict, r.In, r.Fault = Fails, in, fmt.Sprintf(format, args...)
	return r
}

// excused leaves a failure to history.
func (r Ruling) excused(why Reason) Ruling {
	if r.Verdict == Fails {
		r.Verdict, r.Reason = Absent, why
	}
	return r
}

func (p *Project) manifest(format manifest.Format, name string) (*manifest.Manifest, error) {
	return p.manifests.Get(located{format, name}, func() (*manifest.Manifest, error) {
		file, err := p.files.Read(name)
		if err != nil {
			return nil, err
		}
		return manifest.Parse(format, name, file.Text)
	})
}

// all lists the manifests of a format, from the root down.
func (p *Project) all(format manifest.Format) []string {
	return p.places.Of(format, func() (names []string) {
		for _, name := range format.Names() {
			names = append(names, p.files.EndingIn(name)...)
		}
		if format == manifest.Requirements {
			for _, folder := range p.files.EndingIn("requirements/") {
				names = slices.AppendSeq(names, p.matches(escape(folder)+"/*.txt"))
			}
		}
		slices.SortFunc(names, func(a, b string) int {
			return cmp.Or(strings.Count(a, "/")-strings.Count(b, "/"), strings.Compare(a, b))
		})
		return names
	})
}

// in returns the manifest of a format that stands in a folder, or "". It goes by the list, since a disk may ignore case.
func (p *Project) in(format manifest.Format, dir string) string {
	for _, name := range format.Names() {
		if name = path.Join(dir, name); p.isFile(name) && slices.Contains(p.all(format), name) {
			return name
		}
	}
	return ""
}

// above returns the nearest manifest at or above each folder.
func (p *Project) above(format manifest.Format, dirs []string) (names []string) {
	for _, dir := range dirs {
		for _, dir := range tree.Ancestors(dir) {
			if name := p.in(format, dir); name != "" {
				names = appendNew(names, name)
				break
			}
		}
	}
	return names
}

func (p *Project) isFile(name string) bool   { return p.files.Stat(name) == tree.Regular }
func (p *Project) isFolder(name string) bool { return p.files.Stat(name) == tree.Directory }
func (p *Project) exists(name string) bool   { return p.isFile(name) || p.isFolder(name) }

func appendNew(list []string, more ...string) []string {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
