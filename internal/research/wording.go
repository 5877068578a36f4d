package research

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/wording"
)

var (
	wordingDenial = memo.Regexp(`\b(no|not|never|without|nor|neither|none|nothing|cannot|absent|missing|zero)\b|n['’]t\b`)
	wordingCause  = memo.Regexp(`\b(because|since|due to|owing to|needs?|needed|requires?|required|blocked|gated|locked|denied|behind|` +
		`forbidden|unreachable|cannot|could not|would|out of scope|admins? only|admin-only|no (login|account|session|browser|access|lane|evidence)|40[123]|see)\b`)
)

// indexPhrase finds a phrase that is not part of a longer word, or gives -1.
func indexPhrase(text, phrase string) int {
	inWord := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for from := 0; phrase != ""; {
		i := strings.Index(text[from:], phrase)
		if i < 0 {
			break
		}
		start := from + i
		if !inWord(utf8.DecodeLastRuneInString(text[:start])) && !inWord(utf8.DecodeRuneInString(text[start+len(phrase):])) {
			return start
		}
		from = start + 1
	}
	return -1
}

func hasPhrase(text, phrase string) bool { return indexPhrase(text, phrase) >= 0 }

// deniedAt reports whether the clause around an offset is a negative one.
// It reads over line ends within a paragraph, so that wrapping changes nothing.
func deniedAt(text string, at int) bool {
	const reach = 200
	before, after := text[max(at-reach, 0):at], text[at:min(at+reach, len(text))]
	for _, stop := range []string{"\n\n", "\n-", "\n*", "\n#", "|", "{", "}"} {
		if i := strings.LastIndex(before, stop); i >= 0 {
			before = before[i+len(stop):]
		}
		after, _, _ = strings.Cut(after, stop)
	}
	before, after = strings.ReplaceAll(before, "\n", " "), strings.ReplaceAll(after, "\n", " ")
	for _, stop := range []string{". ", "; ", ", ", " but ", " and ", " which ", " that ", " then ", " — "} {
		if i := strings.LastIndex(before, stop); i >= 0 {
			before = before[i+len(stop):]
		}
		after, _, _ = strings.Cut(after, stop)
	}
	return wordingDenial().MatchString(strings.ToLower(before)) || wordingUndone().MatchString(strings.ToLower(after))
}

// wordingUndone denies the thing just named, as "a tap was not installed" does and "a tap saw no event" does not.
var wordingUndone = memo.Regexp(`\b(was|were|is|are|has|have)( not|n['’]t| never| absent| missing| skipped)\b|` +
	`\b(not|never) (installed|attempted|tried|run|used|present|found|called)\b|^\S+ ?: ?(no|none|false|absent)\b`)

// standingText is a block's text on one line, without what is struck out.
func standingText(block *markdown.Block) string {
	var out strings.Builder
	done := 0
	for _, mark := range block.Marks {
		if mark.Kind == markdown.Struck && mark.Start >= done {
			out.WriteString(block.Text[done:mark.Start])
			done = mark.End
		}
	}
	text := block.Text[done:]
	if done > 0 {
		text = out.String() + text
	}
	return strings.ReplaceAll(text, "\n", " ")
}

// sectionText is the prose and the rows of a section.
func sectionText(section *run.Section) string {
	var out strings.Builder
	for _, block := range section.Blocks {
		if block.Kind != markdown.Code {
			out.WriteString(standingText(block) + "\n")
		}
	}
	return out.String()
}

// A statement is a sentence or table cell of a document.
type statement struct {
	run.Place
	text, lower string
}

func (s statement) excerpt() finding.Excerpt {
	return finding.Excerpt{Path: s.Path, Line: s.Line, Text: wording.ClipLine(s.text, excerptLimit)}
}

// statementsOf yields what a document asserts in the blocks that hold one of some
// lower-case words. Code, headings and open questions assert nothing.
func statementsOf(doc *run.Doc, words ...string) iter.Seq[statement] {
	return func(yield func(statement) bool) {
		for _, block := range doc.Blocks {
			if block.Kind != markdown.Paragraph && block.Kind != markdown.Row {
				continue
			}
			text := standingText(block)
			if !strutil.ContainsAny(strings.ToLower(text), words...) ||
				block.Section != nil && strings.Contains(strings.ToLower(block.Section.Text), "open question") {
				continue
			}
			for cell := range strings.SplitSeq(text, " | ") {
				for sentence := range strings.SplitAfterSeq(cell, ". ") {
					if sentence = strings.TrimSpace(sentence); sentence == "" || strings.HasSuffix(sentence, "?") {
						continue
					}
					at := run.Place{Path: doc.Path, Line: lineOfStatement(doc, block, sentence)}
					if !yield(statement{at, sentence, strings.ToLower(sentence)}) {
						return
					}
				}
			}
		}
	}
}

func lineOfStatement(doc *run.Doc, block *markdown.Block, sentence string) int {
	const searched = 8 << 10 // keeps a paragraph of many sentences linear
	if block.Line != block.EndLine && len(block.Text) < searched {
		if i := strings.Index(strings.ReplaceAll(block.Text, "\n", " "), sentence); i >= 0 {
			return doc.File.LineAt(block.Offset(i))
		}
	}
	return block.Line
}

// accountText is what a summary says of its method and gaps, in lower case.
func accountText(s *run.Summary) string {
	parts := []string{s.MethodNote.Text, s.MethodField.Comment, s.StatusField.Comment}
	for _, gap := range s.Gaps {
		parts = append(parts, gap.Text)
	}
	for _, section := range lookupSections(s.Doc, "method") {
		parts = append(parts, sectionText(section))
	}
	return strings.ToLower(strings.ReplaceAll(strings.Join(parts, "\n"), "\n", "\n\n"))
}
