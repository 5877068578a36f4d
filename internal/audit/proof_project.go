package audit

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// A ProofProject is a folder with verification accounting, and its own settings.
type ProofProject struct {
	Tree   *tree.Tree // rooted at the project
	Config config.Config
	scope  *scope
}

// OpenProofProject opens the project that holds dir: the nearest folder, from there up, with a ratio file.
func OpenProofProject(dir string) (*ProofProject, error) {
	root, err := findProject(dir)
	if err != nil {
		return nil, err
	}
	return OpenProofFolder(root)
}

// OpenProofFolder opens a folder as a project, whether or not it has its files yet.
func OpenProofFolder(dir string) (*ProofProject, error) {
	t, err := resolve(dir)
	if err == nil && !t.isDir {
		err = fmt.Errorf("%s: not a folder", dir)
	}
	if err != nil {
		return nil, err
	}
	here, err := newWorkplace(true)
	if err != nil {
		return nil, err
	}
	s, err := openScope(group{root: t.path}, here, Options{Checkers: Proof}, &Report{})
	if err != nil {
		return nil, err
	}
	return s.asProject(), nil
}

func (s *scope) asProject() *ProofProject { return &ProofProject{s.tree, s.config, s} }

// Close releases the project's tree.
func (p *ProofProject) Close() error { return p.Tree.Close() }

// Shown turns a path from the project into one from the working directory.
func (p *ProofProject) Shown(path string) string { return p.scope.shown(path) }

// findProject does not look past the top of a repository.
func findProject(arg string) (string, error) {
	t, err := resolve(arg)
	if err != nil {
		return "", err
	}
	dir := t.path
	if !t.isDir {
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

// proofProjects finds the projects under the targets by the names of files that are listed anyway.
// Under --changed it also gives those whose ratio file was deleted.
func (s *scope) proofProjects() []string {
	var dirs []string
	consider := func(file string) {
		if dir, ok := projectOf(file); ok && !leavesRoot(file) && s.runAffected(dir) && s.wantsProject(file) {
			dirs = append(dirs, dir)
		}
	}
	for file := range s.listed {
		consider(file)
	}
	if s.changes != nil {
		for _, file := range s.changes.paths {
			consider(file)
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

func (s *scope) wantsProject(ratioFile string) bool {
	excluded := s.config.Exclude.Match(ratioFile)
	if excluded && s.changes != nil {
		// A change cannot take a project out of the gate's sight by excluding it.
		was, _ := config.Parse(config.FileName, s.changes.textBefore(config.FileName), s.rules, Tables()...)
		excluded = was.Exclude.Match(ratioFile) || s.changes.before.Stat(ratioFile) == tree.Missing
	}
	return slices.ContainsFunc(s.targets, func(t target) bool {
		named := relative(s.root, t.path)
		return within(named, ratioFile) && (!excluded || named != "." && s.config.Exclude.Match(named))
	})
}
