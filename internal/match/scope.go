package match

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/token"
)

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// findParents reads scopes from indentation, which works for any language, and sections from Markdown headings.
func (f *File) findParents() []int {
	type scope struct{ line, depth int }
	parents := make([]int, f.LineCount()+1)
	sections := markdown.IsDocument(f.Path)
	if f.Type == Prose && !sections {
		return parents
	}
	var open []scope
	for n := 1; n < len(parents); n++ {
		line := f.Line(n)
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
	return line == "" || line == "*" || strutil.HasAnyPrefix(line, "//", "/*", "* ", "*/", "#", "@", "<!--")
}

// Declares reports whether a line introduces a name, rather than using it.
func (f *File) Declares(n int, name string) bool {
	line := token.CodeWithoutComment(f.Line(n))
	at := token.CodeIndex(line, name)
	if len(at) == 0 {
		return false
	}
	before, after := line[:at[0].Start], strings.TrimLeft(line[at[0].End:], " ")
	words := prose.Words(before)
	if len(words) == 0 {
		takesBlock := strings.HasSuffix(f.Path, ".kt") || strings.HasSuffix(f.Path, ".swift") // as any call may there
		return strings.HasPrefix(after, "(") && strings.HasSuffix(after, "{") && !strings.Contains(after, "=>") && !takesBlock ||
			indentOf(f.Line(n)) <= 1 && strings.HasPrefix(after, "= ")
	}
	if last := words[len(words)-1]; opensDeclaration([]byte(last)) || last == "let" || last == "var" || last == "val" {
		return strings.HasSuffix(before, " ") && words[0] != "import" && !strings.HasSuffix(before, " { ")
	}
	switch words[0] {
	case "func":
		return strings.HasSuffix(before, ") ") && strings.Count(before, "(") == 1
	case "public", "private", "protected", "internal", "override", "static", "async", "export", "void":
		return !strings.ContainsAny(before, "(=") && strutil.HasAnyPrefix(after, "(", "=", ";", "<", "{")
	case "def":
		return strings.HasSuffix(before, "self.")
	}
	return false
}

// DeclaresName reports whether any line declares a name.
func (f *File) DeclaresName(name string) bool {
	return len(f.declarations(name)) > 0
}

// ScopeAt returns a line with the block that it opens.
func (f *File) ScopeAt(line int) Range {
	scope, parents := Range{line, line}, f.parents()
	for n := line + 1; n < len(parents); n++ {
		if strings.TrimSpace(f.Line(n)) == "" {
			continue
		}
		if parents[n] < line {
			break
		}
		scope.To = n
	}
	return scope
}

// CodeFrom returns the first line of a range that is not blank or a comment.
func (f *File) CodeFrom(r Range) int {
	for r.From < r.To && isDecoration(f.Line(r.From)) {
		r.From++
	}
	return r.From
}

// declarations returns the lines that declare a name.
func (f *File) declarations(name string) []int {
	return slices.DeleteFunc(slices.Clone(f.LinesOfName(name)), func(n int) bool { return !f.Declares(n, name) })
}
