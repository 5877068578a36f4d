package match

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/sys/wordlist"
	"github.com/assay-dev/assay/internal/token"
)

// A statement is a claim, or a line of its evidence, with what it affirms and denies.
type statement struct {
	prose.Reading
	text            string
	affirms, denies []string // stems
	deniedAt        []int    // the numbers of the words
	negatives       []string // the stems of its words of absence, refusal or failure
}

// The negativeStems say in other ways what "not" does. The failureStems among them say only what "cannot" does.
var (
	failureStems  = stemsOf("fail error err raise throw panic bail abort miss empty invalid")
	negativeStems = append(stemsOf("false nil null none optional skip disable off ignore omit exclude avoid forbid prohibit deny reject refuse "+
		"stop prevent block lack remove drop deprecate unless except only instead rather hate dislike unset unsupported planned todo"), failureStems...)
)

func isContent(word string) bool { return len(word) > 1 && !token.StopWord(word) && !isDigit(word[0]) }

// readStatement takes a negation to govern the next word that says something, and the one after a verb such as "use".
// What stands under a condition is neither affirmed nor denied.
func readStatement(text string) statement {
	s := statement{Reading: prose.Read(text), text: text}
	clause, pending, supposed := -1, false, false
	for i, w := range s.Words {
		if w.Clause != clause {
			clause, pending, supposed = w.Clause, false, false
		}
		stem := token.Stem(w.Text)
		for _, part := range stemsOf(text[w.Start:w.End]) {
			if slices.Contains(negativeStems, part) {
				s.negatives = append(s.negatives, part)
			}
		}
		switch {
		case wordlist.In(w.Text, "if unless when while until whether elif"):
			if supposed = true; w.Text == "unless" || w.Text == "until" {
				s.denies, s.deniedAt = nil, nil // it is so after all, in some case
			}
		case prose.Negates(w.Text) && !wordlist.In(s.Text(i+1), "only just"), wordlist.In(w.Text, "instead rather") && wordlist.In(s.Text(i+1), "of than"):
			pending, s.negatives = true, append(s.negatives, "not")
		case strings.HasPrefix(w.Text, "non-") || s.Text(i-1) == "non":
			s.denies, s.negatives = append(s.denies, token.Stem(strings.TrimPrefix(w.Text, "non-"))), append(s.negatives, "not")
		case !isContent(w.Text), w.Text == "longer", w.Text == "non", supposed:
		case pending:
			s.denies, s.deniedAt = append(s.denies, stem), append(s.deniedAt, i)
			pending = slices.Contains(framingWords, stem) && stem != "user"
		default:
			s.affirms = append(s.affirms, stemsOf(text[w.Start:w.End])...)
		}
	}
	return s
}

// rulesOut reports whether the word at an offset is named only to be denied.
func (s statement) rulesOut(offset int) bool {
	return len(s.Words) > 0 && slices.Contains(s.deniedAt, s.Index(offset))
}

func (s statement) stemsOfClause(i int) (stems []string) {
	for _, w := range s.Words {
		if w.Clause == s.Words[i].Clause && isContent(w.Text) && w.Text != "times" { // which is no timeout
			stems = append(stems, stemsOf(s.text[w.Start:w.End])...)
		}
	}
	return stems
}

// counts reports whether a plural follows word i closely.
func (s statement) counts(i int) bool {
	const furthest = 3
	for n := i + 1; n <= i+furthest && isContent(s.Text(n)); n++ {
		if strings.HasSuffix(s.Text(n), "s") || wordlist.In(s.Text(n), "children people") {
			return true
		}
	}
	return false
}

// endsOn reports whether word i is what its clause comes to, or one of a list of such, as in "it is built with x and y".
func (s statement) endsOn(i int) bool {
	if next := i + 1; next < len(s.Words) && s.Words[next].Clause == s.Words[i].Clause && !s.Words[next].Comma && !wordlist.In(s.Text(next), "by and or") {
		return false
	}
	switch {
	case i > 1 && wordlist.In(s.Text(i-1), "and or"):
		return s.endsOn(i - 2)
	case i > 0 && s.Words[i].Comma:
		return s.endsOn(i - 1)
	}
	return wordlist.In(s.Text(i-1), "is are in with via through using use uses on by")
}

// lines reads the lines of the copies that have one of some stems.
func (c Copies) lines(stems []string) (lines []statement) {
	const mostLines = 200
	for _, f := range c.files {
		var numbers []int
		for _, stem := range stems {
			numbers = append(numbers, f.linesOfStem(stem)...)
		}
		slices.Sort(numbers)
		for _, n := range slices.Compact(numbers) {
			if line := f.Line(n); len(line) <= 4*longestLine && len(lines) < mostLines {
				read := readStatement(line)
				if f.Type != Prose && f.Type != Unknown && strutil.ContainsAny(line, "!", `""`, "= 0", ": 0", "<") {
					read.negatives = append(read.negatives, "not")
				}
				lines = append(lines, read)
			}
		}
	}
	return lines
}

// neighbour gives the next word in a direction that says something, or "".
func (s statement) neighbour(i, step int) string {
	for i += step; i >= 0 && i < len(s.Words); i += step {
		if w := s.Words[i]; isContent(w.Text) && !wordlist.In(w.Text, "use uses using") {
			return s.text[w.Start:w.End]
		}
	}
	return ""
}
