package markdown

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/assay-dev/assay/internal/read/tree"
)

var sharedParser = sync.OnceValue(func() parser.Parser {
	return goldmark.New(goldmark.WithExtensions(
		extension.Table, extension.Strikethrough, extension.TaskList, extension.Footnote,
	)).Parser()
})

// Parse reads a document. It fails only on one that passes a limit.
func Parse(file *tree.File) (*Document, error) {
	if err := checkLimits(file.Text); err != nil {
		return nil, err
	}
	doc := &Document{File: file}
	var body int
	doc.Frontmatter, body, doc.Problems = readFrontmatter(file.Text)

	// Blanking the frontmatter keeps every offset.
	source := []byte(file.Text)
	for i := range body {
		source[i] = '\n'
	}
	f := flattener{doc: doc, source: source}
	f.children(sharedParser().Parse(text.NewReader(source)), setting{})
	return doc, nil
}

// A flattener turns the syntax tree into the document's blocks.
type flattener struct {
	doc     *Document
	source  []byte
	section *Block
}

// A setting is what a block inherits from its containers.
type setting struct {
	lead     *Block
	quoted   bool
	item     bool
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
		if kind := node.Kind(); kind == ast.KindParagraph || kind == ast.KindTextBlock {
			last = added[0]
		}
		if in.item {
			in.item, in.lead = false, added[0]
		}
	}
}

func (f *flattener) node(node ast.Node, in setting) {
	switch node := node.(type) {
	case *ast.Heading:
		for f.section != nil && f.section.Level >= node.Level {
			f.section = f.section.Section
		}
		if block := f.prose(Heading, node, setting{quoted: in.quoted}); block != nil {
			block.Level = node.Level
			f.section = block
		}
	case *ast.Paragraph, *ast.TextBlock:
		f.prose(Paragraph, node, in)
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		f.code(node, in)
	case *ast.HTMLBlock:
		f.html(node, in)
	case *ast.Blockquote:
		in.quoted = true
		f.children(node, in)
	case *ast.ListItem:
		in.item = true
		f.children(node, in)
	case *extast.Table:
		if header := f.prose(HeaderRow, node.FirstChild(), in); header != nil {
			in.lead = header
		}
		for row := node.FirstChild().NextSibling(); row != nil; row = row.NextSibling() {
			f.prose(Row, row, in)
		}
	case *extast.Footnote:
		f.section = nil
		f.children(node, setting{footnote: node.Index})
	default:
		f.children(node, in)
	}
}

func (f *flattener) prose(kind BlockKind, node ast.Node, in setting) *Block {
	w := writer{source: f.source, block: &Block{Kind: kind}}
	w.children(node)
	return f.add(&w, in)
}

func (f *flattener) code(node ast.Node, in setting) {
	w := writer{source: f.source, block: &Block{Kind: Code}}
	for _, line := range node.Lines().Sliced(0, node.Lines().Len()) {
		w.copy(line.Start, line.Stop)
	}
	block := f.add(&w, in)
	if fenced, ok := node.(*ast.FencedCodeBlock); ok && block != nil {
		block.Line--
		if fenced.Info != nil {
			block.InfoAt = fenced.Info.Segment.Start
			block.Info = string(f.source[block.InfoAt:fenced.Info.Segment.Stop])
		}
	}
}

func (f *flattener) html(node *ast.HTMLBlock, in setting) {
	lines := node.Lines()
	if lines.Len() == 0 {
		return
	}
	end := lines.At(lines.Len() - 1).Stop
	if node.HasClosure() {
		end = node.ClosureLine.Stop
	}
	w := writer{source: f.source, block: &Block{}}
	if node.HTMLBlockType == ast.HTMLBlockType1 { // pre, script, style
		w.block.Kind = Code
	}
	w.html(lines.At(0).Start, end)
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
		block.Line = file.LineAt(block.Offset(0))
		block.EndLine = file.LineAt(block.Offset(max(0, len(block.Text)-1)))
		block.Index, block.Section, block.Lead = len(f.doc.Blocks), f.section, in.lead
		block.Quoted, block.Item, block.Footnote = in.quoted, in.item, in.footnote
		f.doc.Blocks = append(f.doc.Blocks, block)
	}
	for _, at := range w.comments {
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
