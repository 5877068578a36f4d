package token

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"
)

// Code is source text prepared for finding snippets in it, however either is
// indented, wrapped or quoted.
type Code struct {
	squeezed string
	starts   []int // where each line begins in squeezed
}

// NewCode prepares a text.
func NewCode(text string) *Code {
	s := codeSqueezer{out: make([]byte, 0, len(text))}
	code := &Code{starts: make([]int, 0, strings.Count(text, "\n")+1)}
	for line := range strings.Lines(text) {
		code.starts = append(code.starts, len(s.out))
		s.write(line)
	}
	code.squeezed = unsafe.String(unsafe.SliceData(s.out), len(s.out)) // nothing else holds the bytes
	return code
}

// Lines returns the line, from 1, on which each occurrence of the snippet begins.
func (c *Code) Lines(snippet string) []int {
	var s codeSqueezer
	s.write(strings.TrimRight(snippet, " \t;,{:"))
	var lines []int
	for _, at := range codeIndex(inSqueezed, c.squeezed, string(s.out)) {
		line := sort.SearchInts(c.starts, at.Start+1)
		if len(lines) == 0 || lines[len(lines)-1] != line {
			lines = append(lines, line)
		}
	}
	return lines
}

// A codeSqueezer drops all white space but one blank between two words, and makes quotes and dashes alike.
type codeSqueezer struct {
	out         []byte
	word, blank bool
}

func (s *codeSqueezer) write(text string) {
	out, inWord, blank := s.out, s.word, s.blank
	for i := 0; i < len(text); {
		if asciiLetter(text[i]) && !blank { // most of any code
			start := i
			for i < len(text) && asciiLetter(text[i]) {
				i++
			}
			out, inWord = append(out, text[start:i]...), true
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		i += size
		word := false
		switch {
		case r <= ' ', r >= utf8.RuneSelf && unicode.IsSpace(r):
			blank = true
			continue
		case r == '\'', r == '`', '‘' <= r && r <= '”':
			r = '"'
		case r == '‐', r == '‑', r == '−':
			r = '-'
		default:
			word = isCodeRune(r)
		}
		if word && inWord && blank {
			out = append(out, ' ')
		}
		out, inWord, blank = utf8.AppendRune(out, r), word, false
	}
	s.out, s.word, s.blank = out, inWord, blank
}

// A CodeLine is a line of a quoted snippet that is worth looking for.
type CodeLine struct {
	Text  string
	Index int // among all the snippet's lines, from 0
}

// CodeLines returns the lines of a snippet that say something, without the
// comments, gutters and ellipses that people add when they quote. Elided reports an ellipsis.
func CodeLines(snippet string) (lines []CodeLine, elided bool) {
	const shortest = 6 // anything shorter stands in every file
	index := -1
	for line := range strings.Lines(snippet) {
		index++
		line = strings.TrimSpace(line)
		if before, gap := codeEllipsis(line); gap {
			line, elided = before, true
		}
		line = CodeWithoutComment(codeWithoutGutter(line))
		if len(line) >= shortest && len(Identifiers(line)) > 0 {
			lines = append(lines, CodeLine{Text: line, Index: index})
		}
	}
	return lines, elided
}

// codeEllipsis cuts a line at an ellipsis that is not a spread or a variadic parameter.
func codeEllipsis(line string) (string, bool) {
	if before, _, ok := strings.Cut(line, "…"); ok {
		return before, true
	}
	before, after, ok := strings.Cut(line, "...")
	if !ok || (after != "" && isCodeRune(rune(after[0]))) {
		return line, false
	}
	return before, true
}

// codeWithoutGutter drops a line number such as "12: " or "12 | ".
func codeWithoutGutter(line string) string {
	rest := strings.TrimLeft(line, "0123456789")
	if len(rest) == len(line) {
		return line
	}
	for _, gutter := range []string{": ", " |", "|", "\t", "→", "  "} {
		if code, ok := strings.CutPrefix(rest, gutter); ok {
			return strings.TrimSpace(code)
		}
	}
	return line
}

// CodeWithoutComment returns a line trimmed and without its comment, in the syntax of the common languages.
func CodeWithoutComment(line string) string {
	if line = strings.TrimSpace(line); !mayHaveComment(line) {
		return line
	}
	line = " " + line + " "
	if strings.HasPrefix(line, " * ") || strings.HasPrefix(line, " */") {
		return ""
	}
	for _, opener := range []string{" //", "\t//", " # ", " /*", " <!--", " -- ", " ←", " <-- "} {
		if code, _, ok := strings.Cut(line, opener); ok && strings.Count(code, `"`)%2 == 0 {
			line = code
		}
	}
	return strings.TrimSpace(line)
}

// mayHaveComment reports whether a word of a line starts as a comment does. Few do, and one pass tells.
func mayHaveComment(line string) bool {
	for i := range len(line) {
		switch line[i] {
		case '/', '#', '<', '-', '*', "←"[0]:
			if i == 0 || line[i-1] <= ' ' {
				return true
			}
		}
	}
	return false
}
