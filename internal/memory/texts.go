package memory

import (
	"hash/maphash"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/memory/memlog"
)

// texts gives the nodes' texts back. It reads them from the log again where it
// can, and otherwise keeps them.
type texts struct {
	places column[place] // by node
	paths  names
	log    io.ReaderAt
	kept   arena

	stamp      []byte
	namesFiles bool // some evidence has a path

	window   []byte // of the log; records that cite each other mostly stand close together
	windowAt int64
	distant  []byte
	decoded  []byte // the texts handed out since release
}

// A place is where a text is, in the log or among those kept.
type place struct {
	at         uint64
	size, path uint32
	sum        uint32 // an erasure may have replaced the log between the two readings
	present    bool
}

const windowSize = 256 << 10

func (t *texts) set(id uint32, record *memlog.Record, p place) {
	for t.places.size <= id {
		t.places.push(place{})
	}
	t.release()
	if record.Kind == memlog.Memory {
		p.path, _ = t.paths.intern(t.stampOf(record))
	} else {
		path := record.Member("path").Decode(&t.decoded)
		p.path, _ = t.paths.intern(path)
		t.namesFiles = t.namesFiles || len(path) > 0
	}
	p.present = record.Text.Present()
	*t.places.at(id) = p
}

// stampOf gives a memory's day and commit, which stand in place of its path. Many memories share them.
func (t *texts) stampOf(record *memlog.Record) []byte {
	day := record.Member("time").Decode(&t.decoded)
	t.stamp = append(append(t.stamp[:0], day[:min(len(day), len(time.DateOnly))]...), ' ')
	t.stamp = append(t.stamp, record.Member("commit").Decode(&t.decoded)...)
	return t.stamp
}

func notedOf(memory Evidence) Noted {
	day, commit, _ := strings.Cut(memory.Path, " ")
	return Noted{memory.Text, day, commit}
}

func (t *texts) note(id uint32, record *memlog.Record, offset int64) {
	raw := record.Text.Raw()
	t.set(id, record, place{at: uint64(offset), size: uint32(len(raw)), sum: t.sum(raw)})
}

func (t *texts) keep(id uint32, record *memlog.Record) {
	t.set(id, record, place{at: uint64(t.kept.put(record.Text.Decode(&t.decoded)))})
}

func (t *texts) sum(raw []byte) uint32 { return uint32(maphash.Bytes(t.paths.seed, raw)) }

// release lets the texts that were handed out be overwritten.
func (t *texts) release() { t.decoded = t.decoded[:0] }

// get gives a text that is valid until release, since copies would be most of a run's garbage.
// It gives false for a record with no text, or whose text has changed in the log.
// Memories are asked for in order, so the window can follow them, and stays put for their evidence.
func (t *texts) get(id uint32, follow bool) (Evidence, bool) {
	p := t.places.at(id)
	if !p.present {
		return Evidence{}, false
	}
	start := len(t.decoded)
	t.decoded = appendName(t.decoded, t.paths.keyOf(p.path))
	pathSize := len(t.decoded) - start
	if t.log == nil {
		t.decoded = append(t.decoded, t.kept.get(arenaRef(p.at))...)
	} else if raw := t.read(int64(p.at), int(p.size), follow); t.sum(raw) == p.sum {
		t.decoded = memlog.AppendUnescaped(t.decoded, raw)
	} else {
		return Evidence{}, false
	}
	both := lend(t.decoded[start:])
	return Evidence{both[:pathSize], both[pathSize:]}, true
}

// read gives fewer bytes than asked for if it fails, and their sum then differs.
func (t *texts) read(at int64, size int, follow bool) []byte {
	ahead := at - t.windowAt
	if ahead >= 0 && ahead+int64(size) <= int64(len(t.window)) {
		return t.window[ahead:][:size]
	}
	if !follow || size > windowSize/2 {
		t.distant = slices.Grow(t.distant[:0], size)[:size]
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
