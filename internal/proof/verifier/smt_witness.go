package verifier

import (
	"slices"
	"strconv"
	"strings"
)

// smtDeepest bounds how far into a goal its premises are sought.
const smtDeepest = 64

// witness asks whether the premises can hold, those inside the goal included.
func (q SMTQuery) witness() SMTQuery {
	w := q
	w.kind, w.scope = smtWitness, slices.DeleteFunc(slices.Clone(q.scope), func(c *smtCommand) bool { return c == q.goal })
	if q.goal == nil {
		w.check = &smtCommand{smtTerm: smtList("check-sat"), line: q.check.line}
		return w
	}
	negation := smtUnnamed(q.goal.items()[1])
	if items := negation.items(); negation.head() == "and" && smtUnnamed(items[len(items)-1]).head() == "not" {
		w.assume(items[1 : len(items)-1]...)
		negation = smtUnnamed(items[len(items)-1])
	}
	if negation.head() != "not" || len(negation.items()) != 2 {
		return w
	}
	goal := smtUnnamed(negation.items()[1])
	for depth := 0; depth < smtDeepest && smtImplies(goal); depth++ {
		items := goal.items()
		w.assume(items[1 : len(items)-1]...)
		goal = smtUnnamed(items[len(items)-1])
	}
	if absurd := w.absurd(goal, nil, 0); absurd != nil {
		w.assume(smtList("not", absurd))
	}
	return w
}

func (q *SMTQuery) add(command smtTerm) {
	q.scope = append(q.scope, &smtCommand{smtTerm: command, line: q.goal.line})
}

func (q *SMTQuery) assume(premises ...smtTerm) {
	for _, premise := range premises {
		q.add(smtList("assert", premise))
	}
}

// absurd gives a goal with false for its conclusion, which is valid only if its premises
// cannot hold. It gives nil for a goal with no premise. bound names the variables in scope.
func (q *SMTQuery) absurd(goal smtTerm, bound []string, depth int) smtTerm {
	goal = smtUnnamed(goal)
	items := goal.items()
	switch head := goal.head(); {
	case depth == smtDeepest:
		return nil
	case smtImplies(goal):
		last := len(items) - 1
		if items[last] = q.absurd(items[last], bound, depth+1); items[last] == nil {
			items[last] = smtTerm{"false"}
		}
		return smtList(head, items[1:]...)
	case (head == "forall" || head == "let") && len(items) == 3:
		if body := q.absurd(items[2], slices.Concat(bound, smtBound(items[1])), depth+1); body != nil {
			return smtList(head, items[1], body)
		}
		return nil
	}
	// A defined goal gets a twin. Its body in place could have a name captured by a binder here.
	at := min(1, len(goal)-1)
	name := strings.Trim(goal[at], "|")
	definition := q.definition(name, max(0, len(items)-1))
	if definition == nil || slices.Contains(bound, name) {
		return nil
	}
	body := q.absurd(definition[4], smtBound(definition[2]), depth+1)
	if body == nil {
		return nil
	}
	twin := slices.Clone(goal)
	twin[at] = "|premises " + strconv.Itoa(depth) + " of " + name + "|"
	q.add(smtList("define-fun", twin[at:at+1], definition[2], definition[3], body))
	return twin
}

// definition gives the members of the one define-fun of a name, unless it is the code under proof.
func (q *SMTQuery) definition(name string, arity int) []smtTerm {
	var found []smtTerm
	for _, c := range q.scope {
		if c.head() != "define-fun" || strings.Trim(c.smtTerm[2], "|") != name {
			continue
		}
		items := c.items()
		if found != nil || c.isCode || len(items) != 5 || len(items[2].items()) != arity {
			return nil
		}
		found = items
	}
	return found
}

func smtImplies(t smtTerm) bool {
	return (t.head() == "=>" || t.head() == "implies") && len(t.items()) > 2
}

// smtBound gives the names of a list of parameters or bindings.
func smtBound(list smtTerm) (names []string) {
	for _, binding := range list.items() {
		names = append(names, strings.Trim(binding.head(), "|"))
	}
	return names
}

func smtList(head string, members ...smtTerm) smtTerm {
	return slices.Concat(smtTerm{"(", head}, slices.Concat(members...), smtTerm{")"})
}
