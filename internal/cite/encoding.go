package cite

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
)

// A document that is not in UTF-8 has unknown characters in its paths, as in its words.

const unknown = text.Unknown

// spelledOut gives a path with each name that has unknown characters as the tree spells it, where only one name fits.
func (j *judge) spelledOut(written string) string {
	if !text.HasUnknown(written) {
		return written
	}
	names := strings.Split(written, "/")
	for i, name := range names {
		if !text.HasUnknown(name) {
			continue
		}
		ask := func(x *nameIndex) []string { return x.fitting(name) }
		fitting := j.work.find(ask)
		if len(fitting) == 0 && j.named != nil {
			fitting = j.named.find(ask)
		}
		if len(fitting) > 0 && !slices.ContainsFunc(fitting, func(file string) bool { return path.Base(file) != path.Base(fitting[0]) }) {
			names[i] = path.Base(fitting[0])
		}
	}
	return strings.Join(names, "/")
}

// asWritten gives a new path with the names that the old one has too spelt as they are there, so that their bytes are kept.
func asWritten(name, old string) string {
	names := strings.Split(name, "/")
	for written := range strings.FieldsFuncSeq(old, func(r rune) bool { return r == '/' || r == '\\' }) {
		if i := slices.IndexFunc(names, func(name string) bool { return text.Wildcard{}.Equal(name, written) }); i >= 0 {
			names[i] = written
		}
	}
	return strings.Join(names, "/")
}

// wordEnd cuts a word at an unknown character that parts a real path from other text, as a dash would.
func (e *extractor) wordEnd(all string, word span.Span) int {
	isReal := func(start, end int) bool {
		part := trimPunctuation(all, span.Of(start, end))
		t, _, _ := parseTarget(all[part.Start:part.End])
		return strings.Trim(t.path, "./") != "" && e.exists(t.path)
	}
	if written := all[word.Start:word.End]; !text.HasUnknown(written) || len(written) > longestCitation || !mayBePath(written, false) || isReal(word.Start, word.End) {
		return word.End
	}
	for at := word.Start; at < word.End; at++ {
		if strings.HasPrefix(all[at:], unknown) && (isReal(word.Start, at) || isReal(at+len(unknown), word.End)) {
			return at
		}
	}
	return word.End
}

// sameAnchor compares names that were reduced to their letters and digits.
func sameAnchor(a, b string) bool { return text.Wildcard{Optional: true}.Equal(a, b) }

// isIllegible reports whether a quotation is empty, or in a script of which no character was read.
func isIllegible(quoted string) bool {
	return quoted == "" || text.HasUnknown(quoted) && !strings.ContainsFunc(quoted, unicode.IsLetter)
}

// withUnknownMarks gives a quotation's words with those of its marks that were unknown characters and touch
// a small letter. They were taken for marks by their place alone, and the source may show them to be letters.
func (p *page) withUnknownMarks(block *markdown.Block, quoted span.Span, words string) string {
	wasUnknown := func(at int) bool {
		return strings.HasPrefix(p.File.Text[min(block.Offset(at), len(p.File.Text)):], unknown)
	}
	if first, _ := utf8.DecodeRuneInString(words); unicode.IsLower(first) && wasUnknown(quoted.Start) {
		words = unknown + words
	}
	if last, _ := utf8.DecodeLastRuneInString(words); unicode.IsLetter(last) && wasUnknown(max(0, quoted.End-len(unknown))) {
		words += unknown
	}
	return words
}

// opensWithLetter reports whether the file shows that what opens a quotation is the first letter of a word, as in "Émile".
func (w weighing) opensWithLetter(quotation string) bool {
	word, _, _ := strings.Cut(quotation, " ")
	rest, doubtful := strings.CutPrefix(word, unknown)
	return doubtful && !token.StopWord(rest) && slices.ContainsFunc(token.CodeIndex(w.Text, word), func(at span.Span) bool {
		first, _ := utf8.DecodeRuneInString(w.Text[at.Start:])
		return prose.IsWordRune(first)
	})
}
