package match

import (
	"slices"

	"github.com/assay-dev/assay/internal/read/own"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A formerFile is an earlier version of a file, with the names in it that today's code lacks.
type formerFile struct {
	tree.Stored
	lost map[uint64]bool // by hash
}

// Former returns the files that held a name at a commit, given that none does today. It is not sure if the commit differs in too many files to read.
func (n *Names) Former(commit, name string) (holders []tree.Stored, sure bool) {
	const mostFiles = 3000
	files := n.past.Of(commit, func() (files []*formerFile) {
		for _, stored := range n.tree.Replaced(commit) {
			if kind := TypeOf(stored.Path); kind != Binary && !Tells(stored.Path) && !own.IsState(stored.Path) && len(files) <= mostFiles {
				files = append(files, &formerFile{stored, n.lostIn(stored)})
			}
		}
		return files
	})
	hash := hashOf(name)
	for _, f := range files {
		if f.lost[hash] {
			holders = append(holders, f.Stored)
		}
	}
	return holders, holders != nil || len(files) <= mostFiles && !slices.ContainsFunc(files, func(f *formerFile) bool { return f.lost == nil })
}

// lostIn is nil for a version that the clone lacks.
func (n *Names) lostIn(stored tree.Stored) map[uint64]bool {
	return n.lost.Of(stored.Blob, func() map[uint64]bool {
		raw, err := n.tree.StoredBytes(stored.Blob)
		if err != nil {
			return nil
		}
		lost, text := map[uint64]bool{}, othersText(stored.Path, raw[:min(len(raw), MaxScanned)])
		for edges := range new(runFinder).runs(text) {
			for i := 0; i < len(edges); i += 2 {
				n.noteLost(text, int(edges[i]), int(edges[i+1]), lost)
			}
		}
		return lost
	})
}

// noteLost adds the names of one run that today's code lacks. Nearly all runs have none, and have been seen before.
func (n *Names) noteLost(text []byte, start, end int, lost map[uint64]bool) {
	var digest uint64
	if end+readAhead <= len(text) {
		digest = digestOf(text[start:], end-start, bit(text[end] == '('))
	}
	known := &n.intact[digest>>(64-intactBits)]
	if digest != 0 && known.Load() == digest {
		return
	}
	namesInRun(text, start, end, func(_ []byte, hash uint64, _ bool) {
		if n.count(hash, inCode) == 0 {
			lost[hash], digest = true, 0
		}
	})
	if digest != 0 {
		known.Store(digest)
	}
}

const intactBits = 16
