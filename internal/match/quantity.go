package match

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/token"
)

// A quantity is a number in a line of code or settings, with the unit that the line gives it.
type quantity struct {
	token.Quantity
	written  string
	line     int
	name     string // what it is assigned or passed to
	assigned bool   // it is all that the name is given
	remark   bool   // it stands in a comment or among the words of a string, and so can bear a claim out but not contradict it
}

func (f *File) readQuantities() (all []quantity) {
	var lexemes []lexeme
	for n := 1; n <= f.LineCount(); n++ {
		line := f.Line(n)
		if len(line) > longestLine || !strings.ContainsAny(line, "0123456789") {
			continue
		}
		code := token.CodeWithoutComment(line)
		lexemes = lex(lexemes[:0], code, n)
		all = appendQuantities(all, lexemes, false)
		for i, l := range lexemes {
			if l.class == str && strings.ContainsAny(l.text, "0123456789") {
				inner := lex(nil, l.text, n)
				if len(inner) == 1 && inner[0].class == numeral { // "30s"
					all = appendQuantities(all, slices.Concat(lexemes[:i], inner), false)
				} else {
					all = appendQuantities(all, inner, true)
				}
			}
		}
		if _, comment, _ := strings.Cut(line, code); len(comment) > 2 {
			all = appendQuantities(all, lex(nil, comment, n), true)
		}
	}
	return all
}

// appendQuantities reads each literal of a line, and each product of literals.
func appendQuantities(all []quantity, line []lexeme, remark bool) []quantity {
	for i := 0; i < len(line); i++ {
		value, suffix, ok := numberIn(line[i])
		if !ok {
			continue
		}
		first := i
		for i+2 < len(line) && (line[i+1].text == "*" || line[i+1].text == "<" && line[i+2].text == "<") {
			next := i + 2
			if line[next].text == "<" && next+1 < len(line) {
				next++
			}
			factor, _, isNumber := numberIn(line[next])
			if !isNumber {
				break
			}
			if i == first { // "5 * 60 * 1000" is told as 5 minutes, but its 5 is there too
				all = append(all, quantity{Quantity: token.Quantity{Value: value}, written: line[first].written, line: line[i].line, remark: true})
			}
			if next > i+2 {
				factor = float64(uint64(1) << min(62, uint(factor)))
			}
			value, i = value*factor, next
		}
		q := quantity{Quantity: token.Quantity{Value: value}, line: line[i].line, remark: remark}
		for _, l := range line[first : i+1] {
			q.written = strings.TrimSpace(q.written + " " + l.written)
		}
		q.name, q.assigned = receiver(line[:first])
		q.assigned = q.assigned && !slices.ContainsFunc(line[i+1:min(len(line), i+2)], func(l lexeme) bool { return l.class == operator && l.text != "*" })
		if q.findUnit(suffix, line[:first], line[i+1:]); !q.HasUnit() && strings.HasSuffix(q.written, "* 1024") {
			q.Quantity, _ = q.In("bytes")
		}
		all = append(all, q)
	}
	return all
}

// numberIn reads a literal, and the letters after it.
func numberIn(l lexeme) (value float64, suffix string, ok bool) {
	if l.class != numeral {
		return 0, "", false
	}
	if whole, err := strconv.ParseUint(l.text, 0, 64); err == nil && (l.text[0] != '0' || len(l.text) > 1 && !isDigit(l.text[1])) {
		return float64(whole), "", true
	}
	if value, err := strconv.ParseFloat(l.text, 64); err == nil {
		return value, "", true
	}
	digits := strings.TrimRight(l.text, "abcdefghijklmnopqrstuvwxyz")
	value, err := strconv.ParseFloat(digits, 64)
	return value, l.text[len(digits):], err == nil
}

// receiver returns the name that what follows some lexemes is given to, and whether by an assignment.
func receiver(before []lexeme) (name string, assigned bool) {
	const furthest = 8
	for i := len(before) - 1; i >= max(0, len(before)-furthest); i-- {
		switch l := before[i]; {
		case l.class == operator && l.text != "-" && l.text != "??" && l.text != "||":
			return lastWord(before[:i]), false
		case l.text == "," && i == len(before)-1 && i > 1 && before[i-1].class == str && before[i-2].text == "(": // getenv("NAME", 5)
			return before[i-1].text, true
		case (l.text == "||" || l.text == "??") && i == len(before)-1: // env.NAME || 5
			return lastWord(before[:i]), true
		case l.text == "," || l.text == "[":
			return lastWord(before[:i]), false
		case l.text == "=" || l.text == "=>":
			return declaredName(before[:i]), true
		}
	}
	if len(before) == 3 && before[1].text == "define" {
		return before[2].text, true
	}
	return lastWord(before), false
}

func lastWord(lexemes []lexeme) string {
	for _, l := range slices.Backward(lexemes) {
		if l.class == word || l.class == str {
			return l.text
		}
	}
	return ""
}

// declaredName passes over the type in "limit: int = 5".
func declaredName(before []lexeme) string {
	const longestType = 6
	for i := len(before) - 2; i > max(0, len(before)-longestType) && before[i].text != "," && before[i].text != "(" && before[i].text != "{"; i-- {
		if before[i].written == ":" && !before[i+1].isLiteral() {
			return lastWord(before[:i])
		}
	}
	return lastWord(before)
}

// findUnit tries the letters on the literal, the names right after it, the call around it and the name that it is given to.
func (q *quantity) findUnit(suffix string, before, after []lexeme) {
	const shortest = 2 // in a name, "s" and "b" mean anything
	candidates := []string{suffix}
	for _, l := range after[:min(len(after), 4)] {
		if l.class == word {
			candidates = append(candidates, lastPart(l.text))
		} else if l.text != "*" && l.text != "." && l.text != "," && l.text != "-" {
			break
		}
	}
	if n := len(before); n > 1 && before[n-1].text == "(" {
		candidates = append(candidates, lastPart(before[n-2].text))
	}
	for i, name := range append(candidates, lastPart(q.name)) {
		if with, ok := q.In(name); ok && (i == 0 || len(name) >= shortest && name != "min" && name != "us") {
			q.Quantity = with
			return
		}
	}
}

func lastPart(name string) string {
	if parts := Parts(name); len(parts) > 0 {
		return parts[len(parts)-1]
	}
	return ""
}
