// Package verifier decides, from what a verifier printed, which obligations it discharged.
//
// A reader passes an obligation only on positive evidence from a command that ran to its
// end. It is a pure function of a Run, so that a stored run can be read again.
package verifier

import (
	"fmt"
	"path"
	"strings"

	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/wording"
)

// A Kind names a verifier, as assay.toml does.
type Kind string

// The verifiers.
const (
	Verus Kind = "verus"
	Kani  Kind = "kani"
	Z3    Kind = "z3"
	CVC5  Kind = "cvc5"
	Spin  Kind = "spin"
	Coq   Kind = "coq"
	Lean  Kind = "lean"
	Dafny Kind = "dafny"
)

// A Status says what became of an obligation.
type Status string

// Only Proved and Bounded discharge an obligation.
const (
	Proved       Status = "proved"
	Bounded      Status = "bounded"      // checked within bounds
	Assumed      Status = "assumed"      // follows only from something admitted, or an axiom that is not allowed
	Vacuous      Status = "vacuous"      // its premises cannot hold, or nothing was checked
	Failed       Status = "failed"       // refuted, or its proof was rejected
	Inconclusive Status = "inconclusive" // no answer, or none that can be believed
	Absent       Status = "absent"       // the verifier has nothing of that name
)

// Discharges reports whether the status backs an obligation.
func (s Status) Discharges() bool { return s == Proved || s == Bounded }

// A Run is all that a reader may know of one verifier's work.
type Run struct {
	Kind    Kind     `json:"kind"`
	Version string   `json:"version,omitempty"` // of the verifier, as it gives it
	Axioms  []string `json:"axioms,omitempty"`  // Coq and Lean: those that are allowed
	Targets []Target `json:"targets,omitempty"`
	Steps   []Step   `json:"steps,omitempty"`
	// Graph is what Coq or Lean says that the targets state and reach.
	Graph *meaning.Graph `json:"graph,omitzero"`
	// Problem says why the whole run counts for nothing, such as inputs that changed under it.
	Problem string `json:"problem,omitempty"`
}

// A Target is an obligation that the driver found in the source, or asked the verifier about.
type Target struct {
	Name      string `json:"name"`
	File      string `json:"file,omitempty"` // from the project, or from "{out}"
	Line      int    `json:"line,omitzero"`
	Statement string `json:"statement,omitempty"` // the digest of what it says
	Text      string `json:"text,omitempty"`      // what it says, where the gate cannot read that from the source
	Note      string `json:"note,omitempty"`      // from the driver, for its own reader
	// Refused says why the source rules out a pass, whatever the verifier printed.
	Refused string `json:"refused,omitempty"`
	// RefusedAs is the status of a refused target, if more is known than Inconclusive.
	RefusedAs Status `json:"refused_as,omitempty"`
}

// A Step is one command and what came of it. It holds no secret and no path of the machine.
type Step struct {
	Role    string   `json:"role"`              // such as "compile" or "query"; each kind has its own
	Subject string   `json:"subject,omitempty"` // the obligation or file that it is about
	Args    []string `json:"command"`
	Code    int      `json:"status"`
	// Broken says why the output is not whole: the command did not start, hung, was killed or flooded.
	Broken string            `json:"broken,omitempty"`
	Digest string            `json:"output_digest,omitempty"` // of all output, before any was dropped
	Stdout string            `json:"stdout,omitempty"`
	Stderr string            `json:"stderr,omitempty"`
	Files  map[string]string `json:"files,omitempty"` // what it wrote, by name
}

// Roles that every kind shares. Readers need not look at these steps.
const (
	RolePrepare = "prepare"
	RoleVersion = "version"
)

// Trouble says why a step did not end by itself with status 0, or "" if it did.
func (s Step) Trouble() string {
	program := "the verifier"
	if len(s.Args) > 0 {
		program = path.Base(s.Args[0])
	}
	switch {
	case s.Broken != "":
		return program + " " + s.Broken
	case s.Code == 0:
		return ""
	}
	why := fmt.Sprintf("%s exited with status %d", program, s.Code)
	if said := gist(s.Stderr + "\n" + s.Stdout); said != "" {
		why += ": " + said
	}
	return why
}

// gist picks the line of some output that best says what went wrong.
func gist(output string) string {
	for line := range strings.Lines(output) {
		if strings.Contains(strings.ToLower(line), "error") {
			return Excerpt(line)
		}
	}
	first, _, _ := strings.Cut(strings.TrimSpace(output), "\n")
	return Excerpt(first)
}

// StepsOf gives the steps that have a role, in order.
func (r Run) StepsOf(role string) []Step {
	var steps []Step
	for _, step := range r.Steps {
		if step.Role == role {
			steps = append(steps, step)
		}
	}
	return steps
}

// A Result is what a run shows of one obligation. Read fills in, from the target of the
// same name, what a reader leaves out of File, Line and Statement.
type Result struct {
	Name      string   `json:"name"`
	Status    Status   `json:"status"`
	Reason    string   `json:"reason,omitempty"`    // why it is not discharged: one line, in lower case
	Statement string   `json:"statement,omitempty"` // the digest of what it says
	File      string   `json:"file,omitempty"`
	Line      int      `json:"line,omitzero"`
	Bounds    string   `json:"bounds,omitempty"`   // what limits a Bounded result
	Axioms    []string `json:"axioms,omitempty"`   // what it rests on
	Witnessed bool     `json:"witnessed,omitzero"` // its premises were shown to be able to hold
}

// Excerpt puts a verifier's words on one short line, for a reason.
func Excerpt(text string) string {
	const most = 200
	line := wording.OneLine(text[:min(len(text), 8*most)])
	if len(line) > most {
		return wording.Head(line, most) + "..."
	}
	return wording.Head(line, most)
}
