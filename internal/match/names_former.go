package match

import (
	"github.com/assay-dev/assay/internal/read/own"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A formerFile is an earlier version of a file, with the names in it that today's code lacks.
type formerFile struct {
	tree.Stored
	lost map[uint64]bool // by hash
}

// formerFiles are those of a commit that have lost a name.
type formerFiles struct {
	files   []formerFile
	isWhole bool // every file that differs from today's was read
}

// Former returns the files that held a name at a commit, given that none does today. It is not sure if the commit differs in too many files to read.
func (n *Names) Former(commit, name string) (holders []tree.Stored, sure bool) {
	past, hash := n.past.Of(commit, func() formerFiles { return n.readFormer(commit) }), hashOf(name)
	for _, f := range past.files {
		if f.lost[hash] {
			holders = append(holders, f.Stored)
		}
	}
	return holders, holders != nil || past.isWhole
}

func (n *Names) readFormer(commit string) formerFiles {
	const mostFiles = 3000
	past, read := formerFiles{isWhole: true}, 0
	for _, stored := range n.tree.Replaced(commit) {
		if TypeOf(stored.Path) == Binary || Tells(stored.Path) || own.IsState(stored.Path) {
			continue
		}
		lost := n.lostIn(stored)
		if past.isWhole = past.isWhole && lost != nil; len(lost) > 0 {
			past.files = append(past.files, formerFile{stored, lost})
		}
		if read++; read > mostFiles {
			return formerFiles{files: past.files}
		}
	}
	return past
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
