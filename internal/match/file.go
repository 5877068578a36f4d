package match

import (
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/token"
)

// A File is evidence, with what is worked out about it once for all claims. It is safe for concurrent use.
type File struct {
	*tree.File
	Type  FileType
	Words *token.Text

	code       func() *token.Code
	lower      func() string
	parents    func() []int // by line: the line that opens its scope or section, or 0
	quantities func() []quantity
	index      func() map[gram][]int32
	searches   atomic.Int32
	snippets   memo.Map[string, []int]
	names      memo.Map[string, []int]
	spellings  memo.Map[string, []int]
	stems      memo.Map[string, []int]
}

// NewFile does no work yet.
func NewFile(file *tree.File) *File {
	f := &File{File: file, Type: TypeOf(file.Path), Words: token.NewTextOf(file.Path, file.Text)}
	f.code = sync.OnceValue(func() *token.Code { return token.NewCode(file.Text) })
	f.lower = sync.OnceValue(func() string { return strutil.LowerASCII(file.Text) })
	f.index = sync.OnceValue(f.linesByGram)
	f.parents = sync.OnceValue(f.findParents)
	f.quantities = sync.OnceValue(f.readQuantities)
	return f
}

// LinesOfName returns the lines that hold a whole name.
func (f *File) LinesOfName(name string) []int {
	return f.names.Of(name, func() (lines []int) {
		for _, in := range f.stretchesFor(name) {
			for _, at := range token.CodeIndex(f.Text[in.Start:in.End], name) {
				lines = append(lines, f.LineAt(in.Start+at.Start))
			}
		}
		return slices.Compact(lines)
	})
}

// LinesOfCode returns the lines on which a piece of code begins, however it is laid out.
func (f *File) LinesOfCode(code string) []int {
	return f.snippets.Of(code, func() []int {
		// Most pieces that are absent lack a name, and that is cheaper to learn than preparing the file.
		if slices.ContainsFunc(token.Identifiers(code), func(name string) bool { return !token.MayHold(f.Text, name) }) {
			return nil
		}
		return f.code().Lines(code)
	})
}

// RangesOf converts spans of the text to lines.
func (f *File) RangesOf(spans []span.Span) (ranges []Range) {
	for _, s := range spans {
		ranges = append(ranges, Range{f.LineAt(s.Start), f.LineAt(max(s.Start, s.End-1))})
	}
	return ranges
}

// IsOwnName reports whether a name is just the file's, and so says nothing about a place in it.
func (f *File) IsOwnName(name string) bool {
	stem, _, _ := strings.Cut(path.Base(f.Path), ".")
	return f.Type == Source && token.CodeShaped(name) && name[0] < 'a' && Fold(name) == Fold(stem)
}

// NearestLine returns the line that shares most with a text, or 0.
func (f *File) NearestLine(text string) int {
	if s, ok := f.Words.Nearest(text); ok {
		return f.LineAt(s.Start)
	}
	return 0
}
