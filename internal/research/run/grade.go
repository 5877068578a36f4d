package run

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// A Standing is how firmly a claim is stated. A firmer standing is greater.
type Standing int

// The standings.
const (
	Ungraded Standing = iota
	Refuted
	Flagged // a conflict left open
	Unverified
	Tentative
	Solid
	Fact
)

func (s Standing) String() string {
	return [...]string{"", "refuted", "flagged", "unverified", "tentative", "solid", "fact"}[s]
}

// A Grade is the weight that a claim gives itself. Negated, quoted and former grades are left out.
type Grade struct {
	Text     string   // the cell or phrase, on one line
	Standing Standing // the firmest that it states
	Band     Band     // the highest that it states
	Promoted bool     // it says that the band was raised
	Flagged  bool     // it leaves a conflict open
	Split    bool     // a fact that is scoped, or has a weaker half
}

// Stated reports whether the claim grades itself at all.
func (g Grade) Stated() bool { return g.Standing != Ungraded || g.Band != NoBand }

func standingOf(word string) Standing {
	switch word {
	case "fact":
		return Fact
	case "solid", "well-evidenced", "evidenced", "strongly":
		return Solid
	case "tentative", "single-source", "single-lane":
		return Tentative
	case "unverified":
		return Unverified
	case "flagged":
		return Flagged
	case "refuted":
		return Refuted
	}
	if strings.HasPrefix(word, "tentative-") {
		return Tentative
	}
	return Ungraded
}

// takeGrade reads the grade cells and the inline grades of a claim.
func (w *wording) takeGrade() Grade {
	var phrases []string
	for i, cell := range w.cells {
		if i < len(w.columns) && w.columns[i] == gradeColumn {
			phrases = append(phrases, w.unread(cell.Start, cell.End))
			w.blank(cell.Start, cell.End)
		}
	}
	phrases = append(phrases, w.takeInlineGrades()...)
	if phrases == nil {
		return Grade{}
	}
	return parseGrade(claimLine(strings.Join(phrases, "; ")))
}

// takeInlineGrades finds a grade after an arrow or "is", or in bold. It blanks the grade's word and returns its clause.
func (w *wording) takeInlineGrades() (phrases []string) {
	text := string(w.rest)
	var end int
	for start := 0; start < len(text); start = end + 1 {
		end = nameEnd(text, start)
		if end-start < len("low") || strings.IndexByte("fstwurhml", text[start]|0x20) < 0 {
			continue
		}
		band, _ := oneBand(text[start:end])
		standing := standingOf(strings.ToLower(text[start:end]))
		if band == NoBand && standing == Ungraded || span.Covered(w.code, w.where.Start+start) || !w.opensGrade(text, start, end, standing) {
			continue
		}
		stop := min(len(text), end+200)
		if i := strings.IndexAny(text[end:stop], "|"); i >= 0 {
			stop = end + i
		}
		clause, _, _ := strings.Cut(text[start:stop], ". ")
		phrases = append(phrases, strings.ToValidUTF8(clause, ""))
		blankOut(w.rest, start, end)
		end = start + len(clause)
	}
	return phrases
}

func (w *wording) opensGrade(text string, start, end int, standing Standing) bool {
	before := strings.TrimRight(text[:start], " ")
	words := claimWords(before[max(0, len(before)-48):])
	if gradeIsDenied(words, before) || strings.Count(before[max(0, len(before)-400):], `"`)%2 == 1 {
		return false
	}
	after := strings.TrimLeft(text[end:], " ")
	closes := after == "" || !isNameByte(after[0])
	lead := strings.TrimSuffix(before, " a")
	if strings.HasSuffix(lead, "→") || strings.HasSuffix(lead, "⇒") || strings.HasSuffix(lead, "=") || strings.HasSuffix(lead, "=>") || strings.HasSuffix(lead, "->") {
		return standing != Ungraded || closes
	}
	if standing == Ungraded {
		return closes && (strings.HasSuffix(strings.ToLower(lead), "confidence:") || strings.HasSuffix(strings.ToLower(lead), "grade:"))
	}
	at := w.where.Start + start
	bold := slices.ContainsFunc(w.marksIn(span.Of(at, at+1)), func(m markdown.Mark) bool { return m.Kind == markdown.Strong })
	for _, verb := range [...]string{" is", " are", " stays", " remains", "promoted to", "rade:", "erdict:"} {
		if strings.HasSuffix(lead, verb) && (closes || bold || strings.HasPrefix(after, "inference")) {
			return true
		}
	}
	opens := before == "" || strings.ContainsAny(before[len(before)-1:], ".|(") || strings.HasSuffix(before, "—")
	return bold && (opens || closes && standing != Fact || strings.HasSuffix(before, ",") || strings.HasSuffix(before, ":")) ||
		opens && closes && (standing != Fact || before != "") || text[start:end] == "FLAGGED"
}

// gradeIsDenied reports whether the words before a grade negate it, or put it in the past or the future.
func gradeIsDenied(words []string, before string) bool {
	const reach = 4
	clause := before
	for _, stop := range [...]string{";", ",", ":", ". ", "—", "(", ")", "|", "→", "⇒"} {
		if i := strings.LastIndex(clause[max(0, len(clause)-64):], stop); i >= 0 {
			clause = clause[max(0, len(clause)-64)+i+len(stop):]
		}
	}
	if strings.HasSuffix(clause, ".") {
		return false
	}
	words = words[max(0, len(words)-min(reach, len(claimWords(clause[max(0, len(clause)-64):])))):]
	if n := len(words); n > 0 && slices.Contains([]string{"in", "from", "the", "this", "of"}, words[n-1]) {
		return true
	}
	return slices.ContainsFunc(words, func(word string) bool {
		switch word {
		case "than", "short", "below", "before", "until", "would", "could", "can", "if",
			"was", "previously", "formerly", "originally", "earlier", "withheld":
			return true
		}
		return prose.Negates(word)
	})
}

// parseGrade reads a grade cell or phrase.
func parseGrade(text string) Grade {
	g := Grade{Text: text}
	plain, weaker := withoutQuotations(text), false
	var end int
	for start := 0; start < len(plain); start = end + 1 {
		end = nameEnd(plain, start)
		word := strings.ToLower(plain[start:end])
		band, size := leadingBand(plain[start:])
		standing, promoted := standingOf(word), word == "promoted" || word == "raised" || word == "band-bump" || word == "bumped"
		if band == NoBand && standing == Ungraded && !promoted || word == "strongly" && !strings.HasPrefix(plain[end:], " evidenced") {
			continue
		}
		end = max(end, start+size)
		before, after := strings.TrimRight(plain[:start], " "), strings.TrimLeft(plain[end:], " ")
		words := claimWords(before[max(0, len(before)-48):])
		if gradeIsDenied(words, before) || leadsToGrade(after) {
			continue
		}
		switch {
		case promoted:
			g.Promoted = g.Promoted || raisesGrade(word, after)
		case band != NoBand:
			if statesBand(words, before, after) {
				g.Band = max(g.Band, band)
			}
		default:
			g.Standing, g.Flagged = max(g.Standing, standing), g.Flagged || standing == Flagged && leavesOpen(plain[start:end], before, after)
			weaker = weaker || standing != Fact && !strings.HasPrefix(word, "single-")
			g.Split = g.Split || standing == Fact && (strings.HasPrefix(after, "that ") || strings.HasPrefix(after, "for "))
		}
	}
	g.Split = g.Standing == Fact && (g.Split || weaker)
	return g
}

// raisesGrade tells "raised one band" from "raised the count" and "bumped prices".
func raisesGrade(verb, after string) bool {
	words := claimWords(after[:min(len(after), 48)])
	if verb == "band-bump" || len(words) == 0 || !isASCIILetter(after[0]) {
		return true
	}
	switch words[0] {
	case "the", "a", "an", "its", "their", "this", "that":
		return len(words) == 1 || slices.ContainsFunc(words[1:min(len(words), 3)], isGradeNoun)
	case "to", "from", "by", "on", "one", "two", "once", "it", "up", "above", "because", "since", "as", "after", "per", "via", "with", "here", "and":
		return true
	}
	return verb == "promoted" || isGradeNoun(words[0])
}

func isGradeNoun(word string) bool {
	return slices.Contains([]string{"band", "grade", "confidence", "claim", "finding", "row", "level", "step", "notch"}, word)
}

// leadsToGrade reports whether an arrow makes the grade before it a former one, as in "high → medium".
func leadsToGrade(after string) bool {
	next := strings.TrimLeft(after, "→⇒->= ")
	if len(next) == len(after) || !strutil.ContainsAny(after[:len(after)-len(next)], "→", "⇒", ">") {
		return false
	}
	band, _ := oneBand(next)
	words := claimWords(next[:min(len(next), 24)])
	return band != NoBand || len(words) > 0 && standingOf(words[0]) != Ungraded
}

// statesBand tells the band of the claim from that of a source, and from the ordinary word.
func statesBand(words []string, before, after string) bool {
	if after != "" && isASCIILetter(after[0]) && !slices.Contains([]string{"confidence", "on", "for", "that", "by", "as"}, claimWords(after[:min(len(after), 16)])[0]) {
		return false
	}
	if before == "" || strings.HasSuffix(before, "→") || strings.HasSuffix(before, "⇒") || strings.HasSuffix(before, "=") {
		return true
	}
	return len(words) > 0 && (slices.Contains([]string{"to", "at", "confidence", "so"}, words[len(words)-1]) || standingOf(words[len(words)-1]) != Ungraded)
}

// leavesOpen tells the grade FLAGGED from "flagged as a follow-up".
func leavesOpen(word, before, after string) bool {
	return word == "FLAGGED" || !strings.HasPrefix(after, "as ") && !strings.HasPrefix(after, "for ") && (before == "" || after == "" || !isASCIILetter(after[0]))
}

func withoutQuotations(text string) string {
	out, open := []byte(text), -1
	for i, r := range text {
		switch {
		case open < 0 && (r == '"' || r == '“'):
			open = i
		case open >= 0 && (r == '"' || r == '”'):
			for j := open; j < i+len(string(r)); j++ {
				out[j] = '\''
			}
			open = -1
		}
	}
	return string(out)
}
