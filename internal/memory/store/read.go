package store

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/assay-dev/assay/internal/journal"
)

// consult runs use on a snapshot, and again on the log alone if the database fails it.
func (s *Store) consult(ctx context.Context, how access, use func(*snapshot) error) error {
	snap, err := s.snapshot(ctx, how)
	if err == nil && how.write {
		snap, err = s.followCheckout(ctx, snap, how)
	}
	if err != nil {
		return err
	}
	defer snap.close()
	if err = use(snap); !errors.Is(err, errUnreadable) {
		return err
	}
	snap.close()
	snap.projection = Projection{Standing: Unreadable, Reason: err.Error()}
	if err := snap.readTail(ctx, s.log, journal.Position{}); err != nil {
		return err
	}
	return use(snap)
}

// read is consult for an operation that writes nothing, and so goes on past trouble.
func (s *Store) read(ctx context.Context, use func(*snapshot) error) error {
	return s.consult(ctx, reading, func(snap *snapshot) error {
		if snap.last == 0 && snap.broken == nil && snap.projection.Standing != Diverged {
			return s.place.missing()
		}
		movedTo, err := snap.movedTo()
		if err != nil {
			return err
		}
		if err = use(snap); errors.Is(err, errUnreadable) {
			return err
		}
		if standing := snap.projection.Standing; standing == Diverged || standing == Unreadable {
			s.warnf("answering from the log, since the database is of no use (%s): run \"assay mem verify\"", snap.projection.Reason)
		}
		if snap.broken != nil {
			s.warnf("answering from the records before a break: %v", snap.broken)
		}
		if movedTo != "" {
			s.warnf("answering from an old copy: the project was moved to %s", movedTo)
		}
		return err
	})
}

// A Query asks for memories.
type Query struct {
	Text   string // plain words; nothing in it is syntax
	Limit  int
	Hidden bool // include retracted memories, and those that rested on them alone
}

// Recall gives the memories that hold most of a query's rarer words, best first.
func (s *Store) Recall(ctx context.Context, query Query) (found []*Node, err error) {
	const most = 1 << 24 // keeps the arithmetic on the limit in range
	if query.Limit < 1 {
		return nil, errors.New("the limit is at least 1")
	}
	err = s.read(ctx, func(snap *snapshot) (err error) {
		found, err = snap.search(query.Text, min(query.Limit, most), query.Hidden)
		return err
	})
	return found, err
}

// Why gives a memory or piece of evidence, by a sha that may be shortened.
func (s *Store) Why(ctx context.Context, sha string) (node *Node, err error) {
	err = s.read(ctx, func(snap *snapshot) (err error) {
		node, err = snap.node(sha)
		return err
	})
	return node, err
}

// Each visits the gates, evidence, memories and retractions of the log itself, verifying its chain.
func (s *Store) Each(ctx context.Context, visit func(*Row) error) error {
	empty := true
	err := readBatches(ctx, s.log, journal.Position{}, func(batch []*Row, _ journal.Position) error {
		empty = false
		for _, row := range batch {
			if row.isNode() || row.Kind == KindGate || row.Kind == KindRetract {
				if err := visit(row); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if empty && (err == nil || errors.Is(err, fs.ErrNotExist)) {
		return s.place.missing()
	}
	return err
}

// Graph gives every memory and piece of evidence in the log, in order.
func (s *Store) Graph(ctx context.Context) ([]*Node, error) {
	var whole snapshot
	var rows []*Row
	err := s.Each(ctx, func(row *Row) error {
		if whole.tail = append(whole.tail, row); row.isNode() {
			rows = append(rows, row)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return whole.nodes(rows)
}

// Scan visits each L1 memory of a log with the evidence that was written for it, and holds no more than that.
// It gives the shas that have been retracted, which is known only at the end.
func Scan(ctx context.Context, place Place, visit func(*Node)) (retracted map[string]bool, err error) {
	s, err := Open(place, Options{})
	if err != nil {
		return nil, err
	}
	defer s.Close() // it only read
	retracted = map[string]bool{}
	waiting := map[string]*Node{}
	return retracted, s.Each(ctx, func(row *Row) error {
		switch node := (&Node{Row: *row}); {
		case row.Kind == KindEvidence:
			waiting[row.SHA] = node
		case row.Kind == KindRetract:
			retracted[row.Target] = true
		case row.Kind == KindMemory && row.Level == 1:
			node.link(waiting)
			for _, sha := range row.Parents {
				delete(waiting, sha)
			}
			visit(node)
		}
		return nil
	})
}

// List gives the memories, the newest first, without the hidden ones unless asked.
func (s *Store) List(ctx context.Context, hidden bool) ([]*Node, error) {
	nodes, err := s.Graph(ctx)
	slices.Reverse(nodes)
	return slices.DeleteFunc(nodes, func(n *Node) bool { return n.Kind != KindMemory || !hidden && (n.Hidden || n.Erased) }), err
}
