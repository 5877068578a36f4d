package rerun

import (
	"bytes"
	"crypto/sha256"
	"hash"
)

const (
	blockSize  = 256 << 10
	windowSize = 4 * blockSize
)

// A capture hashes a stream block by block, and keeps only a window of its bytes.
type capture struct {
	size   int64
	blocks [][sha256.Size]byte
	open   hash.Hash // of the block being written

	from, to    int64 // the window's bounds
	window      []byte
	linesBefore int64
}

func (c *capture) Write(data []byte) (int, error) {
	written := len(data)
	start, end := min(max(c.from-c.size, 0), int64(written)), min(max(c.to-c.size, 0), int64(written))
	c.linesBefore += int64(bytes.Count(data[:start], []byte("\n")))
	c.window = append(c.window, data[start:end]...)
	for len(data) > 0 {
		if c.open == nil {
			c.open = sha256.New()
		}
		n := min(len(data), blockSize-int(c.size%blockSize))
		c.open.Write(data[:n])
		if data, c.size = data[n:], c.size+int64(n); c.size%blockSize == 0 {
			c.endBlock()
		}
	}
	return written, nil
}

func (c *capture) endBlock() {
	if c.open != nil {
		c.blocks, c.open = append(c.blocks, [sha256.Size]byte(c.open.Sum(nil))), nil
	}
}

// windowsPart returns the index at which two windows with one start differ, if they show that.
func windowsPart(a, b *capture) (int, bool) {
	at := commonPrefix(a.window, b.window)
	shows := func(c *capture) bool { return at < len(c.window) || c.from+int64(at) == c.size }
	return at, shows(a) && shows(b) && (at < len(a.window) || at < len(b.window))
}

func commonPrefix[T comparable](a, b []T) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
