package claim

import (
	"path"
	"strings"

	"github.com/assay-dev/assay/internal/read/transcript"
)

// A change is an edit without its text.
type change struct {
	Path     string `json:"path"`
	Cosmetic bool   `json:"cosmetic,omitempty"` // only comments and layout
	Created  bool   `json:"created,omitempty"`  // the session made the file
	Removed  bool   `json:"removed,omitempty"`
	// Do is the digest of the replacement, and Undo that of its reverse.
	Do   string `json:"do,omitempty"`
	Undo string `json:"undo,omitempty"`
}

func changeOf(e transcript.Edit, dir string) change {
	c := change{Path: resolve(dir, e.Path), Removed: e.Removed}
	if !e.Whole && classOf(c.Path) != document {
		c.Cosmetic = e.Old != e.New && meaning(e.Old, c.Path) == meaning(e.New, c.Path)
		c.Do, c.Undo = fingerprint(e.Old+"\x00"+e.New), fingerprint(e.New+"\x00"+e.Old)
	}
	return c
}

// meaning returns a piece of a file without its comments and layout. The piece may
// start anywhere, so what cannot be told from code is kept.
func meaning(text, file string) string {
	ext := strings.ToLower(path.Ext(file))
	indented := isOneOf(ext, ".py", ".pyi", ".yml", ".yaml")
	hashes := indented || isOneOf(ext, ".rb", ".sh", ".toml", ".ex", ".exs", ".pl", ".r", ".jl")
	if !hashes && classOf(file) != code {
		return text
	}
	var kept strings.Builder
	comma := false // one is held back
	for fresh, indent := true, 0; text != ""; {
		size, isCode := nextToken(text, hashes, fresh)
		switch token := text[:size]; {
		case token == "\n":
			fresh, indent = true, 0
		case isCode:
			if fresh && indented {
				kept.WriteString("\n" + strings.Repeat(" ", indent))
			}
			// A formatter adds or drops the comma before a closing bracket. In Python and Rust, (a,) is a tuple.
			if comma && (!isOneOf(token, ")", "]", "}") || token == ")" && isOneOf(ext, ".py", ".pyi", ".rs") && !fresh) {
				kept.WriteByte(',')
			}
			if comma = token == ","; !comma {
				kept.WriteString(token)
			}
			fresh = false
		case fresh:
			indent += size
		}
		text = text[size:]
	}
	if comma {
		kept.WriteByte(',')
	}
	return kept.String()
}

// nextToken measures the comment, string or single byte at the start of text, which is fresh at the start of a line.
func nextToken(text string, hashes, fresh bool) (size int, isCode bool) {
	starts := func(prefix string) bool { return strings.HasPrefix(text, prefix) }
	upTo := func(from int, end string, including int) int {
		if at := strings.Index(text[from:], end); at >= 0 {
			return from + at + including
		}
		return len(text)
	}
	switch c := text[0]; {
	case c == ' ', c == '\t', c == '\r', c == '\n':
		return 1, false
	case hashes && c == '#', !hashes && starts("//"):
		return upTo(1, "\n", 0), starts("//go:") || starts("#!")
	case !hashes && starts("/*"):
		return upTo(2, "*/", 2), false
	case !hashes && fresh && (starts("* ") || starts("*\n") || starts("*/")):
		return upTo(1, "\n", 0), false // inside a block comment
	case hashes && starts(`"""`):
		// A docstring starts its line; quotes that are not closed may be the end of one.
		return upTo(3, `"""`, 3), !fresh || !strings.Contains(text[3:], `"""`)
	case c == '`':
		return upTo(1, "`", 1), true
	case c == '"', c == '\'':
		for size = 1; size < len(text) && text[size] != c && text[size] != '\n'; size++ {
			if text[size] == '\\' {
				size++
			}
		}
		return min(size+1, len(text)), true
	}
	return 1, true
}
