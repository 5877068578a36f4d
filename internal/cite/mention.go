package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
)

// A mention is where a token stands in its sentence, seen from the citation.
type mention struct {
	lead, tail string // the sentence before the token, and after it
	gap        string // what parts it from the citation
	follows    bool   // it comes after the citation
}

// mentionOf finds the occurrence of a token that is nearest to the citation. A quoted fence or block has none.
func (c *claim) mentionOf(sought string) (m mention, ok bool) {
	text := c.passage
	for from := 0; sought != ""; {
		i := strings.Index(text[from:], sought)
		if i < 0 {
			break
		}
		at := span.Of(from+i, from+i+len(sought))
		from = at.End
		if at.Overlaps(c.at) || at.Start > 0 && isWordRune(rune(text[at.Start-1])) && text[at.Start-1] < 0x80 {
			continue
		}
		start, end := min(at.End, c.at.End), max(at.Start, c.at.Start)
		if gap := text[min(start, end):end]; !ok || len(gap) < len(m.gap) {
			m, ok = mention{lead: text[:at.Start], tail: text[at.End:], gap: gap, follows: at.Start >= c.at.End}, true
		}
	}
	return m, ok
}

// hasPhrase reports whether a text has one of some phrases, which commas part, as whole words.
func hasPhrase(text, phrases string) bool {
	words := " " + strings.Join(lowerWords(text), " ") + " "
	for phrase := range strings.SplitSeq(phrases, ",") {
		if strings.Contains(words, " "+phrase+" ") {
			return true
		}
	}
	return false
}

// endsInPhrase reports whether a text's last words, articles aside, are one of some phrases.
func endsInPhrase(text, phrases string) bool {
	words := slices.DeleteFunc(lowerWords(text[strings.LastIndexAny(text, "|;")+1:]), func(word string) bool {
		return word == "the" || word == "a" || word == "an" || word == "existing"
	})
	joined := " " + strings.Join(words, " ")
	for phrase := range strings.SplitSeq(phrases, ",") {
		if strings.HasSuffix(joined, " "+phrase) {
			return true
		}
	}
	return false
}

// isOutsider reports whether a token is brought in as something else's: a likeness, a caller, a result or a library's name.
func (m mention) isOutsider() bool {
	const likeness = "like,similar to,same as,than,vs,versus,compared to,compared with,analogous to,equivalent to,equivalent of," +
		"consistent with,identical to,mirrors,mirroring,as in,as with,as does,duplicates,duplicate of,counterpart of"
	const caller = "called by,called from,called in,used by,used in,invoked by,invoked from,consumed by,imported by,triggered by,needed by,required by"
	const result = "causes,causing,leads to,leading to,results in,resulting in,breaks,prevents,preventing,avoids,avoiding,surfaces as,ends up as"
	if endsInPhrase(m.lead, "migrated from,switched from,converted from,commit,branch") {
		return true
	}
	// "Used by `x` (a.go:12)" cites the user.
	if !m.follows && len(lowerWords(m.gap)) <= 1 {
		return false
	}
	return endsInPhrase(m.lead, likeness) || endsInPhrase(m.lead, caller) || endsInPhrase(m.lead, result) ||
		endsInPhrase(m.lead, "as") && hasPhrase(m.lead, "same")
}

// isInferred reports whether a step of reasoning lies between a token and the citation.
func (m mention) isInferred() bool {
	return hasPhrase(m.gap, "so,therefore,thus,hence,because,since,whereas,although,though,but,however,otherwise,"+
		"which means,meaning,i e,same,similar,as a model,as a template,as a reference") || strings.ContainsAny(m.gap, "→⇒") && m.follows
}

// isSupposed reports whether a token is part of a guess, a question or somebody else's claim.
func (m mention) isSupposed() bool {
	clause := m.lead[strings.LastIndexAny(m.lead, ",;:|—")+1:]
	return hasPhrase(clause, "might,maybe,perhaps,probably,possibly,presumably,claimed,assumed,assumes,assuming,wrongly,incorrectly") ||
		strings.HasPrefix(strings.TrimSpace(clause), "If ") && strings.Contains(m.gap, ",") && !m.follows ||
		strings.HasSuffix(strings.TrimSpace(m.tail), "?")
}

// isCoinage reports whether quotation marks set off the writer's own name for an idea.
func (m mention) isCoinage() bool {
	words := lowerWords(m.tail)
	return endsInPhrase(m.lead, "so called,kind of,sort of") || len(words) > 0 && skipAny(m.tail, 0, `" `, "” ") > 0 &&
		hasPhrase(words[0], "approach,pattern,philosophy,strategy,style,principle,problem,semantics,behavior,behaviour,model,design")
}

// isApart reports whether a token stands in another clause or cell than the citation.
// Commas part only a file that is mentioned from a token; a source answers for its whole sentence.
func (m mention) isApart(c *claim) bool {
	switch {
	case len(lowerWords(m.gap)) < 2:
		return false
	case !c.sourced || c.subject:
		// "In a.go, the cap is 5" is one clause.
		return strings.ContainsAny(strings.TrimPrefix(m.gap, ","), ",;|—")
	case strings.Contains(m.gap, "|"):
		// A cell that holds only the citation is its row's source.
		before, after := c.passage[:c.at.Start], c.passage[c.at.End:]
		after, _, _ = strings.Cut(after, "|")
		return len(lowerWords(before[strings.LastIndexByte(before, '|')+1:]+" "+after)) > 0
	}
	return strings.Contains(m.gap, "; ")
}

// isWorkedOut reports whether a number is a sum, an estimate or a measurement, which no source file states.
func (m mention) isWorkedOut() bool {
	lead, tail := strings.TrimRight(m.lead, " "), strings.TrimLeft(m.tail, " ")
	const operators = "×*÷+≈~"
	return strings.TrimRight(lead, operators) != lead || strings.TrimLeft(tail, operators) != tail ||
		strings.HasSuffix(lead, "=") && strings.ContainsAny(lead, "×*÷+") ||
		endsInPhrase(lead, "about,roughly,approximately,nearly,almost,total,total of,totals,totalling,totaling,effectively,took,saves,saving") ||
		skipAny(tail, 0, "total", "in total", "overall", "faster", "slower") > 0
}
