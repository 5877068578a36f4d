package match

import (
	"slices"
	"sync"
)

// An alignment is how quoted code lies over a stretch of the source.
type alignment struct {
	cost    int
	lines   Range
	matched int // lexemes that are no punctuation
	total   int
	names   int // words among those matched
	change  Change
	quoted  lexeme // the first that differs in the worst way; empty if the quotation lacks it
	source  lexeme // what stands in its place; empty if nothing does
}

// What each step costs. People leave things out when they quote, but seldom put things in.
const (
	skipCost    = 2
	replaceCost = 8
	inlineCost  = 13 // a literal for a name: more than passing over a type to reach the literal that is there
	insertCost  = 10
)

// A scratch is room for aligning, which is used again because it would be most of what a run allocates.
type scratch struct {
	source []lexeme
	cost   []int
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// align finds the cheapest way to read quoted code in the source, which may have anything before and after it.
func (room *scratch) align(quoted, source []lexeme) alignment {
	width := len(source) + 1
	room.cost = slices.Grow(room.cost[:0], (len(quoted)+1)*width)
	cost := room.cost[:(len(quoted)+1)*width]
	clear(cost[:width])
	for i := range quoted {
		q, above, row := &quoted[i], cost[i*width:][:width], cost[(i+1)*width:][:width]
		insertion, skipping := q.insertion(), q.skipping()
		row[0] = above[0] + insertion
		for j := range source {
			row[j+1] = min(above[j]+q.replacement(&source[j]), above[j+1]+insertion, row[j]+skipping)
		}
	}
	last := cost[len(quoted)*width:]
	a := alignment{cost: slices.Min(last), change: Unchanged}
	for i, j := len(quoted), slices.Index(last, a.cost); i > 0; {
		q, here := quoted[i-1], cost[i*width+j]
		switch {
		case j > 0 && here == cost[(i-1)*width+j-1]+q.replacement(&source[j-1]):
			i, j = i-1, j-1
			if q.fits(&source[j]) || i > 0 || len(quoted) < 2 || quoted[1].text != "." { // a leading qualifier may be the type of a variable
				a.pair(q, source[j])
			}
		case here == cost[(i-1)*width+j]+q.insertion():
			i--
			a.insert(quoted, i)
		default:
			j--
			if q.class != elision && i < len(quoted) && inverts(source, j) && quoted[i].fits(&source[j+1]) {
				a.differ(Altered, quoted[i], source[j])
			}
		}
	}
	return a
}

// inverts reports whether a lexeme is the "not" of a name or the minus of a number.
func inverts(code []lexeme, i int) bool {
	return i+1 < len(code) && (code[i].text == "!" && code[i+1].class == word ||
		code[i].text == "-" && code[i+1].class == numeral && i > 0 && (code[i-1].class == operator || code[i-1].class == punctuation && code[i-1].text != ")"))
}

func (l *lexeme) insertion() int {
	switch l.class {
	case elision:
		return 0
	case punctuation:
		return 1
	case numeral, str, truth:
		return inlineCost + 1
	default:
		return insertCost
	}
}

func (l *lexeme) skipping() int {
	if l.class == elision {
		return 0
	}
	return skipCost
}

func (l *lexeme) replacement(source *lexeme) int {
	switch {
	case l.fits(source):
		return 0
	case l.class == source.class && l.class != punctuation:
		return replaceCost
	case l.class == word && source.isLiteral():
		return insertCost - 1
	case l.isLiteral() && source.class == word:
		return inlineCost
	}
	return 2 * inlineCost
}

func (a *alignment) pair(quoted, source lexeme) {
	if quoted.class == punctuation || quoted.class == elision {
		return
	}
	a.total++
	if a.lines.To == 0 {
		a.lines.To = source.line
	}
	switch a.lines.From = source.line; {
	case quoted.fits(&source):
		if a.matched++; quoted.class == word || quoted.class == str {
			a.names++
		}
	case quoted.class != source.class:
		// A constant's value written out, or a name that stands for a literal.
		a.differ(Respelt, quoted, source)
	case quoted.class == word:
		a.differ(Reworded, quoted, source)
	default:
		a.differ(Altered, quoted, source)
	}
}

func (a *alignment) insert(quoted []lexeme, i int) {
	q := quoted[i]
	switch {
	case q.class == punctuation, q.class == elision, q.class == word && isOptional(quoted, i):
		return
	case inverts(quoted, i):
		a.differ(Altered, q, lexeme{})
	default:
		a.differ(Reworded, q, lexeme{})
	}
	a.total++
}

// isOptional reports whether a word may have been added for the reader, as a qualifier or a keyword is.
func isOptional(quoted []lexeme, i int) bool {
	return i+1 < len(quoted) && quoted[i+1].text == "." ||
		slices.Contains([]string{"const", "let", "var", "val", "new", "await", "return", "function", "def", "fn", "func", "class"}, quoted[i].text)
}

func (a *alignment) differ(change Change, quoted, source lexeme) {
	if change >= a.change {
		a.change, a.quoted, a.source = change, quoted, source
	}
}

// isClose reports whether so much agrees that the quotation must be of this stretch.
func (a alignment) isClose() bool {
	differing := a.total - a.matched
	return a.names > 0 && (differing <= 1 || differing == 2 && (a.matched >= 5 || a.matched >= 3 && a.change == Altered)) && a.lines.From > 0
}
