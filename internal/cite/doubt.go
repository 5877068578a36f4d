package cite

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/token"
)

// reconsider asks of a token that a file lacks whether the text ever said that it was there.
// It runs on failures only, and not on those that history shows to have held.
func (j *judge) reconsider(o outcome, r *reference, c *claim) outcome {
	if o.held || o.file == nil {
		return o
	}
	w := weighing{place: place{o.file, r.lines}, claim: c}
	switch {
	case r.lines == nil && r.fragment == "" && hasPhrase(c.passage[:c.at.Start], "grep,rg,egrep"):
		return keepPath(unchecked(reasonPlanned), o) // a step that will check the work
	case o.sought == nil:
		if r.form == lineForm && r.lines[0].from > o.file.LineCount() && r.straysFromOwner() {
			return keepPath(unchecked(reasonNoFile), o)
		}
		return o
	case !slices.ContainsFunc(o.sought, func(sought string) bool { return !w.disowns(sought) }):
		return keepPath(unchecked(reasonNotClaimed), o)
	case r.lines == nil && r.form != linkForm && j.isExpectation(r):
		return keepPath(unchecked(reasonPlanned), o)
	case o.severity < finding.Error:
		return o
	case r.form != linkForm && j.isExpectation(r), j.isPrompt() && r.lines != nil && !strings.Contains(r.path, "/"),
		!slices.ContainsFunc(o.sought, func(sought string) bool {
			return !w.disowns(sought) && !j.doubts(w, o, sought) && j.hasWitness(w, o, sought)
		}):
		return o.atMost(finding.Warning)
	}
	return o
}

func (c *claim) valueNamed(text string) (value, bool) {
	i := slices.IndexFunc(c.values, func(v value) bool { return v.Text == text })
	if i < 0 {
		return value{}, false
	}
	return c.values[i], true
}

// disowns reports whether a token is plainly not given as the file's.
func (w weighing) disowns(sought string) bool {
	m, ok := w.mentionOf(sought)
	if !ok {
		return false
	}
	// An order or a ban that only mentions the file says what to put there.
	if m.isInOtherItem() || w.quotes(sought) && !w.sourced && w.stance&(denies|instructs) != 0 && !m.isReported() {
		return true
	}
	if v, isValue := w.valueNamed(sought); isValue {
		if v.Kind == token.Name {
			// The KEY of KEY-12 is half of a ticket's number, and a PASSED in another cell is the row's verdict.
			return strings.HasPrefix(m.tail, "-") && skipDigits(m.tail, 1) > 1 || sought == strings.ToUpper(sought) && strings.Contains(m.gap, "|")
		}
		return v.Kind == token.Number && w.impliesNumber(sought) ||
			w.kind == sourceType && w.lines == nil && strings.HasSuffix(sought, "%") && hasPhrase(w.passage, "coverage,covered")
	}
	method, route, _ := strings.Cut(sought, " ")
	switch {
	case sought == strings.ToUpper(sought) && strings.Contains(sought, "_") && w.holdsEndOfName(sought):
		return true // a constant, without its type's prefix
	case strings.HasPrefix(route, "/") && w.kind == sourceType && hasPhrase(method, "get,post,put,patch,delete"):
		// A router puts an address together from a prefix and its last part.
		return strings.Contains(w.Text, "/"+path.Base(route)) || strings.ContainsAny(path.Base(route), "{:<")
	case !m.follows && w.lines == nil && describesSource(w.passage[w.at.End:]) && len(lowerWords(m.gap)) > 0 && w.kind != sourceType:
		// In "`f()` ensures that a.txt contains", the function acts on the file.
		return strings.HasSuffix(sought, ")") || hasPhrase(m.gap, "ensures,checks,verifies,asserts,makes sure,whether,if")
	}
	return m.isOutsider() && !w.quotes(sought)
}

// doubts reports whether a reader could take an absent token for something else than the file's content.
func (j *judge) doubts(w weighing, o outcome, sought string) bool {
	if w.snippet != nil && slices.ContainsFunc(w.snippet.lines, func(line token.CodeLine) bool { return line.Text == sought }) {
		return w.kind == sourceType && !w.snippet.readsAsCode()
	}
	m, ok := w.mentionOf(sought)
	if !ok {
		return false
	}
	if m.isSupposed() {
		return true
	}
	if v, isValue := w.valueNamed(sought); isValue {
		return w.doubtsValue(v, m, o)
	}
	if m.isApart(w.claim) || m.isInferred() && m.follows {
		return true
	}
	i := slices.IndexFunc(w.literals, func(l literal) bool { return l.text == sought })
	if i < 0 {
		// A pattern, or a message with its blanks filled in or left open.
		return m.isCoinage() || w.quotes(sought) && w.isScareQuote(sought, m) ||
			strings.Contains(sought, ".*") || w.kind == sourceType && strings.ContainsAny(sought, "{<")
	}
	l := w.literals[i]
	switch {
	case isStringLiteral(l.text):
		return false
	case !l.marked || !l.isName(), w.hasPartOfName(l.keys[0]), hasPhrase(m.lead, "none,neither,nothing"),
		endsInPhrase(m.lead, "covered by,tested by,tested in") && !strings.Contains(strings.ToLower(w.Path), "test") && !strings.Contains(w.Path, "spec"):
		return true
	case w.labelsOther(m), w.namesTool(l, m):
		return true
	case l.adjacent:
		return false
	case !l.distinctive() && (m.isInferred() || len(lowerWords(m.gap)) > 5):
		return true // `From`, `Promise`: a word of the language, far from the citation
	case strings.HasSuffix(m.lead, "'s "), strings.HasSuffix(m.lead, "’s "), isBuiltinFailure(l.keys[0]):
		return true
	}
	// A real name from another file is an aside if the rest describes the cited lines, or the source is for another clause.
	o.sought = []string{sought}
	return (m.isInferred() || w.lines != nil && w.fitsWell()) && j.findElsewhere(o).file != nil
}

// hasPartOfName reports whether a name is the start or end of a longer one, as a constant is written without its prefix.
func (e *evidence) hasPartOfName(name string) bool {
	return strings.HasSuffix(name, "_") ||
		strings.Contains(name, "_") && (strings.Contains(e.Text, "_"+name) || strings.Contains(e.Text, name+"_"))
}

func (p place) holdsEndOfName(name string) bool {
	for n := range p.each {
		if _, rest, ok := strings.Cut(p.Line(n), "_"+name); ok && (rest == "" || !isWordRune(rune(rest[0]))) {
			return true
		}
	}
	return false
}

// isBuiltinFailure reports whether a name is one that a runtime raises, whatever the code says.
func isBuiltinFailure(name string) bool {
	return slices.Contains(strings.Fields("TypeError KeyError IndexError AttributeError ValueError ReferenceError RangeError ZeroDivisionError "+
		"NullPointerException NullReferenceException ClassCastException ENOENT EACCES EPIPE ECONNREFUSED ECONNRESET ETIMEDOUT SIGSEGV SIGTERM SIGKILL NaN"), name)
}

// readsAsCode tells a fence of code from an untagged diagram, listing or formula.
func (s *snippet) readsAsCode() bool {
	if s.language != "" {
		return true
	}
	has := func(marks string) bool {
		return slices.ContainsFunc(s.lines, func(line token.CodeLine) bool { return strings.ContainsAny(line.Text, marks) })
	}
	return has("=(;") && !has("│├└─┌→↓▼×")
}
