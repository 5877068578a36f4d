package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
)

// A snippet is fenced code that may be quoted from a citation.
type snippet struct {
	lines    []token.CodeLine
	language string
	elided   bool // it admits to being abridged
	proposed bool // it is what the file should become, or an example
	verbatim bool // it is introduced as what the file holds
	current  bool // and in so many words
}

// snippetIn reads a fence, and what the label before it says of it.
func (p *page) snippetIn(fence, label *markdown.Block) *snippet {
	const mostLines = 300
	s := &snippet{}
	s.language, _, _ = strings.Cut(strings.ToLower(fence.Info)+" ", " ")
	text := fence.Text
	if s.language == "diff" {
		return nil
	}
	if s.lines, s.elided = token.CodeLines(text); len(s.lines) == 0 {
		return nil
	}
	s.lines = s.lines[:min(len(s.lines), mostLines)]

	var cues string
	if label != nil && label.Kind != markdown.Code {
		last := p.sentenceAt(label, len(label.Text))
		cues = p.prose(label, span.Of(max(last.Start, last.End-reach), last.End))
		s.proposed = (titleStance(cues)|sentenceStance(cues))&^denies != 0
		s.verbatim = strings.HasSuffix(label.Text, ":") && len(p.refs[label.Index]) > 0
	}
	for line := range strings.Lines(text) {
		if _, comment, ok := strings.Cut(line, "// "); ok || isComment(line) {
			if !ok {
				comment = strings.TrimLeft(line, " \t#/*<!-")
			}
			s.proposed = s.proposed || marksChange(comment)
		}
	}
	for _, word := range lowerWords(cues) {
		switch word {
		case "from", "contains":
			s.current = s.current || s.verbatim && !s.proposed
		case "current", "currently", "existing", "says", "reads", "excerpt":
			s.current, s.verbatim, s.proposed = true, true, false
		case "based", "modelled", "modeled", "adapted", "similar":
			s.current, s.proposed = false, true // new code, after the pattern of the cited lines
			return s
		case "simplified", "pseudocode", "roughly", "essentially", "pattern", "conceptually":
			s.elided = true
		}
	}
	return s
}

// marksChange reports whether a comment in a fence points out what is to change.
func marksChange(comment string) bool {
	words := lowerWords(comment)
	return len(words) > 0 && slices.Contains(strings.Fields("new add added todo fix fixed change changed replace after proposed enhanced"), words[0])
}

// sameLanguage reports whether a fence could show this file, rather than a command, its output or a caller in another language.
func (s *snippet) sameLanguage(e *evidence) bool {
	switch s.language {
	case "":
		return s.verbatim
	case "bash", "sh", "shell", "console", "zsh":
		return strings.HasSuffix(e.Path, "sh")
	case "text", "txt", "mermaid", "plaintext":
		return e.kind == proseType && s.verbatim
	case "json", "yaml", "yml", "xml", "toml", "properties", "ini", "html":
		return e.kind != sourceType && strings.Contains(e.Path, "."+s.language[:1])
	}
	return e.kind == sourceType
}

// A sighting is where a snippet's lines stand in a file.
type sighting struct {
	at      [][]int // by line of the snippet
	present int     // how many stand anywhere
}

func (e *evidence) sight(s *snippet) (seen sighting) {
	for _, line := range s.lines {
		at := e.linesOfCode(line.Text)
		if seen.at = append(seen.at, at); at != nil {
			seen.present++
		}
	}
	return seen
}

// weighSnippet compares a fence with the file, line by line.
func (w weighing) weighSnippet() outcome {
	s := w.snippet
	if s == nil {
		return outcome{}
	}
	const what = "the quoted code"
	quoted := !s.proposed && s.sameLanguage(w.evidence)
	if !quoted && w.lines == nil || !s.verbatim && w.lines == nil && !w.sourced {
		return outcome{} // it could not fail, and the file's being there passes it
	}
	seen := w.sight(s)
	block, together, unique := seen.block(s, w.place)
	mostly := 2*together >= len(s.lines)

	if quoted {
		if o := w.alteredLine(seen, block, mostly); o.decided() {
			return o
		}
	}
	switch {
	case together > 0 && w.overlapsAny([]lineRange{block}, nil) && (mostly || together >= 2):
		return found(what)
	case mostly && w.lines != nil && !s.proposed && (quoted || together == len(s.lines)):
		if slices.Contains(w.frame(), block.from) {
			return found(what)
		}
		return w.movedTo(what, block, unique)
	case !quoted || seen.present > 0 && (s.elided || 3*seen.present >= len(s.lines)) || w.paraphrases(s):
		return outcome{}
	case !s.verbatim && (w.lines == nil || len(w.literals)+len(w.quotations) > 0):
		return outcome{}
	}
	o := w.absent(what, s.verbatim && !s.elided && seen.present == 0)
	o.sought = []string{s.lines[max(0, slices.IndexFunc(seen.at, func(at []int) bool { return at == nil }))].Text}
	return o
}

// block returns the stretch of the file that holds the most lines of the snippet, how many, and whether no other holds as many.
func (seen sighting) block(s *snippet, p place) (best lineRange, most int, unique bool) {
	const tooCommon = 40
	rarest := -1
	for i, at := range seen.at {
		if at != nil && (rarest < 0 || len(at) < len(seen.at[rarest])) {
			rarest = i
		}
	}
	if rarest < 0 {
		return best, 0, false
	}
	for anchor, lines := range seen.at {
		if anchor != rarest && len(lines) > 2 {
			continue
		}
		for _, line := range lines[:min(len(lines), tooCommon)] {
			stretch, count := seen.around(s, anchor, line)
			switch apart := stretch.from > best.to || stretch.to < best.from; {
			case count > most:
				best, most, unique = stretch, count, true
			case count == most && apart:
				if unique = false; p.lines != nil && p.lines[0].distance(stretch.from) < p.lines[0].distance(best.from) {
					best = stretch
				}
			}
		}
	}
	return best, most, unique
}

// around returns the stretch and number of the snippet's lines that stand about where they should, if one stands at a given line.
func (seen sighting) around(s *snippet, anchor, line int) (stretch lineRange, count int) {
	slack := 3 + s.lines[len(s.lines)-1].Index/2
	if s.elided {
		slack += 60
	}
	stretch = lineRange{line, line}
	for i, at := range seen.at {
		if at == nil {
			continue
		}
		due := line + s.lines[i].Index - s.lines[anchor].Index
		expected := lineRange{due, due}
		if near := slices.MinFunc(at, func(a, b int) int { return expected.distance(a) - expected.distance(b) }); expected.distance(near) <= slack {
			stretch, count = lineRange{min(stretch.from, near), max(stretch.to, near)}, count+1
		}
	}
	return stretch, count
}

// alteredLine looks for a quoted line that the file has in another form, right where the citation points.
func (w weighing) alteredLine(seen sighting, block lineRange, mostly bool) outcome {
	const longest = 60
	p := w.place
	if p.lines == nil && mostly {
		p.lines = []lineRange{{max(1, block.from-2), block.to + 2}}
	}
	if p.size() == 0 || p.size() > longest {
		return outcome{}
	}
	for i, quoted := range w.snippet.lines {
		if seen.at[i] != nil {
			continue
		}
		names := token.Identifiers(quoted.Text)
		for n := range p.each {
			line := token.CodeWithoutComment(p.Line(n))
			if slices.ContainsFunc(seen.at, func(at []int) bool { return slices.Contains(at, n) }) {
				continue
			}
			actual := token.Identifiers(line)
			otherValue := slices.Equal(names, actual) && !slices.Equal(numbersIn(line), numbersIn(quoted.Text)) && len(numbersIn(line)) == len(numbersIn(quoted.Text))
			reworded := p.size() <= 2 && !w.snippet.elided && !slices.Equal(names, actual) && 4*countShared(names, actual) >= 3*max(countShared(names, names), countShared(actual, actual))
			if otherValue || reworded {
				o := w.absent(backticked(quoted.Text), otherValue)
				o.reason, o.show = "the quoted line "+backticked(quoted.Text)+" reads otherwise in "+w.Path, n
				return o
			}
		}
	}
	return outcome{}
}

func numbersIn(line string) []string {
	return slices.DeleteFunc(lowerWords(line), func(word string) bool { return skipDigits(word, 0) == 0 })
}

// paraphrases reports whether the file has most of a snippet's names, as it has when code is retold.
func (e *evidence) paraphrases(s *snippet) bool {
	total, present := 0, 0
	for _, line := range s.lines {
		for _, name := range token.Identifiers(line.Text) {
			if total++; e.linesOfName(name) != nil {
				present++
			}
		}
	}
	return len(s.lines) > 1 && 4*present >= 3*total
}
