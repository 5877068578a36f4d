package jsscan

import (
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/tree"
)

const directivePrefix = "assay:"

// A directive is text that looks like a comment addressed to assay, but may be in a string.
type directive struct {
	start int // of the comment or, inside a block comment, of the line's text
	text  string
	tag   string
}

// tagDirectives overwrites the start of each directive with a tag of the same length.
// esbuild keeps strings and drops comments, so a tag that survives in a literal was no comment.
func tagDirectives(text string) (string, []directive) {
	var directives []directive
	var tagged strings.Builder
	copied := 0
	for at := 0; ; at += len(directivePrefix) {
		n := strings.Index(text[at:], directivePrefix)
		if n < 0 {
			break
		}
		at += n
		if d, ok := directiveAt(text, at); ok && len(directives) < 1<<16 {
			d.tag = fmt.Sprintf("Q$%04x", len(directives))
			directives = append(directives, d)
			tagged.WriteString(text[copied:at])
			tagged.WriteString(d.tag)
			copied = at + len(d.tag)
		}
	}
	if copied == 0 {
		return text, nil
	}
	return tagged.String() + text[copied:], directives
}

func directiveAt(text string, at int) (directive, bool) {
	rest, _, _ := strings.Cut(text[at:], "\n")
	if !strings.HasPrefix(rest, detrule.Mark) && !strings.HasPrefix(rest, finding.DirectivePrefix) {
		return directive{}, false
	}
	lineStart := strings.LastIndexByte(text[:at], '\n') + 1
	before := strings.TrimSpace(text[lineStart:at])
	opener := strings.TrimRight(before, "*")
	if !strings.HasSuffix(before, "//") {
		rest, _, _ = strings.Cut(rest, "*/")
	}
	switch {
	case before == "*", strings.Trim(before, "/*") == "" && len(before) > 1:
		return directive{start: lineStart, text: rest}, true
	case strings.HasPrefix(before, "//"), strings.HasPrefix(before, "* "), strings.HasPrefix(before, "/*") && !strings.Contains(before, "*/"):
		return directive{}, false // a comment about directives
	}
	return directive{start: at, text: rest}, strings.HasSuffix(before, "//") || opener != before && strings.HasSuffix(opener, "/")
}

// comments keeps the directives that are in no literal.
func (p *program) comments(directives []directive) []directive {
	if len(directives) == 0 {
		return nil
	}
	var literals strings.Builder
	for i, t := range p.tokens {
		if t.kind != kindWord && strings.Contains(p.text(i), "Q$") {
			literals.WriteString(p.text(i))
		}
	}
	var comments []directive
	for _, d := range directives {
		if !strings.Contains(literals.String(), d.tag) {
			comments = append(comments, d)
		}
	}
	return comments
}

// ignores reads the suppressions. One after code covers its line; one on its own also covers the next line of code.
func ignores(file *tree.File, comments []directive) []finding.Suppression {
	var all []finding.Suppression
	for _, comment := range comments {
		ignore, ok := detrule.ParseIgnore("//" + comment.text)
		if !ok {
			continue
		}
		line := file.LineAt(comment.start)
		ignore.Line, ignore.From, ignore.To = line, line, line
		if before := strings.TrimSpace(file.Text[file.LineStart(line):comment.start]); before == "" || before == "{/*" {
			ignore.To = lastCovered(file, line)
		}
		all = append(all, ignore)
	}
	return all
}

// lastCovered gives the first line of code after a comment or, if that opens an import, the import's last.
func lastCovered(file *tree.File, line int) int {
	for line++; line < file.LineCount(); line++ {
		text := strings.TrimSpace(file.Line(line))
		if text != "" && !strings.HasPrefix(text, "//") && !strings.HasPrefix(text, "/*") && !strings.HasPrefix(text, "*") {
			break
		}
	}
	if text := file.Line(line); strings.HasPrefix(text, "import ") && strings.Contains(text, "{") {
		for line < file.LineCount() && !strings.Contains(file.Line(line), "}") {
			line++
		}
	}
	return line
}

// IsMarked reports whether a comment makes the file a root. In a file that does
// not parse, whatever looks like the mark counts, so that the fault is reported.
func IsMarked(file *tree.File) bool {
	if !strings.Contains(file.Text, detrule.Mark) {
		return false
	}
	text, directives := tagDirectives(file.Text)
	if code, _, err := compile(file.Path, text); err == nil {
		compiled := lex(code)
		directives = compiled.comments(directives)
	}
	for _, d := range directives {
		if detrule.IsMark("//" + d.text) {
			return true
		}
	}
	return false
}
