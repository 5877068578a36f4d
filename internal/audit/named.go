package audit

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/assay-dev/assay/internal/memory/store"
)

// sortNamedFiles verifies the logs and transcripts among the targets, and takes from the
// documents every other file that is no prose. It reports whether there were any of either.
func (s *scope) sortNamedFiles() (met bool) {
	s.named = map[string]fileKind{}
	s.targets = slices.DeleteFunc(s.targets, func(t target) bool {
		path := relative(s.root, t.path)
		if _, _, inStore := placeOf(t); t.isDir || inStore && s.opts.Checkers&Mem != 0 {
			if !t.isDir && filepath.Base(t.path) == store.LogName {
				s.searchToo(path)
			}
			return false
		}
		if _, twice := s.named[path]; twice {
			return true
		}
		kind, err := kindOfFile(t.path)
		s.named[path], met = kind, met || kind.class != proseFile
		switch {
		case err != nil:
			s.refuse(path, err)
			return true
		case kind.class == proseFile:
		case kind.holdsRecords() && s.opts.Checkers&Mem != 0:
			if s.searchToo(path); s.affected(path, nil) {
				s.noteTrouble(path, s.checkNamed(t))
			}
			return true
		default:
			s.takeOther(path, kind)
		}
		return false
	})
	return met
}

func kindOfFile(osPath string) (fileKind, error) {
	// Opening a pipe would wait for a writer.
	if info, err := os.Stat(osPath); err == nil && !info.Mode().IsRegular() {
		return fileKind{}, errNotRegular
	}
	file, err := os.Open(osPath)
	if err != nil {
		return fileKind{}, err
	}
	defer file.Close()
	kind, _, err := sniff(osPath, file)
	return kind, err
}

// takeOther handles a named file that holds neither prose nor records that this run verifies.
// Any text is searched for secrets, even if it is refused.
func (s *scope) takeOther(path string, kind fileKind) {
	err := s.withText(path, func(io.Reader) error { return nil })
	searched := err == nil && s.opts.Checkers&Secret != 0
	if searched {
		s.searchToo(path)
	}
	switch {
	case kind.holdsRecords():
		s.refuse(path, fmt.Errorf("it is %s, not a document: use `assay check`", kind.name))
	case err != nil && kind.class != foreignFile && kind.class != sqliteFile:
		s.refuse(path, err)
	case kind.class != dataFile && kind.class != sourceFile:
		s.refuse(path, kind.unread())
	case !searched:
		s.refuse(path, fmt.Errorf("it is %s, not a document: `assay check` searches it for secrets", kind.name))
	case kind.class == sourceFile:
		s.skip(path, "it is source code, so only its determinism roots were checked and it was searched for secrets")
	default:
		s.skip(path, "it is "+kind.name+", so it was only searched for secrets")
	}
}

// refuse makes the run end as one that could not run, once the other files are checked.
func (s *scope) refuse(path string, err error) { s.noteTrouble(path, s.unreadable(path, err)) }

var errNotRegular = errors.New("not a regular file")
