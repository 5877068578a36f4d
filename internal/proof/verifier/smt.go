package verifier

import (
	"cmp"
	"strings"
)

// RoleSolve is a step that runs Z3 or cvc5. Its subject, if it has one, is its only marker.
const RoleSolve = "solve"

// An smtAnswer is what a solver said after a marker, or why that is not known.
type smtAnswer struct{ marker, answer, trouble string }

// readSMT proves an obligation whose negated goal is unsat and whose premises alone are sat.
func readSMT(run Run) ([]Result, error) {
	var names []string
	answers := map[string][]smtAnswer{}
	for _, step := range run.StepsOf(RoleSolve) {
		for _, a := range smtAnswers(step) {
			if name, ok := strings.CutPrefix(a.marker, smtObligation+" "); ok && answers[a.marker] == nil {
				names = append(names, name)
			}
			answers[a.marker] = append(answers[a.marker], a)
		}
	}
	var results []Result
	for _, name := range names {
		status, reason := smtJudge(answers[smtObligation+" "+name], answers[smtWitness+" "+name])
		results = append(results, Result{Name: name, Status: status, Reason: reason, Witnessed: status == Proved})
	}
	return results, nil
}

func smtJudge(goals, witnesses []smtAnswer) (Status, string) {
	var doubt string
	for _, a := range goals {
		switch {
		case a.trouble != "":
			doubt = cmp.Or(doubt, a.trouble)
		case a.answer == "sat":
			return Failed, "the solver found a counterexample"
		case a.answer != "unsat":
			doubt = cmp.Or(doubt, "the solver answered "+a.answer)
		}
	}
	for _, a := range witnesses {
		switch {
		case a.trouble != "":
			doubt = cmp.Or(doubt, "its premises were not shown to hold: "+a.trouble)
		case a.answer == "unsat":
			return Vacuous, "its premises contradict each other, so they prove anything"
		case a.answer != "sat":
			doubt = cmp.Or(doubt, "its premises were not shown to hold: the solver answered "+a.answer)
		}
	}
	if doubt == "" && len(witnesses) < len(goals) {
		doubt = "its premises were not shown to hold: it has no witness"
	}
	if doubt != "" {
		return Inconclusive, doubt
	}
	return Proved, ""
}

// smtAnswers reads output that is markers and answers in turn. Any other line spoils them all.
func smtAnswers(step Step) []smtAnswer {
	var answers []smtAnswer
	trouble := step.Trouble()
	for line := range strings.Lines(step.Stdout) {
		line = strings.TrimSpace(line)
		marker := strings.Trim(line, `"`) // cvc5 keeps the quotes
		switch last := len(answers) - 1; {
		case strings.HasPrefix(marker, smtObligation+" ") || strings.HasPrefix(marker, smtWitness+" "):
			answers = append(answers, smtAnswer{marker: marker})
		case last >= 0 && answers[last].answer == "" && (line == "sat" || line == "unsat" || line == "unknown" || line == "timeout"):
			answers[last].answer = line
		case line != "" && trouble == "":
			trouble = "the solver printed something unexpected: " + Excerpt(line)
		}
	}
	if step.Subject != "" && (len(answers) != 1 || answers[0].marker != step.Subject) {
		if len(answers) > 0 {
			trouble = cmp.Or(trouble, "the solver answered a query that it was not asked")
		}
		answers = []smtAnswer{{marker: step.Subject}}
	}
	for _, a := range answers {
		if a.answer == "" {
			trouble = cmp.Or(trouble, "the solver's output is empty or cut short")
		}
	}
	for i := range answers {
		answers[i].trouble = trouble
	}
	return answers
}
