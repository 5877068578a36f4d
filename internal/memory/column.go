package memory

import (
	"encoding/binary"
	"iter"
)

const (
	columnChunk = 1 << 12 // elements
	arenaChunk  = 1 << 18 // bytes
)

// A column is a list that grows in chunks. A slice would be copied as it grows,
// and leave several times its size as garbage.
type column[T any] struct {
	chunks []*[columnChunk]T
	size   uint32
}

func (c *column[T]) at(i uint32) *T { return &c.chunks[i/columnChunk][i%columnChunk] }

func (c *column[T]) push(value T) {
	if int(c.size/columnChunk) == len(c.chunks) {
		c.chunks = append(c.chunks, new([columnChunk]T))
	}
	*c.at(c.size) = value
	c.size++
}

func (c *column[T]) all() iter.Seq2[uint32, *T] {
	return func(yield func(uint32, *T) bool) {
		for i := uint32(0); i < c.size && yield(i, c.at(i)); {
			i++
		}
	}
}

// dropBefore frees the chunks that hold only elements before i.
func (c *column[T]) dropBefore(i uint32) { clear(c.chunks[:i/columnChunk]) }

// An arena keeps byte strings in chunks that hold no pointers.
type arena struct{ chunks [][]byte }

// An arenaRef is a chunk's number above an offset in it.
type arenaRef uint64

func (a *arena) put(data []byte) arenaRef {
	need, last := len(data)+binary.MaxVarintLen32, len(a.chunks)-1
	if last < 0 || cap(a.chunks[last])-len(a.chunks[last]) < need {
		a.chunks = append(a.chunks, make([]byte, 0, max(need, arenaChunk)))
		last++
	}
	chunk := a.chunks[last]
	a.chunks[last] = append(binary.AppendUvarint(chunk, uint64(len(data))), data...)
	return arenaRef(last)<<32 | arenaRef(len(chunk))
}

// dropBefore frees the chunks that hold only what was put before ref.
func (a *arena) dropBefore(ref arenaRef) { clear(a.chunks[:ref>>32]) }

func (a *arena) get(ref arenaRef) []byte {
	data := a.chunks[ref>>32][uint32(ref):]
	size, start := binary.Uvarint(data)
	return data[start:][:size]
}
