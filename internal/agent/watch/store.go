package watch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
	"github.com/assay-dev/assay/internal/sys/digest"
	"github.com/assay-dev/assay/internal/sys/filelock"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// StateVariable names the variable that moves the state folder.
const StateVariable = "ASSAY_STATE_DIR"

// The state folder holds hooks/ROOT/HOST/sessions/SESSION and hooks/ROOT/signatures.
const (
	hooksFolder      = "hooks"
	sessionsFolder   = "sessions"
	signaturesFolder = "signatures"
)

// stateVersion is that of every file in the state folder.
const stateVersion = 1

var errDamaged = errors.New("the file is damaged")

// StateDir is the folder in which hooks keep their state. It may not exist yet.
func StateDir() (string, error) {
	if dir := os.Getenv(StateVariable); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := defaultStateDir()
	if err != nil {
		return "", fmt.Errorf("no folder for the hook's state: %w; set %s", err, StateVariable)
	}
	return dir, nil
}

// root is that of the agent's folder. A folder that is no project of its own belongs to the one that the host opened.
func (e Event) root() string {
	root := rootOf(e.Dir)
	if e.Project == "" {
		return root
	}
	for _, marker := range []string{".git", config.FileName} {
		if _, err := os.Lstat(filepath.Join(root, marker)); err == nil {
			return root
		}
	}
	project := rootOf(e.Project)
	if _, inside := fspath.Under(project, root); inside {
		return project
	}
	return root
}

// rootOf is the root that holds dir, under the one name that it has without links.
func rootOf(dir string) string {
	return tree.FindRoot(fspath.RealPrefix(dir))
}

func hostFolder(root, host string) (string, error) {
	dir, err := StateDir()
	return filepath.Join(dir, hooksFolder, shortName(root), host), err
}

// shortName makes a file name of any text.
func shortName(text string) string { return digest.Short(text, 24) }

// load reads a state file, and refuses one that a later release wrote.
func load(path string, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var head struct {
		Version int `json:"version"`
	}
	if json.Unmarshal(data, &head) == nil && head.Version > stateVersion {
		return fmt.Errorf("%s has version %d and this assay reads version %d: upgrade assay, or delete the file", path, head.Version, stateVersion)
	}
	if head.Version < 1 || json.Unmarshal(data, into) != nil {
		return fmt.Errorf("%s: %w", path, errDamaged)
	}
	return nil
}

func save(path string, value any) error {
	data, err := json.Marshal(value, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	file := atomicfile.At(path)
	file.Perm = 0o600
	return file.Store(data)
}

// lockPatience ends a wait before the hook's own deadline, so that the user learns the cause.
const lockPatience = 15 * time.Second

// locked makes a folder, and calls work while no other process holds the named lock in it.
func locked(ctx context.Context, folder, name string, work func() error) error {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return fmt.Errorf("cannot keep the hook's state: %w", err)
	}
	lock, err := filelock.Acquire(ctx, filepath.Join(folder, name+".lock"), 0o600, lockPatience)
	if err != nil {
		return fmt.Errorf("cannot lock the hook's state: %w", err)
	}
	return errors.Join(work(), lock.Close())
}
