package cite

import "strings"

// isExpectation reports whether a citation stands in a list of what should hold once some work is done.
func (j *judge) isExpectation(r *reference) bool {
	expects := func(title string) bool {
		title = strings.ReplaceAll(title, "_", " ")
		return hasPhrase(title, "acceptance criteria,success criteria,definition of done,expected outcome,expected outcomes") ||
			j.plan && hasPhrase(title, "verification,verify,acceptance,expected results") || j.plan && title == "done"
	}
	if lead := r.block.Lead; lead != nil && len(lead.Text) < len("Automated verification steps:") && expects(lead.Text) {
		return true
	}
	for section := r.block.Section; section != nil && section.Level > 1; section = section.Section {
		if expects(section.Text[:min(len(section.Text), reach)]) {
			return true
		}
	}
	at := r.block.Offset(r.at.Start)
	return expects(openTag(j.File.Text[max(0, at-2*reach):at]))
}

// openTag returns the name of the last XML-like tag that opens a line of a text and is not closed in it, or "".
func openTag(text string) string {
	for at := len(text); ; {
		if at = strings.LastIndexByte(text[:at], '<'); at < 0 {
			return ""
		}
		name := text[at+1:]
		name = name[:max(0, strings.IndexAny(name, "> \n"))]
		before := strings.TrimRight(text[:at], " \t")
		if startsWithLetter(name) && (before == "" || strings.HasSuffix(before, "\n")) && !strings.Contains(text[at:], "</"+name+">") {
			return name
		}
	}
}
