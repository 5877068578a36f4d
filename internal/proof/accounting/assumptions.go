package accounting

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A Class says what kind of thing is assumed.
type Class uint8

// The classes, by an id's first letter. All but Unproven count as trust.
const (
	NoClass  Class = iota
	Platform       // P
	Progress       // G
	Validity       // V
	Unproven       // U or I
)

// ClassOf gives the class of an id such as P1 or V2a, or NoClass if it is no id.
func ClassOf(id string) Class {
	if id == "" || idLength(id) != len(id) {
		return NoClass
	}
	switch id[0] {
	case 'P':
		return Platform
	case 'G':
		return Progress
	case 'V':
		return Validity
	}
	return Unproven
}

// An Assumption is a declared id.
type Assumption struct {
	ID   string
	Line int // where it first stands in bold
}

// ParseAssumptions lists the ids that a document declares, once each, in reading order.
func ParseAssumptions(file *tree.File) ([]Assumption, error) {
	doc, err := markdown.Parse(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Path, err)
	}
	var assumptions []Assumption
	seen := map[string]bool{}
	for _, block := range doc.Blocks {
		for _, mark := range block.Marks {
			if mark.Kind != markdown.Strong {
				continue
			}
			for _, id := range declaredBy(block.Text[mark.Start:mark.End]) {
				if !seen[id] {
					seen[id] = true
					assumptions = append(assumptions, Assumption{id, file.LineAt(block.Offset(mark.Start))})
				}
			}
		}
	}
	return assumptions, nil
}

// declaredBy gives the ids that open a bold text, as in "P1.", "P1 (fsync)" or "P1, P2 and P3".
// One further on, as in "Progress for I12", is a mention.
func declaredBy(bold string) (ids []string) {
	for rest := strings.TrimLeft(bold, "([ "); ; {
		n := idLength(rest)
		if n == 0 {
			return ids
		}
		id, after := rest[:n], strings.TrimLeftFunc(rest[n:], unicode.IsSpace)
		rest = strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(after, ",/& \n"), "and"), " \n")
		// Invariants are numbered with I too, and "I12 holds only if" speaks of one.
		if next, _ := utf8.DecodeRuneInString(after); id[0] == 'I' && unicode.IsLetter(next) && idLength(rest) == 0 {
			return ids
		}
		ids = append(ids, id)
	}
}

// idLength measures the id that text starts with; 0 if that word is no id.
func idLength(text string) int {
	if text == "" || strings.IndexByte("PGVUI", text[0]) < 0 {
		return 0
	}
	n := len(text) - len(strings.TrimLeft(text[1:], "0123456789"))
	if n == 1 {
		return 0
	}
	if n < len(text) && 'a' <= text[n] && text[n] <= 'z' {
		n++
	}
	next, _ := utf8.DecodeRuneInString(text[n:])
	version := next == '.' && n+1 < len(text) && unicode.IsDigit(rune(text[n+1]))
	if version || unicode.IsLetter(next) || unicode.IsDigit(next) || strings.ContainsRune("_'’", next) {
		return 0
	}
	return n
}
