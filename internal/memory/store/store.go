// Package store keeps a project's memories with their evidence. The journal is the authority. A
// database, SQLite beside the log or PostgreSQL around it, is a projection that makes it quick to
// search: it is written after the log, and may lag or be lost without changing any answer.
package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/assay-dev/assay/internal/journal"
)

// Options are a Store's settings. The zero value is for production.
type Options struct {
	// Warn, if set, is told of trouble that did not stop an operation.
	Warn func(message string)
	// Fault and VFS let a test fail any step of a write to the log, and to SQLite.
	Fault func(step string) error
	VFS   string
}

// A Store is one project. Many may be open at once, in any processes; each serves one goroutine.
type Store struct {
	place     Place
	options   Options
	log       journal.Log
	databases map[access]*database
}

// Open touches nothing: the first write creates the project.
func Open(place Place, options Options) (*Store, error) {
	if err := place.check(); err != nil {
		return nil, err
	}
	log, err := openLog(place, journal.Options{Fault: options.Fault})
	if err != nil {
		return nil, err
	}
	return &Store{place: place, options: options, log: log, databases: map[access]*database{}}, nil
}

func openLog(place Place, options journal.Options) (journal.Log, error) {
	if place.URL != "" {
		return journal.OpenPostgres(place.URL, logPrefix+place.Project, options)
	}
	return journal.OpenFile(place.LogPath(), options), nil
}

// Name is the project's.
func (s *Store) Name() string { return s.place.Project }

// Close ends the store's connections.
func (s *Store) Close() error { return errors.Join(s.closeDatabases(), s.log.Close()) }

func (s *Store) closeDatabases() (err error) {
	for _, d := range s.databases {
		err = errors.Join(err, d.db.Close())
	}
	clear(s.databases)
	return err
}

func (s *Store) database(how access) (*database, error) {
	if s.databases[how] == nil {
		d, err := openDatabase(s.place, how, s.options.VFS)
		if err != nil {
			return nil, err
		}
		s.databases[how] = d
	}
	return s.databases[how], nil
}

func (s *Store) warnf(format string, args ...any) {
	if s.options.Warn != nil {
		s.options.Warn(fmt.Sprintf(format, args...))
	}
}

// Projects lists the projects of a store, sorted. The place's own project is ignored.
func Projects(ctx context.Context, place Place) (names []string, err error) {
	if err := place.checkURL(); err != nil {
		return nil, err
	}
	if place.URL != "" {
		return postgresProjects(ctx, place.URL)
	}
	entries, err := os.ReadDir(filepath.Join(place.Root, filepath.FromSlash(Folder)))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if place.Project = entry.Name(); CheckName(place.Project) != nil {
			continue
		}
		// A database whose log is gone is listed too, for verifying to report, unless the log is only on another branch.
		for _, path := range []string{place.LogPath(), place.IndexPath()} {
			if _, err := os.Lstat(path); err == nil && (path == place.LogPath() || !place.isCheckedOut()) {
				names = append(names, place.Project)
				break
			}
		}
	}
	return names, err
}
