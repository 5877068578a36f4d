package receipt

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A State says whether a receipt counts.
type State string

// Only a Fresh receipt discharges anything.
const (
	Fresh   State = "fresh"
	Missing State = "missing" // the verifier was never run
	Stale   State = "stale"   // an input or a setting has changed since
	Invalid State = "invalid" // edited, cut short, unreadable, or from a newer assay
	Broken  State = "broken"  // the run itself came to nothing: a verifier that is missing, hung or was killed
)

// Evidence is what one verifier's receipt shows for today's sources.
type Evidence struct {
	Verifier proofconf.Verifier
	Path     string // of the receipt, from the project
	State    State
	Reason   string // why it is not Fresh: a whole clause that names the verifier
	Version  string // of the verifier that ran
	// Results is sorted by name. It keeps the names and statements of a Stale or Broken
	// receipt, and then no status discharges.
	Results []verifier.Result
	Graph   *meaning.Graph // nil unless Coq or Lean gave one

	targets []verifier.Target
}

// Result finds an obligation's result.
func (e Evidence) Result(name string) (verifier.Result, bool) {
	at, found := slices.BinarySearchFunc(e.Results, name, func(r verifier.Result, name string) int { return cmp.Compare(r.Name, name) })
	if !found {
		return verifier.Result{}, false
	}
	return e.Results[at], true
}

// Statements gives what the verifier says that its obligations state. A solver's digest
// covers the definitions of its script, and SPIN's the macros of its claim.
func (e Evidence) Statements() *meaning.Graph {
	if kind := verifier.Kind(e.Verifier.Kind); kind == verifier.Coq || kind == verifier.Lean {
		return cmp.Or(e.Graph, &meaning.Graph{})
	}
	var graph meaning.Graph
	for _, t := range e.targets {
		if t.Statement != "" && e.Verifier.MayAnswer(t.Name) {
			place := meaning.Place{Name: t.Name, File: t.File, Line: t.Line, Text: t.Text}
			graph.Statements = append(graph.Statements, meaning.Statement{Place: place, Part: meaning.Part{Digest: t.Statement}})
		}
	}
	return &graph
}

// Load checks a verifier's receipt against the project, whose folder is the source's root.
// It recomputes the seal, the settings, the inputs, and the results from the stored output.
func Load(project tree.Source, settings proofconf.Verifier) Evidence {
	e := Evidence{Verifier: settings, Path: Path(settings.Name), State: Fresh}
	file, err := project.Read(e.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return e.spoil(Missing, "the verifier %s has no receipt", settings.Name)
	}
	var r Receipt
	if err == nil {
		r, err = Decode(file.Text)
	}
	if err != nil {
		return e.spoil(Invalid, "the receipt of %s is not valid: %v", settings.Name, err)
	}
	if !r.Follows() {
		return e.spoil(Invalid, "the receipt of %s is not valid: its results do not follow from the output that it holds", settings.Name)
	}
	e.Version, e.Results, e.Graph, e.targets = r.Run.Version, r.Results, r.Run.Graph, r.Run.Targets
	if !same(r.Settings, settings) {
		return e.spoil(Stale, "the receipt of %s is stale: its settings in %s changed", settings.Name, config.FileName)
	}
	inputs, err := DigestInputs(project, settings)
	changes := r.Inputs.Changes(inputs)
	switch {
	case err != nil:
		return e.spoil(Stale, "the receipt of %s cannot be checked: %v", settings.Name, err)
	case changes != "" && r.Problem != "":
		return e.spoil(Stale, "the receipt of %s is stale (%s), and its run discharged nothing: %s", settings.Name, changes, r.Problem)
	case changes != "":
		return e.spoil(Stale, "the receipt of %s is stale: %s", settings.Name, changes)
	case r.Problem != "":
		return e.spoil(Broken, "the run of %s discharges nothing: %s", settings.Name, r.Problem)
	}
	if err := r.refusedToday(project); err != nil {
		return e.spoil(Broken, "the run of %s discharges nothing: %v", settings.Name, err)
	}
	return e
}

func (e Evidence) spoil(state State, format string, args ...any) Evidence {
	e.State, e.Reason = state, fmt.Sprintf(format, args...)
	for i, r := range e.Results {
		// What a broken run refuted stays refuted; a stale one says nothing of today.
		if r.Status == verifier.Absent {
			e.Results[i].Reason = e.Reason
		} else if state != Broken || r.Status.Discharges() {
			e.Results[i] = verifier.Result{Name: r.Name, Status: verifier.Inconclusive, Reason: e.Reason, Statement: r.Statement, File: r.File, Line: r.Line}
		}
	}
	return e
}

// A Set is the evidence of all of a project's verifiers, in the order of the settings.
type Set []Evidence

// LoadAll is Load for each verifier.
func LoadAll(project tree.Source, verifiers []proofconf.Verifier) Set {
	set := make(Set, len(verifiers))
	for i, settings := range verifiers {
		set[i] = Load(project, settings)
	}
	return set
}

// An Answer is what the receipts show of one obligation. It is backed when Status.Discharges().
type Answer struct {
	verifier.Result
	Verifier string // the name of the one that answers; "" if none does
}

// Lookup gives an obligation's result, or the reason why it has none. Where several
// verifiers answer for it, all must pass, and then the strongest pass stands.
func (s Set) Lookup(name string) Answer {
	var answers []Answer
	var unread []string
	for _, e := range s {
		result, has := e.Result(name)
		switch {
		case !e.Verifier.MayAnswer(name):
		case has && (result.Status != verifier.Absent || e.Verifier.Claims(name)):
			answers = append(answers, Answer{result, e.Verifier.Name})
		case e.Verifier.Claims(name) && e.State == Fresh:
			reason := fmt.Sprintf("the verifier %s has no obligation of that name", e.Verifier.Name)
			answers = append(answers, Answer{verifier.Result{Name: name, Status: verifier.Absent, Reason: reason}, e.Verifier.Name})
		case e.Verifier.Claims(name):
			answers = append(answers, Answer{verifier.Result{Name: name, Status: verifier.Inconclusive, Reason: e.Reason}, e.Verifier.Name})
		case e.State != Fresh:
			unread = append(unread, e.Reason)
		}
	}
	if len(answers) == 0 {
		reason := "no verifier has an obligation of that name"
		if len(s) == 0 {
			reason = config.FileName + " names no verifier"
		} else if len(unread) > 0 {
			reason = strings.Join(unread, "; ")
		}
		return Answer{Result: verifier.Result{Name: name, Status: verifier.Absent, Reason: reason}}
	}
	weakest, strongest := answers[0], answers[0]
	for _, answer := range answers {
		if answer.Status.Weaker(weakest.Status) {
			weakest = answer
		} else if strongest.Status.Weaker(answer.Status) {
			strongest = answer
		}
	}
	if weakest.Status.Discharges() {
		return strongest
	}
	return weakest
}
