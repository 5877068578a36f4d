package match

import (
	"encoding/binary"
	"iter"
	"math/bits"
)

// A run is a stretch of words with one joiner between them, or before the first: `user.first-name`. No name reaches beyond its run.
// This file finds and hashes runs without a branch for each byte, which would cost more than all the rest of a scan.

// A runFinder has room for the edges of some runs.
type runFinder [512]int32

// runs gives the start and the end of each run in turn, many runs at a time.
func (f *runFinder) runs(text []byte) iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		held, inRun := 0, uint64(0)
		for at := 0; at <= len(text); at += 64 {
			block := text[at:]
			if len(block) <= 64 {
				var last [65]byte
				copy(last[:], block)
				block = last[:]
			}
			runs := runBits((*[65]byte)(block))
			for edges := runs ^ (runs<<1 | inRun); edges != 0; edges &= edges - 1 {
				f[held] = int32(at + bits.TrailingZeros64(edges))
				held++
			}
			if inRun = runs >> 63; held > len(f)-64 || at+64 > len(text) && held > 0 {
				if !yield(f[:held&^1]) {
					return
				}
				f[0], held = f[held-1], held%2 // a run may go on
			}
		}
	}
}

// byteClass has bit 0 for a byte of a word, and bit 32 for a joiner.
var byteClass = func() (class [256]uint64) {
	for c := range class {
		class[c] = bit(folded[c] != 0) | bit(c == '.' || c == '-' || c == '\\')<<32
	}
	return class
}()

// runBits has a bit for each of the first 64 bytes that is in a run.
func runBits(block *[65]byte) uint64 {
	eight := func(b *[8]byte) uint64 {
		c := &byteClass
		return c[b[0]] + 2*c[b[1]] + 4*(c[b[2]]+2*c[b[3]]) + 16*(c[b[4]]+2*c[b[5]]+4*(c[b[6]]+2*c[b[7]]))
	}
	var low, high uint64
	for i := 24; i >= 0; i -= 8 {
		low, high = low<<8|eight((*[8]byte)(block[i:])), high<<8|eight((*[8]byte)(block[i+32:]))
	}
	words, joiners := low&0xffffffff|high<<32, low>>32|high&^0xffffffff
	return words | joiners&(words>>1|byteClass[block[64]]<<63)
}

// readAhead is how many bytes digestOf takes at a time.
const readAhead = 16

// golden spreads a number's low bits over its high ones, by multiplication.
const golden = 0x9e3779b97f4a7c15

// digestOf hashes so many bytes of a text, which must have readAhead more.
func digestOf(text []byte, size int, salt uint64) uint64 {
	for ; ; text, size = text[readAhead:], size-readAhead {
		keep := &firstBytes[min(size, readAhead)]
		high, low := bits.Mul64(binary.LittleEndian.Uint64(text)&keep[0]^0xa0761d6478bd642f, binary.LittleEndian.Uint64(text[8:])&keep[1]^0xe7037ed1a0b428db)
		if salt = (salt*0xd6e8feb86659fd93 ^ high ^ low) * golden; size <= readAhead {
			return salt
		}
	}
}

// firstBytes masks all but so many of 16 bytes.
var firstBytes = func() (masks [readAhead + 1][2]uint64) {
	for n := range masks {
		masks[n] = [2]uint64{1<<(8*n) - 1, 1<<(8*max(n-8, 0)) - 1}
	}
	return masks
}()

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}
