package proposal

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/run"
)

// A section is one of the proposal's six. With a name, its body is a block
// that every write renews. Without, the body only starts a section that is missing.
type section struct {
	title, opens string // its heading, and the words by which another's heading is known
	name, body   string
	replaces     string // a block whose place it takes
}

func (s section) byLoop() bool { return s.name == loopBlock || s.name == fixesBlock }

// seal tells whether anyone has written in a block. A formatter's padding does not break it, nor does a row's flip.
func seal(body string) string {
	body = strings.NewReplacer("APPLIED", "PROPOSED", "REJECTED", "PROPOSED").Replace(body)
	sum := sha256.Sum256([]byte(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune(`-\`, r) {
			return -1
		}
		return r
	}, body)))
	return fmt.Sprintf("(%x)", sum[:4])
}

func (s section) block() string {
	if s.name == "" {
		return s.body
	}
	writer := "assay score --write"
	if s.byLoop() {
		writer = "assay loop"
	}
	return fmt.Sprintf("%s%s %s: `%s` renews this block, so write outside it -->\n\n%s\n%s%s -->\n",
		research.BlockBegin, s.name, seal(s.body), writer, s.body, research.BlockEnd, s.name)
}

func sectionEdits(doc *run.Doc, text string, sections []section) (edits []tree.Edit, err error) {
	find := func(s section) *run.Section {
		if doc == nil {
			return nil
		}
		return doc.Section(s.opens)
	}
	for i, s := range sections {
		if start, name := s.existing(text); start >= 0 {
			edit, err := renew(text, start, name, s)
			if err != nil {
				return nil, err
			}
			edits = append(edits, edit)
			continue
		}
		at, added := len(text), "## "+s.title+"\n\n"+s.block()
		switch own := find(s); {
		case own != nil && s.name == "", own == nil && lineStarting(text, 0, "## "+s.title) >= 0 && s.name == "":
			continue
		case own != nil:
			at, added = own.End, s.block()
			// Another of the six may be written as a subsection of this one.
			for _, other := range sections {
				if inner := find(other); inner != nil && inner.Start > own.Start {
					at = min(at, inner.Start)
				}
			}
		default:
			for _, later := range sections[i+1:] {
				if next := find(later); next != nil {
					at = min(at, next.Start)
				}
			}
		}
		edits = append(edits, paragraphAt(text, at, added, edits))
	}
	return edits, nil
}

// existing gives the start and the name of the block that s renews, or -1.
func (s section) existing(text string) (int, string) {
	for _, name := range []string{s.name, s.replaces} {
		if start := lineStarting(text, 0, research.BlockBegin+name+" "); start >= 0 && name != "" {
			return start, name
		}
	}
	return -1, ""
}

// paragraphAt inserts text with a blank line on each side that has text.
func paragraphAt(text string, at int, added string, earlier []tree.Edit) tree.Edit {
	before := text[:at]
	if n := len(earlier); n > 0 && earlier[n-1].End == at {
		before = earlier[n-1].New
	}
	switch {
	case before != "" && !strings.HasSuffix(before, "\n"):
		added = "\n\n" + added
	case !strings.HasSuffix(before, "\n\n"):
		added = "\n" + added
	}
	if at < len(text) {
		added += "\n"
	}
	return tree.Edit{Start: at, End: at, New: added}
}

// renew replaces the block at start. One that was edited, or an earlier loop's, is kept below the new one, as history.
func renew(text string, start int, name string, s section) (tree.Edit, error) {
	closing := lineStarting(text, start, research.BlockEnd+name+" ")
	if next := lineStarting(text, lineEnd(text, start), research.BlockBegin); closing < 0 || next >= 0 && next < closing {
		return tree.Edit{}, fmt.Errorf("line %d opens a block, and its last line, %s%s -->, is gone", 1+strings.Count(text[:start], "\n"), research.BlockEnd, name)
	}
	edit := tree.Edit{Start: start, End: lineEnd(text, closing), New: s.block()}
	switch opening, body := text[start:lineEnd(text, start)], text[lineEnd(text, start):closing]; {
	case strings.Contains(opening, seal(s.body)):
		edit.New = text[edit.Start:edit.End] // nothing is new, so even an edited one stays
	case !strings.Contains(opening, seal(body)):
		edit.New += folded("An earlier version of this block, which was edited", body)
	case s.byLoop() && name == s.name:
		// Its markers keep it from being read as the run's own account.
		edit.New += folded("An earlier loop", research.BlockBegin+"history -->\n"+body+research.BlockEnd+"history -->")
	}
	return edit, nil
}

func folded(summary, body string) string {
	return "\n<details>\n<summary>" + summary + "</summary>\n\n" + strings.TrimSpace(body) + "\n\n</details>\n"
}

// lineStarting finds the first line at or after from that opens with prefix, or gives -1.
func lineStarting(text string, from int, prefix string) int {
	for line := range strings.Lines(text[from:]) {
		if strings.HasPrefix(line, prefix) {
			return from
		}
		from += len(line)
	}
	return -1
}

func lineEnd(text string, at int) int {
	if n := strings.IndexByte(text[at:], '\n'); n >= 0 {
		return at + n + 1
	}
	return len(text)
}
