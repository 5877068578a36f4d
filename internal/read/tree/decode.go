package tree

import (
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/assay-dev/assay/internal/read/text"
)

// maxPointerSize is the limit that Git LFS sets for a pointer file.
const maxPointerSize = 1024

// Decode reads text with any line ends, so that the same words give the same Text however they were saved. It may keep raw.
func Decode(path string, raw []byte) (*File, error) { return decodeWith(text.Decode, path, raw) }

func decodeWith(toText func([]byte) string, path string, raw []byte) (*File, error) {
	if len(raw) > MaxFileSize {
		return nil, ErrTooLarge
	}
	if err := text.Check(raw); err != nil {
		return nil, err
	}
	all := toText(raw)
	if strings.Contains(all, "\r") {
		all = strings.ReplaceAll(strings.ReplaceAll(all, "\r\n", "\n"), "\r", "\n")
	}
	if len(all) < maxPointerSize && strings.HasPrefix(all, "version https://git-lfs.github.com/spec/") && strings.Contains(all, "\noid sha256:") {
		return nil, ErrNotFetched
	}
	file := &File{Path: path, Text: compose(all)}
	if file.Text != string(raw) {
		file.raw = raw
	}
	return file, nil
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
