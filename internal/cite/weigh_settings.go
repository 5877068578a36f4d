package cite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/token"
)

// weighSetting doubts "`name` is VALUE" when the one line that sets the name gives it another value.
// That the name and the value are both somewhere in the file would pass otherwise.
func (w weighing) weighSetting() outcome {
	if !w.sourced || w.kind == proseType || len(w.values)+len(w.truths) != 1 || w.stance != 0 {
		return outcome{}
	}
	i := slices.IndexFunc(w.literals, func(l literal) bool { return l.marked && l.isName() })
	if i < 0 {
		return outcome{}
	}
	name := w.literals[i].keys[0]
	line, actual := w.assignment(name)
	words := lowerWords(w.sentence)
	if line == 0 || slices.ContainsFunc(words, isCondition) || !slices.ContainsFunc(words, func(word string) bool { return word == "is" || word == "defaults" }) {
		return outcome{}
	}
	var claimed string
	switch {
	case w.truths != nil && (actual == "true" || actual == "false") && actual != w.truths[0]:
		claimed = w.truths[0]
	case w.values != nil && w.values[0].stated && skipDigits(actual, 0) == len(actual) && skipDigits(w.values[0].Text, 0) == len(w.values[0].Text) &&
		!slices.Contains(w.linesOfValue(w.values[0]), line):
		claimed = w.values[0].Text
	default:
		return outcome{}
	}
	o := w.absent(claimed, false)
	actual = w.mask.Value(actual)
	o.reason, o.show = fmt.Sprintf("%s sets %s to %s, not %s", w.Path, backticked(name), actual, claimed), line
	return o
}

func isCondition(word string) bool {
	return word == "if" || word == "when" || word == "unless" || word == "while" || word == "once" || word == "until"
}

// assignment returns the one cited line that gives a name a value, and that value in lower case. The line is 0 if there is none or several.
func (p place) assignment(name string) (line int, value string) {
	for _, n := range p.linesOfName(name) {
		if !p.covers(n) || len(p.Line(n)) > reach {
			continue
		}
		_, rest, _ := strings.Cut(token.CodeWithoutComment(p.Line(n)), name)
		rest = strings.TrimLeft(rest, `"' `)
		if assigned := strings.Trim(rest, "=:,; "); skipAny(rest, 0, "=", ":") > 0 && !strings.HasPrefix(rest, "==") && assigned != "" {
			if line != 0 {
				return 0, ""
			}
			line, value = n, strings.ToLower(assigned)
		}
	}
	return line, value
}
