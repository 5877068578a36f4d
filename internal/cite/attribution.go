package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
)

// supportedSentence returns the sentence that a citation is evidence for: its own,
// or the one before if its own says no more than "Source:" or "See".
func (p *page) supportedSentence(r *reference, place use) span.Span {
	block := place.block
	sentence := p.sentenceAt(block, place.at.Start)
	if sentence.Start == 0 || block != r.block || r.fenced() || sentence.End-sentence.Start > longestCitation {
		return sentence
	}
	words := lowerWords(p.prose(block, sentence))
	// Without lines, "See" offers further reading.
	if len(words) != 1 || !isSourceLabel(words[0]) && (words[0] != "see" || r.lines == nil) {
		return sentence
	}
	previous := p.sentenceAt(block, sentence.Start-1)
	if len(p.within(block, previous)) == 0 && strings.HasSuffix(strings.TrimRight(block.Text[previous.Start:previous.End], "\"” \n"), ".") {
		sentence.Start = previous.Start
	}
	return sentence
}

func isSourceLabel(word string) bool {
	return word == "source" || word == "sources" || word == "evidence" || word == "ref"
}

// signsOff reports whether a citation of lines closes a statement, after "see", "is ... in" or a dash, or in a cell of its own.
func signsOff(r *reference, before, after string) bool {
	if r.lines == nil || len(lowerWords(after)) > 0 {
		return false
	}
	words, before := lowerWords(before), strings.TrimSpace(before)
	return len(words) > 1 && (words[len(words)-1] == "see" || words[len(words)-1] == "in" && r.isOneLine() && slices.ContainsFunc(words, isCopula) ||
		strings.HasSuffix(before, "—") || strings.HasSuffix(before, "–") ||
		r.block.Kind == markdown.Row && strings.HasSuffix(before, "|"))
}

// heads reports whether a citation of one line opens a statement, as in "a.go:12: the limit is 5".
func heads(r *reference, before, after string) bool {
	return r.isOneLine() && strings.TrimSpace(before) == "" &&
		skipAny(after, 0, ": ", " - ", " — ", " – ") > 0 && slices.ContainsFunc(lowerWords(after), isCopula)
}

func isCopula(word string) bool {
	return word == "is" || word == "are" || word == "was" || word == "were"
}

// linksEvidence reports whether a link is written as [1], or has a statement for its text.
func linksEvidence(r *reference) bool {
	label := strings.Trim(r.block.Text[r.at.Start:r.at.End], "[]")
	return r.form == linkForm && label != "" && (skipDigits(label, 0) == len(label) ||
		strings.Contains(label, " ") && slices.ContainsFunc(lowerWords(label), isCopula))
}

// givesSource reports whether the words before a citation present it as evidence.
func givesSource(before string) bool {
	before = strings.TrimSpace(before)
	if strings.HasSuffix(before, "(") || strings.HasSuffix(before, "[") {
		return true
	}
	if words := lowerWords(before); len(words) > 0 {
		switch last := words[len(words)-1]; last {
		case "per", "source", "sources", "evidence", "ref":
			return true
		case "see":
			return strings.HasSuffix(strings.ToLower(before), "(see")
		case "to":
			return len(words) > 1 && words[len(words)-2] == "according"
		}
	}
	return false
}

// locatesInSource reports whether the words before a citation place something in it.
func locatesInSource(before string) bool {
	words := lowerWords(before)
	n := len(words)
	return n > 1 && (words[n-1] == "in" || words[n-1] == "at") &&
		slices.Contains(strings.Fields("defined declared implemented set stated shown reported configured documented recorded lives"), words[n-2])
}

// describesSource reports whether the words after a citation say what it holds.
func describesSource(after string) bool {
	words := lowerWords(after)
	return len(words) > 0 && startsWithLetter(strings.TrimLeft(after, " \n")) && (isSaying(words[0]) || slices.Contains(strings.Fields("defines declares sets contains exports implements lists shows has holds"), words[0]))
}

func isSaying(word string) bool {
	switch word {
	case "says", "say", "said", "states", "stated", "reads", "writes", "wrote", "notes", "warns", "according", "quote", "quotes",
		"quoting", "explains", "promises", "reports", "claims", "puts", "verbatim":
		return true
	}
	return false
}
