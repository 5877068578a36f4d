package memory

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"hash/maphash"
	"math/bits"
	"slices"
)

// names gives each distinct string a number, counting from 0, in a fraction of
// the memory of a map. Strings are compared whole, so the seed changes no result.
type names struct {
	seed  maphash.Seed
	slots []uint64 // the top half of a name's hash above its number plus one; 0 is free
	keys  column[arenaRef]
	bytes arena
	key   []byte

	// recent holds the last two names that were searched for: records mostly
	// are of the same run as the one before, and a memory follows its evidence.
	recent  [2]recentName
	oldest  int
	fetched uint64 // keeps the compiler from dropping prefetch's loads
}

type recentName struct {
	name  []byte
	id    uint32
	isSet bool
}

// A key starts with the way in which it holds its string.
const (
	keyVerbatim = iota
	keyHex      // lower-case hexadecimal digits, two to a byte
)

const firstSlots = 1 << 10

func newNames() names { return names{seed: maphash.MakeSeed(), slots: make([]uint64, firstSlots)} }

func (n *names) intern(name []byte) (id uint32, isNew bool) {
	for i := range n.recent {
		if r := &n.recent[i]; r.isSet && bytes.Equal(name, r.name) {
			return r.id, false
		}
	}
	id, isNew = n.lookUp(name)
	r := &n.recent[n.oldest]
	r.name, r.id, r.isSet, n.oldest = append(r.name[:0], name...), id, true, 1-n.oldest
	return id, isNew
}

func (n *names) tagOf(name []byte) uint64 { return maphash.Bytes(n.seed, name) >> 32 << 32 }

// prefetch brings the slots of these tags into the cache. A large table misses it on
// nearly every new name, and the processor waits for loads in a row no longer than for one.
func (n *names) prefetch(tags []uint64) {
	var sum uint64
	for _, tag := range tags {
		home := n.home(tag)
		sum += n.slots[home] + n.slots[min(home+3, len(n.slots)-1)] // a search may run into the next cache line
	}
	n.fetched = sum
}

func (n *names) lookUp(name []byte) (id uint32, isNew bool) {
	n.key = appendKey(n.key[:0], name)
	tag := n.tagOf(name)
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
	start, size := len(key), 1+len(name)/2
	key = slices.Grow(key, size)[:start+size]
	if key[start] = keyHex; packHex(key[start+1:], name) {
		return key
	}
	return append(append(key[:start], keyVerbatim), name...)
}

// packHex decodes eight digits at once, and encodes them again to see that they were digits.
func packHex(packed, name []byte) (isHex bool) {
	const each = 0x0101010101010101
	for i := 0; i+8 <= len(name); i += 8 {
		digits := binary.BigEndian.Uint64(name[i : i+8 : i+8])
		values := (digits&(each*0x0f) + digits>>6&each*9) & (each * 0x0f)
		if values+each*'0'+(values+each*6)>>4&each*('a'-'0'-10) != digits {
			return false
		}
		values = (values | values>>4) & 0x00ff00ff00ff00ff
		values = (values | values>>8) & 0x0000ffff0000ffff
		binary.BigEndian.PutUint32(packed[i/2:i/2+4:i/2+4], uint32(values|values>>16))
	}
	return len(name)%8 == 0
}
