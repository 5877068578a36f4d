package prove

import (
	"errors"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/sys/digest"
	"github.com/assay-dev/assay/internal/wording"
)

// ask adds a step for each question, and the graph of what the theorems reach.
func (c coqJob) ask(questions []coqQuestion, all []declaration) error {
	var steps []verifier.Step
	c.run.Graph = &meaning.Graph{}
	session := c.converse(func(s *coqSession) {
		// Libraries that cannot be loaded together are then asked one at a time.
		s.load(librariesOf(questions))
		loaded := strings.Fields(s.ask("Print Libraries")[0])
		isLoaded := func(q coqQuestion) bool { return slices.Contains(loaded, q.library) }
		steps = c.askLoaded(s, slices.DeleteFunc(slices.Clone(questions), func(q coqQuestion) bool { return !isLoaded(q) }), all)
		left := slices.DeleteFunc(slices.Clone(questions), isLoaded)
		for _, library := range librariesOf(left) {
			s.load([]string{library})
			steps = append(steps, c.askLoaded(s, inLibrary(left, library), all)...)
		}
		c.addVerbatim(s, questions)
	})
	if why := session.Trouble(); why != "" {
		return errors.New(why)
	}
	c.run.Steps = append(c.run.Steps, steps...)
	return nil
}

func librariesOf(questions []coqQuestion) (libraries []string) {
	for _, q := range questions {
		libraries = append(libraries, q.library)
	}
	slices.Sort(libraries)
	return slices.Compact(libraries)
}

func inLibrary(questions []coqQuestion, library string) []coqQuestion {
	return slices.DeleteFunc(slices.Clone(questions), func(q coqQuestion) bool { return q.library != library })
}

func namesOf(questions []coqQuestion) (names []string) {
	for _, q := range questions {
		names = append(names, q.name)
	}
	return names
}

// askLoaded answers questions about the libraries that are loaded.
func (c coqJob) askLoaded(s *coqSession, questions []coqQuestion, all []declaration) (steps []verifier.Step) {
	var found []coqQuestion
	var abouts []string
	for i, about := range s.askOf("About NAME", namesOf(questions)) {
		if strings.Contains(about, "Expands to: ") {
			found, abouts = append(found, questions[i]), append(abouts, about)
		} else {
			steps = append(steps, verifier.Step{Role: verifier.RoleInspect, Subject: questions[i].obligation, Code: 1, Stderr: verifier.CoqNotFound})
		}
	}
	names := namesOf(found)
	statements, assumptions := s.askOf("Check @NAME", names), c.assumptions(s, names)
	sorts := s.askOf("Check ltac:(let t := type of @NAME in let s := type of t in exact s)", names)
	terms := newCoqTerms(c, s, all)
	for i, q := range found {
		statement := verifier.CoqType(statements[i])
		terms.addTheorem(q, statement)
		files := map[string]string{verifier.CoqAssumptions: c.clean(assumptions[i]), verifier.CoqSort: wording.OneLine(sorts[i])}
		// Of the rest, a receipt keeps only what decides the result.
		if verifier.CoqAssumesFalse(statement) {
			files[verifier.CoqStatement] = c.clean(statements[i])
		}
		if strings.Contains(wording.OneLine(abouts[i]), verifier.CoqOpaque) {
			files[verifier.CoqAbout] = "it" + verifier.CoqOpaque
		}
		steps = append(steps, verifier.Step{Role: verifier.RoleInspect, Subject: q.obligation, Files: files})
		if located := terms.locate(assumptions[i]); located != nil {
			steps = append(steps, verifier.Step{Role: verifier.RoleLocate, Subject: q.obligation, Files: located})
		}
	}
	c.run.Graph.Add(terms.complete())
	return steps
}

// assumptions prints those of each name. That walks all that a proof uses, so it first asks about many at once:
// if a term that mentions them all rests on nothing, none does.
func (c coqJob) assumptions(s *coqSession, names []string) []string {
	const few = 4
	if len(names) <= few {
		return s.askOf("Print Assumptions NAME", names)
	}
	group := "assay_group_" + digest.Short(strings.Join(names, " "), 16)
	s.tell("Definition " + group + " := let x := @" + strings.Join(names, " in let x := @") + " in Prop.\n")
	answer := s.ask("Print Assumptions " + group)[0]
	if axioms, unsafe, ok := verifier.CoqAxioms(answer); ok && len(axioms)+len(unsafe) == 0 {
		return slices.Repeat([]string{answer}, len(names))
	}
	var answers []string
	for part := range slices.Chunk(names, (len(names)+few-1)/few) {
		answers = append(answers, c.assumptions(s, part)...)
	}
	return answers
}

// addVerbatim gives each listed target the digest that a baseline of version 1 has for it. Coq prints
// the shortest names that will do, so that takes a session with only its own library.
func (c coqJob) addVerbatim(s *coqSession, questions []coqQuestion) {
	listed := slices.DeleteFunc(slices.Clone(questions), func(q coqQuestion) bool { return !slices.Contains(c.listed, q.obligation) })
	for _, library := range librariesOf(listed) {
		s.load([]string{library})
		own := inLibrary(listed, library)
		for i, answer := range s.askOf("Check @NAME", namesOf(own)) {
			if statement := verifier.CoqType(c.clean(answer)); statement != "" {
				c.run.Targets[own[i].target].Statement = digest.Tagged(statement)
			}
		}
	}
}
