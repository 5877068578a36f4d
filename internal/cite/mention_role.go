package cite

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isInOtherItem reports whether a bullet parts a token from the citation. Inside an HTML block, a list is one run of text.
func (m mention) isInOtherItem() bool {
	for _, line := range strings.Split(m.gap, "\n")[1:] {
		line = strings.TrimLeft(line, " \t")
		if number := skipDigits(line, 0); skipAny(line, 0, "- ", "* ") > 0 || number > 0 && strings.HasPrefix(line[number:], ". ") {
			return true
		}
	}
	return false
}

// isLabel reports whether a token opens a statement that defines it, in which the citation stands in brackets after other words.
func (m mention) isLabel() bool {
	return len(lowerWords(m.lead)) == 0 && skipAny(m.tail, 0, ": ", " - ", " — ", " – ") > 0 &&
		strings.HasSuffix(m.gap, "(") && len(lowerWords(m.gap)) > 1
}

// labelsOther reports whether a label's definition cites a whole file for something that the labelled thing uses.
func (w weighing) labelsOther(m mention) bool {
	return m.isLabel() && w.lines == nil &&
		(len(lowerWords(w.passage[w.at.End:])) > 0 || hasPhrase(m.gap, "uses,using,via,through,with,wraps,calls"))
}

// namesTool reports whether a name is that of a tool or lint which has something to say about the cited place.
func (w weighing) namesTool(l literal, m mention) bool {
	if strings.HasSuffix(l.text, ")") {
		return false
	}
	next := lowerWords(m.tail)
	first := strings.Join(next[:min(1, len(next))], "")
	if strings.HasPrefix(l.text, "clippy::") || endsInPhrase(m.lead, "lint,linter,lint rule,flagged by") || hasPhrase(first, "lint,linter,violation,violations") {
		return true
	}
	// A function reports and warns too, but then the citation is its source and not the verb's object.
	return !m.follows && (!w.sourced || !l.distinctive() && l.text == strings.ToLower(l.text)) &&
		hasPhrase(first, "flags,flagged,reports,reported,warns,warned,complains,complained,fires,fired,warning,warnings,finds,found")
}

// isScareQuote reports whether a few quoted words serve as the writer's own adjective or noun, with no sign that they are text.
func (w weighing) isScareQuote(quoted string, m mention) bool {
	const mostWords = 5
	const text = "message,messages,error,errors,string,text,label,title,name,named,comment,heading,section,test,case,log,logs,warning," +
		"button,prompt,output,value,default,status,reason,notice,slogan,description,phrase,wording,response,exception"
	first, _ := utf8.DecodeRuneInString(quoted)
	lead := lowerWords(m.lead)
	if !unicode.IsLower(first) || len(strings.Fields(quoted)) > mostWords || len(lead) == 0 || w.citesString() ||
		m.isReported() || w.subject || hasPhrase(m.lead+" "+m.tail, text) {
		return false
	}
	return hasPhrase(lead[len(lead)-1], "a,an,the,this,that,its,their,our,is,are,was,were,just,only,merely,basically,essentially,effectively,considered")
}

// isFormer reports whether a value is given as the one that another replaced.
func (m mention) isFormer() bool {
	clause := lowerWords(m.lead[strings.LastIndexAny(m.lead, "(,;:|—")+1:])
	return slices.Equal(clause, []string{"was"}) && strings.ContainsAny(m.lead, "(,;—") ||
		endsInPhrase(m.lead, "up from,down from,previously,formerly,originally,used to be") ||
		endsInPhrase(m.lead, "from") && hasPhrase(m.lead, "raised,lowered,bumped,changed,increased,decreased,reduced,cut")
}

// isTimed reports whether a number is how long something was seen to take.
func (m mention) isTimed() bool {
	clause := m.lead[strings.LastIndexAny(m.lead, ",;|—")+1:]
	return !hasPhrase(clause, "timeout,limit,deadline,interval,delay,ttl") &&
		(hasPhrase(clause, "measured,observed,benchmarked,profiled,p50,p95,p99,median") ||
			endsInPhrase(clause, "takes,take,taking,spent,spends,ran in,runs in,ran for,completes in,completed in,finishes in,finished in,passes in,passed in"))
}

func isDuration(number string) bool {
	unit := strings.ToLower(strings.TrimLeft(number, "0123456789., "))
	return unit == "s" || slices.Contains(strings.Fields("n µ μ u m millisecond microsecond sec second min minute h hour"), strings.TrimSuffix(unit, "s"))
}
