package journal

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"

	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/read/text"
)

const (
	versionKey = `{"v":`
	lineStart  = `{"v":1,"seq":`
	hashKey    = `,"hash":"`
	digestKey  = `,"digest":"`
	saltKey    = `,"salt":"`
	targetKey  = `"kind":"` + KindErase + `","target":"`
	hexLength  = 2 * sha256.Size
	timeLayout = "2006-01-02T15:04:05.000Z"
)

// Sniff reports whether a file that starts with these bytes is a journal, of any version.
// One damaged member does not disguise it, or the damage would go unreported.
func Sniff(start []byte) bool {
	start = trim(start)
	c := cursor{rest: start}
	c.skip(versionKey)
	version := c.number()
	if c.skip(`,"seq":`); !c.failed && version > Version {
		return true
	}
	start = start[:min(len(start), 160)]
	missing := 0
	for _, key := range [...]string{versionKey, `,"seq":`, `,"epoch":`, `,"more":`, `,"time":"`, `,"prev":"`} {
		if _, rest, ok := bytes.Cut(start, []byte(key)); ok {
			start = rest
		} else {
			missing++
		}
	}
	return missing <= 1
}

// trim removes what saving a file in an editor may put around a record.
func trim(line []byte) []byte {
	if len(line) > 0 && line[0] == '{' && line[len(line)-1] == '}' {
		return line
	}
	return bytes.Trim(bytes.TrimPrefix(line, []byte(text.Mark)), " \t\r\n")
}

// A layout is a line cut into its parts, which point into it.
type layout struct {
	kernel.Link
	time, kind []byte
	sha        []byte // in hex; nil in a record that never had text
	content    []byte
	covered    []byte // by the hash
	tail       []byte // salt and text
}

// cutHeader reads the line up to its kind, and gives the bytes from CONTENT on.
func (l *layout) cutHeader(line []byte) (rest []byte, ok bool) {
	c := cursor{rest: line}
	c.skip(lineStart)
	l.Seq = c.number()
	c.skip(`,"epoch":`)
	l.Epoch = c.number()
	c.skip(`,"more":`)
	l.More = c.number()
	c.skip(`,"time":"`)
	l.time = c.untilQuote()
	c.skip(`","prev":"`)
	c.digest(&l.Prev)
	c.skip(`",`)
	l.sha = nil
	if hasPrefix(c.rest, `"sha":"`) {
		c.skip(`"sha":"`)
		l.sha = c.take(hexLength)
		c.skip(`",`)
	}
	rest = c.rest
	c.skip(`"kind":"`)
	l.kind = c.untilQuote()
	l.Fence = string(l.kind) == KindFence
	return rest, !c.failed
}

// cut reads a trimmed line without hashing it.
func (l *layout) cut(line []byte) bool {
	rest, ok := l.cutHeader(line)
	end := indexHash(rest)
	if !ok || end < 0 {
		return false
	}
	l.content, l.covered = rest[:end], line[:len(line)-len(rest)+end]
	c := cursor{rest: rest[end+len(hashKey):]}
	c.digest(&l.Hash)
	c.skip(`"`)
	if c.failed || len(c.rest) == 0 || c.rest[len(c.rest)-1] != '}' {
		return false
	}
	l.tail = c.rest[:len(c.rest)-1]
	return len(l.tail) == 0 || l.sha != nil && hasPrefix(l.tail, saltKey)
}

// indexHash searches for the bare name, since commas and quotes are common.
func indexHash(content []byte) int {
	for from := 0; ; {
		at := bytes.Index(content[from:], []byte(hashKey[2:]))
		if at < 0 {
			return -1
		}
		if from += at; from >= 2 && hasPrefix(content[from-2:], hashKey) {
			return from - 2
		}
		from++
	}
}

func (l *layout) erased() bool { return l.sha != nil && len(l.tail) == 0 }

// withoutText gives the line as erasure leaves it.
func (l *layout) withoutText() []byte {
	line := append(bytes.Clone(l.covered), hashKey...)
	return append(hex.AppendEncode(line, l.Hash[:]), `"}`...)
}

// target gives the sha, in hex, that an erase record names, or nil.
func (l *layout) target() []byte {
	if !hasPrefix(l.content, targetKey) {
		return nil
	}
	c := cursor{rest: l.content[len(targetKey):]}
	return c.take(hexLength)
}

// textProblem says what is wrong with the sha or the text, or "".
func (l *layout) textProblem() string {
	if l.sha == nil {
		return ""
	}
	at := len(l.content) - len(digestKey) - hexLength - 1
	switch {
	case at < 0 || !hasPrefix(l.content[at:], digestKey):
		return "has a sha but no digest"
	case !hashesTo(l.content, l.sha):
		return "has a sha that is not its content's"
	case len(l.tail) > 0 && !hashesTo(l.tail, l.content[at+len(digestKey):]):
		return "was changed: its text does not match its digest"
	}
	return ""
}

func (l *layout) record(line []byte) Record {
	return Record{
		Position: positionOf(kernel.Advance(l.Link)),
		More:     l.More, Kind: string(l.kind), Sha: string(l.sha), Erased: l.erased(), Line: line,
	}
}

func hashesTo(data, stated []byte) bool {
	var want kernel.Digest
	return decodeDigest(&want, stated) && sha256.Sum256(data) == want
}

// decodeDigest takes lower-case hex only, so that a digest has one spelling. It works on
// eight digits at a time, since a verifier meets four digests on every line.
func decodeDigest(into *kernel.Digest, text []byte) bool {
	const ones = 0x0101010101010101
	text = text[:hexLength]
	var wrong uint64
	for i := range 8 {
		digits := binary.BigEndian.Uint64(text[8*i:])
		values := digits&(0x0f*ones) + (digits>>6&ones)*9
		letters := (values + 6*ones) >> 4 & ones
		wrong |= values&(0xf0*ones) | (values + '0'*ones + letters*('a'-'0'-10) ^ digits)
		values = (values | values>>4) & 0x00ff00ff00ff00ff
		values = (values | values>>8) & 0x0000ffff0000ffff
		binary.BigEndian.PutUint32(into[4*i:], uint32(values|values>>16))
	}
	return wrong == 0
}

func hasPrefix(data []byte, prefix string) bool {
	return len(data) >= len(prefix) && string(data[:len(prefix)]) == prefix
}

// A cursor reads a fixed layout. After one failure it has nothing left to give.
type cursor struct {
	rest   []byte
	failed bool
}

func (c *cursor) fail() { c.rest, c.failed = nil, true }

func (c *cursor) skip(literal string) {
	if hasPrefix(c.rest, literal) {
		c.rest = c.rest[len(literal):]
	} else {
		c.fail()
	}
}

func (c *cursor) take(n int) (taken []byte) {
	if n < 0 || n > len(c.rest) {
		c.fail()
		return nil
	}
	taken, c.rest = c.rest[:n], c.rest[n:]
	return taken
}

func (c *cursor) untilQuote() []byte { return c.take(bytes.IndexByte(c.rest, '"')) }

func (c *cursor) digest(into *kernel.Digest) {
	if text := c.take(hexLength); text != nil && !decodeDigest(into, text) {
		c.fail()
	}
}

// number reads up to 18 digits, which cannot overflow, with no leading zero.
func (c *cursor) number() (value uint64) {
	n := 0
	for ; n < len(c.rest) && c.rest[n]-'0' <= 9; n++ {
		value = value*10 + uint64(c.rest[n]-'0')
	}
	if n == 0 || n > 18 || n > 1 && c.rest[0] == '0' {
		c.fail()
		return 0
	}
	c.rest = c.rest[n:]
	return value
}

// trimZeros removes what some file systems show, after a power cut, where data had not arrived.
func trimZeros(line []byte) []byte { return bytes.TrimRight(line, "\x00") }
