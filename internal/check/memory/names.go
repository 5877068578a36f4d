package memory

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"hash/maphash"
	"math/bits"
)

// names gives each distinct string a number, counting from 0, in a fraction of
// the memory of a map. Strings are compared whole, so the seed changes no result.
type names struct {
	seed  maphash.Seed
	slots []uint64 // the top half of a key's hash above its number plus one; 0 is free
	keys  column[arenaRef]
	bytes arena
	key   []byte
}

// A key starts with the way in which it holds its string.
const (
	keyVerbatim = iota
	keyHex      // lower-case hexadecimal digits, two to a byte
)

const firstSlots = 1 << 10

func newNames() names { return names{seed: maphash.MakeSeed(), slots: make([]uint64, firstSlots)} }

func (n *names) intern(name []byte) (id uint32, isNew bool) {
	n.key = appendKey(n.key[:0], name)
	tag := maphash.Bytes(n.seed, n.key) >> 32 << 32
	i := n.home(tag)
	for ; n.slots[i] != 0; i = (i + 1) & (len(n.slots) - 1) {
		if slot := n.slots[i]; slot>>32 == tag>>32 && bytes.Equal(n.bytes.get(*n.keys.at(uint32(slot) - 1)), n.key) {
			return uint32(slot) - 1, false
		}
	}
	n.keys.push(n.bytes.put(n.key))
	n.slots[i] = tag | uint64(n.keys.size)
	if int(n.keys.size) > len(n.slots)/4*3 {
		n.grow()
	}
	return n.keys.size - 1, true
}

// home goes by the top bits, so that growing the table reads and writes it in order.
func (n *names) home(slot uint64) int {
	return int(slot >> (bits.LeadingZeros64(uint64(len(n.slots))) + 1))
}

func (n *names) grow() {
	old := n.slots
	n.slots = make([]uint64, 2*len(old))
	clear(n.slots) // a fresh page that is read before it is written faults twice
	for _, slot := range old {
		if slot == 0 {
			continue
		}
		i := n.home(slot)
		for n.slots[i] != 0 {
			i = (i + 1) & (len(n.slots) - 1)
		}
		n.slots[i] = slot
	}
	reclaim(n.keys.size)
}

func (n *names) keyOf(id uint32) []byte { return n.bytes.get(*n.keys.at(id)) }

func (n *names) name(id uint32) string { return string(appendName(nil, n.keyOf(id))) }

func appendName(name, key []byte) []byte {
	if key[0] == keyHex {
		return hex.AppendEncode(name, key[1:])
	}
	return append(name, key[1:]...)
}

func appendKey(key, name []byte) []byte {
	packed, rest := key, name
	packed = append(packed, keyHex)
	for ; len(rest) >= 8; rest = rest[8:] {
		four, isHex := packHex(binary.BigEndian.Uint64(rest))
		if !isHex {
			break
		}
		packed = binary.BigEndian.AppendUint32(packed, four)
	}
	if len(rest) == 0 {
		return packed
	}
	return append(append(key, keyVerbatim), name...)
}

// packHex decodes eight digits at once, and encodes them again to see that they were digits.
func packHex(digits uint64) (packed uint32, isHex bool) {
	const each = 0x0101010101010101
	values := (digits&(each*0x0f) + digits>>6&each*9) & (each * 0x0f)
	isHex = values+each*'0'+(values+each*6)>>4&each*('a'-'0'-10) == digits
	values = (values | values>>4) & 0x00ff00ff00ff00ff
	values = (values | values>>8) & 0x0000ffff0000ffff
	return uint32(values | values>>16), isHex
}
