package prose

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// longestLabel is how many words a title may have for one of them to speak for all that is under it.
// In a longer one, such as "Missing check lets a job run twice", the words are about something.
const longestLabel = 4

// eachCue visits the cues that start at word i.
func (r *Reading) eachCue(i int, visit func(cue)) {
	text := r.Words[i].Text
	if text == "" {
		return
	}
	if strings.HasSuffix(text, "n't") {
		visit(cue{words: []string{text}, mood: Denies, reach: object})
	}
	for _, c := range cues().byWord[text] {
		end := i + len(c.words)
		if end <= len(r.Words) && slices.EqualFunc(c.words, r.Words[i:end], func(word string, w Word) bool { return word == w.Text }) {
			visit(c)
		}
	}
	if utf8.RuneCountInString(text) < len(text) {
		for _, c := range cues().unspaced {
			if strings.Contains(text, c.words[0]) {
				visit(c)
			}
		}
	}
}

// moods is what is gathered of each clause.
type moods struct {
	whole  Mood // of the clause
	rest   Mood // of its words from the one in hand on
	label  Mood // what it would say as a title
	things int
	seen   int // words so far, less those that may precede an order
}

func (r *Reading) applyCues(sentence string) {
	of := make([]moods, len(r.Clauses))
	for i := range r.Words {
		w := &r.Words[i]
		m := &of[w.Clause]
		if m.seen == 0 && i > 0 && r.Clauses[w.Clause].Join == Brackets {
			m.rest |= r.Words[i-1].Mood &^ Conditions // brackets gloss the word before them
		}
		w.Mood |= m.rest
		r.eachCue(i, func(c cue) { r.apply(c, i, m) })
		if w.Text == "" {
			m.things++
		}
		if isThing(w.Text) && r.Text(i-1) == "from" && r.Text(i+1) == "to" {
			w.Mood |= Recalls
		}
		if m.seen > 0 || !mayPrecedeOrder(w.Text) || strings.HasSuffix(sentence[:w.Start], "/") {
			m.seen++
		}
	}
	r.spread(of)
	for i := range r.Words {
		r.Words[i].Mood |= of[r.Words[i].Clause].whole
	}
}

func mayPrecedeOrder(word string) bool {
	switch word {
	case "then", "also", "and", "or", "first", "finally", "just", "simply", "please", "either", "immediately", "directly", "always", "never", "do", "not", "don't":
		return true
	}
	return word != "" && '0' <= word[0] && word[0] <= '9'
}

func (r *Reading) apply(c cue, i int, m *moods) {
	after := i + len(c.words)
	switch c.reach {
	case order, orderOrNoun:
		if (m.seen == 0 || r.Words[i].Comma && r.opensWithPlace(i)) && !r.hasOwnVerb(after) && (c.reach == order || r.takesObject(after)) {
			m.whole, m.label = m.whole|c.mood, m.label|c.mood
		}
		return
	case clause:
		if r.Text(i-1) == "that" { // "finds the rows that should be retried" asserts the finding
			m.rest |= c.mood
			return
		}
		m.whole |= c.mood
	case onward:
		m.rest |= c.mood
	case object:
		r.markObject(after, c.mood)
		return
	case subject:
		r.markSubject(i, c.mood)
	case verb:
		if r.isPassive(i, after) {
			r.markSubject(i, c.mood)
		} else {
			r.markObject(after, c.mood)
		}
	case title:
	case alone:
		if r.Clauses[r.Words[i].Clause].Words > len(c.words) || c.words[0] != r.Words[i].Text {
			return
		}
	}
	m.label |= c.mood
}

// opensWithPlace reports whether word i follows an opening such as "In a.go,".
func (r *Reading) opensWithPlace(i int) bool {
	const longest = 6
	for k := i - 1; k >= max(0, i-longest) && r.Words[k].Clause == r.Words[i].Clause; k-- {
		if k == 0 || r.Words[k-1].Clause != r.Words[k].Clause {
			return r.Words[k].Text == "in" || r.Words[k].Text == "for"
		}
	}
	return false
}

// hasOwnVerb reports whether a statement's verb follows closely, which makes the word before it a noun: "Write errors are handled".
func (r *Reading) hasOwnVerb(from int) bool {
	const furthest = 3
	for i := from; i < min(len(r.Words), from+furthest+1) && r.Words[i].Clause == r.Words[from-1].Clause; i++ {
		switch text := r.Words[i].Text; text {
		case "of":
			return i == from
		case "", "a", "an", "the", "that", "all", "this", "to", "sure":
			return false
		default:
			if isVerb(text) {
				return true
			}
		}
	}
	return false
}

func isVerb(word string) bool {
	switch word {
	case "is", "are", "was", "were", "has", "have", "uses", "happens", "lives", "runs", "goes", "go", "calls", "returns":
		return true
	}
	return false
}

func (r *Reading) takesObject(next int) bool {
	if next == len(r.Words) || r.Words[next].Comma || r.Words[next].Clause != r.Words[next-1].Clause {
		return false
	}
	switch r.Words[next].Text {
	case "a", "an", "the", "all", "each", "every", "this", "these", "it", "them", "to", "into", "from", "your", "new", "tests":
		return true
	}
	return isThing(r.Words[next].Text)
}

func (r *Reading) isPassive(i, after int) bool {
	const furthest = 2
	for k := i - 1; k >= max(0, i-furthest); k-- {
		switch r.Words[k].Text {
		case "is", "are", "was", "were", "been", "be", "being", "got":
			return true
		}
	}
	switch r.Text(after) {
	case "in", "by", "to", "from", "with", "as", "for", "entirely":
		return true
	}
	return after == len(r.Words) || r.Words[after].Clause != r.Words[i].Clause || r.Words[after].Comma || after > i+1
}

// longestReach bounds a cue's work in a sentence that never ends.
const longestReach = 60

func (r *Reading) markSubject(i int, mood Mood) {
	for k := i - 1; k >= max(0, i-longestReach) && (r.Words[k].Clause == r.Words[i].Clause || r.Main(k) == r.Words[i].Clause); k-- {
		r.Words[k].Mood |= mood
	}
	// "X, which was removed"
	if k := i - 2; k > 0 && r.Words[k].Text == "which" {
		r.Words[k-1].Mood |= mood
	}
}

// markObject marks the words up to the first thing, and then the things that are listed with it.
func (r *Reading) markObject(from int, mood Mood) {
	const furthest, between = 5, 2
	clause, left, listed := r.Words[from-1].Clause, furthest, false
	for i := from; i < min(len(r.Words), from+longestReach); i++ {
		w := &r.Words[i]
		switch {
		case w.Clause != clause && r.Main(i) == clause:
			continue
		case w.Clause != clause && (i > from || r.Clauses[w.Clause].Join != Expands):
			return
		case isThing(w.Text) && (listed || !w.Comma):
			left, listed = 0, true
		case listed && (w.Text == "or" || w.Text == "nor" || w.Text == "and" || w.Text == "→"):
			left = between - 1
		case i > from && mood != Denies && isVerb(w.Text) && r.isAgent(i): // "stale jobs are removed by x"
			return
		case left == 0 || w.Comma || !listed && (w.Text == "and" || w.Text == "with"):
			return
		default:
			left--
		}
		w.Mood, clause = w.Mood|mood, w.Clause
	}
}

// isAgent reports whether what follows verb i is given as doing the work, rather than as what its subject is.
func (r *Reading) isAgent(i int) bool {
	return r.Text(i) != "was" && r.Text(i) != "were" && slices.ContainsFunc(r.Words[i:min(len(r.Words), i+3)], func(w Word) bool {
		return w.Text == "by" || w.Text == "through" || w.Text == "via"
	})
}

func isThing(word string) bool { return word == "" || '0' <= word[0] && word[0] <= '9' }

// spread hands the mood of a clause to those that depend on it.
func (r *Reading) spread(of []moods) {
	const lasting = Unreal&^Denies | Advises
	previous, labelled := -1, false
	for n, c := range r.Clauses {
		m := &of[n]
		if c.Words > longestLabel || m.things > 0 && m.things == c.Words {
			m.label = 0
		}
		isStatus := m.things == 0 && c.Words <= 2 && (c.Join == Brackets || c.Join == Cell || c.Join == Expands && n == len(r.Clauses)-1)
		switch {
		case isStatus && c.Join == Cell:
			for k := range of {
				of[k].whole |= m.label & (Proposes | Denies | Recalls) & statusOfRow(r, n)
			}
		case isStatus && previous >= 0:
			of[previous].whole |= m.label & Unreal
		}
		if c.Host != n {
			continue
		}
		if previous >= 0 && (c.Join == Expands || c.Join == Goes) {
			before := of[previous]
			m.whole |= before.whole & lasting
			if c.Join == Expands {
				m.whole |= before.label&^Conditions | before.rest&lasting
			}
			if c.Join == Expands && !labelled && previous == 0 {
				r.Label = before.label
			}
		}
		previous, labelled = n, n > 0
	}
	if !labelled {
		r.Label = of[0].label
	}
	for n, c := range r.Clauses {
		of[n].whole |= of[c.Host].whole
	}
}

// statusOfRow keeps a cell that only answers its column's question from denying its whole row.
func statusOfRow(r *Reading, clause int) Mood {
	i := slices.IndexFunc(r.Words, func(w Word) bool { return w.Clause == clause })
	if text := r.Text(i); r.Clauses[clause].Words == 1 && (text == "no" || text == "none") {
		return 0
	}
	return Unreal
}

// Title returns what a heading, a column's name or a label says of all that is under it.
func Title(text string) (mood Mood) {
	r := cut(text)
	of := make([]moods, len(r.Clauses))
	for i, w := range r.Words {
		m := &of[w.Clause]
		r.eachCue(i, func(c cue) { r.apply(c, i, m) })
		if m.seen > 0 || !mayPrecedeOrder(w.Text) {
			m.seen++
		}
	}
	for _, m := range of {
		if mood |= (m.whole | m.rest) & (Proposes | Illustrates | Disowns); m.seen <= longestLabel {
			mood |= m.label
		}
	}
	return mood &^ (Conditions | Predicts)
}
