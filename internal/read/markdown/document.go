// Package markdown reads a Markdown file as a flat list of blocks of plain
// text, each able to say where its bytes stand in the file.
//
// It is the one place that knows Markdown's structure. Parse is goldmark, behind a pass that blanks what would make
// it slow and one that mends tables; neither moves an offset. For text that cannot be parsed first, lines.go reads
// fences, headings, items and rows a line at a time, and write.go writes them.
package markdown

import (
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/span"
)

// A Document is a parsed Markdown file.
type Document struct {
	File        *tree.File
	Frontmatter Frontmatter
	Blocks      []*Block // in reading order; footnotes come last
	Comments    []Comment
	Problems    []string // what could not be understood, Unread included
	Unread      []string // which lines passed a limit, and were left out of Blocks wholly or in part

	titles  []title     // of the Markdown headings
	literal []span.Span // code and comments, in which a tag is none
}

// A Comment is an HTML comment outside code.
type Comment struct {
	Text string // between the markers
	Line int
	// From and To are the lines that it speaks of: those of the text it stands
	// in or, when it stands alone, those of the next block.
	From, To int
}

// BlockKind tells blocks apart.
type BlockKind int

// The kinds of block. The text of a list item, quotation or footnote is a Paragraph.
const (
	Paragraph BlockKind = iota
	Heading
	HeaderRow
	Row
	Code
)

// A Block is a heading, paragraph, table row or piece of code.
type Block struct {
	Kind  BlockKind
	Index int // in Document.Blocks
	// Text has no inline markup, and a line break in it is "\n". Cells are
	// joined by " | ". Code stands as written.
	Text          string
	Marks         []Mark // by start, outermost first
	Line, EndLine int

	Level    int    // of a heading
	Info     string // what follows the opening fence
	InfoAt   int    // its offset in the file
	Quoted   bool   // inside a block quotation
	Item     bool   // the first block of a list item
	Todo     bool   // a list item with an empty check box
	Footnote int    // the number of the footnote that it belongs to, or 0

	Section *Block // the heading above it; for a heading, the one that it is under
	Lead    *Block // what introduces it: the parent item, the text before its list or table, a row's header

	pieces []piece
}

// MarkKind tells inline markup apart.
type MarkKind int

// The kinds of inline markup.
const (
	CodeSpan MarkKind = iota
	Link              // images too
	Strong
	Struck
	FootnoteRef
	Cell
)

// A Mark is inline markup over Block.Text[Start:End].
type Mark struct {
	Kind       MarkKind
	Start, End int
	Target     string // a link's destination, as written
	TargetAt   int    // its offset in the file, or -1
	Footnote   int
}

// A piece says that the text from one offset on was copied from the file at another.
type piece struct{ text, file int }

// Offset converts an offset in Text to one in the file.
func (b *Block) Offset(at int) int {
	if len(b.pieces) == 0 {
		return b.InfoAt
	}
	i := max(0, sort.Search(len(b.pieces), func(i int) bool { return b.pieces[i].text > at })-1)
	return b.pieces[i].file + max(0, at-b.pieces[i].text)
}

// IsDocument reports whether a file's name says that it is Markdown.
func IsDocument(name string) bool {
	return slices.Contains(endings[:], strings.ToLower(path.Ext(name)))
}

// The last are the whole names of agents' rules.
var endings = [...]string{".md", ".markdown", ".mdx", ".mdc", ".mdown", ".cursorrules", ".windsurfrules", ".clinerules", ".roorules", ".goosehints"}
