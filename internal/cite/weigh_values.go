package cite

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/token"
)

// linesOfValue returns the lines that hold a value. Code often keeps a quantity in a smaller unit, and does not say which.
func (e *evidence) linesOfValue(v value) (lines []int) {
	for _, r := range e.linesOfSpans(e.text.Find(v.Token)) {
		lines = append(lines, r.from)
	}
	digits := skipDigits(v.Text, 0)
	if unit := strings.TrimSpace(v.Text[digits:]); e.kind != proseType && v.Kind == token.Number && startsWithLetter(unit) {
		amount, _ := strconv.ParseInt(v.Text[:digits], 10, 32)
		for _, factor := range unitFactors(strings.ToLower(unit)) {
			for _, scaled := range token.Extract(strconv.FormatInt(amount*factor, 10)) {
				for _, r := range e.linesOfSpans(e.text.Find(scaled)) {
					lines = append(lines, r.from)
				}
			}
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func unitFactors(unit string) []int64 {
	switch strings.TrimSuffix(unit, "s") {
	case "", "sec", "second":
		return []int64{1000}
	case "min", "minute":
		return []int64{60, 60_000}
	case "h", "hour":
		return []int64{3600, 3_600_000}
	case "kb", "kib":
		return []int64{1000, 1 << 10}
	case "mb", "mib":
		return []int64{1e6, 1 << 20}
	case "gb", "gib":
		return []int64{1e9, 1 << 30}
	}
	return nil
}

// weighValues asks for every number and date that the claim takes from the source.
func (w weighing) weighValues() (result outcome) {
	for _, v := range w.values {
		switch o := w.weighValue(v); {
		case o.verdict == TokenAbsent && (result.verdict != TokenAbsent || o.severity > result.severity):
			result = o
		case result.verdict == TokenAbsent:
		case o.verdict == Found, !result.decided():
			result = o
		}
	}
	return result
}

func (w weighing) weighValue(v value) outcome {
	code := w.kind == sourceType
	if v.tally && (code || !w.sourced) || code && v.Kind != token.Number || !w.sourced && (w.lines == nil || v.Kind == token.Name) {
		return outcome{}
	}
	lines := w.linesOfValue(v)
	if w.holdsAny(lines, w.frame()) {
		if code && !v.stated || v.Kind == token.Name {
			return outcome{} // too easily there by chance
		}
		return found(v.Text)
	}
	if w.elsewhere(func(p place) bool { return p.holdsAny(p.linesOfValue(v), nil) }) {
		return outcome{}
	}
	if m, ok := w.mentionOf(v.Text); ok && w.kind != proseType && m.isFormer() {
		return outcome{} // code and data keep only the value of today
	}
	contradiction := w.contradiction(v)
	if code && contradiction == 0 && !v.stated && !v.tally && w.setsOtherNumber(v) {
		return w.lackValue(v, w.lines[0].from, len(lines) > 0).atMost(finding.Warning)
	}
	if (code && !v.stated || v.tally) && contradiction == 0 {
		return outcome{} // a tally of what the code does, such as "7 strategies"
	}

	// Small numbers stand everywhere in code: another line counts only if it is about the same thing.
	anywhere := len(lines) > 0
	if code || contradiction != 0 {
		least := max(1, w.sharedWords(contradiction))
		lines = slices.DeleteFunc(lines, func(n int) bool { return w.sharedWords(n) < least })
	}
	switch {
	case len(lines) > 0 && v.Kind == token.Name, anywhere && len(lines) == 0 && contradiction == 0:
		return outcome{}
	case len(lines) > 0:
		line := w.nearest(lines)
		return w.movedTo(v.Text, lineRange{line, line}, len(lines) == 1)
	case contradiction == 0 && !w.sourced:
		return outcome{}
	}
	return w.lackValue(v, contradiction, anywhere)
}

// setsOtherNumber reports whether the claim has one number, and cites one line that does nothing but give a
// number to a name on the claim's topic. However the claim is worded, the two are likely meant to agree.
func (w weighing) setsOtherNumber(v value) bool {
	if len(w.values) != 1 || w.lines == nil || w.size() != 1 || w.lines[0].from > w.LineCount() {
		return false
	}
	if m, ok := w.mentionOf(v.Text); ok && m.follows {
		return false // a remark after the source
	}
	n := w.lines[0].from
	_, assigned, _ := strings.Cut(w.Line(n), " = ")
	assigned = strings.TrimRight(assigned, ";, ")
	return assigned != "" && skipDigits(assigned, 0) == len(assigned) && w.sharedWords(n) > 0
}

// lackValue words the finding for a value that the cited lines lack, given the line that contradicts it, if any.
func (w weighing) lackValue(v value, contradiction int, anywhere bool) outcome {
	code := w.kind == sourceType
	o := w.absent(v.Text, v.Kind != token.Name && (contradiction != 0 || !code || w.size() == 1 && !w.holdsAnyLiteral()))
	o.sought, o.contradicted = []string{v.Text}, contradiction != 0
	if v.Kind == token.Number {
		o.reason = "the number " + o.reason
	}
	if anywhere {
		o.reason = "the value " + v.Text + " is not at line " + formatLines(w.lines) + " of " + w.Path + ", which has another value"
	}
	if contradiction != 0 {
		o.show = contradiction
	} else if o.show == 0 {
		o.show = w.nearestText(w.sentence)
	}
	return o
}

// holdsAnyLiteral reports whether a name of the claim is at the cited lines, and so may stand for its value.
func (w weighing) holdsAnyLiteral() bool { return slices.ContainsFunc(w.literals, w.holdsLiteral) }

// contradiction returns a cited line that gives another number for what the claim speaks of, or 0.
func (w weighing) contradiction(v value) (best int) {
	const longest = 12 // a longer range has numbers about everything
	if v.Kind == token.Name || w.size() > longest {
		return 0
	}
	most := 0
	for n := range w.each {
		line := w.Line(n)
		if !strings.ContainsAny(line, "0123456789") || len(line) > reach {
			continue
		}
		shared := w.sharedWords(n)
		about := v.stated || w.kind != sourceType || v.counts != "" && slices.Contains(token.ContentWords(line), v.counts) && strings.Contains(line, "= ")
		switch {
		case v.Kind == token.Date:
			about = shared > 0 && slices.ContainsFunc(token.Extract(line), func(t token.Token) bool { return t.Kind == token.Date })
		case v.tally:
			about = countsSame(line, v)
		}
		if about && shared > most && hasOwnNumber(line) {
			best, most = n, shared
		}
	}
	return best
}

// countsSame reports whether a line gives a number of the things that a value counts.
func countsSame(line string, v value) bool {
	words := lowerWords(line)
	for i := 1; i < len(words); i++ {
		if skipDigits(words[i-1], 0) == len(words[i-1]) && token.Stem(words[i]) == v.counts {
			return true
		}
	}
	return false
}

// hasOwnNumber reports whether a line has a number that is no part of a name, and no mere 0 or 1 in an expression.
func hasOwnNumber(line string) bool {
	for _, word := range lowerWords(line) {
		if skipDigits(word, 0) > 0 && (word != "0" && word != "1" || strings.HasSuffix(strings.TrimRight(line, ";,"), "= "+word)) {
			return true
		}
	}
	return false
}
