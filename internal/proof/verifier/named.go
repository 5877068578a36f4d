package verifier

import (
	"cmp"
	"errors"
	"fmt"
)

// Roles of the steps of Coq, Lean, Dafny, Verus and Kani.
const (
	RoleSetup   = "setup"   // asks the build tool about the project
	RoleBuild   = "build"   // compiles the file that is its subject
	RoleInspect = "inspect" // a query of assay's own about what was compiled
	RoleLocate  = "locate"  // Coq: finds the full names of the subject's axioms
	RoleVerify  = "verify"  // verifies a whole program
)

// Names gives the names that a run of Dafny, Verus or Kani has results for, as the verifier spells them.
func Names(run Run) []string {
	var rows []Result
	switch run.Kind {
	case Dafny:
		rows, _ = dafnyRows(run)
	case Verus:
		rows, _ = verusRows(run)
	case Kani:
		rows, _ = kaniRows(run)
	default:
	}
	names := make([]string, len(rows))
	for i, row := range rows {
		names[i] = row.Name
	}
	return names
}

// forTargets gives each target the rows of its name, or of the verifier's own name for it if
// its note holds one. Other rows are dropped: nothing ties them to the source.
func forTargets(run Run, rows []Result) []Result {
	byName := map[string][]Result{}
	for _, row := range rows {
		byName[row.Name] = append(byName[row.Name], row)
	}
	var results []Result
	for _, target := range run.Targets {
		for _, row := range byName[cmp.Or(target.Note, target.Name)] {
			row.Name = target.Name
			results = append(results, row)
		}
	}
	return results
}

// eachVerified reads every verify step. A step's trouble outranks what its reader misses in it.
func eachVerified(run Run, read func(Step) ([]Result, error)) (rows []Result, problem error) {
	steps := run.StepsOf(RoleVerify)
	if len(steps) == 0 {
		return nil, errors.New("the verifier was not run")
	}
	for _, step := range steps {
		more, err := read(step)
		rows = append(rows, more...)
		if why := step.Trouble(); why != "" {
			err = errors.New(why)
		}
		problem = cmp.Or(problem, err)
	}
	return rows, problem
}

// built fails unless every file compiled. The targets in a file that was rejected have failed.
func built(run Run) (failed []Result, problem error) {
	steps := run.StepsOf(RoleBuild)
	if len(steps) == 0 {
		return nil, errors.New("nothing was compiled")
	}
	for _, step := range steps {
		why := step.Trouble()
		if why == "" {
			continue
		}
		if step.Broken == "" {
			why = fmt.Sprintf("%s does not compile: %s", step.Subject, Excerpt(cmp.Or(step.Stderr+step.Stdout, why)))
		}
		for _, target := range run.Targets {
			if target.File == step.Subject && step.Broken == "" {
				failed = append(failed, Result{Name: target.Name, Status: Failed, Reason: why})
			}
		}
		problem = cmp.Or(problem, errors.New(why))
	}
	return failed, problem
}

// Reasons that several readers give.
const (
	falsePremise   = "one of its premises is False"
	notProposition = "it is a definition, not the proof of a proposition"
)
