package journal

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/assay-dev/assay/internal/sys/filelock"
)

// A syncState lets writers in any process share syncs. Each takes a ticket with its write
// and then queues for the syncers' lock; whoever syncs covers every ticket issued so far.
// It is read and written under the writers' lock, and is never synced itself: losing it,
// or finding an old one, costs a sync and nothing else.
type syncState struct {
	Issued, Synced uint64
	// From is the offset of the first write that no sync has covered.
	From int64
	// Renames counts replacements of the log, and Settled those that a sync of the folder has covered.
	Renames, Settled uint64
}

// stateOffset keeps clear of the byte that is locked, which Windows would not let others read.
const stateOffset = 8

func (s *fileSession) loadState() (state syncState, err error) {
	err = binary.Read(io.NewSectionReader(s.state, stateOffset, int64(binary.Size(state))), binary.LittleEndian, &state)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || state.Synced > state.Issued {
		return syncState{Renames: 1}, nil // nothing is known of the folder either
	}
	return state, err
}

func (s *fileSession) changeState(change func(*syncState)) error {
	state, err := s.loadState()
	if err != nil {
		return err
	}
	change(&state)
	return s.do("write state", func() error {
		return binary.Write(io.NewOffsetWriter(s.state, stateOffset), binary.LittleEndian, state)
	})
}

func (s *fileSession) takeTicket() error {
	return s.changeState(func(state *syncState) {
		if state.Issued == state.Synced {
			state.From = s.end
		}
		state.Issued++
		s.ticket = state.Issued
	})
}

// awaitSync returns when a sync that began after this session's write has succeeded.
func (s *fileSession) awaitSync(ctx context.Context) error {
	if s.ticket == 0 {
		return nil
	}
	s.closeLog()
	return s.locked(ctx, syncSuffix, func() error {
		var before syncState
		var size int64
		err := s.locked(ctx, lockSuffix, func() (err error) {
			if before, err = s.loadState(); err != nil || before.Synced >= s.ticket {
				return err
			}
			// The log may have been replaced since the write, by a copy that holds it.
			if s.file, err = os.OpenFile(s.path, os.O_RDWR, 0); err == nil {
				size, err = s.file.Seek(0, io.SeekEnd)
			}
			return err
		})
		if err != nil || before.Synced >= s.ticket {
			return err
		}
		if err := s.sync(); err != nil {
			_ = s.locked(context.WithoutCancel(ctx), lockSuffix, func() error { return s.dirtyAgain(before.From) })
			return err
		}
		if before.Settled != before.Renames {
			if err := s.syncFolder(filepath.Dir(s.path)); err != nil {
				return err
			}
		}
		// Failing to tell the others only makes them sync for themselves.
		_ = s.locked(ctx, lockSuffix, func() error {
			return s.changeState(func(state *syncState) {
				state.Synced, state.Settled = before.Issued, before.Renames
				if state.Renames == before.Renames {
					state.From = size
				}
			})
		})
		return nil
	})
}

// dirtyAgain writes the unsynced bytes once more. After a failed sync Linux counts their pages
// as clean, and the next sync would succeed without them, leaving a hole under later records.
func (s *fileSession) dirtyAgain(from int64) error {
	_, err := io.Copy(io.NewOffsetWriter(s.file, from), io.NewSectionReader(s.file, from, 1<<62))
	return err
}

// locked runs call under one of the log's locks, which the system frees if the process dies.
func (s *fileSession) locked(ctx context.Context, suffix string, call func() error) error {
	var lock io.Closer
	if err := s.do("lock", func() (err error) {
		lock, err = filelock.Acquire(ctx, s.path+suffix, 0o666, s.patience())
		return err
	}); err != nil {
		return err
	}
	defer lock.Close()
	return call()
}

func (s *fileSession) syncFolder(path string) error {
	return s.do("sync folder", func() error {
		if runtime.GOOS == "windows" {
			return nil // folders cannot be synced there
		}
		folder, err := os.Open(path)
		if err != nil {
			return err
		}
		defer folder.Close()
		if err := folder.Sync(); !errors.Is(err, errors.ErrUnsupported) && !errors.Is(err, syscall.EINVAL) {
			return err
		}
		return nil // nor on some network file systems
	})
}

func (s *fileSession) syncAncestors() error {
	path, err := filepath.Abs(s.path)
	for err == nil && path != filepath.Dir(path) {
		path = filepath.Dir(path)
		// A folder that this user cannot open or write is not one that it has just made.
		if err = s.syncFolder(path); errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
			return nil
		}
	}
	return err
}
