package verifier

import (
	"errors"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/digest"
	"github.com/assay-dev/assay/internal/wording"
)

// The files that a query of Coq writes, each with Redirect, so that nothing that a source prints is in them.
const (
	CoqAssumptions = "assumptions" // Print Assumptions
	CoqStatement   = "statement"   // Check
	CoqSort        = "sort"        // Check, of the sort of the statement
	CoqAbout       = "about"       // About
)

// Words of Coq's answers.
const (
	CoqNotFound = "was not found in the current environment"
	CoqExpands  = "Expands to: Constant "
	CoqOpaque   = " is opaque"
)

// CoqType gives, on one line, the type in an answer of Check or About.
func CoqType(answer string) string {
	_, statement, _ := strings.Cut(wording.OneLine(answer), " : ")
	return statement
}

func readCoq(run Run) ([]Result, error) {
	if failed, err := built(run); err != nil {
		return failed, err
	}
	for _, step := range run.StepsOf(RoleBuild) {
		if slices.ContainsFunc(step.Args, func(arg string) bool { return arg == "-vos" || arg == "-vio" || arg == "-quick" }) {
			return nil, errors.New("the files were compiled without their proofs")
		}
	}
	located := map[string]map[string]string{}
	for _, step := range run.StepsOf(RoleLocate) {
		if step.Trouble() == "" {
			located[step.Subject] = step.Files
		}
	}
	var results []Result
	for _, step := range run.StepsOf(RoleInspect) {
		results = append(results, coqResult(step, located[step.Subject], run.Axioms))
	}
	return results, nil
}

func coqResult(step Step, located map[string]string, allowed []string) Result {
	result := Result{Name: step.Subject, Status: Inconclusive}
	if result.Reason = step.Trouble(); result.Reason != "" {
		if step.Broken == "" && strings.Contains(wording.OneLine(step.Stderr), CoqNotFound) {
			result.Status, result.Reason = Absent, "the compiled library has nothing of that name"
		}
		return result
	}
	statement := CoqType(step.Files[CoqStatement])
	if statement != "" {
		result.Statement = digest.Tagged(statement)
	}
	axioms, unsafe, ok := CoqAxioms(step.Files[CoqAssumptions])
	var refused []string
	for _, axiom := range axioms {
		// Coq prints the shortest name, which a project could give to an axiom of its own.
		_, full, found := strings.Cut(wording.OneLine(located[axiom]), CoqExpands)
		if found {
			axiom, _, _ = strings.Cut(full, " ")
		}
		if !found || !coqAllows(allowed, axiom) {
			refused = append(refused, axiom)
		}
		result.Axioms = append(result.Axioms, axiom)
	}
	sort := wording.OneLine(step.Files[CoqSort])
	switch {
	case !ok:
		result.Reason = "the output of Print Assumptions is not recognised"
	case len(unsafe) > 0:
		result.Status, result.Reason = Assumed, Excerpt("it rests on what Coq did not check: "+strings.Join(unsafe, "; "))
	case len(refused) > 0:
		result.Status, result.Reason = Assumed, Excerpt("it rests on what is admitted, or on axioms that are not allowed: "+strings.Join(refused, ", "))
	case CoqAssumesFalse(statement):
		result.Status, result.Reason = Vacuous, falsePremise
	case sort != "" && !strings.HasPrefix(sort, "Prop ") && !strings.HasPrefix(sort, "SProp ") && !strings.Contains(wording.OneLine(step.Files[CoqAbout]), CoqOpaque):
		result.Status, result.Reason = Vacuous, notProposition
	default:
		result.Status = Proved
	}
	return result
}

// CoqAxioms reads the output of one Print Assumptions: the axioms, and what no allow list
// can excuse, such as a fixpoint that is assumed to be guarded.
func CoqAxioms(output string) (axioms, unsafe []string, ok bool) {
	if strings.TrimSpace(output) == "Closed under the global context" {
		return nil, nil, true
	}
	heading := ""
	var entries []string
	for line := range strings.Lines(output) {
		switch text := strings.TrimSpace(line); {
		case text == "":
		case text == "Axioms:" || text == "Section Variables:" || text == "Theory:":
			heading = text
		case heading == "":
			return nil, nil, false
		case line[0] == ' ' || line[0] == ':':
			if len(entries) > 0 {
				entries[len(entries)-1] += " " + text
			}
		case heading == "Axioms:":
			entries = append(entries, text)
		default:
			unsafe = append(unsafe, heading+" "+text)
		}
	}
	for _, entry := range entries {
		if name, rest, _ := strings.Cut(entry, " "); strings.HasPrefix(rest, ":") {
			axioms = append(axioms, name)
		} else {
			unsafe = append(unsafe, strings.TrimSuffix(entry, "."))
		}
	}
	return axioms, unsafe, len(axioms)+len(unsafe) > 0
}

// CoqStandard reports whether a full name belongs to Coq's own library.
func CoqStandard(name string) bool {
	root, _, _ := strings.Cut(name, ".")
	return root == "Coq" || root == "Stdlib" || root == "Corelib"
}

// coqAllows takes full names, and short ones for the axioms of the standard library.
func coqAllows(allowed []string, axiom string) bool {
	return slices.ContainsFunc(allowed, func(name string) bool {
		return name == axiom || CoqStandard(axiom) && strings.HasSuffix(axiom, "."+name)
	})
}

// CoqAssumesFalse looks among the outermost binders, where a closed section leaves its hypotheses.
func CoqAssumesFalse(statement string) bool {
	if !strings.HasPrefix(statement, "forall ") {
		return strings.HasPrefix(statement, "False ->")
	}
	depth := 0
	for i, c := range statement {
		switch {
		case c == '(':
			depth++
		case (c == ')' && depth == 1 || c == ',' && depth == 0) && strings.HasSuffix(statement[:i], " : False"):
			return true
		case c == ')':
			depth--
		case c == ',' && depth == 0:
			return false
		}
	}
	return false
}
