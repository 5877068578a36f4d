package txn

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research/run"
)

// reserved reports whether a name is git's or assay's own, on a file system that ignores case too.
func reserved(name string) bool {
	name = strings.TrimRight(name, ". ")
	return strings.EqualFold(name, ".git") || strings.EqualFold(name, ".assay") || strings.EqualFold(name, "git~1")
}

func writablePath(name string) bool {
	return name != "." && path.Clean(name) == name && filepath.IsLocal(name) && filepath.ToSlash(name) == name &&
		!slices.ContainsFunc(strings.Split(name, "/"), reserved)
}

// omissions decides what no version holds. It goes by the real folder's rules, which no fixer can edit.
type omissions struct {
	dir     string
	rules   *tree.Tree      // nil if ignored files are kept
	tracked map[string]bool // files that git tracks, and the folders above them
	runs    map[string]bool // whether a folder lies in a research run, whose ignored captures are evidence
}

func newOmissions(dir string, keepIgnored bool) (*omissions, error) {
	o := &omissions{dir: dir, tracked: map[string]bool{}, runs: map[string]bool{}}
	if keepIgnored || o.inRun(".") {
		return o, nil
	}
	rules, err := tree.Open(dir)
	if err != nil {
		return nil, err
	}
	if ignoredItself(dir) {
		return o, rules.Close()
	}
	o.rules = rules
	if repo := rules.Repo(); repo != nil {
		files, _, err := repo.Index()
		if err != nil {
			_ = rules.Close()
			return nil, err
		}
		for _, name := range files {
			for ; name != "." && !o.tracked[name]; name = path.Dir(name) {
				o.tracked[name] = true
			}
		}
	}
	return o, nil
}

// ignoredItself reports whether the user named a folder that git ignores, and so means all that is in it.
func ignoredItself(dir string) bool {
	above, err := tree.Open(tree.FindRoot(dir))
	if err != nil {
		return false
	}
	defer func() { _ = above.Close() }()
	name, err := above.Rel(dir)
	return err == nil && name != "." && above.Ignored(name+"/")
}

func (o *omissions) close() error {
	if o == nil || o.rules == nil {
		return nil
	}
	return o.rules.Close()
}

func (o *omissions) omits(name string, kind fs.FileMode) bool {
	base := path.Base(name)
	if reserved(base) || base == "node_modules" || kind.IsDir() && o.holds(name, ".git") && !o.inRun(path.Dir(name)) {
		return true
	}
	if o.rules == nil || o.tracked[name] {
		return false
	}
	if kind.IsDir() {
		return o.rules.Ignored(name+"/") && !o.inRun(path.Dir(name))
	}
	return o.rules.Ignored(name) && !o.inRun(path.Dir(name))
}

func (o *omissions) inRun(dir string) bool {
	inside, known := o.runs[dir]
	if !known {
		inside = dir != "." && o.inRun(path.Dir(dir)) || o.holds(dir, run.PlanFile) || o.holds(dir, run.ScopeFile) ||
			o.holds(dir, run.DimensionsDir) && o.holds(dir, "evaluation")
		o.runs[dir] = inside
	}
	return inside
}

func (o *omissions) holds(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(o.dir, dir, name))
	return err == nil
}
