package text

import (
	"bytes"
	"errors"
	"slices"
)

// HeadSize is how much of a file decides whether it is text, as in git.
const HeadSize = 8000

// Why bytes are no text. Each reads as a reason in a report.
var (
	ErrBinary = errors.New("the file is binary")
	ErrNoMark = errors.New("the file is UTF-16 with no byte order mark: save it with one, or as UTF-8")
)

// Check says why a file that starts with these bytes is no text, or nil.
func Check(start []byte) error {
	head := start[:min(len(start), HeadSize)]
	if Recoded(head) {
		head = []byte(Decode(head))
	}
	switch {
	case bytes.HasPrefix(head, []byte("%PDF-")): // which may go on for long without a zero byte
		return ErrBinary
	case bytes.IndexByte(head, 0) < 0, zerosAreStray(head):
		return nil
	case !Recoded(start) && zerosAlternate(head):
		return ErrNoMark
	}
	return ErrBinary
}

func isOddControl(c byte) bool { return c != 0 && c < ' ' && (c < '\a' || c > '\r') && c != '\x1b' }

// zerosAreStray tells text in which a paste or a crash left zero bytes from binary data:
// it has no other odd control character, and at least half of its lines are clean.
func zerosAreStray(head []byte) bool {
	const tarMagicAt = 257
	if slices.ContainsFunc(head, isOddControl) || bytes.HasPrefix(head[min(len(head), tarMagicAt):], []byte("ustar")) {
		return false
	}
	balance := 0
	for line := range bytes.Lines(head) {
		if balance++; bytes.IndexByte(line, 0) >= 0 {
			balance -= 2
		}
	}
	return balance >= 0
}

// zerosAlternate reports whether most pairs of bytes are a character and a zero. It only names the cause of a refusal.
func zerosAlternate(head []byte) bool {
	padded := 0
	for pair := range slices.Chunk(head[:len(head)&^1], 2) {
		if c := pair[0] | pair[1]; c == 0 {
			return false
		} else if min(pair[0], pair[1]) == 0 && !isOddControl(c) {
			padded++
		}
	}
	return 4*padded > len(head)
}
