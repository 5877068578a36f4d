package txn

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"time"

	"github.com/assay-dev/assay/internal/sys/fspath"
)

// A stamp changes whenever a file's content does, once the file is older than the clock's grain.
type stamp struct {
	inode                   uint64
	size, modified, changed int64
}

func stampOf(info fs.FileInfo) stamp {
	inode, changed := identity(info)
	return stamp{inode, info.Size(), info.ModTime().UnixNano(), changed}
}

// clockGrain is the coarsest time that a file system keeps.
const clockGrain = 2 * time.Second

type stamped struct {
	stamp  stamp
	digest string
}

// A place is the real folder or a private copy, and what is known of its files.
type place struct {
	dir     string
	version *Version // what it last held
	stamps  map[string]stamped
}

func (w *Workspace) place(dir string) (*place, error) {
	dir, err := fspath.Real(dir)
	if err != nil {
		return nil, err
	}
	if w.places[dir] == nil {
		w.places[dir] = &place{dir: dir, version: &Version{}, stamps: map[string]stamped{}}
		if home := w.places[w.dir]; home != nil {
			w.places[dir].version = home.version
		}
	}
	return w.places[dir], nil
}

// Snapshot stores the workspace's folder, or a private copy, as a version. It reads only the files that
// changed since it last saw them. In a copy, a special file or any change to links is a *LeftoverError.
func (w *Workspace) Snapshot(dir string) (*Version, error) {
	p, err := w.place(dir)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(p.dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	s := &scan{w: w, place: p, from: disk{root: root}, isCopy: p.dir != w.dir, settled: time.Now().Add(-clockGrain)}
	if err := s.folder("."); err != nil {
		return nil, explain(err)
	}
	version := newVersion(s.entries)
	if s.isCopy {
		if err := sameLinks(Diff(p.version, version)); err != nil {
			return nil, err
		}
	}
	p.version = version
	return version, nil
}

func sameLinks(changes []Change) error {
	for _, c := range changes {
		if c.New.Kind == Link {
			return &LeftoverError{c.Path, "left a symbolic link"}
		}
		if c.Old.Kind == Link {
			return &LeftoverError{c.Path, "removed or replaced your symbolic link"}
		}
	}
	return nil
}

type scan struct {
	*place
	w       *Workspace
	from    disk
	isCopy  bool
	settled time.Time
	entries []Entry
}

func (s *scan) folder(dir string) error {
	children, err := s.from.list(dir)
	if err != nil {
		return err
	}
	for _, child := range children {
		name := path.Join(dir, child.Name())
		if s.version.Find(name).Kind == Absent && s.w.omissions.omits(name, child.Type()) {
			continue
		}
		err := s.add(name, child)
		switch {
		case errors.Is(err, fs.ErrPermission) && s.unreadable(name):
			if s.isCopy {
				return &LeftoverError{name, "left something unreadable"}
			}
		case err != nil:
			return err
		}
	}
	return nil
}

func (s *scan) unreadable(name string) bool {
	file, err := s.from.root.OpenFile(name, readFlags, 0)
	if err == nil {
		_ = file.Close()
	}
	return errors.Is(err, fs.ErrPermission)
}

func (s *scan) add(name string, child fs.DirEntry) error {
	info, err := child.Info()
	if err != nil {
		return err
	}
	entry := Entry{Path: name, Kind: kindOf(info.Mode()), Mode: info.Mode() & modeBits}
	if s.isCopy {
		entry.Mode = s.modeAtHome(entry)
	}
	switch entry.Kind {
	case File:
		entry.Digest, entry.Size, err = s.content(name, info)
	case Folder:
		err = s.folder(name)
	case Link:
		entry.Mode = 0
		entry.Target, err = s.from.root.Readlink(name)
	default:
		if s.isCopy {
			return &LeftoverError{name, "left a pipe, socket or device"}
		}
		return nil
	}
	if err == nil {
		s.entries = append(s.entries, entry)
	}
	return err
}

// modeAtHome reverses modeInCopy for what the fixer left alone.
func (s *scan) modeAtHome(found Entry) fs.FileMode {
	if before := s.version.Find(found.Path); before.Kind == found.Kind && modeInCopy(before) == found.Mode.Perm() {
		return before.Mode
	}
	return modeInCopy(found)
}

func (s *scan) content(name string, info fs.FileInfo) (digest string, size int64, err error) {
	if known, ok := s.stamps[name]; ok && known.stamp == stampOf(info) {
		return known.digest, info.Size(), nil
	}
	delete(s.stamps, name)
	digest, size, err = s.w.objects.putFile(s.from, name)
	if err == nil && info.ModTime().Before(s.settled) {
		s.stamps[name] = stamped{stampOf(info), digest}
	}
	return digest, size, err
}
