package cite

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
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
	return skipAny(line, 0, "//", "# ", "/*", "<!--", "-- ", "<#--") > 0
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

// words reads the citations that stand unmarked in part of a block.
func (e *extractor) words(block *markdown.Block, in span.Span, accept func(*reference) bool) {
	text := block.Text[:in.End]
	for at := in.Start; at < in.End; {
		end := in.End
		if length := strings.IndexFunc(text[at:], breaksWord); length >= 0 {
			end = at + length
		}
		end = e.wordEnd(text, span.Of(at, end))
		if word := text[at:end]; len(word) <= longestCitation && mayBePath(word, block.Kind == markdown.Code) {
			if r := e.word(block, text, span.Of(at, end)); r != nil && !e.covered(block, r.at) && accept(r) {
				e.keep(r)
				at = max(end, r.at.End)
				continue
			}
		}
		_, width := utf8.DecodeRuneInString(text[end:])
		at = end + max(1, width)
	}
}

// mayBePath is a quick first test. Code is full of dots, so there it takes a slash or a line number.
func mayBePath(word string, inCode bool) bool {
	if inCode {
		return strings.ContainsAny(word, `/\:#`) || match.TypeOf(word) > match.Doubtful
	}
	return strings.ContainsAny(word, `./\:`)
}

func breaksWord(r rune) bool {
	if r < utf8.RuneSelf {
		return r <= ' ' || r == '"' || r == '\'' || r == '`' || r == '|' || r == ';' || r == '='
	}
	return !unicode.IsLetter(r) && r != '–' && r != '‑' && r != utf8.RuneError
}

// word reads a citation that starts in one word of a text.
func (e *extractor) word(block *markdown.Block, text string, word span.Span) *reference {
	word = trimPunctuation(text, word)
	written := text[word.Start:word.End]
	if skipAny(written, 0, "http://", "https://") > 0 {
		t, spelt, ok := parseLink(written)
		if !ok {
			return nil
		}
		r := &reference{target: t, form: linkForm, block: block, at: word, text: written}
		r.spell(spelt, word.Start)
		return r
	}
	t, spelt, length := parseTarget(written)
	if t.path == "" || t.lines == nil && length < len(written) {
		return nil
	}
	if start := e.spacedStart(text, word.Start, t.path); start < word.Start || t.lines != nil {
		// Read again from the text: a name may have spaces, and so may a list of lines.
		stop := word.End
		if word.Start = start; t.lines != nil {
			stop = min(len(text), word.End+longestCitation)
		}
		t, spelt, length = parseTarget(text[word.Start:stop])
	}
	// The stars of two globs are read as emphasis, and leave a gap in each.
	if !e.isPath(t, plainForm) || inFile(block, span.Of(word.Start, word.Start+length)).Empty() && strings.Contains(t.path, "/_") && !e.exists(t.path) {
		return nil
	}
	r := &reference{target: t, block: block, at: span.Of(word.Start, word.Start+length), text: text[word.Start : word.Start+length]}
	r.spell(spelt, word.Start)
	return r
}

// spacedStart returns where a path begins if the words before it belong to the name of a real file.
func (e *extractor) spacedStart(text string, start int, name string) int {
	const mostWords = 5
	if match.TypeOf(name) == match.Unknown || !e.hasSpacedNames() {
		return start
	}
	floor := max(0, start-longestCitation)
	for from, n := start, 0; n < mostWords && from > floor && text[from-1] == ' '; n++ {
		from = floor + strings.LastIndexAny(text[floor:from-1], " \n(\"") + 1
		if e.exists(strings.ReplaceAll(text[from:start], `\`, "/") + name) {
			return from
		}
	}
	return start
}

// trimPunctuation drops what the sentence put around a word, and keeps brackets that belong to a path.
func trimPunctuation(text string, word span.Span) span.Span {
	for !word.Empty() {
		s := text[word.Start:word.End]
		unopened := strings.Count(s, ")") + strings.Count(s, "]") - strings.Count(s, "(") - strings.Count(s, "[")
		first, last := s[0], s[len(s)-1]
		switch {
		case strings.IndexByte(".,:!?*", last) >= 0, (last == ')' || last == ']') && unopened > 0:
			word.End--
		case (first == '(' || first == '[') && (unopened < 0 || last == ')' || last == ']'), first == '*', first == '@':
			word.Start++
		case (last == ')' || unopened < 0) && strings.Contains(s, "(") && !strings.HasSuffix(s, "()"):
			word.Start += strings.LastIndexByte(s, '(') // at frame(File.java:12)
		default:
			return word
		}
	}
	return word
}

// isPath reports whether a target names a file, rather than an address, a pattern or a piece of code.
func (e *extractor) isPath(t target, written form) bool {
	name := path.Base(t.path)
	if strings.Trim(t.path, "./~") == "" || strings.ContainsAny(t.path, "*?|\"'=,;\n\t") || strings.Contains(t.path, "//") || strings.HasSuffix(t.path, ")") {
		return false
	}
	nested, kind := strings.Contains(strings.TrimSuffix(t.path, "/"), "/"), match.TypeOf(t.path)
	switch {
	case strings.Contains(t.path, " "):
		// A command has spaces too, so a name that is not there must look like one path throughout.
		folder, _, _ := strings.Cut(t.path, "/")
		return e.exists(t.path) || kind > match.Doubtful && strings.Count(t.path, ".") == 1 && !strings.Contains(t.path, " -") &&
			nested && e.exists(folder+"/") && !strings.Contains(folder, " ") && !e.exists(strings.Fields(t.path)[0])
	case strings.HasSuffix(t.path, "/"):
		return written == backtickForm && !strings.HasPrefix(t.path, "/") || nested && e.exists(t.path)
	case kind == match.Unknown:
		if nested {
			hasEnding := startsWithLetter(strings.TrimPrefix(path.Ext(name), "."))
			return (written == backtickForm || hasEnding || t.lines != nil) && e.exists(t.path) || hasEnding && t.lines != nil ||
				written == backtickForm && !hasEnding && t.symbol+t.fragment == "" && e.isPackagePath(t.path)
		}
		return (t.lines != nil || written == backtickForm && strings.Contains(name, ".")) && e.exists(t.path)
	case nested:
		isEndings := !slices.ContainsFunc(strings.Split(t.path, "/"), func(part string) bool {
			return path.Ext(part) != part || len(part) > len(".swift") || strings.Trim(part, ".") == ""
		})
		return !isProductName(name) && !isEndings || e.exists(t.path)
	case kind == match.Doubtful || isProductName(name) || path.Ext(name) != strings.ToLower(path.Ext(name)) || name[0] == '.' || len(name) <= len("a.h") || strings.ContainsAny(name, "()"):
		return e.exists(t.path) || t.lines != nil && !strings.ContainsAny(name, "()")
	}
	return strings.Contains(name, ".") || written == backtickForm || t.lines != nil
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
