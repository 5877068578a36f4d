package tree

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/read/text"
)

// An Edit replaces Text[Start:End] with New.
type Edit struct {
	Start, End int
	New        string
}

// Rewrite gives the file's original bytes with only the edited spans changed.
// New text takes the file's encoding and its first kind of line end, and an invalid
// byte stays as it is. Edits may come in any order, but must not overlap or split a character.
func (f *File) Rewrite(edits []Edit) ([]byte, error) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	raw := f.Raw()
	saved := text.EncodingOf(raw)
	offsets, lineEnd := rawOffsets(raw, saved)
	// A file that shows no sign of UTF-8 is in some other encoding, of which only ASCII is known.
	onlyASCII := f.HasInvalidBytes() && saved.Mark == "" && !strings.ContainsFunc(f.Text, isBeyondASCII)
	out := append(make([]byte, 0, len(raw)), saved.Mark...)
	var want strings.Builder
	done := 0
	for _, edit := range edits {
		if edit.Start < done || edit.End < edit.Start || edit.End > len(f.Text) {
			return nil, fmt.Errorf("the edit at %d-%d overlaps another or lies outside the text", edit.Start, edit.End)
		}
		if offsets[edit.Start] == inside || offsets[edit.End] == inside {
			return nil, fmt.Errorf("the edit at %d-%d splits a character", edit.Start, edit.End)
		}
		if text.HasUnknown(edit.New) {
			edit = f.narrowed(edit, offsets)
		}
		replaced := raw[offsets[edit.Start]:offsets[edit.End]]
		if onlyASCII && !isASCII(edit.New) || text.HasUnknown(edit.New) && !text.Recoded(raw) && !utf8.Valid(replaced) {
			return nil, ErrNotUTF8
		}
		out = append(out, raw[offsets[done]:offsets[edit.Start]]...)
		out = append(out, saved.Encode(strings.ReplaceAll(edit.New, "\n", lineEnd))...)
		want.WriteString(f.Text[done:edit.Start] + edit.New)
		done = edit.End
	}
	out = append(out, raw[offsets[done]:]...)
	want.WriteString(f.Text[done:])

	// An edit can join a CR to an LF, or two invalid bytes into a character.
	if back, err := Decode(f.Path, out); err != nil || back.Text != compose(want.String()) {
		return nil, errors.New("the edited file would not read back as intended in its encoding")
	}
	return out, nil
}

// ErrNotUTF8 is for a change that would lose an invalid byte, or mix two encodings in one file.
var ErrNotUTF8 = errors.New("the file is not in UTF-8, and the change holds more than ASCII: save the file as UTF-8")

func isBeyondASCII(r rune) bool { return r >= utf8.RuneSelf && r != utf8.RuneError }

// narrowed leaves out of an edit what it repeats at either end, so that those bytes are kept.
func (f *File) narrowed(edit Edit, offsets []int) Edit {
	old, head, tail := f.Text[edit.Start:edit.End], 0, 0
	for n := 1; n <= min(len(old), len(edit.New)) && old[n-1] == edit.New[n-1]; n++ {
		if offsets[edit.Start+n] != inside {
			head = n
		}
	}
	for n := 1; n <= min(len(old), len(edit.New))-head && old[len(old)-n] == edit.New[len(edit.New)-n]; n++ {
		if offsets[edit.End-n] != inside {
			tail = n
		}
	}
	return Edit{Start: edit.Start + head, End: edit.End - tail, New: edit.New[head : len(edit.New)-tail]}
}

// inside marks an offset in Text that has no counterpart in the raw bytes.
const inside = -1

// rawOffsets maps each offset in the Text of raw, and its end, to an offset in raw. It takes the
// steps of Decode again, keeping count, and on the way sees the file's first kind of line end.
func rawOffsets(raw []byte, saved text.Encoding) (offsets []int, lineEnd string) {
	all, at := text.Decode(raw), len(saved.Mark)
	var decoded []byte
	uncomposed := make([]int, 0, len(all))
	for i, r := range all {
		start := at
		at += saved.Size(r, raw[at:])
		if lineEnd == "" && (r == '\r' || r == '\n') {
			if lineEnd = string(r); strings.HasPrefix(all[i:], "\r\n") {
				lineEnd = "\r\n"
			}
		}
		if r == '\r' {
			r = '\n'
		} else if r == '\n' && i > 0 && all[i-1] == '\r' {
			continue
		}
		decoded = utf8.AppendRune(decoded, r)
		uncomposed = appendSpan(uncomposed, start, utf8.RuneLen(r))
	}
	offsets = make([]int, 0, len(decoded)+1)
	for piece, composed := range compositions(string(decoded)) {
		if piece == composed {
			offsets = append(offsets, uncomposed[:len(piece)]...)
		} else {
			offsets = appendSpan(offsets, uncomposed[0], len(composed))
		}
		uncomposed = uncomposed[len(piece):]
	}
	return append(offsets, len(raw)), cmp.Or(lineEnd, "\n")
}

func appendSpan(offsets []int, start, size int) []int {
	offsets = append(offsets, start)
	for range size - 1 {
		offsets = append(offsets, inside)
	}
	return offsets
}
