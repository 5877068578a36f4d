package verifier

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/sys/digest"
)

// LeanAxioms gives the axioms that are allowed unless the settings say otherwise.
func LeanAxioms() []string { return []string{"propext", "Classical.choice", "Quot.sound"} }

// readLean reads lines in the form of #print axioms, and those that assay's query adds to them.
func readLean(run Run) ([]Result, error) {
	if failed, err := built(run); err != nil {
		return failed, err
	}
	var rows []Result
	for _, step := range run.StepsOf(RoleInspect) {
		if _, rejected, ok := strings.Cut(step.Stderr, "while replaying declaration "); ok {
			return nil, fmt.Errorf("the kernel rejects %s", Excerpt(rejected))
		}
		if why := step.Trouble(); why != "" {
			return nil, errors.New(why)
		}
		messages, err := leanMessages(step.Stdout)
		if err != nil {
			return nil, err
		}
		statements := map[string]string{}
		for _, message := range messages {
			// The name may end in an apostrophe, but holds no space.
			quoted, says, _ := strings.Cut(message, "' ")
			name := strings.TrimPrefix(quoted, "'")
			if statement, ok := strings.CutPrefix(says, "states "); ok {
				statements[name] += statement
				continue
			}
			row := leanRow(says, run.Axioms)
			if row.Name = name; statements[name] != "" {
				row.Statement = digest.Tagged(statements[name])
			}
			rows = append(rows, row)
		}
	}
	return forTargets(run, rows), nil
}

func leanRow(says string, allowed []string) Result {
	switch says {
	case "does not depend on any axioms":
		return Result{Status: Proved}
	case "is not a proof":
		return Result{Status: Vacuous, Reason: notProposition}
	case "assumes False":
		return Result{Status: Vacuous, Reason: falsePremise}
	case "is unsafe":
		return Result{Status: Assumed, Reason: "it is unsafe or partial, so the kernel does not vouch for it"}
	}
	list, opened := strings.CutPrefix(says, "depends on axioms: [")
	list, closed := strings.CutSuffix(list, "]")
	if !opened || !closed {
		return Result{Status: Inconclusive, Reason: "Lean's answer is not recognised: " + Excerpt(says)}
	}
	row := Result{Status: Proved, Axioms: strings.Split(list, ", ")}
	refused := slices.DeleteFunc(slices.Clone(row.Axioms), func(axiom string) bool { return slices.Contains(allowed, axiom) })
	switch {
	case slices.Contains(row.Axioms, "sorryAx"): // no allow list excuses it
		row.Status, row.Reason = Assumed, "it rests on sorry"
	case len(refused) > 0:
		row.Status, row.Reason = Assumed, Excerpt("it rests on axioms that are not allowed: "+strings.Join(refused, ", "))
	}
	return row
}

// leanMessages gives the messages that start with a quoted name, each on one line, from text or from --json.
func leanMessages(output string) ([]string, error) {
	var messages [][]string
	wanted := false
	for line := range strings.Lines(output) {
		if strings.HasPrefix(line, "{") {
			var message struct {
				Severity string `json:"severity"`
				Data     string `json:"data"`
			}
			if err := json.Unmarshal([]byte(line), &message); err != nil || message.Severity == "" {
				return nil, fmt.Errorf("the output is not recognised: %s", Excerpt(line))
			} else if message.Severity == "error" {
				return nil, fmt.Errorf("there was an error: %s", Excerpt(message.Data))
			}
			line = message.Data
		} else if strings.Contains(line, ": error") && !strings.HasPrefix(line, "'") {
			return nil, fmt.Errorf("there was an error: %s", Excerpt(line))
		}
		if !strings.HasPrefix(line, " ") {
			if wanted = strings.HasPrefix(line, "'"); wanted {
				messages = append(messages, nil)
			}
		}
		if wanted {
			messages[len(messages)-1] = append(messages[len(messages)-1], strings.Fields(line)...)
		}
	}
	lines := make([]string, len(messages))
	for i, words := range messages {
		lines[i] = strings.Join(words, " ")
	}
	return lines, nil
}
