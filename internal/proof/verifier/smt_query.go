package verifier

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/digest"
)

// An SMTObligation is a marked query of a script, with those that show it is not vacuous.
type SMTObligation struct {
	Target
	Queries []SMTQuery // none if the target is refused
}

// An SMTQuery is one question for a solver, whole in itself.
type SMTQuery struct {
	kind, name string
	line       int
	scope      []*smtCommand
	check      *smtCommand
	pushed     int         // where in scope the query's own commands start
	goal       *smtCommand // nil when check-sat-assuming holds it
	refused    string
}

// Subject is the marker that the query prints before its answer.
func (q SMTQuery) Subject() string { return q.kind + " " + q.name }

// Text gives the query as a script. Commands keep their lines, so a solver's errors name the user's.
func (q SMTQuery) Text() string {
	var out strings.Builder
	line := 1
	for _, c := range append(slices.Clip(q.scope), q.check) {
		for ; line < c.line; line++ {
			out.WriteByte('\n')
		}
		if c == q.check {
			out.WriteString(`(echo "` + q.Subject() + `")`)
		}
		text := c.String()
		out.WriteString(text)
		line += strings.Count(text, "\n")
	}
	return out.String() + "\n"
}

// findGoal takes the last assertion for the negated goal, and all others for premises.
func (q *SMTQuery) findGoal() {
	last := -1
	for i, c := range q.scope {
		if c.goalOf != "" {
			q.refused = fmt.Sprintf("the negated goal of %s is still asserted: a pop is missing", c.goalOf)
		}
		if c.head() == "assert" {
			last = i
		}
	}
	switch {
	case q.check.head() == "check-sat-assuming":
	case last < 0 || last < q.pushed && smtUnnamed(q.scope[last].items()[1]).head() != "not":
		q.refused = "no negated goal is asserted for it"
	default:
		q.goal = q.scope[last]
		q.goal.goalOf = q.name
	}
}

// smtUnnamed strips (! term :named x).
func smtUnnamed(t smtTerm) smtTerm {
	if items := t.items(); t.head() == "!" && len(items) > 1 {
		return items[1]
	}
	return t
}

// covers reports whether q holds all of other's commands, so that sat for q is sat for other.
func (q SMTQuery) covers(other SMTQuery) bool {
	has := map[string]bool{}
	for _, c := range q.scope {
		has[c.String()] = true
	}
	return !slices.ContainsFunc(other.scope, func(c *smtCommand) bool { return !has[c.String()] })
}

// statement digests the assertions and the declarations that they depend on, so that
// layout, comments and unrelated definitions do not change it. Of the code under proof it
// takes only the signature, and the fact that it is marked.
func (q SMTQuery) statement() (sum, text string) {
	var parts []string
	used := map[string]bool{}
	use := func(c *smtCommand) {
		term := c.smtTerm
		if c.isCode && !slices.Contains(term, ":named") {
			items := term.items()
			term = slices.Concat(term[:len(term)-1-len(items[len(items)-1])], smtTerm{":code", ")"})
		}
		parts = append(parts, term.String())
		for _, token := range term {
			used[strings.Trim(token, "|")] = true
		}
	}
	if q.goal == nil {
		use(q.check)
	}
	for _, c := range slices.Backward(q.scope) {
		switch c.head() {
		case "set-option", "set-logic":
		case "declare-const", "declare-fun", "declare-sort", "define-const", "define-fun", "define-sort":
			// A :named term defines a name of its own.
			if used[strings.Trim(c.smtTerm[2], "|")] || slices.Contains(c.smtTerm, ":named") {
				use(c)
			}
		default:
			use(c)
		}
	}
	text = strings.Join(parts, "\n")
	return digest.Tagged(text), text
}

func smtObligations(queries []SMTQuery) ([]SMTObligation, error) {
	stated := map[string][]SMTQuery{}
	for _, q := range queries {
		if q.kind == smtWitness {
			stated[q.name] = append(stated[q.name], q)
		}
	}
	var obligations []SMTObligation
	named := map[string]bool{}
	for _, q := range queries {
		if q.kind != smtObligation {
			continue
		}
		o := SMTObligation{Target: Target{Name: q.name, Line: q.line, Refused: q.refused}}
		if q.check == nil {
			o.Refused = "no check-sat follows its marker"
		} else {
			o.Statement, o.Text = q.statement()
		}
		if o.Refused == "" {
			o.Queries = []SMTQuery{q}
			own := q.witness()
			if !named[q.name] {
				o.Queries = append(o.Queries, stated[q.name]...)
			}
			// A script's witness can help the solver to a model that it would not find alone.
			if !slices.ContainsFunc(o.Queries[1:], func(w SMTQuery) bool { return w.covers(own) }) {
				o.Queries = append(o.Queries, own)
			}
		}
		obligations, named[q.name] = append(obligations, o), true
	}
	for _, q := range queries {
		if q.kind == smtWitness && (q.check == nil || !named[q.name]) {
			return nil, smtErrorf(q.line, "the witness %s needs a check-sat, and an obligation of that name in the same file", q.name)
		}
	}
	return obligations, nil
}
