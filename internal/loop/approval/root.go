package approval

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/assay-dev/assay/internal/approvers"
	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/mask"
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
	t, err := tree.Open(root)
	if err != nil {
		return nil, approvers.Settings{}, err
	}
	var settings config.Config
	switch file, failed := t.Read(config.FileName); {
	case failed == nil:
		if settings, err = config.Parse(config.FileName, file.Text, audit.Rules(), audit.Tables()...); err != nil {
			err = errors.New(mask.New(file.Text).Apply(err.Error()))
		}
	case !errors.Is(failed, fs.ErrNotExist):
		err = fmt.Errorf("%s: %w", config.FileName, failed)
	}
	if err != nil {
		return nil, approvers.Settings{}, errors.Join(err, t.Close())
	}
	return t, approvers.Table.Of(settings), nil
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
