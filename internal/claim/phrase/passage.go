package phrase

import (
	"cmp"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/read/markdown"
)

// A passage is a line of prose, a list item or a table row, with the lines that it was wrapped onto.
type passage struct {
	text         string
	offset, line int
	boxed        bool // it follows a ticked box
	stance       stance
	vouching     vouching // of the heading over an item
}

// passages yields the writer's own statements: no code block, quotation, comment or unticked box.
func passages(text string) iter.Seq[passage] {
	return func(yield func(passage) bool) {
		s := splitter{text: text, offset: len(text) - len(strings.TrimPrefix(text, "\ufeff"))}
		for line := range strings.Lines(text[s.offset:]) {
			if ended := s.take(line); ended.text != "" && !yield(ended) {
				return
			}
		}
		if s.open.text != "" {
			yield(s.outline.place(s.open))
		}
	}
}

type splitter struct {
	text         string
	offset, line int
	open         passage // the next line may go on with it
	latest       string  // the last passage with no tick that ended
	outline      outline
	aside        asides
}

// take reads a line, and returns the passage that it ends, if any.
func (s *splitter) take(line string) (ended passage) {
	start, end := s.offset, s.offset+len(strings.TrimRightFunc(line, unicode.IsSpace))
	s.offset += len(line)
	s.line++
	bare := strings.TrimSpace(line)
	body, item := cutMarker(bare)
	skipped := s.aside.covers(body) && !s.framesResult(body) || strings.HasPrefix(body, ">")
	if !skipped && !item && wraps(s.open.text, body) {
		s.open.text = s.text[s.open.offset:end]
		return ended
	}
	if s.open.text != "" {
		ended, s.open = s.outline.place(s.open), passage{}
	}
	if !startsWithTick(ended.text) {
		s.latest = cmp.Or(ended.text, s.latest)
	}
	indent := end - len(bare) - start
	if code := !item && !s.outline.inList && (indent >= 4 || line[0] == '\t'); skipped || code && body != "" || unticked(body) {
		s.outline.inList, s.outline.filled = s.outline.inList || item, true
		return ended
	}
	boxed := strings.HasPrefix(body, "[x]") || strings.HasPrefix(body, "[X]")
	if boxed {
		body = strings.TrimSpace(body[len("[x]"):])
	}
	s.open = passage{text: body, offset: end - len(body), line: s.line, boxed: boxed}
	s.outline.item, s.outline.indent = item || strings.HasPrefix(body, "|") || startsWithTick(body), indent
	return ended
}

// framesResult reports whether a line of a code block is the writer's own summary: "✅ …" under a title such as "Results".
func (s *splitter) framesResult(line string) bool {
	const longestTitle = 40
	if !strings.HasPrefix(line, "✅") || s.aside.inComment || len(s.latest) > longestTitle {
		return false
	}
	title := strings.ToLower(s.latest)
	return strings.Contains(title, "results") || strings.Contains(title, "verification") || strings.Contains(title, "status")
}

func unticked(line string) bool {
	first, _ := utf8.DecodeRuneInString(line)
	return strings.HasPrefix(line, "[ ]") || strings.ContainsRune("☐⬜🔲⏳", first)
}

// wraps reports whether a line goes on with the sentence before it, as in a commit message.
func wraps(before, line string) bool {
	const shortestWrapped = 45
	first, _ := utf8.DecodeRuneInString(line)
	last := before[strings.LastIndexByte(before, '\n')+1:]
	if last == "" || line == "" || last[0] == '#' || strings.ContainsAny(last[len(last)-1:], ".!?:|") {
		return false
	}
	lastWord := strings.ToLower(last[strings.LastIndexByte(last, ' ')+1:])
	return len(last) >= shortestWrapped && unicode.IsLower(first) || (conditions + modals + " that the and ").has(lastWord)
}

// cutMarker removes a list's bullet or number. A terminal shows a bullet as a dot.
func cutMarker(line string) (body string, item bool) {
	if body, item = strings.CutPrefix(line, "• "); !item {
		body, item = markdown.CutListMarker(line)
	}
	return strings.TrimSpace(body), item
}

// asides follows fenced code and HTML comments from line to line.
type asides struct {
	fence     markdown.Fence
	inComment bool
}

func (a *asides) covers(line string) bool {
	if a.inComment || a.fence.Closer() == "" && strings.HasPrefix(line, "<!--") {
		a.inComment = !strings.Contains(line, "-->")
		return true
	}
	// Code between fences on one line is no statement either.
	return a.fence.Next(line) != markdown.Outside || markdown.FenceRun(line) != ""
}
