package tree

import (
	"bytes"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxPointerSize is the limit that Git LFS sets for a pointer file.
const maxPointerSize = 1024

// Decode reads UTF-8, UTF-16 or Windows-1252 with any line ends, so that the
// same words give the same Text however they were saved. It may keep raw.
func Decode(path string, raw []byte) (*File, error) {
	if len(raw) > MaxFileSize {
		return nil, ErrTooLarge
	}
	saved, isText := sniff(raw)
	if !isText {
		return nil, ErrBinary
	}
	var text string
	if saved.encoding == inUTF8 && utf8.Valid(raw) {
		text = string(raw[saved.start:])
		if bytes.IndexByte(raw, '\r') >= 0 {
			text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
		}
	} else {
		if saved == (format{}) && !mostlyUTF8(raw) {
			saved.encoding = inWindows1252
		}
		decoded := make([]byte, 0, len(raw))
		for _, r := range saved.characters(raw) {
			decoded = utf8.AppendRune(decoded, r)
		}
		text = string(decoded)
	}
	if len(text) < maxPointerSize && strings.HasPrefix(text, "version https://git-lfs.github.com/spec/") && strings.Contains(text, "\noid sha256:") {
		return nil, ErrNotFetched
	}
	file := &File{Path: path, Text: compose(text), format: saved}
	if file.Text != string(raw) {
		file.raw = raw
	}
	return file, nil
}

// characters yields each character with its offset in raw, and every kind of
// line end as one "\n".
func (f format) characters(raw []byte) iter.Seq2[int, rune] {
	return func(yield func(int, rune) bool) {
		afterCR := false
		for offset := f.start; offset < len(raw); {
			r, size := f.encoding.next(raw[offset:])
			skip := afterCR && r == '\n'
			if afterCR = r == '\r'; afterCR {
				r = '\n'
			}
			if !skip && !yield(offset, r) {
				return
			}
			offset += size
		}
	}
}

// compositions cuts text into pieces and yields each with its form in NFC.
// A piece that changes is one character with its accents.
func compositions(text string) iter.Seq2[string, string] {
	return func(yield func(piece, composed string) bool) {
		for rest := text; rest != ""; {
			size := norm.NFC.QuickSpanString(rest)
			composed := rest[:size]
			if size == 0 {
				if size = norm.NFC.NextBoundaryInString(rest, true); size <= 0 {
					size = len(rest)
				}
				composed = norm.NFC.String(rest[:size])
			}
			if !yield(rest[:size], composed) {
				return
			}
			rest = rest[size:]
		}
	}
}

func compose(text string) string {
	if isASCII(text) {
		return text
	}
	var all strings.Builder
	for piece, composed := range compositions(text) {
		if len(piece) == len(text) {
			return composed
		}
		all.WriteString(composed)
	}
	return all.String()
}

func isASCII(s string) bool {
	var bits byte
	for ; len(s) >= 8 && bits < utf8.RuneSelf; s = s[8:] {
		bits = s[0] | s[1] | s[2] | s[3] | s[4] | s[5] | s[6] | s[7]
	}
	for i := 0; i < len(s) && bits < utf8.RuneSelf; i++ {
		bits = s[i]
	}
	return bits < utf8.RuneSelf
}
