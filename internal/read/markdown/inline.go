package markdown

import (
	"bytes"
	"html"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	extast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/assay-dev/assay/internal/sys/span"
)

// A writer builds one block's text, marks and offsets from inline nodes.
type writer struct {
	source   []byte
	block    *Block
	text     strings.Builder
	numbers  footnoteNumbers
	comments []text.Segment
	literal  []span.Span // code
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
		if node.Value.IsOwned() {
			w.text.WriteString(node.Value.Str(w.source))
		} else {
			w.copyProse(node.Value.Index().Start, node.Value.Index().Stop)
		}
		if node.SoftLineBreak() || node.HardLineBreak() {
			w.text.WriteByte('\n')
		}
	case *ast.CodeSpan:
		w.mark(Mark{Kind: CodeSpan}, func() { w.code(node.Value) })
		if parts := node.Value.Indices(); len(parts) > 0 {
			w.literal = append(w.literal, span.Of(parts[0].Start, parts[len(parts)-1].Stop))
		}
	case *ast.Emphasis:
		if !w.underscoredName(node, 1) {
			inside()
		}
	case *ast.Strong:
		if !w.underscoredName(node, 2) {
			w.mark(Mark{Kind: Strong}, inside)
		}
	case *extast.Strikethrough:
		w.strikethrough(node)
	case *ast.Link:
		w.mark(w.link(node.Destination), inside)
	case *ast.Image:
		w.mark(w.link(node.Destination), inside)
	case *ast.AutoLink:
		w.mark(w.link(node.Label), func() { w.code(node.Label) })
	case *ast.RawHTML:
		if parts := node.Value.Indices(); len(parts) > 0 {
			w.html(parts[0].Start, parts[len(parts)-1].Stop)
		}
	case *extast.FootnoteReference:
		w.mark(Mark{Kind: FootnoteRef, Footnote: w.numbers.of(node.Label.Str(w.source))}, inside)
	case *extast.TableCell:
		if node.PreviousSibling() != nil {
			w.text.WriteString(" | ")
		}
		w.mark(Mark{Kind: Cell}, inside)
	default:
		inside()
	}
}

// code copies text as it stands.
func (w *writer) code(value text.Value) {
	if value.IsOwned() {
		w.text.WriteString(value.Str(w.source))
		return
	}
	for _, part := range value.Indices() {
		w.copy(part.Start, part.Stop)
	}
}

// underscoredName copies a name such as __init__.py, which Markdown takes for emphasis, and reports whether it was one.
func (w *writer) underscoredName(node ast.Node, marks int) bool {
	only, ok := node.FirstChild().(*ast.Text)
	if !ok || node.ChildCount() != 1 {
		return false
	}
	start, stop := only.Value.Index().Start-marks, only.Value.Index().Stop+marks
	if start < 0 || stop+1 >= len(w.source) || w.source[start] != '_' ||
		w.source[stop] != '/' && (w.source[stop] != '.' || !util.IsAlphaNumeric(w.source[stop+1])) {
		return false
	}
	w.copy(start, stop)
	return true
}

// strikethrough leaves single tildes alone: they nearly always mean "about".
func (w *writer) strikethrough(node ast.Node) {
	if at := node.Pos(); at >= 0 && at < len(w.source) && !bytes.HasPrefix(w.source[at:], []byte("~~")) {
		w.children(node)
		return
	}
	w.mark(Mark{Kind: Struck}, func() { w.children(node) })
}

func (w *writer) link(destination text.SingleLineValue) Mark {
	mark := Mark{Kind: Link, Target: destination.Str(w.source), TargetAt: -1}
	if !destination.IsOwned() && !destination.IsEmpty() {
		mark.TargetAt = destination.Index().Start
	}
	return mark
}
