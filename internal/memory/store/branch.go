package store

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/read/git"
)

// isCheckedOut reports whether the log is just as git left it: the version in its index, or none where another branch has one.
// That tells a checkout from a log that was cut short, whose lost records the projection is the last sign of.
func (p Place) isCheckedOut() bool {
	if p.URL != "" {
		return false
	}
	repo, err := git.Open(p.Root)
	if err != nil {
		return false
	}
	defer repo.Close()
	name := path.Join(Folder, p.Project, LogName)
	onDisk, err := os.ReadFile(p.LogPath())
	staged, isTracked := repo.InIndex(name, int64(len(onDisk)))
	if errors.Is(err, fs.ErrNotExist) {
		return !isTracked && repo.EverCommitted(name)
	}
	withoutReturns := func(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }
	return err == nil && len(staged) > 0 && bytes.Equal(withoutReturns(staged), withoutReturns(onDisk))
}

// noteCheckout sets aside a projection that has diverged only because git changed the log.
func (s *Store) noteCheckout(snap *snapshot) {
	if snap.projection.Standing == Diverged && s.place.isCheckedOut() {
		snap.close()
		snap.projection = Projection{Standing: Switched, Reason: "git has checked out another log, and the next writer builds the database again"}
	}
}

// followCheckout gives a writer a snapshot whose projection is of the log that git has left.
func (s *Store) followCheckout(ctx context.Context, snap *snapshot, how access) (*snapshot, error) {
	// One that has diverged is read again: another writer may have followed the checkout and appended, between the two readings.
	isSwitched := snap.projection.Standing == Switched && snap.broken == nil
	if !isSwitched && snap.projection.Standing != Diverged {
		return snap, nil
	}
	if isSwitched {
		if _, err := s.rebuild(ctx, false); err != nil {
			return nil, err
		}
	}
	return s.snapshot(ctx, how)
}

// Merge appends what another copy of the log has and this one lacks, and gives the number of those records.
func (s *Store) Merge(ctx context.Context, other []byte) (added int, err error) {
	if err := s.consult(ctx, repairing, s.writable); err != nil {
		return 0, err
	}
	var own []byte
	stream, err := s.log.Stream(ctx)
	if err == nil {
		own, err = io.ReadAll(stream)
		err = errors.Join(err, stream.Close())
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, err
	}
	merged, added, err := journal.Merge(own, other)
	if err != nil || added == 0 {
		return 0, err
	}
	tip, err := s.log.Import(ctx, bytes.NewReader(merged))
	if err == nil {
		s.follow(ctx, tip.Seq)
	}
	return added, err
}
