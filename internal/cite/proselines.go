package cite

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// proseLines reads "lines 22-45", "L22" and a bare `:22`, and finds the file that each speaks of.
func (e *extractor) proseLines(block *markdown.Block, links []span.Span) {
	text, code := block.Text, e.outlineOf(block).code
	for at := 0; at < len(text); at++ {
		start := lineNumberStart(text, at, code)
		if start == at || span.Covered(links, at) || span.Covered(e.outlineOf(block).quotations, at) || e.covered(block, span.Of(at, start)) {
			continue
		}
		lines, numbers, end := parseLines(text[:min(len(text), at+longestCitation)], start)
		if lines == nil || startsWithLetter(text[end:]) || strings.HasPrefix(text[end:], "%") || e.covered(block, span.Of(at, end)) {
			continue
		}
		r := &reference{target: target{lines: lines}, form: lineForm, block: block, at: span.Of(at, end), text: text[at:end]}
		r.spell(spelling{numbers: numbers}, 0)
		named := e.findOwner(r)
		if text[at] == 'L' && start == at+1 && (!named || r.guessed) {
			continue // a cache or a layer
		}
		if !e.merge(r) {
			e.keep(r)
		}
		at = end
	}
}

// lineNumberStart returns where the number begins if a mention of a line starts here, and otherwise at.
func lineNumberStart(text string, at int, code []span.Span) int {
	if c := text[at]; c != 'l' && c != 'L' && c != ':' || at > 0 && strings.IndexByte(" \n([/", text[at-1]) < 0 {
		return at
	}
	if s, inCode := span.At(code, at); inCode {
		if s.Start == at {
			return skipAny(text, at, ":", "L")
		}
		return at
	}
	if word := skipAny(text, at, "lines", "Lines", "line", "Line"); word > at {
		if start := skipAny(text, word, " ", "\n", ": "); start > word && (text[word] != ':' || text[at] == 'L' && text[word-1] != 's') {
			return start
		}
		return at
	}
	return skipAny(text, at, "L", ":")
}

// merge makes one citation of "`a.go` (line 12)" or "line 12 of `a.go`".
func (e *extractor) merge(r *reference) bool {
	owner := r.owner
	if owner == nil || owner.block != r.block || owner.lines != nil || owner.text == "" {
		return false
	}
	between := r.block.Text[min(owner.at.End, r.at.End):max(owner.at.Start, r.at.Start)]
	switch strings.Trim(between, " \n(,:") {
	case "", "at", "on", "of", "in", "around":
	default:
		return false
	}
	owner.lines, owner.spellings = r.lines, append(owner.spellings, r.spellings...)
	if owner.at.Start < r.at.Start && strings.Contains(between, "(") && strings.HasPrefix(r.block.Text[r.at.End:], ")") {
		r.at.End++
	}
	owner.at = span.Of(min(owner.at.Start, r.at.Start), max(owner.at.End, r.at.End))
	if text := strings.ReplaceAll(r.block.Text[owner.at.Start:owner.at.End], "\n", " "); owner.form != linkForm {
		owner.text = text
	}
	return true
}

// findOwner looks outward from a line number for the file that a reader would take it to mean.
func (e *extractor) findOwner(r *reference) bool {
	sentence := e.sentenceAt(r.block, r.at.Start)
	own := func(owner *reference, guessed bool) bool {
		if owner == nil {
			return false
		}
		if owner.owner != nil {
			owner, guessed = owner.owner, guessed || owner.guessed
		}
		r.owner, r.guessed = owner, guessed
		r.path, r.repo, r.revision = owner.path, owner.repo, owner.revision
		return true
	}
	if start := skipAny(r.block.Text, r.at.End, " of ", " in "); start > r.at.End && own(lastFile(e.within(r.block, span.Of(start, start+1))), false) {
		return true
	}
	// A citation that came with its own lines is done with, unless this continues their list.
	earlier := lastFile(e.within(r.block, span.Of(sentence.Start, r.at.Start)))
	if own(earlier, earlier != nil && earlier.lines != nil && !onlyJoins(r.block.Text[min(earlier.at.End, r.at.Start):r.at.Start])) ||
		own(e.classIn(r.block, span.Of(sentence.Start, r.at.Start)), true) ||
		own(lastFile(e.within(r.block, span.Of(0, r.at.Start))), true) ||
		own(onlyFile(e.within(r.block, sentence.Span)), true) {
		return true
	}
	subject := e.subjectOf(r.block, r.at.Start, e.classIn)
	if (subject == nil || match.TypeOf(subject.path) != match.Source) && r.text[0] != ':' {
		subject = cmp.Or(e.declarerIn(r.block, span.Of(max(sentence.Start, r.at.Start-reach/8), r.at.Start)), subject)
	}
	return own(subject, true)
}

// linesColumn reads a cell that has only numbers, under a heading such as "Lines". A lone number there may be the file's length.
func (e *extractor) linesColumn(row *markdown.Block) {
	if row.Kind != markdown.Row {
		return
	}
	for _, cell := range cellsOf(row) {
		if skipDigits(row.Text, cell.Start) == cell.Start {
			continue
		}
		column := strings.ToLower(e.columnAt(row, cell.Start))
		lines, numbers, end := parseLines(row.Text[:cell.End], cell.Start)
		owner := onlyFile(e.refs[row.Index])
		if end != cell.End || owner == nil || owner.lines != nil || e.covered(row, cell) ||
			!wordlist.In(column, "line line(s)") && (column != "lines" || len(lines) == 1 && lines[0].Size() == 1) {
			continue
		}
		r := &reference{target: target{path: owner.path, lines: lines, repo: owner.repo, revision: owner.revision}, form: lineForm, block: row, at: cell, text: row.Text[cell.Start:cell.End], owner: owner}
		r.spell(spelling{numbers: numbers}, 0)
		e.keep(r)
	}
}

// hasRivalOwner reports whether a line number stands in a cell of its own, in a row that gives two files a cell each.
func (p *page) hasRivalOwner(r *reference) bool {
	if r.form != lineForm || r.block.Kind != markdown.Row || r.owner == nil || r.owner.block != r.block || r.owner.at.End > r.at.Start ||
		!strings.Contains(r.block.Text[r.owner.at.End:r.at.Start], "|") {
		return false
	}
	return slices.ContainsFunc(p.within(r.block, span.Of(0, r.at.Start)), func(other *reference) bool { return namesFile(other) && other.path != r.path })
}

// hasOtherFile reports whether the sentence of a line number names another file that it may be of.
func (p *page) hasOtherFile(r *reference) bool {
	return slices.ContainsFunc(p.within(r.block, p.sentenceAt(r.block, r.at.Start).Span), func(other *reference) bool { return namesFile(other) && other.path != r.path })
}

// straysFromOwner reports whether a number may count something else than the lines of the file named before it:
// those of the document in "the a.toml section (lines 90-99)", those of the next clause's subject, or a port.
func (r *reference) straysFromOwner() bool {
	if r.owner == nil || r.owner.block != r.block || r.owner.at.End >= r.at.Start {
		return false
	}
	between := r.block.Text[r.owner.at.End:r.at.Start]
	if r.text[0] == ':' && r.owner.lines == nil && match.TypeOf(r.path) != match.Source {
		return true
	}
	return strings.Contains(between, ";") || hasAny(prose.Words(between), "section chapter example snippet") ||
		r.text[0] == ':' && wordlist.In(lastWord(between), "default port on to address")
}

// isNear reports whether a line that is given as approximate is close enough to another.
func (r *reference) isNear(lines []match.Range) bool {
	const slack = 10
	if len(r.lines) != 1 || len(lines) != 1 || max(lines[0].From-r.lines[0].From, r.lines[0].From-lines[0].From) > slack {
		return false
	}
	written := r.block.Text[r.at.Start:r.at.End]
	return strings.Contains(strings.TrimPrefix(written, "~/"), "~") || strings.Contains(written, "around line") ||
		r.form == lineForm && (strings.HasSuffix(r.block.Text[:r.at.Start], "~") || wordlist.In(lastWord(r.block.Text[max(0, r.at.Start-slack*2):r.at.Start]), "around near about approximately"))
}

func namesFile(r *reference) bool { return r.path != "" && !strings.HasSuffix(r.path, "/") }

func lastFile(refs []*reference) *reference {
	for _, r := range slices.Backward(refs) {
		if namesFile(r) {
			return r
		}
	}
	return nil
}

// onlyFile returns a citation of the file that all the citations name, if they do.
func onlyFile(refs []*reference) *reference {
	last := lastFile(refs)
	for _, r := range refs {
		if namesFile(r) && r.path != last.path {
			return nil
		}
	}
	return last
}
