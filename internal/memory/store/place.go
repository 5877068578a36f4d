package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// Where projects are kept under a root.
const (
	Folder    = ".assay/memory"
	LogName   = "log.jsonl"
	IndexName = "index.db"
)

// DefaultProject is used when no project is named.
const DefaultProject = "default"

const maxProjectName = 64

// ErrNoProject means that nothing was ever recorded under a name.
var ErrNoProject = errors.New("no such project")

// A Place says where a project is kept.
type Place struct {
	Root    string // the folder that holds .assay; unused when URL is set
	URL     string // of a PostgreSQL database, or "" for files
	Project string
}

// Dir is the project's folder, if it is kept in files.
func (p Place) Dir() string { return filepath.Join(p.Root, filepath.FromSlash(Folder), p.Project) }

// LogPath is the project's log, if it is kept in files.
func (p Place) LogPath() string { return filepath.Join(p.Dir(), LogName) }

// IndexPath is the project's projection, if it is kept in files.
func (p Place) IndexPath() string { return filepath.Join(p.Dir(), IndexName) }

// String names the store without any password.
func (p Place) String() string {
	if p.URL == "" {
		return filepath.Dir(p.Dir())
	}
	if _, name, err := journal.ParsePostgresURL(p.URL); err == nil {
		return name
	}
	return "PostgreSQL"
}

func (p Place) missing() error { return fmt.Errorf("%w: %q in %s", ErrNoProject, p.Project, p) }

// CheckName refuses a project name that is not one plain folder name on every system.
func CheckName(name string) error {
	plain := func(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' }
	if !filepath.IsLocal(name) || len(name) > maxProjectName || !plain(rune(name[0])) || strings.HasSuffix(name, ".") ||
		strings.ContainsFunc(name, func(r rune) bool { return !plain(r) && !strings.ContainsRune("._-", r) }) {
		return fmt.Errorf("%q is not a project name: use up to %d letters, digits, '.', '_' and '-', and start with a letter or digit", name, maxProjectName)
	}
	return nil
}

func (p Place) checkURL() error {
	if p.URL != "" && !journal.IsPostgresURL(p.URL) {
		return errors.New("a store's URL starts with postgres:// or postgresql://")
	}
	return nil
}

// check also refuses links, by which a cloned repository could aim reads and writes anywhere.
func (p Place) check() error {
	if err := errors.Join(CheckName(p.Project), p.checkURL()); err != nil || p.URL != "" {
		return err
	}
	memory := filepath.Dir(p.Dir())
	paths := []string{filepath.Dir(memory), memory, p.Dir()}
	entries, _ := os.ReadDir(p.Dir()) // a new project has none
	for _, entry := range entries {
		paths = append(paths, filepath.Join(p.Dir(), entry.Name()))
	}
	for _, path := range paths {
		if info, err := os.Lstat(path); err == nil && fspath.IsSpecial(info) {
			return fmt.Errorf("%s is a link or a device, and a store uses neither", path)
		}
	}
	return nil
}

// ignoreRules leave only the log for git: the rest is derived from it, or belongs to one machine.
const ignoreRules = "# Written by assay. Only the log is worth committing.\n*\n!.gitignore\n!" + LogName + "\n"

// ignoreDerived writes the project's .gitignore, unless it has one.
func (p Place) ignoreDerived(fault func(step string) error) error {
	path := filepath.Join(p.Dir(), ".gitignore")
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	file := atomicfile.At(path)
	file.Fault = fault
	if err := file.Create([]byte(ignoreRules)); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil // another process has just written it
}
