package markdown

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	extast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"

	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
)

var sharedParser = sync.OnceValue(func() parser.Parser {
	return parser.New(parser.WithExtensions(
		extension.NewTableParser(), extension.NewStrikethroughParser(), extension.NewTaskListItemParser(), extension.NewFootnoteParser(),
	))
})

// Parse reads a document. A part that passes a limit is left out and listed; the only error is ErrTooLarge.
func Parse(file *tree.File) (*Document, error) {
	source, text := []byte(file.Text), file.Text
	skips, err := applyLimits(source, text)
	if err != nil {
		return nil, err
	}
	if len(skips) > 0 {
		text = string(source)
	}
	doc := &Document{File: file, Unread: describeSkips(skips)}
	var start, body int
	doc.Frontmatter, start, body, doc.Problems = readFrontmatter(text)
	doc.Problems = append(doc.Problems, doc.Unread...)

	// Blanking the frontmatter keeps every offset.
	for i := start; i < body; i++ {
		source[i] = '\n'
	}
	hidden := mendTables(source, text, body)
	root := sharedParser().Parse(source)
	for _, at := range hidden {
		source[at] = '|'
	}
	f := flattener{doc: doc, source: source, numbers: footnoteNumbers{}}
	f.children(root, setting{})
	for len(f.footnotes) > 0 { // one may hold another
		note := f.footnotes[0]
		f.footnotes, f.section = f.footnotes[1:], nil
		f.children(note, setting{footnote: f.numbers.of(note.Label.Str(source))})
	}
	return doc, nil
}

// A flattener turns the syntax tree into the document's blocks.
type flattener struct {
	doc     *Document
	source  []byte
	section *Block

	footnotes []*extast.FootnoteDefinition // kept for the end, out of the sections that they interrupt
	numbers   footnoteNumbers
}

// footnoteNumbers numbers the labels of footnotes from 1.
type footnoteNumbers map[string]int

func (n footnoteNumbers) of(label string) int {
	if label = strings.ToLower(label); n[label] == 0 {
		n[label] = len(n) + 1
	}
	return n[label]
}

// A setting is what a block inherits from its containers.
type setting struct {
	lead     *Block
	quoted   bool
	item     bool
	todo     bool
	footnote int
}

func (f *flattener) children(parent ast.Node, in setting) {
	var last *Block // the paragraph just before this node
	var waiting []int
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		blocks, comments := len(f.doc.Blocks), len(f.doc.Comments)
		inner := in
		if last != nil && node.Kind() != ast.KindParagraph {
			inner.lead = last
		}
		f.node(node, inner)
		added := f.doc.Blocks[blocks:]
		if len(added) == 0 {
			for i := comments; i < len(f.doc.Comments); i++ {
				waiting = append(waiting, i)
			}
			continue
		}
		for _, i := range waiting {
			f.doc.Comments[i].From, f.doc.Comments[i].To = added[0].Line, added[len(added)-1].EndLine
		}
		waiting, last = nil, nil
		if node.Kind() == ast.KindParagraph {
			last = added[0]
		}
		if in.item {
			in.item, in.todo, in.lead = false, false, added[0]
		}
	}
}

func (f *flattener) node(node ast.Node, in setting) {
	switch node := node.(type) {
	case *ast.Heading:
		shown := writer{source: f.source, block: &Block{}}
		shown.shownText(node)
		f.doc.titles = append(f.doc.titles, title{shown.text.String(), node.Pos()})
		for f.section != nil && f.section.Level >= node.Level {
			f.section = f.section.Section
		}
		if block := f.prose(Heading, node, setting{quoted: in.quoted}); block != nil {
			block.Level = node.Level
			f.section = block
		}
	case *ast.Paragraph:
		f.prose(Paragraph, node, in)
	case *ast.CodeBlock:
		f.code(node, in)
	case *ast.HTMLBlock:
		f.html(node, in)
	case *ast.Blockquote:
		in.quoted = true
		f.children(node, in)
	case *ast.ListItem:
		status, _ := extension.TaskStatusOf(node)
		in.item, in.todo = true, status == extension.TaskStatusActive
		f.children(node, in)
	case *extast.Table:
		if header := f.prose(HeaderRow, node.FirstChild(), in); header != nil {
			in.lead = header
		}
		if body := node.FirstChild().NextSibling(); body != nil {
			for row := range body.Children() {
				f.prose(Row, row, in)
			}
		}
	case *extast.FootnoteDefinition:
		f.footnotes = append(f.footnotes, node)
	default:
		f.children(node, in)
	}
}

func (f *flattener) prose(kind BlockKind, node ast.Node, in setting) *Block {
	w := writer{source: f.source, numbers: f.numbers, block: &Block{Kind: kind}}
	w.children(node)
	return f.add(&w, in)
}

func (f *flattener) code(node *ast.CodeBlock, in setting) {
	w := writer{source: f.source, block: &Block{Kind: Code}}
	for _, line := range node.Value.Segments() {
		w.copy(line.Start, line.Stop)
	}
	if lines := node.Value.Segments(); len(lines) > 0 {
		w.literal = []span.Span{span.Of(lines[0].Start, lines[len(lines)-1].Stop)}
	}
	block := f.add(&w, in)
	if node.CodeBlockKind == ast.CodeBlockKindFenced && block != nil {
		block.Line--
		block.Info, block.InfoAt = node.Info.Str(f.source), node.Info.Index().Start
	}
}

func (f *flattener) html(node *ast.HTMLBlock, in setting) {
	lines := node.Value.Segments()
	if len(lines) == 0 {
		return
	}
	w := writer{source: f.source, block: &Block{}}
	if node.HTMLBlockKind == ast.HTMLBlockKind1 { // pre, script, style
		w.block.Kind = Code
	}
	w.html(lines[0].Start, lines[len(lines)-1].Stop)
	f.add(&w, in)
}

// add finishes the writer's block and appends it, unless it is blank.
func (f *flattener) add(w *writer, in setting) *Block {
	file, block := f.doc.File, w.block
	block.Text = strings.TrimRight(w.text.String(), " \n")
	blank := strings.TrimSpace(block.Text) == "" && len(block.Marks) == 0
	if !blank {
		for i := range block.Marks {
			mark := &block.Marks[i]
			mark.Start, mark.End = min(mark.Start, len(block.Text)), min(mark.End, len(block.Text))
		}
		block.punctuate()
		block.Line = file.LineAt(block.Offset(0))
		block.EndLine = file.LineAt(block.Offset(max(0, len(block.Text)-1)))
		block.Index, block.Section, block.Lead = len(f.doc.Blocks), f.section, in.lead
		block.Quoted, block.Item, block.Todo, block.Footnote = in.quoted, in.item, in.todo, in.footnote
		f.doc.Blocks = append(f.doc.Blocks, block)
	}
	f.doc.literal = append(f.doc.literal, w.literal...)
	for _, at := range w.comments {
		f.doc.literal = append(f.doc.literal, span.Of(at.Start, at.Stop))
		comment := Comment{Text: strings.TrimSpace(file.Text[at.Start:at.Stop]), Line: file.LineAt(at.Start)}
		comment.From, comment.To = comment.Line, comment.Line
		if !blank {
			comment.From, comment.To = min(block.Line, comment.Line), max(block.EndLine, comment.Line)
		}
		f.doc.Comments = append(f.doc.Comments, comment)
	}
	if blank {
		return nil
	}
	return block
}

// punctuate reads the marks of a file that is not in UTF-8, once for all who read the block's sentences.
func (b *Block) punctuate() {
	if b.Kind == Code || !text.HasUnknown(b.Text) {
		return
	}
	var code []span.Span
	for _, mark := range b.Marks {
		if mark.Kind == CodeSpan {
			code = append(code, span.Of(mark.Start, mark.End))
		}
	}
	b.Text = token.Punctuate(b.Text, code)
}
