package store

import (
	"encoding/binary"
	"slices"
)

// The search index has one row for each word and block of the log, listing the memories there that
// hold the word. A write rewrites a few small rows, and a word found in a million records is read
// in 62, so neither grows much with the project. Both back ends rank alike, and an erased word
// leaves no trace in a segment that waits to be merged.

const (
	blockBits = 14
	blockSize = 1 << blockBits
)

// A slot names one row of the search index.
type slot struct {
	word  string
	block int64
}

func blockOf(seq int64) int64   { return seq >> blockBits }
func offsetOf(seq int64) uint16 { return uint16(seq & (blockSize - 1)) }

// postings are the ascending places of memories in a block.
type postings []uint16

// encode writes each posting as the varint of its distance from the one before.
func (p postings) encode() []byte {
	data := make([]byte, 0, len(p)+1)
	var previous uint16
	for _, offset := range p {
		data = binary.AppendUvarint(data, uint64(offset-previous))
		previous = offset
	}
	return data
}

// decodePostings stops at damage, which a comparison with the log then reports.
func decodePostings(data []byte) postings {
	p := make(postings, 0, len(data))
	var offset uint64
	for i := 0; i < len(data); {
		step, size := uint64(data[i]), 1
		if step >= 0x80 {
			step, size = binary.Uvarint(data[i:])
		}
		if size <= 0 || step >= blockSize-offset {
			break
		}
		offset, i = offset+step, i+size
		p = append(p, uint16(offset))
	}
	return p
}

func (p postings) without(offset uint16) postings {
	return slices.DeleteFunc(p, func(o uint16) bool { return o == offset })
}

// An index is a part of the search index, in memory.
type index map[slot]postings

// add enters a row, which must follow all those entered before.
func (x index) add(row *Row) {
	if row.Kind != KindMemory {
		return
	}
	for _, word := range distinctWords(row.Text) {
		at := slot{word, blockOf(row.Seq)}
		x[at] = append(x[at], offsetOf(row.Seq))
	}
}
