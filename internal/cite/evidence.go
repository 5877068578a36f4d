package cite

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
)

// An evidence is a cited file, with what is worked out about it once for all its citations.
type evidence struct {
	*tree.File
	kind     fileType
	mask     *mask.FileMask
	text     *token.Text
	code     func() *token.Code
	lower    func() string
	parents  func() []int // by line: the line that opens its scope or section, or 0
	snippets memo.Map[string, []int]
	names    memo.Map[string, []int]
}

func newEvidence(file *tree.File) *evidence {
	e := &evidence{File: file, kind: typeOf(file.Path), mask: mask.ForFile(file), text: token.NewTextOf(file.Path, file.Text)}
	e.code = sync.OnceValue(func() *token.Code { return token.NewCode(file.Text) })
	e.lower = sync.OnceValue(func() string { return strings.ToLower(file.Text) })
	e.parents = sync.OnceValue(e.findParents)
	return e
}

// linesOfName returns the lines that hold a whole name.
func (e *evidence) linesOfName(name string) []int {
	return e.names.Of(name, func() (lines []int) {
		for _, at := range token.CodeIndex(e.Text, name) {
			lines = append(lines, e.LineAt(at.Start))
		}
		return slices.Compact(lines)
	})
}

// linesOfCode returns the lines on which a piece of code begins.
func (e *evidence) linesOfCode(code string) []int {
	return e.snippets.Of(code, func() []int {
		// Most pieces that are absent lack a name, and that is cheaper to learn than preparing the file.
		if slices.ContainsFunc(token.Identifiers(code), func(name string) bool { return !token.MayHold(e.Text, name) }) {
			return nil
		}
		return e.code().Lines(code)
	})
}

// linesOfLiteral returns the lines that hold a literal as written or, when none does, its key names.
func (e *evidence) linesOfLiteral(l literal) (written, byKey []int) {
	if text := strings.TrimSuffix(l.text, "()"); len(l.keys) != 1 || text != l.keys[0] {
		written = e.linesOfCode(text)
	}
	for _, key := range l.keys {
		byKey = append(byKey, e.linesOfName(key)...)
	}
	slices.Sort(byKey)
	return written, slices.Compact(byKey)
}

func (e *evidence) linesOfSpans(spans []span.Span) (ranges []lineRange) {
	for _, s := range spans {
		ranges = append(ranges, lineRange{e.LineAt(s.Start), e.LineAt(max(s.Start, s.End-1))})
	}
	return ranges
}

// isOwnName reports whether a name is just the file's, and so says nothing about a place in it.
func (e *evidence) isOwnName(name string) bool {
	stem, _, _ := strings.Cut(path.Base(e.Path), ".")
	return name == stem && e.kind == sourceType && token.CodeShaped(name) && name[0] < 'a'
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// findParents reads scopes from indentation, which works for any language, and sections from Markdown headings.
func (e *evidence) findParents() []int {
	type scope struct{ line, depth int }
	parents := make([]int, e.LineCount()+1)
	sections := markdown.IsDocument(e.Path)
	if e.kind == proseType && !sections {
		return parents
	}
	var open []scope
	for n := 1; n < len(parents); n++ {
		line := e.Line(n)
		depth, opens := indentOf(line), !isDecoration(line)
		if sections {
			depth = len(line) - len(strings.TrimLeft(line, "#"))
			opens = depth > 0
		} else if rest := line[depth:]; opens && strings.IndexByte(")]}{", rest[0]) >= 0 {
			// The end of a signature or a brace on its own line still belongs to the line that opened it.
			depth, opens = depth+1, false
			for len(open) > 0 && open[len(open)-1].depth >= depth {
				open = open[:len(open)-1]
			}
		}
		for opens && len(open) > 0 && open[len(open)-1].depth >= depth {
			open = open[:len(open)-1]
		}
		// A comment above a declaration is not inside the scope that ended before it.
		for i := len(open) - 1; i >= 0 && parents[n] == 0; i-- {
			if sections || open[i].depth < depth {
				parents[n] = open[i].line
			}
		}
		if opens {
			open = append(open, scope{n, depth})
		}
	}
	return parents
}

// isDecoration reports whether a line is blank, a comment or an annotation.
func isDecoration(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line == "*" || skipAny(line, 0, "//", "/*", "* ", "*/", "#", "@", "<!--") > 0
}

// declares reports whether a line introduces a name, rather than using it.
func (e *evidence) declares(n int, name string) bool {
	line := token.CodeWithoutComment(e.Line(n))
	at := token.CodeIndex(line, name)
	if len(at) == 0 {
		return false
	}
	before, after := line[:at[0].Start], strings.TrimLeft(line[at[0].End:], " ")
	words := lowerWords(before)
	if len(words) == 0 {
		return strings.HasPrefix(after, "(") && strings.HasSuffix(after, "{") && !strings.Contains(after, "=>") ||
			indentOf(e.Line(n)) <= 1 && strings.HasPrefix(after, "= ")
	}
	switch words[len(words)-1] {
	case "func", "function", "fn", "def", "class", "struct", "enum", "interface", "type", "trait", "const", "let", "var", "val", "fun", "module":
		return strings.HasSuffix(before, " ")
	}
	switch words[0] {
	case "func":
		return strings.HasSuffix(before, ") ") && strings.Count(before, "(") == 1
	case "public", "private", "protected", "static", "async", "export", "void":
		return !strings.ContainsAny(before, "(=") && skipAny(after, 0, "(", "=", ";", "<") > 0
	}
	return false
}

// A place is the cited lines of a file, or all of it.
type place struct {
	*evidence
	lines []lineRange
}

// covers reports whether a line is cited.
func (p place) covers(line int) bool {
	return p.lines == nil || slices.ContainsFunc(p.lines, func(r lineRange) bool { return r.holds(line) })
}

// frame returns the lines that name the cited ones: those that open the scopes around them.
func (p place) frame() (lines []int) {
	parents := p.parents()
	for _, r := range p.lines {
		first := r.from
		for first < min(r.to, len(parents)-1) && strings.TrimSpace(p.Line(first)) == "" {
			first++
		}
		for n := first; n < len(parents) && parents[n] != 0; n = parents[n] {
			lines = append(lines, parents[n])
		}
	}
	return lines
}

// opensAround reports whether a line opens a block that closes after the cited lines begin.
// Unlike the frame, this is not misled by a long string whose text starts at the margin.
func (p place) opensAround(line int) bool {
	opener := p.Line(line)
	if p.lines == nil || line >= p.lines[0].from || p.lines[0].from > p.LineCount() || !strings.HasSuffix(strings.TrimSpace(opener), "{") {
		return false
	}
	closer := opener[:indentOf(opener)] + "}"
	if strings.Count(opener, "(") > strings.Count(opener, ")") {
		closer += ")"
	}
	return !strings.Contains(p.Lines(line, p.lines[0].from-1), "\n"+closer)
}

// surroundings adds to the frame the comment above the cited lines, and the declaration below them if they are its comment.
func (p place) surroundings() []int {
	const longestComment = 30
	lines := p.frame()
	decorates := func(n int) bool { return strings.TrimSpace(p.Line(n)) != "" && isDecoration(p.Line(n)) }
	for _, r := range p.lines {
		if p.kind != sourceType {
			break
		}
		for n := r.from - 1; n > r.from-longestComment && decorates(n); n-- {
			lines = append(lines, n)
		}
		for n := r.to; n < r.to+longestComment && decorates(n); n++ {
			lines = append(lines, n+1)
		}
	}
	return lines
}

// holdsAny reports whether one of the lines is cited, or is among the extra ones.
func (p place) holdsAny(lines, extra []int) bool {
	return slices.ContainsFunc(lines, func(n int) bool { return p.covers(n) || slices.Contains(extra, n) })
}

func (p place) overlapsAny(ranges []lineRange, extra []int) bool {
	return slices.ContainsFunc(ranges, func(r lineRange) bool {
		return p.lines == nil || slices.Contains(extra, r.from) ||
			slices.ContainsFunc(p.lines, func(cited lineRange) bool { return r.from <= cited.to && cited.from <= r.to })
	})
}

// each yields the cited lines that exist.
func (p place) each(yield func(int) bool) {
	ranges := p.lines
	if ranges == nil {
		ranges = []lineRange{{1, p.LineCount()}}
	}
	for _, r := range ranges {
		for n := r.from; n <= min(r.to, p.LineCount()); n++ {
			if !yield(n) {
				return
			}
		}
	}
}

func (p place) size() (n int) {
	for _, r := range p.lines {
		n += r.size()
	}
	return n
}

// nearest returns the line closest to the cited ones.
func (p place) nearest(lines []int) int {
	if p.lines == nil {
		return lines[0]
	}
	return slices.MinFunc(lines, func(a, b int) int { return p.lines[0].distance(a) - p.lines[0].distance(b) })
}
