package markdown

import (
	"bytes"
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A writer builds one block's text, marks and offsets from inline nodes.
type writer struct {
	source   []byte
	block    *Block
	text     strings.Builder
	end      int // where in the source the last copy stopped
	comments []text.Segment
}

func (w *writer) copy(start, stop int) {
	if start >= stop {
		return
	}
	at, pieces := w.text.Len(), w.block.pieces
	if n := len(pieces); n == 0 || pieces[n-1].file-pieces[n-1].text != start-at {
		w.block.pieces = append(w.block.pieces, piece{text: at, file: start})
	}
	w.text.Write(w.source[start:stop])
	w.end = stop
}

// copyProse copies text with its backslash escapes and entities undone.
func (w *writer) copyProse(start, stop int) {
	const longestEntity = 12
	for i := start; i < stop; i++ {
		switch c := w.source[i]; {
		case c == '\\' && i+1 < stop && util.IsPunct(w.source[i+1]) && w.source[i+1] != '.':
			w.copy(start, i)
			i++
			start = i
		case c == '&':
			entity, _, closed := bytes.Cut(w.source[i:min(stop, i+longestEntity)], []byte(";"))
			if plain := html.UnescapeString(string(entity) + ";"); closed && !strings.HasSuffix(plain, ";") {
				w.copy(start, i)
				w.text.WriteString(plain)
				i += len(entity)
				start = i + 1
			}
		}
	}
	w.copy(start, stop)
}

func (w *writer) children(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		w.node(node)
	}
}

func (w *writer) mark(mark Mark, write func()) {
	i := len(w.block.Marks)
	mark.Start = w.text.Len()
	w.block.Marks = append(w.block.Marks, mark)
	write()
	w.block.Marks[i].End = w.text.Len()
}

func (w *writer) node(node ast.Node) {
	inside := func() { w.children(node) }
	switch node := node.(type) {
	case *ast.Text:
		if node.IsRaw() {
			w.copy(node.Segment.Start, node.Segment.Stop)
		} else {
			w.copyProse(node.Segment.Start, node.Segment.Stop)
		}
		if node.SoftLineBreak() || node.HardLineBreak() {
			w.text.WriteByte('\n')
		}
	case *ast.CodeSpan:
		w.mark(Mark{Kind: CodeSpan}, inside)
	case *ast.Emphasis:
		w.emphasis(node)
	case *extast.Strikethrough:
		w.strikethrough(node)
	case *ast.Link:
		w.mark(w.link(node.Destination), inside)
	case *ast.Image:
		w.mark(w.link(node.Destination), inside)
	case *ast.AutoLink:
		label := node.Label(w.source)
		link := w.link(label)
		w.mark(link, func() { w.copy(max(0, link.TargetAt), link.TargetAt+len(label)) })
	case *ast.RawHTML:
		if n := node.Segments.Len(); n > 0 {
			w.html(node.Segments.At(0).Start, node.Segments.At(n-1).Stop)
		}
	case *extast.FootnoteLink:
		w.mark(Mark{Kind: FootnoteRef, Footnote: node.Index}, inside)
	case *extast.TaskCheckBox:
		w.block.Todo = !node.IsChecked
	case *extast.TableCell:
		if node.PreviousSibling() != nil {
			w.text.WriteString(" | ")
		}
		w.mark(Mark{Kind: Cell}, inside)
	default:
		inside()
	}
}

// emphasis keeps the underscores of a name such as __init__.py, which Markdown takes for bold.
func (w *writer) emphasis(node *ast.Emphasis) {
	if only, ok := node.FirstChild().(*ast.Text); ok && node.ChildCount() == 1 {
		start, stop := only.Segment.Start-node.Level, only.Segment.Stop+node.Level
		if start >= 0 && stop+1 < len(w.source) && w.source[start] == '_' &&
			(w.source[stop] == '/' || w.source[stop] == '.' && util.IsAlphaNumeric(w.source[stop+1])) {
			w.copy(start, stop)
			return
		}
	}
	if node.Level > 1 {
		w.mark(Mark{Kind: Strong}, func() { w.children(node) })
		return
	}
	w.children(node)
}

// strikethrough leaves single tildes alone: they nearly always mean "about".
func (w *writer) strikethrough(node ast.Node) {
	if at := node.Pos(); at >= 0 && at < len(w.source) && !bytes.HasPrefix(w.source[at:], []byte("~~")) {
		w.children(node)
		return
	}
	w.mark(Mark{Kind: Struck}, func() { w.children(node) })
}

// link finds a destination in the source. The parser hands out slices of it where it can.
func (w *writer) link(destination []byte) Mark {
	mark := Mark{Kind: Link, Target: string(destination), TargetAt: -1}
	at := cap(w.source) - cap(destination)
	if len(destination) > 0 && at >= 0 && at < len(w.source) && &w.source[at] == &destination[0] {
		mark.TargetAt = at
	}
	return mark
}
