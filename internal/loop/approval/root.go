package approval

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/assay-dev/assay/internal/approvers"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/checkers"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// OpenRoot opens the root that holds a folder's harness, and reads its settings. With no root given it is found from dir.
func OpenRoot(dir, root string) (*tree.Tree, approvers.Settings, error) {
	if info, err := os.Stat(dir); os.IsNotExist(err) {
		return nil, approvers.Settings{}, fmt.Errorf("%s: no such file or folder", dir)
	} else if err != nil || !info.IsDir() {
		return nil, approvers.Settings{}, fmt.Errorf("%s is not a folder", dir)
	}
	if root == "" {
		root = findRoot(dir)
	}
	opened, err := check.OpenRoot(root, check.Place{}, checkers.All)
	if err != nil {
		return nil, approvers.Settings{}, err
	}
	return opened.Tree, approvers.Table.Of(opened.Config), nil
}

// findRoot does not take a run for the root just because it has state of its own: the harness lies around it.
func findRoot(dir string) string {
	root := tree.FindRoot(dir)
	for _, marker := range []string{".git", config.FileName} {
		if fspath.Exists(filepath.Join(root, marker)) {
			return root
		}
	}
	if above := fspath.Nearest(root, approvers.DefaultAllowedSigners, fspath.Exists); above != "" {
		return above
	}
	if here, err := os.Getwd(); err == nil {
		if _, inside := fspath.Under(here, root); inside {
			return here
		}
	}
	return root
}
