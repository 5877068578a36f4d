// Package finding is the vocabulary that checkers and reports share.
//
// A Rule is a value that lives beside the code that raises it, and a Finding names it by id, so
// no list of all rules exists here. A finding's identity leaves out its line, which lets a
// baseline survive edits. The assay:ignore directive is parsed here for every kind of file.
package finding

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/digest"
)

// A Finding is one problem at one place. Checkers give paths from the root,
// with forward slashes. The driver masks their secrets, but cannot know
// one that was cut in two, so a checker masks a text before it clips it.
type Finding struct {
	Rule     string
	Severity Severity
	Path     string
	Line     int // from 1
	// Column and EndColumn count code points from 1, the end excluded. Zero means the whole line.
	Column, EndColumn int
	// CitedAt is the line of the citation, if the finding stands at a token. A suppression of either line covers it.
	CitedAt int

	Message  string    // one line; complete without the fields below
	Claim    string    // the words that were checked
	Evidence *Excerpt  // what the evidence holds instead
	Passages []Passage // the same at more length, for people
	Advice   string    // what to do in this case
	Data     any       // the rule's own struct, with JSON tags; may be nil

	// Cause is the same for findings that one fact explains, such as a file that is gone. Reports for people fold them.
	Cause string
	// InRecord says that the document speaks of its own day, so that fewer will act on it. Such findings are shown last.
	InRecord bool
	// Private says that the file is the user's own and was read unasked. A baseline is shared, so it gets neither its path nor its words.
	Private bool

	// Subject tells this finding from others of its rule in its file. It holds
	// no line number, so that the identity survives edits elsewhere.
	Subject string
}

// An Excerpt is a little text from the evidence.
type Excerpt struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

// A Skip is something that could not be checked, with the reason.
type Skip struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Identity names the finding across runs, whatever its line and however its
// claim is wrapped. Path must still be relative to the root.
func (f Finding) Identity() string {
	text := make([]byte, 0, 256) // on the stack
	text = append(append(text, f.Rule...), 0)
	text = append(append(text, f.Path...), 0)
	start := len(text)
	for word := range strings.FieldsSeq(cmp.Or(f.Subject, f.Claim, f.Message)) {
		if len(text) > start {
			text = append(text, ' ')
		}
		text = append(text, word...)
	}
	return digest.Short(text, 24)
}

// Sort puts findings in the one order in which they are ever shown.
func Sort(findings []Finding) { slices.SortStableFunc(findings, Compare) }

// Compare orders findings by place, then rule, then message.
func Compare(a, b Finding) int {
	if byPath := strings.Compare(a.Path, b.Path); byPath != 0 {
		return byPath
	}
	if byPlace := cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column)); byPlace != 0 {
		return byPlace
	}
	return cmp.Or(strings.Compare(a.Rule, b.Rule), strings.Compare(a.Message, b.Message))
}

// ComparePointers is Compare, but copies nothing in the usual case.
func ComparePointers(a, b *Finding) int {
	if a.Line != b.Line && a.Path == b.Path {
		return a.Line - b.Line
	}
	return Compare(*a, *b)
}

// Occurrence tells a finding from others with its identity, within one version of its file.
func (f Finding) Occurrence() string { return fmt.Sprintf("%d:%d %s", f.Line, f.Column, f.Identity()) }
