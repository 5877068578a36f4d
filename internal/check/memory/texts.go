package memory

import (
	"io"

	"github.com/assay-dev/assay/internal/read/memlog"
)

// texts gives the nodes' texts back. It reads them from the log again where it
// can, and otherwise keeps them.
type texts struct {
	places column[place] // by node
	log    io.ReaderAt
	kept   arena

	window   []byte // of the log; records that cite each other mostly stand close together
	windowAt int64
	distant  []byte
	record   memlog.Record
	decoded  []byte
}

// A place is a record in the log, or else a kept path and text. It is zero if there is no text.
type place struct {
	at   uint64
	size uint32 // of the record; if kept, one more than that of the path
}

const windowSize = 256 << 10

func (t *texts) set(id uint32, p place) {
	for t.places.size <= id {
		t.places.push(place{})
	}
	*t.places.at(id) = p
}

func (t *texts) note(id uint32, offset int64, size int) {
	t.set(id, place{uint64(offset), uint32(size)})
}

func (t *texts) keep(id uint32, record *memlog.Record) {
	if !record.Text.Present() {
		t.set(id, place{})
		return
	}
	path := record.Member("path").String()
	t.decoded = append(append(t.decoded[:0], path...), record.Text.String()...)
	t.set(id, place{uint64(t.kept.put(t.decoded)), uint32(len(path)) + 1})
}

// textOf gives false for a record with no text, or one that has changed in the log since it was read.
// Memories are asked for in order, so the window follows them, and stays put for their evidence.
func (g *Graph) textOf(id uint32) (Evidence, bool) {
	t, n := g.texts, g.nodes.at(id)
	p := t.places.at(id)
	if p.size == 0 {
		return Evidence{}, false
	}
	if t.log == nil {
		both := string(t.kept.get(arenaRef(p.at)))
		return Evidence{both[:p.size-1], both[p.size-1:]}, true
	}
	if _, err := t.record.Parse(t.read(int64(p.at), int(p.size), n.isMemory())); err != nil || !t.record.Text.Present() {
		return Evidence{}, false
	}
	t.decoded = t.decoded[:0]
	text := t.record.Text.Decode(&t.decoded)
	if g.fingerprintOf(text, n.level, g.parentIDs(n)) != n.content {
		return Evidence{}, false
	}
	return Evidence{t.record.Member("path").String(), string(text)}, true
}

// read gives fewer bytes than asked for if it fails, and they then do not parse.
func (t *texts) read(at int64, size int, follow bool) []byte {
	ahead := at - t.windowAt
	if ahead >= 0 && ahead+int64(size) <= int64(len(t.window)) {
		return t.window[ahead:][:size]
	}
	if !follow || size > windowSize/2 {
		t.distant = append(t.distant[:0], make([]byte, size)...)
		n, _ := t.log.ReadAt(t.distant, at)
		return t.distant[:n]
	}
	if t.window == nil {
		t.window = make([]byte, windowSize)
	}
	t.windowAt = max(at-windowSize/8, 0)
	n, _ := t.log.ReadAt(t.window[:windowSize], t.windowAt)
	t.window = t.window[:n]
	start := min(int(at-t.windowAt), n)
	return t.window[start:min(start+size, n)]
}
