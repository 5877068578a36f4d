package cite

import (
	"slices"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
)

// A form is the way in which a citation is written.
type form int

const (
	plainForm       form = iota
	backtickForm         // `path:12`
	linkForm             // [text](path)
	lineForm             // "line 12", of a file named elsewhere
	captionForm          // on a fence, or in its first comment
	insideFenceForm      // anywhere else in a fence
	treeForm             // an entry of a drawn tree
	carriedForm          // not written at all: the file that the text above is about
)

// A reference is a citation as it stands in a document.
type reference struct {
	target
	hasSource bool // it is a folder of a drawn tree, with source files under it
	isWhole   bool // its path is given in full, so no file that merely ends in it is meant
	form      form
	block     *markdown.Block
	at        span.Span  // in the block's text
	text      string     // as written
	spellings []spelling // in the file; a link may spell its target twice

	owner   *reference // the citation that names the file of a lineForm
	guessed bool       // the owner is only the likeliest file
	usedAt  []use      // where the footnote that holds it is referred to
}

// A use is a place in the text.
type use struct {
	block *markdown.Block
	at    span.Span
}

// inFile converts a span of a block's text to one of the file. It is empty if markup lies within.
func inFile(block *markdown.Block, s span.Span) span.Span {
	if s.Empty() {
		return span.Span{}
	}
	start, end := block.Offset(s.Start), block.Offset(s.End-1)+1
	if end-start != s.End-s.Start {
		return span.Span{}
	}
	return span.Of(start, end)
}

// spell records where the target stands, given a spelling relative to an offset in the block.
func (r *reference) spell(at spelling, base int) {
	r.spellings = append(r.spellings, at.mapped(func(s span.Span) span.Span { return inFile(r.block, s.Shift(base)) }))
}

func (r *reference) fenced() bool { return r.form == captionForm || r.form == insideFenceForm }

// A page is a document with its citations.
type page struct {
	*markdown.Document
	refs     [][]*reference           // by block, in order
	outlines []*outline               // by block, once asked for
	framings []framing                // by block
	trees    map[*markdown.Block]bool // the fences that draw this project's folders
	signs    signs
	genre    genre
}

// covered reports whether a citation already stands on part of a span.
func (p *page) covered(block *markdown.Block, s span.Span) bool {
	refs := p.refs[block.Index]
	i, _ := slices.BinarySearchFunc(refs, s.Start, func(r *reference, at int) int { return r.at.End - at - 1 })
	return i < len(refs) && refs[i].at.Overlaps(s)
}

// add keeps a block's citations in order.
func (p *page) add(r *reference) {
	refs := p.refs[r.block.Index]
	i, _ := slices.BinarySearchFunc(refs, r.at.Start+1, func(r *reference, at int) int { return r.at.Start - at })
	p.refs[r.block.Index] = slices.Insert(refs, i, r)
}

// within returns the citations that start in a span of a block.
func (p *page) within(block *markdown.Block, s span.Span) []*reference {
	refs := p.refs[block.Index]
	search := func(at int) int {
		i, _ := slices.BinarySearchFunc(refs, at, func(r *reference, at int) int { return r.at.Start - at })
		return i
	}
	return refs[search(s.Start):search(s.End)]
}

// next returns the block after this one in its section, or nil.
func (p *page) next(block *markdown.Block) *markdown.Block {
	if i := block.Index + 1; i < len(p.Blocks) && p.Blocks[i].Kind != markdown.Heading && p.Blocks[i].Footnote == block.Footnote {
		return p.Blocks[i]
	}
	return nil
}

// previous returns the block before this one, or nil.
func (p *page) previous(block *markdown.Block) *markdown.Block {
	if i := block.Index - 1; i >= 0 && p.Blocks[i].Footnote == block.Footnote {
		return p.Blocks[i]
	}
	return nil
}

// ownersSymbol is the f of "a.go:f has the same fault at line 5".
func (r *reference) ownersSymbol() string {
	if r.owner == nil || r.owner.block != r.block {
		return ""
	}
	return r.owner.symbol
}
