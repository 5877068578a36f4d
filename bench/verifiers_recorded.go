package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/proofsrc"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/read/tree"
)

// readRecorded gives a sample's output to its reader, in the steps that a driver would have made.
func (b *bench) readRecorded(s sample) verifier.Reading {
	step, run, names := s.recordedStep(), verifier.Run{Kind: s.kind}, s.names()
	switch s.kind {
	case verifier.Z3, verifier.CVC5:
		step.Role = verifier.RoleSolve
		run.Steps = []verifier.Step{step}
	case verifier.Spin:
		for _, name := range names {
			if step.Role, step.Subject = verifier.RoleClaim, name; slices.Contains(step.Args, "-A") {
				step.Role = verifier.RoleSafety
			}
			run.Steps = append(run.Steps, step)
		}
	case verifier.Coq:
		run.Steps = coqSteps(step, names)
	case verifier.Lean:
		step.Role, run.Axioms = verifier.RoleInspect, verifier.LeanAxioms()
		run.Steps, names = []verifier.Step{{Role: verifier.RoleBuild}, step}, s.leanTheorems(names)
	default:
		if s.inputs != nil { // the driver's look at the source is part of the answer
			return b.runLive(s, fmt.Sprintf("#!/bin/sh\ncat %q\nexit %d\n", filepath.Join(s.dir, s.output), step.Code))
		}
		step.Role = verifier.RoleVerify
		if strings.HasPrefix(strings.TrimSpace(step.Stdout), "SUMMARY:") { // an excerpt, which must not be refused just for that
			step.Stdout = "Checking harness " + names[0] + "...\n" + step.Stdout + "\nComplete - 1 successfully verified harnesses, 0 failures, 1 total.\n"
		}
		if log := map[string]string{".csv": verifier.DafnyCSV, ".json": verifier.KaniExport}[filepath.Ext(s.output)]; log != "" {
			step.Files, step.Stdout = map[string]string{log: step.Stdout}, ""
		}
		run.Steps = []verifier.Step{step}
	}
	for _, name := range names {
		run.Targets = append(run.Targets, verifier.Target{Name: name})
	}
	return verifier.Read(run)
}

func (s sample) recordedStep() verifier.Step {
	step := verifier.Step{Stdout: readFile(filepath.Join(s.dir, s.output)), Stderr: s.beside(s.name + ".stderr")}
	for line := range strings.Lines(s.beside("RUNS.tsv")) {
		if fields := strings.Split(line, "\t"); len(fields) == 4 && fields[0] == s.name {
			step.Args = strings.Fields(fields[3])
			must(fmt.Sscanf(fields[1], "rc=%d", &step.Code))
		}
	}
	return step
}

// beside gives a file of the sample's folder, or "" if there is none.
func (s sample) beside(name string) string {
	if path := filepath.Join(s.dir, name); exists(path) {
		return readFile(path)
	}
	return ""
}

// coqSteps gives the names, in order, the answers in a log. An answer may be followed by that of Check.
func coqSteps(log verifier.Step, names []string) []verifier.Step {
	const closed = "Closed under the global context\n"
	marked := strings.NewReplacer(closed, "\x00"+closed, "Axioms:\n", "\x00Axioms:\n", "Section Variables:\n", "\x00Section Variables:\n").Replace(log.Stdout)
	answers := strings.Split(strings.TrimPrefix(marked, "\x00"), "\x00")
	log.Role, log.Subject = verifier.RoleBuild, "the sample"
	steps := []verifier.Step{log}
	for i, answer := range answers[:min(len(answers), len(names))] {
		files := map[string]string{verifier.CoqAssumptions: answer}
		if statement, ok := strings.CutPrefix(answer, closed); ok {
			files[verifier.CoqAssumptions], files[verifier.CoqStatement] = closed, statement
		}
		steps = append(steps, verifier.Step{Role: verifier.RoleInspect, Subject: names[i], Files: files})
	}
	return steps
}

// leanTheorems keeps the names that the sample's source declares as theorems. A log of #print axioms
// reads the same for a definition or a printed line, which is why the driver takes none.
func (s sample) leanTheorems(names []string) []string {
	stem, _, _ := strings.Cut(s.name, ".")
	text := s.beside(stem + ".lean")
	if text == "" {
		return names
	}
	items := proofsrc.Parse(&tree.File{Path: stem + ".lean", Text: text}).Items
	return slices.DeleteFunc(names, func(name string) bool {
		return !slices.ContainsFunc(items, func(item proofsrc.Item) bool { return item.Name == name && item.Proof })
	})
}
