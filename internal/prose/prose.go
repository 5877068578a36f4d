// Package prose reads what a sentence does with the things that it names: whether it asserts them,
// or proposes, denies, supposes or illustrates them.
//
// A passage is cut into sentences, a sentence into clauses, and a clause into words. One table of cues
// then gives each word its mood. A cue governs no more than its clause, and most govern only the part
// before or after them, so "with no delay" says nothing of the name that precedes it.
// The cues are English, with a few Chinese and Japanese ones; Unfamiliar says when they may have missed.
package prose

import (
	"sort"
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
)

// A Mood is the ways in which a text stops short of saying that a thing is here today. Zero asserts.
type Mood uint16

// The moods.
const (
	Proposes    Mood = 1 << iota // it is still to be written
	Predicts                     // "will", which as often describes
	Denies                       // it is absent
	Recalls                      // it was so once
	Supposes                     // a guess, a question or a wish
	Illustrates                  // it is only an example
	Disowns                      // it is another project's
	Likens                       // it exists, but is brought in as a likeness, a caller or a result
	Estimates                    // its numbers are worked out, measured or past, which no code states
	Conditions                   // it is so only in some case
	Advises                      // "use x", which takes it that x is there, if only in a library
	Yields                       // a program makes it, so a file need not be there
	Attests                      // a title that says in so many words that it describes what is there

	// Unreal is the moods under which a thing need not exist.
	Unreal = Proposes | Predicts | Denies | Recalls | Supposes | Illustrates | Disowns
)

// Thing fills the place of code, a quotation or a citation in the text that Read is given.
const Thing = '\x1a'

// A Word is a word of a sentence, or a run of Thing.
type Word struct {
	span.Span
	Text   string // in lower case; "" for a thing
	Mood   Mood
	Clause int  // in Reading.Clauses
	Comma  bool // one stands before it
}

// A Clause is a run of words between marks or conjunctions. One that brackets interrupt goes on after them.
type Clause struct {
	Join  Joint // what ties it to the text before
	Host  int   // the clause that its brackets stand in, or its own number
	Words int
}

// A Joint is what opens a clause.
type Joint uint8

// The joints.
const (
	Start    Joint = iota // the sentence
	Expands               // a colon or a dash: what follows is about what precedes
	Brackets              // likewise
	Goes                  // "which", "and then": the thought goes on
	Turns                 // "but", "because", a semicolon: another thought
	Cell                  // of a table
)

// A Reading is a sentence with its words and clauses.
type Reading struct {
	Words   []Word
	Clauses []Clause
	Label   Mood // of the words before its first colon or dash, if they are few
}

// Read reads one sentence, in which Thing hides all that is not prose.
func Read(sentence string) Reading {
	r := cut(sentence)
	r.applyCues(sentence)
	return r
}

// Index returns the number of the word that holds an offset, or else of the next, or of the last. There must be one.
func (r Reading) Index(at int) int {
	return min(len(r.Words)-1, sort.Search(len(r.Words), func(i int) bool { return r.Words[i].End > at }))
}

// MoodAt returns the mood at an offset.
func (r Reading) MoodAt(at int) Mood {
	if len(r.Words) == 0 {
		return 0
	}
	return r.Words[r.Index(at)].Mood
}

// Text returns word i, or "" past either end.
func (r Reading) Text(i int) string {
	if i < 0 || i >= len(r.Words) {
		return ""
	}
	return r.Words[i].Text
}

// Main returns the clause of word i, or the one that its brackets stand in.
func (r Reading) Main(i int) int { return r.Clauses[r.Words[i].Clause].Host }

// Words returns the words of a text in lower case.
func Words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(strings.ReplaceAll(text, "’", "'")), func(r rune) bool { return !IsWordRune(r) && r != '\'' })
}
