package research

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/sys/digest"
)

// minQuote is the fewest letters and digits in a quotation. Fewer are in any run by chance.
const minQuote = 8

// Quotes finds quotations in a run. Its answers and its proposal do not count,
// since assay writes quotations there.
type Quotes struct {
	files  []*run.File
	docs   []*run.Doc
	folded []string
	last   int // quotations come in runs from one file
}

// NewQuotes prepares to search a run. A file is folded when it is first searched.
func NewQuotes(r *run.Run) *Quotes {
	var q Quotes
	for _, file := range r.Files {
		if file.Text != nil && file.Name != AnswersFile && file.Name != run.ProposalFile {
			q.files = append(q.files, file)
		}
	}
	for _, doc := range r.Docs {
		if doc.Name != run.ProposalFile {
			q.docs = append(q.docs, doc)
		}
	}
	q.folded = make([]string, len(q.files))
	return &q
}

// fault says why a quotation does not count, or "". With a name it must be in that file.
func (q *Quotes) fault(quote, name string) string {
	letters := 0
	for _, r := range strings.ReplaceAll(quote, redactionMarker, "") {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			letters++
		}
	}
	switch {
	case letters == 0:
		return "it quotes nothing"
	case letters < minQuote:
		return "its quote is too short to check"
	case q.line(quote, name) > 0:
		return ""
	case name != "":
		return "its quote is not in that file of the run"
	}
	return "its quote is not in the run"
}

// line gives the line on which a quotation starts, or 0.
func (q *Quotes) line(quote, name string) int {
	// An excerpt may have been masked or cut, and then the words around the gap count.
	parts := strings.Split(quoteFold(strings.TrimSuffix(quote, "…")), quoteFold(redactionMarker))
	for n := range q.files {
		i := (q.last + n) % len(q.files)
		file := q.files[i]
		if name != "" && file.Name != name {
			continue
		}
		if q.folded[i] == "" {
			q.folded[i] = quoteFold(file.Text.Text)
		}
		at := indexAcrossGaps(q.folded[i], parts)
		if at < 0 {
			continue
		}
		q.last = i
		for offset, r := range file.Text.Text {
			if !quoteSkips(r) {
				if at -= utf8.RuneLen(r); at < 0 {
					return file.Text.LineAt(offset)
				}
			}
		}
	}
	return q.lineAsRead(parts, name)
}

// lineAsRead searches the text as excerpts give it: without links' targets and struck words.
func (q *Quotes) lineAsRead(parts []string, name string) int {
	for _, doc := range q.docs {
		if name != "" && doc.Name != name {
			continue
		}
		for _, block := range doc.Blocks {
			if indexAcrossGaps(quoteFold(block.Text), parts) >= 0 || indexAcrossGaps(quoteFold(run.TextOf(block)), parts) >= 0 {
				return block.Line
			}
		}
	}
	return 0
}

// maxQuoteGap is the most bytes that a masked secret stands for.
const maxQuoteGap = 8 << 10

// indexAcrossGaps finds the parts in order, each soon after the one before, or gives -1.
func indexAcrossGaps(text string, parts []string) int {
	if parts[0] == "" && len(parts) > 1 {
		return indexAcrossGaps(text, parts[1:])
	}
	for from := 0; from < len(text); from++ {
		at := strings.Index(text[from:], parts[0])
		if at < 0 {
			break
		}
		from += at
		rest, found := text[from+len(parts[0]):], true
		for _, part := range parts[1:] {
			gap := strings.Index(rest[:min(len(rest), maxQuoteGap+len(part))], part)
			if found = gap >= 0; !found {
				break
			}
			rest = rest[gap+len(part):]
		}
		if found {
			return from
		}
	}
	return -1
}

// quoteFold drops what wrapping and Markdown's marks add to the words.
func quoteFold(text string) string {
	return strings.Map(func(r rune) rune {
		if quoteSkips(r) {
			return -1
		}
		return r
	}, text)
}

func quoteSkips(r rune) bool {
	switch r {
	case '*', '_', '`', '>', '|', '\\', '#':
		return true
	}
	return unicode.IsSpace(r)
}

// answerDigest keys an answer by its inputs, however they are wrapped. Stored
// answers depend on it and on quoteFold, so neither may change within a version.
func answerDigest(rule, name string, texts ...string) string {
	input := append(append([]byte(rule), 0), name...)
	for _, text := range texts {
		input = append(append(input, 0), quoteFold(text)...)
	}
	return digest.Short(input, 16)
}
