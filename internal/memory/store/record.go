package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/memory/memlog"
)

// Recorded is what recording a memory did.
type Recorded struct {
	SHA      string
	Repeated bool     // the project had it already, on the same evidence, under that sha
	Replaced []string // the memories that were retracted for it
}

// Record writes a memory and the retraction of those that it replaces, all or nothing. A fact that is in force on the same
// evidence is not written again. If approve is set it sees a summary's parents first, and its error refuses the write.
func (s *Store) Record(ctx context.Context, m Memory, approve func(parents []*Node) (thin bool, err error)) (done Recorded, err error) {
	if err := m.Check(); err != nil {
		return done, err
	}
	var parents, replaced []*Node
	var same string
	err = s.writeAfter(ctx, func(snap *snapshot) (err error) {
		if snap.last == 0 && len(m.Parents)+len(m.Replaces) > 0 {
			return s.place.missing()
		}
		if parents, err = snap.summable(m.Parents); err != nil {
			return err
		}
		if replaced, err = snap.replaceable(m.Replaces, parents); err != nil {
			return err
		}
		if approve != nil {
			if m.Thin, err = approve(parents); err != nil {
				return err
			}
		}
		same, err = snap.twinOf(m, parents)
		return err
	}, func(tx *journal.Tx, seen journal.Position) (err error) {
		if done = (Recorded{SHA: same}); same == "" {
			done.SHA, err = twinSince(tx, seen, m, parents)
		}
		if done.Repeated = done.SHA != ""; err == nil && !done.Repeated {
			done.SHA, err = m.addTo(tx, parents)
		}
		for _, old := range replaced {
			if err == nil && old.SHA != done.SHA {
				done.Replaced = append(done.Replaced, old.SHA)
				_, err = tx.Add(journal.Entry{Kind: KindRetract, Fields: retractFields{old.SHA}, Text: "replaced by " + ShortSHA(done.SHA)})
			}
		}
		return err
	})
	if err != nil {
		return Recorded{}, err
	}
	return done, nil
}

// replaceable gives the memories that are still to be retracted, each once.
func (s *snapshot) replaceable(shas []string, parents []*Node) (nodes []*Node, err error) {
	for _, sha := range shas {
		node, err := s.node(sha)
		switch {
		case err != nil:
			return nil, err
		case node.Kind != KindMemory:
			return nil, fmt.Errorf("%s is evidence, and only a memory can be replaced", ShortSHA(node.SHA))
		case slices.ContainsFunc(below(parents), func(n *Node) bool { return n.SHA == node.SHA }):
			return nil, fmt.Errorf("a summary cannot replace %s, since it rests on it", ShortSHA(node.SHA))
		case node.Retraction == nil && !slices.ContainsFunc(nodes, func(n *Node) bool { return n.SHA == node.SHA }):
			nodes = append(nodes, node)
		}
	}
	return nodes, nil
}

// Gist is what two wordings of one fact share, if they differ only in case, spacing and a final stop.
func Gist(text string) string {
	return strings.TrimRight(strings.ToLower(strings.Join(strings.Fields(text), " ")), ".")
}

// isTwin reports whether a stored memory is this one. Its evidence may have stood on other lines.
func (m Memory) isTwin(text string, restsOn []*Node, parents []*Node) bool {
	stored, given := map[[2]string]bool{}, map[[2]string]bool{}
	for _, node := range restsOn {
		if node.Kind == KindEvidence && !node.Hidden {
			stored[[2]string{node.Source.Path, node.Text}] = true
		} else {
			stored[[2]string{node.SHA}] = true
		}
	}
	for _, e := range m.Evidence {
		given[[2]string{e.Source.Path, e.Text}] = true
	}
	for _, node := range parents {
		given[[2]string{node.SHA}] = true
	}
	return Gist(text) == Gist(m.Text) && maps.Equal(stored, given)
}

// twinOf gives the sha of a memory in force that is the same fact on the same evidence, or "".
func (s *snapshot) twinOf(m Memory, parents []*Node) (string, error) {
	rows, err := s.holdingAll(distinctWords(Gist(m.Text)))
	if err != nil {
		return "", err
	}
	nodes, err := s.nodes(slices.DeleteFunc(rows, func(row *Row) bool { return row.Kind != KindMemory || Gist(row.Text) != Gist(m.Text) }))
	for _, node := range nodes {
		if !node.Hidden && m.isTwin(node.Text, node.RestsOn, parents) {
			return node.SHA, nil
		}
	}
	return "", err
}

// twinSince looks among the records that other writers have added since the snapshot.
func twinSince(tx *journal.Tx, seen journal.Position, m Memory, parents []*Node) (sha string, err error) {
	if tx.Tip().Seq == seen.Seq {
		return "", nil
	}
	var parser memlog.Record
	met := map[string]*Node{}
	_, err = tx.Read(seen, func(record journal.Record) error {
		row := rowOf(record, &parser)
		met[row.SHA] = &Node{Row: *row}
		var restsOn []*Node
		for _, parent := range row.Parents {
			restsOn = append(restsOn, cmp.Or(met[parent], &Node{Row: Row{SHA: parent}}))
		}
		if row.Kind == KindMemory && m.isTwin(row.Text, restsOn, parents) {
			sha = row.SHA
		} else if row.Kind == KindRetract && row.Target == sha {
			sha = ""
		}
		return nil
	})
	return sha, err
}

// holdingAll gives the log's tail, and at least those memories of the projection that hold all of some words.
// It reads the lists of the rarest words only, so that its cost hardly grows with the project.
func (s *snapshot) holdingAll(keys []string) ([]*Row, error) {
	const mostCounted, few = 16, 16
	slices.SortStableFunc(keys, func(a, b string) int { return len(b) - len(a) })
	keys = keys[:min(len(keys), mostCounted)]
	counts := map[string]int64{}
	var seqs []int64
	if s.tx != nil {
		if err := inLists(keys, func(list string, args []any) error {
			return s.tx.each("SELECT word, CAST(sum(count) AS BIGINT) FROM {words} WHERE word IN "+list+" GROUP BY word", args, func(rows *sql.Rows) error {
				var word string
				var count int64
				err := rows.Scan(&word, &count)
				counts[word] = count
				return err
			})
		}); err != nil {
			return nil, unreadable(err)
		}
	}
	slices.SortStableFunc(keys, func(a, b string) int { return cmp.Compare(counts[a], counts[b]) })
	for i, key := range keys {
		if counts[key] == 0 || i > 0 && len(seqs) <= few {
			break
		}
		var holders []int64
		if err := s.tx.slots("word = ?", []any{key}, func(at slot, _ int64, data []byte) {
			for _, offset := range decodePostings(data) {
				seq := at.block<<blockBits | int64(offset)
				if _, held := slices.BinarySearch(seqs, seq); held || i == 0 {
					holders = append(holders, seq)
				}
			}
		}); err != nil {
			return nil, unreadable(err)
		}
		slices.Sort(holders)
		seqs = holders
	}
	rows, err := s.withSeq(seqs)
	return append(rows, s.tail...), err
}
