package phrase

import (
	"cmp"
	"slices"
	"strings"
)

// decide applies the verdict of a clause, given its place in the sentence, to all that it is said of.
func (r *reader) decide(c *clause, place int) {
	v, subjects := c.verdict, c.subjects
	// "So the tests pass" may state a purpose.
	v.hedged = v.hedged || c.hedged || c.after.text == "so" && !anyWord(c.tokens, " now again ")
	switch {
	case v.means && len(subjects) == 0:
	case v.loose && len(c.tokens) == 1 && !r.mended:
		return
	case len(subjects) == 0 || subjects[0].role == pronoun:
		subjects = r.referent(c, &v, place)
	case c.after.class == label:
		subjects = underLabel(r.waiting, subjects)
	case !v.singular && !r.ran:
		subjects = append(r.waiting, subjects...)
	}
	r.waiting, r.ran, r.previous, r.passed, r.fronted = nil, false, subjects, v, c.fronted
	for _, named := range v.of {
		if i := slices.IndexFunc(subjects, func(s subject) bool { return s.Kind == named.Kind && s.role == check }); i >= 0 && named.Scope == Unstated {
			named = subjects[i]
		} else if len(subjects) > 0 && (subjects[0].Command != "" || subjects[0].Kind == Types) && named.Command == "" && named.Kind != Tests && subjects[0].Kind != Tests {
			named = subjects[0] // "`tsc` compiles cleanly" is one claim
		}
		part := len(subjects) > 0 && subjects[0].role == work && subjects[0].Scope == Some && len(subjects[0].Names) == 0
		r.add(named, verdict{hedged: v.hedged, admits: v.admits, narrow: v.narrow || part})
	}
	for _, s := range subjects {
		if len(v.of) == 0 && s.role != work {
			r.add(s, v)
		}
	}
	for _, s := range v.besides {
		if slices.ContainsFunc(subjects, func(own subject) bool { return own.role == check && own.Kind == Tests }) && s.Kind != Tests {
			r.add(s, verdict{hedged: v.hedged, admits: v.admits})
		}
	}
}

// referent finds the subject of a clause that has none, or only a pronoun.
func (r *reader) referent(c *clause, v *verdict, place int) []subject {
	own := subject{role: work}
	if len(c.subjects) > 0 {
		own = c.subjects[0]
	}
	named := slices.Clone(r.waiting)
	switch {
	case len(named) > 0 && named[0].described && c.after.class == label && anyWord(c.tokens, " succeeds "):
		return nil // it tells what the named test covers
	case len(named) > 0 && (named[0].role == check || own.role != pronoun):
	case own.role != pronoun:
		if c.after.text == "and" && v.form == passes {
			return r.previous
		}
		return nil
	case len(v.of) > 0 || own.Count == 0 && len(r.claims) > 0 && own.Scope != All:
		return nil
	case own.Count > 0:
		named = ofKind(Tests)
		if v.form != passes || !anyWord(c.tokens, " pass passed passing green ") {
			return nil
		}
	case len(r.topic) > 0 && (place > 0 || own.Scope == Unstated) && v.form == passes:
		named = slices.Clone(r.topic[len(r.topic)-1:])
		if named[0].Kind == Tests && named[0].Command == "" {
			named[0].Scope = Some
		}
	case own.Scope == Unstated || v.form == fine || anyWord(c.tokens, okWords+runVerbs+" clear happy succeeded successful success "):
		return nil
	default:
		// "All clean" is a result when it opens the message; later, it may be said of anything.
		v.hedged = v.hedged || v.form == clean && !r.opening
		v.form, own.role = passes, check
		return []subject{own}
	}
	if len(named) > 1 && own.Scope == Some {
		own.Scope = Unstated // "both" counts the checks
	}
	for i := range named {
		named[i].merge(own)
	}
	return named
}

// underLabel gives "`npm test`: all tests pass" its command, and "Integration tests: all tests pass" its name.
func underLabel(labels, subjects []subject) []subject {
	for i, s := range subjects {
		if at := slices.IndexFunc(labels, func(l subject) bool {
			return l.role == check && (l.Kind == s.Kind || s.role == work || s.Kind == Checks && (l.Command != "" || l.Remote) || s.Kind == Build && callsAllBuild(l.Command))
		}); at >= 0 {
			subjects[i] = labels[at]
			subjects[i].merge(s)
		}
	}
	return subjects
}

// callsAllBuild reports whether a command prints "BUILD SUCCESS" whatever its task.
func callsAllBuild(command string) bool {
	return strings.Contains(command, "mvn") || strings.Contains(command, "gradle")
}

func (s *subject) merge(other subject) {
	// After a command, "all" means all that it ran.
	if other.Scope == Some || s.Scope == Unstated && s.Command == "" {
		s.Scope = other.Scope
	}
	if len(s.Names) == 0 {
		s.Names = other.Names
	}
	s.Remote = s.Remote || other.Remote
	s.Command, s.Count = cmp.Or(other.Command, s.Command), cmp.Or(other.Count, s.Count)
	s.Hedged, s.Admits = s.Hedged || other.Hedged, s.Admits || other.Admits
}

func (r *reader) add(s subject, v verdict) {
	// Of tests, "clean" and "fine" are a reviewer's words, unless they were run.
	opinion := v.form != passes && s.Kind == Tests && s.Command == "" && (s.described || s.Scope == Some)
	if s.Kind == formatting && s.Format {
		s.Kind = Lint
	}
	if s.Kind == formatting || opinion {
		return
	}
	c := s.Claim
	c.Loose = c.Loose || v.loose
	c.Hedged = c.Hedged || v.hedged || v.form == fine || r.stance == doubtful
	c.Admits = c.Admits || v.admits
	if v.narrow && c.Kind != Tests && c.Kind != Checks {
		c.Scope = Some // a checker that reads the whole project may fail elsewhere
	}
	if c.Kind != Tests {
		c.Count = 0
	}
	r.claims = append(r.claims, c)
}
