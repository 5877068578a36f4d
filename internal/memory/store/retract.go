package store

import (
	"context"
	"slices"

	"github.com/assay-dev/assay/internal/journal"
)

// A Retraction is what retracting a record did.
type Retraction struct {
	Target   *Node
	Repeated bool    // it had been retracted before, so nothing was written
	Hidden   []*Node // the memories that rested on it alone
	Weakened []*Node // those that rested on it, and still rest on something else
}

// Retract hides a memory or piece of evidence, with all that rested on it alone.
func (s *Store) Retract(ctx context.Context, sha, reason string) (done Retraction, err error) {
	if err := checkReason(reason); err != nil {
		return done, err
	}
	err = s.write(ctx, func(snap *snapshot) (err error) {
		done, err = snap.retraction(sha, reason)
		return err
	}, func(tx *journal.Tx) (err error) {
		if !done.Repeated {
			entry := journal.Entry{Kind: KindRetract, Fields: retractFields{done.Target.SHA}, Text: reason, HasText: true}
			done.Target.Retraction.SHA, err = tx.Add(entry)
		}
		return err
	})
	return done, err
}

// retraction works out what retracting a record would hide.
func (s *snapshot) retraction(sha, reason string) (r Retraction, err error) {
	if r.Target, err = s.node(sha); err != nil {
		return r, err
	}
	if r.Repeated = r.Target.Retraction != nil; r.Repeated {
		return r, nil
	}
	before, err := s.above(r.Target.SHA)
	if err != nil {
		return r, err
	}
	supposed := *s
	supposed.tail = append(slices.Clip(s.tail), &Row{Seq: s.last + 1, Kind: KindRetract, Target: r.Target.SHA, Text: reason})
	after, err := supposed.above(r.Target.SHA)
	if err != nil {
		return r, err
	}
	for i, node := range after {
		if !node.Hidden {
			r.Weakened = append(r.Weakened, node)
		} else if !before[i].Hidden {
			r.Hidden = append(r.Hidden, node)
		}
	}
	r.Target, err = supposed.node(r.Target.SHA)
	return r, err
}
