package gate

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// A Project is a folder with verification accounting. It is a root of its own, with its own settings.
type Project struct{ *check.Root }

// Open opens the project that holds dir: the nearest folder, from there up, with a ratio file.
func Open(dir string, known check.Set) (*Project, error) {
	root, err := findProject(dir)
	if err != nil {
		return nil, err
	}
	return OpenFolder(root, known)
}

// OpenFolder opens a folder as a project, whether or not it has its files yet.
func OpenFolder(dir string, known check.Set) (*Project, error) {
	dir, err := check.ResolveFolder(dir)
	if err != nil {
		return nil, err
	}
	here, err := check.Here()
	if err != nil {
		return nil, err
	}
	root, err := check.OpenRoot(dir, here, known)
	return &Project{root}, err
}

// findProject does not look past the top of a repository.
func findProject(arg string) (string, error) {
	t, err := check.Resolve(arg)
	if err != nil {
		return "", err
	}
	dir := t.OSPath
	if !t.IsDir {
		dir = filepath.Dir(dir)
	}
	for dir := range fspath.Enclosing(dir) {
		if fspath.Exists(filepath.Join(dir, filepath.FromSlash(accounting.RatioPath))) {
			return dir, nil
		}
		if fspath.Exists(filepath.Join(dir, ".git")) {
			break
		}
	}
	return "", fmt.Errorf("there is no %s in %s or above it: `assay proof init` starts one", accounting.RatioPath, arg)
}

// projectOf gives the folder whose ratio file this is, if it is one.
func projectOf(file string) (dir string, ok bool) {
	dir, ok = strings.CutSuffix(file, accounting.RatioPath)
	if !ok || dir != "" && !strings.HasSuffix(dir, "/") {
		return "", false
	}
	return path.Clean(dir), true
}

// projectsAmongTargets finds the projects by the names of files that are listed anyway.
// Under --changed it also gives those whose ratio file was deleted.
func projectsAmongTargets(p *check.Pass) (dirs []string, err error) {
	for _, t := range p.Targets {
		files := []string{t.Path}
		if t.IsDir {
			if files, err = p.List(t.Path); err != nil {
				return nil, err
			}
		}
		if p.Changes != nil {
			files = slices.Concat(files, p.Changes.Paths)
		}
		for _, file := range files {
			if dir, ok := projectOf(file); ok && !tree.LeavesRoot(file) && tree.Within(t.Path, file) && p.FolderAffected(dir) && !excluded(p, file) {
				dirs = append(dirs, dir)
			}
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs), nil
}

// excluded does not let a change take a project out of the gate's sight by excluding it.
func excluded(p *check.Pass, ratioFile string) bool {
	if !p.Excluded(ratioFile) || p.Changes == nil {
		return p.Excluded(ratioFile)
	}
	was, _ := p.SettingsIn(p.Changes.Before) // settings that did not parse excluded nothing
	return was.Exclude.Match(ratioFile) || p.Changes.Before.Stat(ratioFile) == tree.Missing
}
