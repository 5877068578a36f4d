package cite

import (
	"path"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// longestCitation bounds the work spent on one candidate.
const longestCitation = 1024

// An extractor finds a document's citations.
type extractor struct {
	*page
	names
}

// names is what extraction needs to know of the tree.
type names interface {
	// exists settles the words that could be a path or not, such as try/catch.
	exists(path string) bool
	existedWhenWritten(r *reference, path string) bool
	classIn(block *markdown.Block, in span.Span) *reference
	declarerIn(block *markdown.Block, in span.Span) *reference
	isPackagePath(path string) bool
	hasSpacedNames() bool
}

func extract(doc *markdown.Document, known names) *page {
	e := extractor{names: known, page: &page{
		Document: doc,
		refs:     make([][]*reference, len(doc.Blocks)),
		trees:    map[*markdown.Block]bool{},
		outlines: make([]*outline, len(doc.Blocks)),
	}}
	for _, block := range doc.Blocks {
		if block.Kind == markdown.Code {
			if !e.drawnTree(block) {
				e.fence(block)
			}
			continue
		}
		taken := e.links(block)
		for _, code := range e.outlineOf(block).code {
			if !span.Covered(taken, code.Start) {
				e.backticked(block, code)
			}
		}
		e.words(block, span.Of(0, len(block.Text)), func(r *reference) bool {
			return !span.Covered(taken, r.at.Start) && !span.Covered(e.outlineOf(block).code, r.at.Start)
		})
		e.proseLines(block, taken)
		e.linesColumn(block)
	}
	e.joinFootnotes()
	return e.page
}

func (e *extractor) keep(r *reference) {
	if !span.Covered(e.outlineOf(r.block).struck, r.at.Start) {
		e.add(r)
	}
}

// links reads a block's links, and returns their spans: a link's text is no citation of its own.
func (e *extractor) links(block *markdown.Block) (taken []span.Span) {
	for _, mark := range block.Marks {
		if mark.Kind != markdown.Link {
			continue
		}
		at := span.Of(mark.Start, mark.End)
		if len(taken) == 0 || taken[len(taken)-1].End <= at.Start {
			taken = append(taken, at)
		}
		t, spelt, ok := parseLink(mark.Target)
		if !ok || strings.Contains(t.path, "@") && match.TypeOf(t.path) == match.Unknown && !strings.Contains(t.path, "/") {
			continue
		}
		// A number that leads to the list of sources cites an entry there. That the heading exists says nothing of the claim.
		if label := strings.Trim(block.Text[at.Start:at.End], "[]^ "); t.path == "" && label != "" && strings.Trim(label, "0123456789") == "" && !strings.HasPrefix(t.fragment, label) {
			continue
		}
		r := &reference{target: t, form: linkForm, block: block, at: at, text: mark.Target}
		if mark.TargetAt >= 0 {
			r.spellings = []spelling{spelt.mapped(func(s span.Span) span.Span { return s.Shift(mark.TargetAt) })}
		}
		readLabel(r)
		e.keep(r)
	}
	return taken
}

// readLabel takes from a link's text the lines that its destination leaves out, or repeats.
func readLabel(r *reference) {
	label := r.block.Text[r.at.Start:r.at.End]
	t, spelt, _ := parseTarget(label)
	if t.path != r.path {
		spelt.path = span.Span{}
	}
	if path.Base(t.path) != path.Base(r.path) {
		start := skipAny(strings.ToLower(label), 0, "lines ", "line ", ":")
		if start == 0 && !strings.HasPrefix(label, "L") {
			return
		}
		t.lines, spelt.numbers, _ = parseLines(label, start)
	}
	if r.lines == nil && r.fragment == "" {
		r.lines = t.lines
	}
	if len(t.lines) != len(r.lines) {
		spelt.numbers = nil
	}
	r.spell(spelt, r.at.Start)
}

func (e *extractor) backticked(block *markdown.Block, code span.Span) {
	text := block.Text[code.Start:code.End]
	if len(text) <= longestCitation {
		start := len(text) - len(strings.TrimPrefix(text, "@/"))
		t, spelt, length := parseTarget(text[start:])
		if start+length == len(text) && e.isPath(t, backtickForm) {
			r := &reference{target: t, form: backtickForm, block: block, at: code, text: text}
			r.spell(spelt, code.Start+start)
			e.keep(r)
			return
		}
	}
	// In a command or a message, only a path with a line points at evidence.
	e.words(block, code, func(r *reference) bool { return r.lines != nil })
}

// fence reads the paths in a code block.
func (e *extractor) fence(block *markdown.Block) {
	e.fenceInfo(block)
	caption, _, _ := strings.Cut(block.Text, "\n")
	if !isComment(caption) {
		caption = ""
	}
	e.words(block, span.Of(0, len(block.Text)), func(r *reference) bool {
		if r.at.Start < len(caption) && (r.lines != nil || r.at.End+len(" -->") >= len(caption)) {
			r.form = captionForm
			return true
		}
		r.form = insideFenceForm
		return r.lines != nil || strings.Contains(r.path, "/") && !strings.HasPrefix(r.path, ".") && e.exists(r.path)
	})
}

func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return strutil.HasAnyPrefix(line, "//", "# ", "/*", "<!--", "-- ", "<#--")
}

// fenceInfo reads the source that a fence names as "12:20:path", as editors write it, or as "go:path:12".
func (e *extractor) fenceInfo(block *markdown.Block) {
	first, rest, ok := strings.Cut(block.Info, ":")
	if !ok || len(block.Info) > longestCitation {
		return
	}
	from, firstAt, _ := parseLineNumber(first, 0)
	second, file, _ := strings.Cut(rest, ":")
	to, secondAt, _ := parseLineNumber(second, 0)
	if from == 0 || to < from {
		file = rest
	}
	t, spelt, _ := parseTarget(file)
	spelt = spelt.mapped(func(s span.Span) span.Span { return s.Shift(len(block.Info) - len(file)) })
	if file != rest {
		t.lines, spelt.numbers = []match.Range{{From: from, To: to}}, [][2]span.Span{{firstAt, secondAt.Shift(len(first) + 1)}}
	}
	if e.isPath(t, plainForm) {
		spelt = spelt.mapped(func(s span.Span) span.Span { return s.Shift(block.InfoAt) })
		e.add(&reference{target: t, form: captionForm, block: block, text: block.Info, spellings: []spelling{spelt}})
	}
}

// joinFootnotes ties the citations in a footnote to the places that refer to it.
func (e *extractor) joinFootnotes() {
	uses := map[int][]use{}
	for _, block := range e.Blocks {
		for _, mark := range block.Marks {
			if mark.Kind == markdown.FootnoteRef {
				at := max(0, mark.Start-1)
				uses[mark.Footnote] = append(uses[mark.Footnote], use{block, span.Of(at, at)})
			}
		}
		for _, r := range e.refs[block.Index] {
			r.usedAt = uses[block.Footnote]
		}
	}
}
