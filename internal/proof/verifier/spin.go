package verifier

import (
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/wording"
)

// The steps that run pan. The subject of each is the obligation.
const (
	RoleClaim   = "claim"   // searches for a violation of the ltl claim of that name
	RoleWitness = "witness" // must find one of the claim SpinWitness + name
	RoleSafety  = "safety"  // searches a model with no claim for failed assertions and deadlocks
)

// SpinWitness starts the name of a claim that must be violated.
const SpinWitness = "witness_"

// readSpin accepts, as bounded, a claim that a whole and exhaustive search did not violate.
func readSpin(run Run) ([]Result, error) {
	var results []Result
	for _, step := range run.StepsOf(RoleSafety) {
		results = append(results, spinResult(step, ""))
	}
	witnesses := run.StepsOf(RoleWitness)
	for _, step := range run.StepsOf(RoleClaim) {
		result := spinResult(step, step.Subject)
		for _, w := range witnesses {
			if w.Subject != step.Subject || !result.Status.Discharges() {
				continue
			}
			switch witness := spinResult(w, SpinWitness+w.Subject); {
			case witness.Status == Failed && !panInModel(panRead(w.Stdout).violation):
				result.Witnessed = true
			case witness.Status == Bounded:
				result = Result{Name: w.Subject, Status: Vacuous, Reason: "no run of the model violates " + SpinWitness + w.Subject + ", so the claim may hold for nothing"}
			default:
				result = Result{Name: w.Subject, Status: Inconclusive, Reason: "its witness was not found: " + witness.Reason}
			}
		}
		results = append(results, result)
	}
	return results, nil
}

// A panReport is what matters of pan's output.
type panReport struct {
	searches, totals      int // how often each was reported; once is right
	mode                  string
	checks                map[string]string // such as "acceptance cycles" to "+ (fairness disabled)"
	depth, errors, states int
	violation, warning    string
	tooDeep, cut, ended   bool
}

func spinResult(step Step, claim string) Result {
	refuse := func(status Status, format string, args ...any) Result {
		return Result{Name: step.Subject, Status: status, Reason: fmt.Sprintf(format, args...)}
	}
	if why := step.Trouble(); why != "" {
		return refuse(Inconclusive, "%s", why)
	}
	r := panRead(step.Stdout + "\n" + step.Stderr)
	on := func(check string) bool { return strings.HasPrefix(r.checks[check], "+") }
	wanted := "+ (" + claim + ")"
	if claim == "" {
		wanted = "- (none specified)"
	}
	switch {
	case r.tooDeep:
		return refuse(Inconclusive, "the search reached its depth limit: raise depth")
	case r.cut && r.errors == 0:
		return refuse(Inconclusive, "the search was not completed: %s", r.why("pan does not say why"))
	case r.searches != 1 || r.totals != 1 || !r.ended:
		return refuse(Inconclusive, "pan's output is empty, cut short or not recognised")
	case claim == "" && on("never claim"):
		return refuse(Inconclusive, "pan checked another claim, %s: only ltl claims are obligations", Excerpt(r.checks["never claim"]))
	case r.checks["never claim"] != wanted:
		return refuse(Inconclusive, "pan checked another claim: %s", Excerpt(r.checks["never claim"]))
	case r.errors > 0 && panRefutes(r.violation):
		return refuse(Failed, "pan found a violation: %s", r.violation)
	case r.errors != 0 || r.violation != "":
		return refuse(Inconclusive, "pan stopped at an error: %s", r.why("it does not say which"))
	case r.mode != "Full":
		return refuse(Inconclusive, "the search only sampled the states (%s)", Excerpt(r.mode))
	case !on("assertion violations"):
		return refuse(Inconclusive, "assertions were switched off")
	case claim != "" && !on("acceptance cycles"):
		return refuse(Inconclusive, "acceptance cycles were not searched for")
	case claim == "" && !on("invalid end states"):
		return refuse(Inconclusive, "deadlocks were not searched for")
	case r.warning != "":
		return refuse(Inconclusive, "pan doubts its own result: %s", r.warning)
	case r.states <= 0:
		return refuse(Vacuous, "the search stored no state")
	}
	bounds := fmt.Sprintf("%d states, depth %d", r.states, r.depth)
	if strings.Contains(r.checks["acceptance cycles"], "fairness enabled") {
		bounds += ", weak fairness"
	}
	return Result{Name: step.Subject, Status: Bounded, Bounds: bounds}
}

func (r panReport) why(otherwise string) string {
	for _, said := range []string{r.violation, r.warning} {
		if said != "" {
			return said
		}
	}
	return otherwise
}

// panRefutes tells a counterexample from an error such as a state vector that is too small.
func panRefutes(violation string) bool {
	for _, start := range []string{"assertion violated", "acceptance cycle", "accept stutter", "end state in claim", "claim violated", "invalid end state"} {
		if strings.HasPrefix(violation, start) {
			return !strings.Contains(violation, "invalid array index")
		}
	}
	return false
}

// panInModel tells the model's own assertions from those that spin writes for a claim.
func panInModel(violation string) bool {
	assertion, ok := strings.CutPrefix(violation, "assertion violated ")
	return ok && !strings.HasPrefix(assertion, "!(")
}

func panRead(output string) panReport {
	r := panReport{checks: map[string]string{}}
	for line := range strings.Lines(output) {
		line = wording.OneLine(line)
		lower := strings.ToLower(line)
		var size int
		var states float64 // pan prints large counts with an exponent
		switch {
		case strings.HasSuffix(line, " search for:"):
			r.searches++
			r.mode = strings.TrimSuffix(line, " statespace search for:")
		case strings.HasPrefix(line, "State-vector "):
			if _, err := fmt.Sscanf(line, "State-vector %d byte, depth reached %d, errors: %d", &size, &r.depth, &r.errors); err == nil {
				r.totals++
			}
		case strings.Contains(line, " states, stored"):
			if _, err := fmt.Sscanf(line, "%g states, stored", &states); err == nil && states < 1e15 {
				r.states = int(states)
			}
		case strings.Contains(line, "max search depth too small"), strings.Contains(line, "depth limit reached"):
			r.tooDeep = true
		case strings.Contains(line, "Search not completed"):
			r.cut = true
		case strings.HasPrefix(line, "pan: elapsed time "):
			r.ended = strings.HasSuffix(line, " seconds")
		case strings.HasPrefix(line, "pan:1: "):
			r.violation = Excerpt(strings.TrimPrefix(line, "pan:1: "))
		case strings.HasSuffix(line, "only one claim defined, -N ignored"): // the report names the claim that it checked
		case strings.HasPrefix(lower, "warning"), strings.HasPrefix(lower, "error"), strings.HasPrefix(lower, "pan: error"),
			strings.HasPrefix(lower, "pan: warning"), strings.HasPrefix(line, "pan: reached"), strings.HasPrefix(line, "pan: out of memory"):
			if r.warning == "" {
				r.warning = Excerpt(line)
			}
		}
		for _, check := range []string{"never claim", "assertion violations", "acceptance cycles", "invalid end states"} {
			if rest, ok := strings.CutPrefix(line, check+" "); ok {
				r.checks[check] = rest
			}
		}
	}
	return r
}
