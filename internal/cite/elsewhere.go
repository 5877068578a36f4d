package cite

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/own"
	"github.com/assay-dev/assay/internal/token"
)

// The search for an absent token is a courtesy, so it is bounded: it reads the files
// nearest to the cited one first, and more of them for a quotation than for a name.
const (
	mostFilesForName      = 60
	mostFilesForQuotation = 5000
)

// A whereabouts is where a token stands.
type whereabouts struct {
	file *evidence
	line int
}

// findElsewhere looks in other files for the token that a cited file lacks.
func (j *judge) findElsewhere(o outcome) whereabouts {
	if o.verdict != TokenAbsent || o.sought == nil {
		return whereabouts{}
	}
	sought, src, limit := o.sought[0], j.sourceOf(o), mostFilesForQuotation
	l, _ := newLiteral(sought)
	var needle string
	switch {
	case o.quoted:
		needle = slices.MaxFunc(append(strings.FieldsFunc(sought, func(r rune) bool { return !isWordRune(r) }), ""), func(a, b string) int { return len(a) - len(b) })
		_, first := utf8.DecodeRuneInString(needle)
		needle = needle[first:] // the first letter may differ in case
	case len(l.keys) > 0 && l.distinctive():
		needle, limit = l.keys[0], mostFilesForName
	default:
		return whereabouts{}
	}

	var mention whereabouts
	for _, name := range j.neighbours(o.path, limit) {
		if name == j.File.Path || !o.quoted && markdown.IsDocument(name) && !markdown.IsDocument(o.path) {
			continue
		}
		if file, err := src.Read(name); err != nil || !token.MayHold(file.Text, needle) {
			continue
		}
		file, _ := j.read(src, name)
		if o.quoted {
			if match := file.text.Quote(sought); match.Outcome == token.QuoteExact {
				return whereabouts{file, file.LineAt(match.Spans[0].Start)}
			}
			continue
		}
		lines, byKey := file.linesOfLiteral(l)
		if l.isName() {
			lines = byKey
		}
		for _, line := range lines {
			if !l.isName() || file.declares(line, needle) {
				return whereabouts{file, line}
			}
			mention = cmp.Or(mention, whereabouts{file, line})
		}
	}
	return mention
}

// neighbours lists the text files most related to one: those that the document names, then those nearest in the tree.
func (j *judge) neighbours(cited string, limit int) []string {
	var names []string
	seen := map[string]bool{cited: true}
	add := func(name string) {
		if kind := typeOf(name); !seen[name] && kind != binaryType && kind != unknownType && !own.IsState(name) && len(names) < limit {
			names, seen[name] = append(names, name), true
		}
	}
	for _, written := range j.paths {
		if matches := j.work.endingIn(written); len(matches) == 1 {
			add(matches[0])
		}
	}
	files := j.work.Files()
	for folder := cited; folder != "." && len(names) < limit; {
		folder = path.Dir(folder)
		prefix := strings.TrimPrefix(folder+"/", "./")
		start, _ := slices.BinarySearch(files, prefix)
		for _, name := range files[start:] {
			if !strings.HasPrefix(name, prefix) || len(names) == limit {
				break
			}
			add(name)
		}
	}
	return names
}
