package match

import "math/bits"

// How many of the files that hold a name are kept.
const (
	keptFiles     = 6
	keptDocuments = 2
)

// An entry is what one goroutine saw of a name. Files are numbers in the tree's list.
type entry struct {
	hash      uint64
	files     [keptFiles]int32
	documents [keptDocuments]int32
	count     int32 // of files
	last      int32 // the last file, plus one
	declaring int32 // the first file that declares it, plus one
	spelling  int32 // where its first spelling in code starts in table.spellings
	length    uint8
	told      uint8 // documents, up to as many as are kept
	inPath    bool
}

// A table is a set of names by their hashes. Go's map took most of the time of reading a large tree, and the names need not be kept.
type table struct {
	slots     []int32 // an index in entries, plus one
	entries   []entry
	spellings []byte // of the names of several words
}

// An origin is the file in which a name was seen.
type origin struct {
	file   int32
	tells  bool // it is a document
	isPath bool // the name is in its path
}

func newTable(files int) *table {
	const namesInFile = 8
	return &table{slots: make([]int32, 1<<bits.Len(uint(2*namesInFile*files+4))), entries: make([]entry, 0, namesInFile*files)}
}

func (t *table) slot(hash uint64) *int32 {
	for i := hash >> 32; ; i++ {
		if slot := &t.slots[i&uint64(len(t.slots)-1)]; *slot == 0 || t.entries[*slot-1].hash == hash {
			return slot
		}
	}
}

func (t *table) find(hash uint64) *entry {
	if slot := *t.slot(hash); slot != 0 {
		return &t.entries[slot-1]
	}
	return nil
}

func (t *table) addAll(text []byte, in origin) {
	eachName(text, func(name []byte, hash uint64, declared bool) { t.add(name, hash, in, declared) })
}

func (t *table) add(name []byte, hash uint64, in origin, declared bool) {
	slot := t.slot(hash)
	if *slot == 0 {
		t.entries = append(t.entries, entry{hash: hash})
		if *slot = int32(len(t.entries)); 2*len(t.entries) > len(t.slots) {
			t.grow()
			slot = t.slot(hash)
		}
	}
	e := &t.entries[*slot-1]
	if declared && e.declaring == 0 && !in.tells {
		e.declaring = in.file + 1
	}
	switch {
	case in.isPath:
		e.inPath = true
	case e.last == in.file+1:
	case in.tells:
		if e.last = in.file + 1; int(e.told) < keptDocuments {
			e.documents[e.told] = in.file
			e.told++
		}
	default:
		if e.count < keptFiles {
			e.files[e.count] = in.file
		}
		if e.count == 0 && isCompound(name) {
			e.spelling, e.length = int32(len(t.spellings)), uint8(len(name))
			t.spellings = append(t.spellings, name...)
		}
		e.last, e.count = in.file+1, e.count+1
	}
}

func (t *table) grow() {
	t.slots = make([]int32, 4*len(t.slots))
	for i := range t.entries {
		*t.slot(t.entries[i].hash) = int32(i + 1)
	}
}

func isCompound(name []byte) bool {
	for i := 1; i < len(name)-1; i++ {
		if name[i] == '_' || name[i] == '-' || isUpper(name[i]) && isLower(name[i-1]) {
			return true
		}
	}
	return false
}
