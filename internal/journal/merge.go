package journal

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/assay-dev/assay/internal/kernel"
)

// Merge joins two logs that have grown apart. It gives ours, followed by the batches that only theirs has, and the
// number of their records. These are chained anew, but keep their content, sha and time, so that a later merge knows
// them again. A text that either side has erased is erased in the result.
func Merge(ours, theirs []byte) (merged []byte, added int, err error) {
	own, err := batchesOf(ours)
	if err != nil {
		return nil, 0, fmt.Errorf("our log: %w", err)
	}
	other, err := batchesOf(theirs)
	if err != nil {
		return nil, 0, fmt.Errorf("their log: %w", err)
	}
	held, erased := map[string]int{}, map[string]bool{}
	isNew := func(l layout) bool {
		target := string(l.target())
		isRepeat := erased[target]
		erased[target] = target != ""
		return !isRepeat
	}
	for _, batch := range own {
		held[identityOf(batch)]++
		for _, l := range batch {
			isNew(l)
		}
	}
	for _, batch := range other {
		if id := identityOf(batch); held[id] > 0 {
			held[id]--
		} else if batch = slices.DeleteFunc(batch, func(l layout) bool { return !isNew(l) }); len(batch) > 0 {
			own, added = append(own, batch), added+len(batch)
		}
	}
	merged, err = chainAgain(own, erased)
	return merged, added, err
}

// chainAgain gives the same lines for batches that were chained in this order before.
func chainAgain(batches [][]layout, erased map[string]bool) (log []byte, err error) {
	tx := Tx{tip: kernel.Tip{Epoch: FirstEpoch}}
	for _, batch := range batches {
		tx.drafts = tx.drafts[:0]
		for _, l := range batch {
			if erased[string(l.sha)] {
				l.tail = nil
			}
			tx.drafts = append(tx.drafts, draft{sha: string(l.sha), content: l.content, tail: l.tail, fence: l.Fence, time: l.time})
		}
		records, err := tx.seal(time.Time{})
		if err != nil {
			return nil, err
		}
		for _, record := range records {
			log = append(append(log, record.Line...), '\n')
		}
		var last layout
		last.cut(records[len(records)-1].Line)
		tx.tip = kernel.Advance(last.Link)
	}
	result, err := new(Verifier).Verify(bytes.NewReader(log))
	if err != nil {
		return nil, err
	}
	return log, result.Err()
}

// batchesOf verifies a log, and leaves out a torn tail.
func batchesOf(log []byte) (batches [][]layout, err error) {
	var batch []layout
	_, err = copyVerified(bytes.NewReader(log), Position{}, func(line []byte) error {
		var l layout
		l.cut(bytes.Clone(trim(line)))
		if batch = append(batch, l); l.More == 0 {
			batches, batch = append(batches, batch), nil
		}
		return nil
	})
	return batches, err
}

// identityOf takes in the time, since a record with no text has no salt to tell it from its like.
func identityOf(batch []layout) string {
	var id []byte
	for _, l := range batch {
		id = append(append(id, l.time...), l.content...)
	}
	return string(id)
}
