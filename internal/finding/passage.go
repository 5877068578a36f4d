package finding

import (
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/wording"
)

// A Passage is what a reader must see to settle a finding without opening a file.
// Only the text report and the page show passages, so a checker gathers them only when it is asked to.
type Passage struct {
	Role   Role
	Path   string `path:"root"`
	Commit string // in short, if the lines are not those on the disk
	Lines  []Line // in order, perhaps with gaps
	Words  string // stand in place of lines, for a text that has none
	Record int    // the line of the finding's own file that holds the words, if it is not the finding's
	// Versus is the quoted or earlier text with which the lines are compared.
	Versus *Passage
}

// A Role says why a passage is shown, and is its label.
type Role string

// The roles.
const (
	AsEvidence Role = "evidence" // what the message speaks of
	AsCited    Role = "cited"    // the cited lines, where the message speaks of others
	AsQuoted   Role = "quoted"   // code as the document gives it
	AsBefore   Role = "before"   // what stood there when the claim held
	AsRecorded Role = "recorded" // the whole text that a baseline has
	AsSource   Role = "source"   // the lines at which the finding itself stands
	AsMemory   Role = "memory"
	AsParent   Role = "parent"   // the record that a memory cites
	AsManifest Role = "manifest" // what is declared, in place of what the claim takes for granted
)

// A Line is a line of a passage, with its secrets masked.
type Line struct {
	Number int
	Text   string
	Cited  bool // the claim points at it
	Named  bool // the message does
}

// Around is how many lines of context a passage has on each side.
const Around = 3

// A line of context with more bytes than LongestContext is a bundle or a blob, and
// is Omitted, since all of it would have to be masked to show its start.
const (
	LongestContext = 4096
	Omitted        = "…"
)

// ClipLine shortens a line that is masked already, and keeps its indentation.
func ClipLine(text string) string {
	const longest = 240 // characters
	return wording.Clip(strings.TrimRightFunc(text, unicode.IsSpace), longest)
}
