package tree

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// An Edit replaces Text[Start:End] with New.
type Edit struct {
	Start, End int
	New        string
}

// Rewrite gives the file's original bytes with only the edited spans changed.
// New text takes the file's encoding and its first kind of line end. Edits may
// come in any order, but must not overlap or split a character.
func (f *File) Rewrite(edits []Edit) ([]byte, error) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	raw := f.Raw()
	offsets, lineEnd := f.rawOffsets(raw), f.lineEnd(raw)
	out := append(make([]byte, 0, len(raw)), raw[:f.format.start]...)
	var want strings.Builder
	done := 0
	for _, edit := range edits {
		if edit.Start < done || edit.End < edit.Start || edit.End > len(f.Text) {
			return nil, fmt.Errorf("the edit at %d-%d overlaps another or lies outside the text", edit.Start, edit.End)
		}
		if offsets[edit.Start] == inside || offsets[edit.End] == inside {
			return nil, fmt.Errorf("the edit at %d-%d splits a character", edit.Start, edit.End)
		}
		var err error
		out = append(out, raw[offsets[done]:offsets[edit.Start]]...)
		if out, err = f.format.encoding.encode(out, strings.ReplaceAll(edit.New, "\n", lineEnd)); err != nil {
			return nil, err
		}
		want.WriteString(f.Text[done:edit.Start] + edit.New)
		done = edit.End
	}
	out = append(out, raw[offsets[done]:]...)
	want.WriteString(f.Text[done:])

	// An edit can join a CR to an LF, or tip the guess at the encoding.
	if back, err := Decode(f.Path, out); err != nil || back.Text != compose(want.String()) {
		return nil, errors.New("the edited file would not read back as intended in its encoding")
	}
	return out, nil
}

// inside marks an offset in Text that has no counterpart in the raw bytes.
const inside = -1

// rawOffsets maps each offset in Text, and its end, to an offset in raw.
func (f *File) rawOffsets(raw []byte) []int {
	var decoded []byte
	uncomposed := make([]int, 0, len(f.Text)+1)
	for offset, r := range f.format.characters(raw) {
		decoded = utf8.AppendRune(decoded, r)
		uncomposed = appendSpan(uncomposed, offset, utf8.RuneLen(r))
	}
	offsets := make([]int, 0, len(f.Text)+1)
	for piece, composed := range compositions(string(decoded)) {
		if piece == composed {
			offsets = append(offsets, uncomposed[:len(piece)]...)
		} else {
			offsets = appendSpan(offsets, uncomposed[0], len(composed))
		}
		uncomposed = uncomposed[len(piece):]
	}
	return append(offsets, len(raw))
}

func appendSpan(offsets []int, start, size int) []int {
	offsets = append(offsets, start)
	for range size - 1 {
		offsets = append(offsets, inside)
	}
	return offsets
}

func (f *File) lineEnd(raw []byte) string {
	for offset, r := range f.format.characters(raw) {
		if r != '\n' {
			continue
		}
		first, size := f.format.encoding.next(raw[offset:])
		if rest := raw[offset+size:]; first == '\r' && len(rest) > 0 {
			if second, _ := f.format.encoding.next(rest); second == '\n' {
				return "\r\n"
			}
		}
		return string(first)
	}
	return "\n"
}
