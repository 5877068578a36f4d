package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/assay-dev/assay/internal/journal"
)

// A fence whose reason starts with movedAway closes a copy to writers, until the next fence.
const (
	movedAway = "moved to "
	movedHere = "moved here"
)

func (s *snapshot) movedTo() (string, error) {
	reason, err := s.lastFence()
	if store, ok := strings.CutPrefix(reason, movedAway); ok {
		return store, err
	}
	return "", err
}

// MoveTo makes another store the project's home, with the same shas and chain, and returns the
// number of its records. This copy stays, closed to writers so that the chain cannot fork.
// A move that was cut short can be run again. Moving a closed copy to its own store opens it.
func (s *Store) MoveTo(ctx context.Context, home *Store) (int64, error) {
	var movedTo string
	if err := s.consult(ctx, repairing, func(snap *snapshot) (err error) {
		if movedTo, err = snap.movedTo(); err != nil || movedTo != "" {
			return err
		}
		if err := s.writable(snap); err != nil || snap.last > 0 {
			return err
		}
		return s.place.missing()
	}); err != nil {
		return 0, err
	}
	switch {
	case s.place == home.place && movedTo == "":
		return 0, fmt.Errorf("project %q is in %s already", s.place.Project, s.place)
	case s.place == home.place:
		return home.admit(ctx)
	case movedTo != "" && movedTo != home.place.label():
		return 0, fmt.Errorf("project %q was moved to %s: move it on from there", s.place.Project, movedTo)
	}
	if err := s.extends(ctx, home); err != nil {
		return 0, err
	}
	if movedTo == "" {
		if err := s.closeFor(ctx, home); err != nil {
			return 0, err
		}
	}
	if err := s.copyTo(ctx, home); err != nil {
		return 0, fmt.Errorf("the move was cut short, and the project takes no writes until it is run again: %w", err)
	}
	return home.admit(ctx)
}

// extends checks, before anything is changed, that the other log is empty or an earlier state of this one.
func (s *Store) extends(ctx context.Context, home *Store) error {
	tip, err := home.log.Tip(ctx)
	if err != nil {
		return err
	}
	_, err = s.log.Read(ctx, journal.Position{}, func(journal.Record) error { return nil })
	if err == nil {
		_, err = s.log.Read(ctx, tip, func(journal.Record) error { return errEnough })
	}
	if errors.Is(err, journal.ErrDiverged) {
		return fmt.Errorf("%s has a project %q with records that this one lacks", home.place, home.place.Project)
	}
	if errors.Is(err, errEnough) || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (s *Store) closeFor(ctx context.Context, home *Store) error {
	fence, err := s.log.Fence(ctx, movedAway+home.place.label())
	if err == nil {
		s.follow(ctx, fence.Seq)
	}
	return err
}

func (s *Store) copyTo(ctx context.Context, home *Store) error {
	stream, err := s.log.Stream(ctx)
	if err != nil {
		return err
	}
	defer stream.Close()
	_, err = home.log.Import(ctx, stream)
	return err
}

// admit opens a copy to writers.
func (s *Store) admit(ctx context.Context) (int64, error) {
	fence, err := s.log.Fence(ctx, movedHere)
	if err == nil {
		s.follow(ctx, fence.Seq)
	}
	return int64(fence.Seq), err
}

// label names a store in a log that may be committed, so without any folder of this machine.
func (p Place) label() string {
	if p.URL == "" {
		return Folder
	}
	return p.String()
}
