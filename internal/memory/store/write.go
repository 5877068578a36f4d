package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/memory/memlog"
)

// The most that one write takes. Sizes are in bytes.
const (
	MaxText     = 64 << 10
	MaxEvidence = 1 << 20
	MaxRun      = 256
	MaxParents  = 1000
)

// Evidence is text copied from a source.
type Evidence struct {
	Source Source
	Text   string
}

// The members of each kind of record, in format 1.
type (
	gateFields struct {
		Run    string `json:"run"`
		Update bool   `json:"update"`
	}
	evidenceFields struct {
		Run    string `json:"run"`
		Path   string `json:"path"`
		From   int    `json:"from"`
		To     int    `json:"to"`
		Commit string `json:"commit,omitzero"`
		Call   string `json:"call,omitzero"`
	}
	memoryFields struct {
		Run     string   `json:"run"`
		Level   string   `json:"level"`
		Parents []string `json:"parents"`
		Commit  string   `json:"commit,omitzero"`
		Thin    bool     `json:"thin,omitzero"`
	}
	retractFields struct {
		Target string `json:"target"`
	}
)

// write decides on a snapshot, appends a batch and then lets the projection follow. The decision
// needs no lock: no record ever leaves the log, so no other writer can make the batch break an invariant.
func (s *Store) write(ctx context.Context, decide func(*snapshot) error, build func(*journal.Tx) error) error {
	return s.writeAfter(ctx, func(snap *snapshot) error {
		switch {
		case decide == nil:
			return nil
		case snap.last == 0:
			return s.place.missing()
		}
		return decide(snap)
	}, func(tx *journal.Tx, _ journal.Position) error { return build(tx) })
}

// writeAfter is write for a project that need not exist. It tells build of a position that the snapshot had reached.
func (s *Store) writeAfter(ctx context.Context, decide func(*snapshot) error, build func(*journal.Tx, journal.Position) error) error {
	// The epoch is read before the snapshot, which therefore shows any move that it allows.
	tip, err := s.log.Tip(ctx)
	if err != nil {
		return err
	}
	err = s.consult(ctx, appending, func(snap *snapshot) error {
		if err := s.writable(snap); err != nil {
			return err
		}
		return decide(snap)
	})
	if err != nil {
		return err
	}
	records, err := s.log.Append(ctx, tip.Epoch, func(tx *journal.Tx) error { return build(tx, tip) })
	if err == nil && len(records) > 0 {
		s.follow(ctx, records[len(records)-1].Seq)
	}
	return err
}

// writable refuses to bury the sign of a lost record under new ones.
func (s *Store) writable(snap *snapshot) error {
	if snap.broken != nil {
		return snap.broken
	}
	if snap.projection.Standing == Diverged {
		return divergence(snap.projection.Seq)
	}
	movedTo, err := snap.movedTo()
	if movedTo != "" {
		return fmt.Errorf("project %q was moved to %s, and this copy takes no more writes", s.place.Project, movedTo)
	}
	return err
}

// follow catches the projection up. The write stands whether or not it can.
func (s *Store) follow(ctx context.Context, durable uint64) {
	if s.place.URL == "" {
		if err := s.place.ignoreDerived(s.options.Fault); err != nil {
			s.warnf("the record is safe, but git may list the files beside the log: %v", err)
		}
	}
	err := s.catchUp(ctx, appending, durable)
	if db := s.databases[appending]; err != nil && (db == nil || db.standing(err) != Interrupted) {
		s.warnf("the record is safe in the log, but the database was not updated (%v); if this lasts, run \"assay mem rebuild\"", err)
	}
}

// A Memory is a memory to be recorded. It rests on evidence, or else sums up its parents.
type Memory struct {
	Run, Text string
	Evidence  []Evidence
	Parents   []string // which may be shortened, as may those that it replaces
	Replaces  []string
	Commit    string // at which it was noted, if its text says so
	Thin      bool   // its support was found thin, which tells a verifier where to look
}

// Check refuses a memory that is incomplete, too large or not text.
func (m Memory) Check() error {
	if n := len(m.Evidence) + len(m.Parents); n == 0 || n > MaxParents || len(m.Evidence) > 0 && len(m.Parents) > 0 {
		return fmt.Errorf("a memory rests on 1 to %d pieces of evidence, or on as many memories", MaxParents)
	}
	size := 0
	for _, e := range m.Evidence {
		size += len(e.Text)
		if err := errors.Join(checkText("the evidence", e.Text, MaxEvidence), checkText("the path", e.Source.Path, MaxText)); err != nil {
			return err
		}
	}
	if size > MaxEvidence {
		return fmt.Errorf("the evidence takes %d bytes, and the limit is %d", size, MaxEvidence)
	}
	return errors.Join(checkText("the run", m.Run, MaxRun), checkText("the memory", m.Text, MaxText))
}

// checkText refuses what a back end could not give back as it came.
func checkText(what, text string, limit int) error {
	switch {
	case len(text) > limit:
		return fmt.Errorf("%s takes %d bytes, and the limit is %d", what, len(text), limit)
	case strings.TrimSpace(text) == "":
		return fmt.Errorf("%s is empty", what)
	case !utf8.ValidString(text) || strings.Contains(text, "\x00"):
		return fmt.Errorf("%s is not UTF-8 text", what)
	}
	return nil
}

// Add records L1 memories in bulk, all or none, each after a gate and a record for each piece of its
// evidence. It returns the memories' shas. Unlike Record it looks at nothing that the project holds.
func (s *Store) Add(ctx context.Context, memories ...Memory) (shas []string, err error) {
	for _, m := range memories {
		if err := m.Check(); err != nil {
			return nil, err
		}
	}
	err = s.write(ctx, nil, func(tx *journal.Tx) error {
		shas = nil
		for _, m := range memories {
			sha, err := m.addTo(tx, nil)
			if err != nil {
				return err
			}
			shas = append(shas, sha)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return shas, nil
}

func (m Memory) addTo(tx *journal.Tx, below []*Node) (string, error) {
	var parents []string
	level := 1
	for _, node := range below {
		parents, level = append(parents, node.SHA), node.Level+1
	}
	for _, e := range m.Evidence {
		if _, err := tx.Add(journal.Entry{Kind: KindGate, Fields: gateFields{Run: m.Run, Update: true}}); err != nil {
			return "", err
		}
		fields := evidenceFields{m.Run, e.Source.Path, e.Source.From, e.Source.To, e.Source.Commit, e.Source.Call}
		sha, err := tx.Add(journal.Entry{Kind: KindEvidence, Fields: fields, Text: e.Text})
		if err != nil {
			return "", err
		}
		parents = append(parents, sha)
	}
	return tx.Add(journal.Entry{Kind: KindMemory, Fields: memoryFields{m.Run, memlog.LevelName(level), parents, m.Commit, m.Thin}, Text: m.Text})
}

// summable gives the parents of a new summary, each once.
func (s *snapshot) summable(shas []string) (nodes []*Node, err error) {
	for _, sha := range shas {
		node, err := s.node(sha)
		switch {
		case err != nil:
			return nil, err
		case node.Kind != KindMemory:
			return nil, fmt.Errorf("%s is evidence, and a summary rests on memories", ShortSHA(node.SHA))
		case node.Hidden:
			return nil, fmt.Errorf("%s was retracted, or all that it rests on was", ShortSHA(node.SHA))
		case len(nodes) > 0 && node.Level != nodes[0].Level:
			return nil, fmt.Errorf("%s is L%d and %s is L%d, but a summary's parents share a level",
				ShortSHA(nodes[0].SHA), nodes[0].Level, ShortSHA(node.SHA), node.Level)
		case !slices.ContainsFunc(nodes, func(n *Node) bool { return n.Seq == node.Seq }):
			nodes = append(nodes, node)
		}
	}
	return nodes, nil
}

// Decline records a gate that decided against updating. The reason may be empty.
func (s *Store) Decline(ctx context.Context, run, reason string) (sha string, err error) {
	if err := errors.Join(checkText("the run", run, MaxRun), checkReason(reason)); err != nil {
		return "", err
	}
	err = s.write(ctx, nil, func(tx *journal.Tx) (err error) {
		sha, err = tx.Add(journal.Entry{Kind: KindGate, Fields: gateFields{Run: run}, Text: reason, HasText: true})
		return err
	})
	return sha, err
}

func checkReason(reason string) error {
	if reason == "" {
		return nil
	}
	return checkText("the reason", reason, MaxText)
}

// Storable replaces the bytes that no database holds as text.
func Storable(text string) string { return noNUL(strings.ToValidUTF8(text, "\ufffd")) }
