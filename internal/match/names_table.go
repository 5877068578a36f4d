package match

import (
	"math/bits"
	"strings"
)

// How many of the files that hold a name are kept.
const (
	keptFiles     = 6
	keptDocuments = 2
)

// A setting is the way in which a file holds a name.
type setting uint64

const (
	inCode setting = iota
	inDocument
	inPath
	inDeclaration
)

// An entry is what one goroutine saw of a name in one setting. Files are numbers in the tree's list, and come in that order.
type entry struct {
	key     uint64
	count   int32 // of files
	last    int32 // the last of them
	earlier int32 // the list in table.holders of those before it, up to as many as are kept
}

// A holder is a link in a list of files. The first of a table ends every list.
type holder struct{ file, earlier int32 }

// A spelling is a name of several words, as one goroutine first saw it in code.
type spelling struct {
	end  int32 // in table.letters; it starts where the one before ends
	file int32
}

// A table is a set of names by their hashes. Go's map took most of the time of reading a large tree, and the names need not be kept.
// Most of what remains is waiting for memory, so an entry is small and the rest is only ever appended.
type table struct {
	slots     []int32 // indexes in entries, whose first is no name
	entries   []entry
	holders   []holder
	spellings []spelling
	letters   strings.Builder
}

// newTable has room for the names of so many usual files. Moving them costs time, but room that is never used brings collections on.
func newTable(files int) *table {
	const namesInFile, lettersInName = 32, 16
	room := namesInFile*files + 2
	t := &table{
		slots: make([]int32, 1<<bits.Len(uint(room))), entries: make([]entry, 1, room), holders: make([]holder, 1, room),
		spellings: make([]spelling, 0, room),
	}
	t.letters.Grow(lettersInName * room)
	return t
}

func keyOf(hash uint64, in setting) uint64 { return (hash + uint64(in)<<62) * golden }

func (t *table) slot(key uint64) *int32 {
	for i := key >> (64 - bits.TrailingZeros(uint(len(t.slots)))); ; i++ {
		if slot := &t.slots[i&uint64(len(t.slots)-1)]; *slot == 0 || t.entries[*slot].key == key {
			return slot
		}
	}
}

// find gives an entry that counts no file if the table lacks the name.
func (t *table) find(hash uint64, in setting) *entry { return &t.entries[*t.slot(keyOf(hash, in))] }

// add notes that a file holds a name, and gives the index of its entry.
func (t *table) add(name []byte, hash uint64, in setting, file int32) int32 {
	key := keyOf(hash, in)
	slot := t.slot(key)
	if *slot != 0 {
		t.again(*slot, file)
		return *slot
	}
	index := int32(len(t.entries))
	*slot, t.entries = index, append(t.entries, entry{key: key, count: 1, last: file})
	if in == inCode && isCompound(name) {
		t.letters.Write(name)
		t.spellings = append(t.spellings, spelling{int32(t.letters.Len()), file})
	}
	if 2*len(t.entries) > len(t.slots) {
		t.grow()
	}
	return index
}

// again notes that a file holds the name of an entry.
func (t *table) again(index, file int32) {
	e := &t.entries[index]
	isNew := int32(bit(e.last != file))
	if uint32(e.count*isNew-1) < keptFiles { // one branch that is seldom taken, in place of two that cannot be foreseen
		t.holders = append(t.holders, holder{e.last, e.earlier})
		e.earlier = int32(len(t.holders) - 1)
	}
	e.count, e.last = e.count+isNew, file
}

func (t *table) grow() {
	t.slots = make([]int32, 4*len(t.slots))
	for i := 1; i < len(t.entries); i++ {
		*t.slot(t.entries[i].key) = int32(i)
	}
}

// filesOf appends the files of an entry: the first ones and the last, in no order.
func (t *table) filesOf(e *entry, files []int32) []int32 {
	if e.count == 0 {
		return files
	}
	for at := e.earlier; at != 0; at = t.holders[at].earlier {
		files = append(files, t.holders[at].file)
	}
	return append(files, e.last)
}

// spelt gives the name at an index of the spellings.
func (t *table) spelt(at int) string {
	start := int32(0)
	if at > 0 {
		start = t.spellings[at-1].end
	}
	return t.letters.String()[start:t.spellings[at].end]
}

func isCompound(name []byte) bool {
	for i := 1; i < len(name)-1; i++ {
		if name[i] == '_' || name[i] == '-' || isUpper(name[i]) && isLower(name[i-1]) {
			return true
		}
	}
	return false
}
