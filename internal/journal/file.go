package journal

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/assay-dev/assay/internal/sys/filelock"
)

// The files beside a log are named after it.
const (
	lockSuffix      = ".lock"  // the writers' lock
	syncSuffix      = ".sync"  // the syncers' lock, and their syncState
	temporarySuffix = ".tmp"   // written under the writers' lock only
	tornInfix       = ".torn-" // kept tails
)

// OpenFile gives the log at path. Its first write creates the file and its folders.
func OpenFile(path string, options Options) Log {
	return chain{&fileBackend{path: path, Options: options}}
}

// A fileBackend holds nothing open between calls, since erasure replaces the file.
type fileBackend struct {
	Options
	path string
}

func (b *fileBackend) Name() string { return b.path }
func (b *fileBackend) Close() error { return nil }

// A fileSession is one write, from taking the lock to the sync.
type fileSession struct {
	Options
	*fileView
	path   string // with links followed, so that all writers take the same lock
	state  *os.File
	ticket uint64
}

func (b *fileBackend) update(ctx context.Context, use func(session) error) error {
	s := &fileSession{Options: b.Options, path: b.path}
	if target, err := filepath.EvalSymlinks(b.path); err == nil {
		s.path = target
	}
	if err := s.do("create folder", func() error { return os.MkdirAll(filepath.Dir(s.path), 0o777) }); err != nil {
		return err
	}
	if err := filelock.CheckRegular(s.path + syncSuffix); err != nil {
		return err
	}
	var err error
	if s.state, err = os.OpenFile(s.path+syncSuffix, os.O_RDWR|os.O_CREATE, 0o666); err != nil {
		return err
	}
	defer s.state.Close()
	defer s.closeLog()
	err = s.locked(ctx, lockSuffix, func() error {
		if err := s.open(ctx); err != nil {
			return err
		}
		return use(s)
	})
	if err != nil {
		return err
	}
	if err := s.awaitSync(ctx); err != nil {
		return fmt.Errorf("%w: %w", ErrInDoubt, err)
	}
	return nil
}

// open does not create the log, so that a refused first write leaves none.
func (s *fileSession) open(ctx context.Context) error {
	var file *os.File
	err := s.do("open", func() (err error) { file, err = os.OpenFile(s.path, os.O_RDWR, 0); return err })
	if errors.Is(err, fs.ErrNotExist) {
		s.fileView = &fileView{ctx: ctx}
		s.last.Epoch = FirstEpoch
		return nil
	}
	if err != nil {
		return err
	}
	view, err := viewFile(ctx, file)
	if err != nil {
		_ = file.Close()
		return err
	}
	s.fileView = view
	return nil
}

func (s *fileSession) closeLog() {
	if s.fileView != nil && s.file != nil {
		_ = s.file.Close()
		s.file = nil
	}
}

func (s *fileSession) sync() error { return s.do("sync", s.file.Sync) }

func (s *fileSession) append(records []Record) error {
	if len(records) == 0 {
		if s.file == nil {
			return nil
		}
		return s.takeTicket()
	}
	if err := s.prepare(); err != nil {
		return err
	}
	if err := s.takeTicket(); err != nil {
		return err
	}
	data := s.encode(records)
	err := s.writeAt(s.file, "write", data, s.end)
	if err != nil {
		// If this fails too, the bytes are a torn tail for the next writer.
		if s.do("undo write", func() error { return s.file.Truncate(s.end) }) != nil {
			return fmt.Errorf("%w: %w", ErrInDoubt, err)
		}
	}
	return err
}

func (s *fileSession) encode(records []Record) (data []byte) {
	if s.unended {
		data = append(data, '\n')
	}
	for _, record := range records {
		data = append(append(data, record.Line...), '\n')
	}
	return data
}

func (s *fileSession) writeAt(file *os.File, step string, data []byte, offset int64) error {
	if s.Fault != nil {
		if err := s.Fault(step); err != nil {
			_, _ = file.WriteAt(data[:len(data)/2], offset)
			return err
		}
	}
	_, err := file.WriteAt(data, offset)
	return err
}

// prepare leaves a file that ends with its last whole batch. Every folder above a log is
// synced before its first record is written, so later writers need not wonder who made them.
func (s *fileSession) prepare() error {
	if s.file == nil {
		err := s.do("create", func() (err error) { s.file, err = os.OpenFile(s.path, os.O_RDWR|os.O_CREATE, 0o666); return err })
		if err != nil {
			return err
		}
	}
	if s.last.Seq == 0 {
		if err := s.syncAncestors(); err != nil {
			return err
		}
	}
	return s.setTornAside()
}
