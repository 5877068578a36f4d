package run

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/token"
)

// A wording is the text of one claim, from which each reader blanks what it has understood.
type wording struct {
	*passage
	where   span.Span
	terms   *anchorTerms
	rest    []byte // text[span.Start:span.End], as far as it is unread
	cells   []span.Span
	columns []claimColumn

	anchoredTo int // where its last anchor ends, or 0
	asideFrom  int // where the sentences after that anchor begin, or 0
}

// mostKeys bounds the work for one claim. Real ones have up to about forty.
const mostKeys = 200

// take blanks an anchor, but for a literal that was inserted into it.
func (w *wording) take(found foundAnchor) {
	blankOut(w.rest, found.whole.Start, found.whole.End)
	for _, mark := range w.marksIn(span.Of(w.where.Start+found.artifact.End, w.where.Start+found.whole.End)) {
		text := w.text[mark.Start:min(mark.End, w.where.End)]
		if mark.Kind == markdown.CodeSpan && !found.apparatus && !strutil.ContainsAny(text, "·", "§") && !w.terms.isApparatus(text) {
			copy(w.rest[mark.Start-w.where.Start:], text)
		}
	}
}

// unread gives what is left of a stretch of the passage.
func (w *wording) unread(start, end int) string {
	return string(w.rest[start-w.where.Start : min(end, w.where.End)-w.where.Start])
}

func (w *wording) blank(start, end int) { blankOut(w.rest, start-w.where.Start, end-w.where.Start) }

func (w *wording) columnAt(at int) (claimColumn, span.Span) {
	for i, cell := range w.cells {
		if at < cell.End && i < len(w.columns) {
			return w.columns[i], cell
		}
	}
	return textColumn, w.where
}

// keys lists the claim's key tokens, and gives the prose that is left.
func (w *wording) keys() (keys []match.Key, prose string) {
	w.findAside()
	add := func(key match.Key, at int) {
		key.Tie = min(key.Tie, w.tieAt(at, len(key.Text)))
		key.Text = claimLine(key.Text)
		if i := slices.IndexFunc(keys, func(k match.Key) bool { return k.Text == key.Text }); i >= 0 {
			keys[i].Tie = max(keys[i].Tie, key.Tie)
		} else if len(keys) < mostKeys {
			keys = append(keys, key)
		}
	}
	var bold []span.Span
	for _, mark := range w.marksIn(w.where) {
		if mark.Kind == markdown.Strong {
			bold = append(bold, span.Of(mark.Start, min(mark.End, w.where.End)))
		}
		if mark.Kind != markdown.CodeSpan {
			continue
		}
		if text := claimLine(w.unread(mark.Start, mark.End)); text == claimLine(w.text[mark.Start:mark.End]) && !w.terms.isApparatus(text) {
			add(match.Key{Kind: match.Code, Text: text, Tie: match.Bound}, mark.Start)
		}
		w.blank(mark.Start, mark.End)
	}
	for i, cell := range w.cells {
		if i < len(w.columns) && w.columns[i] == anchorColumn {
			w.blank(cell.Start, cell.End)
		}
	}
	for _, where := range bold {
		if key, ok := w.boldName(where); ok {
			add(key, where.Start)
		}
	}
	prose = string(w.rest)
	if !strings.ContainsAny(prose, `0123456789"“`) {
		return keys, prose
	}
	for _, tok := range token.Extract(prose) {
		if key, ok := w.figureOrQuotation(prose, tok); ok {
			key.Bold = span.Covered(bold, w.where.Start+tok.Offset)
			add(key, w.where.Start+tok.Offset)
		}
	}
	return keys, prose
}

// findAside notes where a list item goes on after its last anchored sentence.
func (w *wording) findAside() {
	if !w.Item || w.anchoredTo == 0 {
		return
	}
	for _, sentence := range w.sentences() {
		if sentence.Start >= w.anchoredTo {
			w.asideFrom = sentence.Start
			return
		}
	}
}

// tieAt says how much the place of a token lets the evidence be asked for it.
func (w *wording) tieAt(at, size int) match.Tie {
	column, cell := w.columnAt(at)
	switch {
	case w.denied(at, min(at+size, cell.End, len(w.text)), cell), column == noteColumn && w.anchoredTo == 0:
		return match.Near
	case column == noteColumn, w.asideFrom > 0 && at >= w.asideFrom:
		return match.Loose
	}
	return match.Bound
}

// denied reports whether a token is said to be absent, or is only an example or a comparison.
func (w *wording) denied(start, end int, within span.Span) bool {
	const reach = 160
	near := 5 // words
	if isDigit(w.text[start]) {
		near = 2 // a figure after a denial mostly says what was searched
	}
	before := claimLine(w.text[min(start, max(within.Start, start-2*reach)):start]) + " "
	before = before[max(0, len(before)-reach):]
	for _, stop := range []string{". ", "; ", ": ", " — ", " but ", " only ", ", and ", ", so ", " since ", " because ", " which ", " while "} {
		if i := strings.LastIndex(before, stop); i >= 0 {
			before = before[i+len(stop):]
		}
	}
	// A list that follows a denial is denied as a whole, so only its prose words are counted.
	distance := 0
	for _, field := range slices.Backward(strings.Fields(strings.ToLower(before))) {
		word := strings.Trim(field, "()")
		if setsAside(word) {
			return true
		}
		if word != "or" && word != "" && !strings.ContainsAny(word, ",/_") {
			distance++
		}
		if distance >= near {
			break
		}
	}
	after := strings.ToLower(claimLine(w.text[end:max(end, min(within.End, end+reach))]))
	for _, denial := range []string{"is absent", "are absent", "is missing", "appears nowhere", "does not exist", "was not found", "never appears", "does not appear", "is not "} {
		if strings.HasPrefix(after, denial) {
			return true
		}
	}
	return false
}

// setsAside reports whether the things after a word need not exist.
func setsAside(word string) bool {
	switch word {
	case "zero", "lacks", "unlike", "instead", "rather", "e.g.":
		return true
	case "cannot", "unable", "hardly", "nothing", "nobody":
		return false // they deny an act: "cannot exceed `max_rows`" needs its name
	}
	return prose.Negates(word)
}

// boldName tells a bold name from bold emphasis.
func (w *wording) boldName(where span.Span) (match.Key, bool) {
	const longest = 4
	text := claimLine(w.unread(where.Start, where.End))
	words := claimWords(text)
	first, _ := utf8.DecodeRuneInString(text)
	if len(words) == 0 || len(words) > longest || !unicode.IsUpper(first) || text != claimLine(w.text[where.Start:where.End]) ||
		strings.ContainsAny(text[len(text)-1:], ".:!?") || isEmphasis(words) || w.terms.isApparatus(text) {
		return match.Key{}, false
	}
	key := match.Key{Kind: match.Proper, Text: text, Tie: match.Bound, Bold: true}
	column, cell := w.columnAt(where.Start)
	before := strings.TrimSpace(w.text[cell.Start:where.Start])
	after := strings.TrimSpace(w.text[where.End:max(where.End, cell.End)])
	opens := before == "" || strings.ContainsAny(before[len(before)-1:], ".!?")
	switch {
	case column == labelColumn, opens && w.cells == nil && (after == "" || strings.ContainsAny(after[:1], ":.(") || strings.HasPrefix(after, "—")):
		key.Tie = match.Near
	case opens && !strings.ContainsFunc(text[1:], unicode.IsUpper) && (len(words) > 1 || strings.HasSuffix(text, "ed") || strings.HasSuffix(text, "ly")),
		text == strings.ToUpper(text) && len(text) > longest:
		key.Tie = match.Loose // the capital may be only that of a sentence
	}
	return key, true
}

func isEmphasis(words []string) bool {
	if standingOf(words[0]) != Ungraded || token.StopWord(words[0]) {
		return true
	}
	if band, _ := leadingBand(words[0]); band != NoBand {
		return true
	}
	switch words[0] {
	case "yes", "no", "not", "none", "never", "note", "updated", "corrected", "resolved", "confirmed", "unknown", "absent", "observed", "inferred",
		"one", "two", "three", "four", "five", "both", "only", "open", "gap", "caveat", "warning", "important", "lane", "lanes", "mode":
		return true
	}
	return false
}

// figureOrQuotation keeps the numbers, dates and quotations that speak of the target and not of the run.
func (w *wording) figureOrQuotation(prose string, tok token.Token) (match.Key, bool) {
	key := match.KeyOf(tok, match.Bound)
	before, after := prose[:tok.Offset], prose[min(len(prose), tok.Offset+len(tok.Text)):]
	previous := claimWords(strings.TrimRight(before, " ")[max(0, len(strings.TrimRight(before, " "))-48):])
	last := ""
	if len(previous) > 0 {
		last = strings.TrimSuffix(previous[len(previous)-1], "-")
	}
	switch tok.Kind {
	case token.Quotation:
		if !slices.ContainsFunc(previous[max(0, len(previous)-3):], attributes) {
			key.Tie = match.Near // as often a scare quote or a name for a claim
		} else if len(claimWords(tok.Text)) < 3 {
			key.Tie = match.Loose
		}
		return key, true
	case token.Date:
		key.Tie = match.Loose
		return key, !tok.Weak && !strutil.ContainsAny(before[max(0, len(before)-32):], "Mode", "iteration", "captured", "as of")
	case token.Number:
	default:
		return key, false
	}
	if next := claimWords(after[:min(len(after), 32)]); len(next) > 0 && strings.HasPrefix(strings.ToLower(strings.TrimLeft(after, " ")), next[0]) && !token.StopWord(next[0]) {
		key.Counts = next[0]
	}
	glued := before != "" && (isASCIILetter(before[len(before)-1]) || strings.HasSuffix(before, "§") || strings.HasSuffix(before, "#") ||
		len(before) > 1 && before[len(before)-1] == '/' && isDigit(before[len(before)-2]) ||
		len(before) > 1 && before[len(before)-1] == '-' && isASCIILetter(before[len(before)-2]))
	adjacent := strings.HasSuffix(strings.ToLower(strings.TrimRight(before, " .")), last)
	if glued || !strings.ContainsAny(tok.Text, "0123456789") || adjacent && numbersTheRun(last) || countsTheRun(key.Counts) ||
		strings.HasPrefix(after, ")") && strings.HasSuffix(before, "(") && len(tok.Text) == 1 {
		return key, false
	}
	if tok.Hedged() || tok.Weak || strings.HasSuffix(before, "≥") || strings.HasSuffix(before, "≤") || strings.HasPrefix(after, "×") {
		key.Tie = match.Loose
	}
	return key, true
}

func attributes(word string) bool {
	switch word {
	case "says", "say", "said", "states", "reads", "headline", "tagline", "slogan", "verbatim", "comment", "badged", "labelled", "labeled",
		"titled", "promises", "quotes", "message", "writes":
		return true
	}
	return false
}

// numbersTheRun reports whether a word makes the number after it a label, as in "iteration 3".
func numbersTheRun(word string) bool {
	switch word {
	case "mode", "iteration", "iterations", "iter", "it", "pass", "rule", "rules", "section", "row", "rows", "step", "phase", "item", "question",
		"flow", "table", "figure", "axis", "defect", "case", "generation", "spine", "part", "round", "option", "gate":
		return true
	}
	return false
}

func countsTheRun(word string) bool {
	switch word {
	case "lane", "lanes", "independent", "dimension", "dimensions", "rollups", "sources":
		return true
	}
	return false
}

// withPlainNames adds the names of a claim that has nothing better. Finding them backs it; missing one is no fault.
func withPlainNames(keys []match.Key, prose string, terms *anchorTerms) []match.Key {
	for _, tok := range token.Extract(prose) {
		if tok.Text = claimLine(tok.Text); tok.Kind == token.Name && len(keys) < mostKeys && !terms.isApparatus(tok.Text) &&
			!slices.ContainsFunc(keys, func(k match.Key) bool { return k.Text == tok.Text }) {
			keys = append(keys, match.KeyOf(tok, match.Near))
		}
	}
	return keys
}
