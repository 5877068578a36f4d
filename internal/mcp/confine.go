package mcp

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/checkers"
	"github.com/assay-dev/assay/internal/det"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

const (
	maxPath     = 4096
	maxRevision = 256
)

// confined gives the options of an audit of paths, which reads nothing outside the root.
func (s *server) confined(paths ...string) (audit.Request, error) {
	opts := audit.Request{Known: checkers.All, Detail: check.Detail{Options: []any{det.Options{Confined: true}}}}
	root, err := tree.Open(s.root)
	if err != nil {
		return opts, err
	}
	defer root.Close()
	if len(paths) == 0 {
		paths = []string{"."}
	}
	var errs []error
	for _, name := range paths {
		path, err := locate(root, name)
		if err != nil {
			errs = append(errs, fmt.Errorf("%q: %w", line(name), err))
			continue
		}
		opts.Paths = append(opts.Paths, path)
		// A path's own root serves, as on the command line, unless it lies above the server's.
		if !s.holds(tree.FindRoot(path)) {
			opts.Root = s.root
		}
	}
	return opts, errors.Join(errs...)
}

// locate gives a path that is absolute and free of links, so that no audit
// can take it for standard input or for a Go import path.
func locate(root *tree.Tree, name string) (string, error) {
	switch {
	case name == "":
		return "", errors.New(`a path cannot be empty; "." is the root`)
	case len(name) > maxPath:
		return "", fmt.Errorf("a path has at most %d bytes", maxPath)
	case filepath.Base(name) == "...": // Go's way to name all that is under a folder
		name = filepath.Dir(name)
	}
	path, err := root.Rel(name)
	if err == nil {
		path, err = root.Real(path)
	}
	var info fs.FileInfo
	if err == nil {
		info, err = root.Root().Stat(path)
	}
	switch {
	case errors.Is(err, tree.ErrOutside):
		return "", fmt.Errorf("it leads outside the root, %s", root.Dir())
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("no such file or folder under the root, %s", root.Dir())
	case err != nil:
		return "", err
	case fspath.IsSpecial(info):
		return "", errors.New("it is neither a file nor a folder")
	}
	return filepath.Join(root.Dir(), filepath.FromSlash(path)), nil
}

func (s *server) holds(path string) bool {
	_, ok := fspath.Under(s.root, path)
	return ok
}

// requireProofProject keeps the gate's search for its project from climbing out of the root.
func (s *server) requireProofProject(path string) error {
	for dir := path; ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, filepath.FromSlash(accounting.RatioPath))); err == nil {
			return nil
		}
		if dir == s.root {
			return fmt.Errorf("there is no %s in that folder, or above it within the root", accounting.RatioPath)
		}
	}
}

// checkRevision refuses what git could take for an option, for a path or for a second request.
func checkRevision(argument, rev string) error {
	odd := func(r rune) bool { return r == ':' || unicode.IsSpace(r) || unicode.IsControl(r) }
	if len(rev) > maxRevision || strings.HasPrefix(rev, "-") || strings.ContainsFunc(rev, odd) {
		return fmt.Errorf("%s: %q is not a revision: give a branch, tag or commit, such as HEAD or origin/main", argument, line(rev))
	}
	return nil
}

func checkTags(tags []string) error {
	odd := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '.' }
	for _, tag := range tags {
		if tag == "" || strings.ContainsFunc(tag, odd) {
			return fmt.Errorf("tags: %q is not a Go build tag", line(tag))
		}
	}
	return nil
}
