package cite

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/token"
)

// doubtsValue spares a number that may be derived, measured or about something else.
func (w weighing) doubtsValue(v value, m mention, o outcome) bool {
	code := w.kind == sourceType
	assigned := o.contradicted && (!code || !isDecoration(w.Line(o.show)) && strings.ContainsAny(w.Line(o.show), "=:"))
	switch {
	case m.isApart(w.claim), m.isInferred() && (m.follows || !assigned):
		return true
	case v.Kind != token.Number:
		return endsInPhrase(m.lead, "updated,updated on,accessed,retrieved,verified on,checked on") || !o.contradicted && endsInPhrase(m.lead, "as of")
	case code && w.size() == 1 && w.explainsLine(v), code && !o.contradicted && isStatusCode(v.Text) && hasPhrase(w.passage, "http,status,returns,responds,response"):
		return true
	case code && m.isWorkedOut(), code && strings.HasSuffix(v.Text, "%") && hasPhrase(w.passage, "coverage,covered,faster,slower,reduction,improvement"):
		return true
	case code && (isDuration(v.Text) && m.isTimed() || endsInPhrase(m.lead, "was,were")), w.isCounted(v, m, o):
		return true
	case code && w.lines == nil:
		return !assigned // a whole file has numbers about everything
	case w.subject && v.counts != "" && !v.stated:
		return !o.contradicted || !countsSame(w.Line(o.show), v) // "has 12 references" counts what the file has
	}
	// What follows a source that already backs a value is a remark on it.
	return m.follows && !w.subject && slices.ContainsFunc(w.values, func(other value) bool {
		earlier, ok := w.mentionOf(other.Text)
		return ok && !earlier.follows && w.linesOfValue(other) != nil
	})
}

// isCounted reports whether a number is a small count of things for which the cited place states no number.
func (w weighing) isCounted(v value, m mention, o outcome) bool {
	const most = 20
	count, err := strconv.Atoi(v.Text)
	things := lowerWords(m.tail)
	plural := v.counts != "" && len(things) > 0 && len(things[0]) > len("has") && strings.HasSuffix(things[0], "s") && things[0] != "times"
	if !v.tally && (err != nil || count > most || !plural) || o.contradicted && (w.size() == 1 || slices.Contains(token.ContentWords(w.Line(o.show)), v.counts)) {
		return false
	}
	for n := 1; n <= w.LineCount(); n++ {
		if w.covers(n) && countsSame(w.Line(n), v) {
			return false
		}
	}
	return true
}

// explainsLine reports whether the cited line's only number is another of the claim's, which leaves nothing to contradict this one.
func (w weighing) explainsLine(v value) bool {
	n := w.lines[0].from
	return n <= w.LineCount() && len(numbersIn(w.Line(n))) == 1 &&
		slices.ContainsFunc(w.values, func(other value) bool { return other.Text != v.Text && slices.Contains(w.linesOfValue(other), n) })
}

// isStatusCode reports whether a number could be an HTTP status, which code mostly gives by name.
func isStatusCode(number string) bool {
	return len(number) == 3 && skipDigits(number, 0) == 3 && '2' <= number[0] && number[0] <= '5'
}

// impliesNumber reports whether a cited line gives a whole number as a product, in hexadecimal or as a release's major version.
func (p place) impliesNumber(number string) bool {
	digits := strings.ReplaceAll(number, ",", "")
	end := skipDigits(digits, 0)
	wanted, err := strconv.ParseInt(digits[:end], 10, 64)
	if err != nil || p.kind == proseType || strings.HasPrefix(digits[end:], ".") {
		return false
	}
	for n := range p.each {
		line := p.Line(n)
		if len(line) > reach {
			continue
		}
		product := int64(1)
		for _, factor := range numbersIn(line) {
			if value, err := strconv.ParseInt(factor, 0, 64); err == nil {
				product *= value
			}
		}
		if product == wanted && (strings.Contains(line, "*") || strings.Contains(line, "0x")) {
			return true
		}
		for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return r != '.' && (r < '0' || r > '9') }) {
			if strings.Count(word, ".") == 2 && strings.HasPrefix(word, number+".") {
				return true
			}
		}
	}
	return false
}
