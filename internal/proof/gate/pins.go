package gate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/proof/proofsrc"
	"github.com/assay-dev/assay/internal/proof/receipt"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/sys/memo"
)

// pinner gathers a project's pins: from a verifier if it can say what a statement means, and else from the source.
type pinner struct {
	*State
	settings proofconf.Settings
	baseline accounting.Snapshot
	// waiting holds the verifiers whose receipts say nothing today. What the baseline knows of them stands in, so it is never lost.
	waiting map[string]bool
}

// sourceLanguage gives the language that a kind of verifier reads, or "" if assay has no reader of that source.
func sourceLanguage(kind string) proofsrc.Language {
	switch verifier.Kind(kind) {
	case verifier.Verus, verifier.Kani:
		return proofsrc.Rust
	case verifier.Lean, verifier.Coq, verifier.Dafny:
		return proofsrc.Language(kind)
	default:
		return ""
	}
}

// statesMeaning reports whether a kind of verifier is asked what its statements reach.
func statesMeaning(kind string) bool {
	language := sourceLanguage(kind)
	return language != proofsrc.Rust && language != proofsrc.Dafny
}

func (s *State) pin(settings proofconf.Settings) {
	p := pinner{State: s, settings: settings, waiting: map[string]bool{}}
	if s.Files.Baseline != nil {
		p.baseline = s.Files.Baseline.Snapshot
	}
	for _, e := range s.Receipts {
		p.judge(e)
		s.Verifiers = append(s.Verifiers, accounting.Verifier{Name: e.Verifier.Name, Setup: setupDigest(e.Verifier)})
	}
	s.Verified = p.verified()
	var pinnedFiles memo.Map[string, bool]
	all := everything(s.Source).keep(func(t meaning.Statement) bool {
		return pinnedFiles.Of(t.File, func() bool { return p.isPinned(t.File) })
	})
	isVerified := map[[2]string]bool{}
	for _, t := range s.Verified.Theorems {
		isVerified[[2]string{t.Name, t.File}] = true
	}
	awaited := p.awaited()
	unverified := all.keep(func(t meaning.Statement) bool { return !isVerified[[2]string{t.Name, t.File}] && !awaited(t) })
	s.Written, s.Sites, s.IdleSites = pinSource(s.Source, unverified, rolesOf(settings))
	if s.Today.Declares = s.Source.Declares; len(unverified.statements) < len(all.statements) {
		s.Today.Written, _, _ = pinSource(s.Source, all, rolesOf(settings))
	}
	p.addResults(s.Written.Theorems)
	p.addResults(s.Today.Written.Theorems)
}

// awaited tells the statements that a verifier will pin when it runs again. Till then the baseline's pins
// stand in for them, and one that was renamed or moved must not count twice.
func (p pinner) awaited() func(meaning.Statement) bool {
	waiting := slices.DeleteFunc(slices.Clone(p.settings.Verifiers), func(v proofconf.Verifier) bool {
		return !p.waiting[v.Name] || !slices.ContainsFunc(p.baseline.Verified.Theorems, func(t meaning.Theorem) bool { return t.Verifier == v.Name })
	})
	written := map[string]bool{}
	for _, t := range p.baseline.Written.Theorems {
		written[t.Name] = true
	}
	return func(t meaning.Statement) bool {
		return !written[t.Name] && slices.ContainsFunc(waiting, func(v proofconf.Verifier) bool { return p.reads(v, t.File) })
	}
}

func rolesOf(settings proofconf.Settings) meaning.Roles {
	return meaning.Roles{
		Code: func(name string) bool { return proofconf.MatchName(settings.Code, name) },
		Spec: func(name string) bool { return proofconf.MatchName(settings.Spec, name) },
	}
}

// judge notes what is wrong with a receipt.
func (p pinner) judge(e receipt.Evidence) {
	v := e.Verifier
	answered := func(t meaning.Theorem) bool { return t.Verifier == v.Name }
	wasVerified := slices.ContainsFunc(p.baseline.Verified.Theorems, answered)
	fault := proof.ReceiptFault{Rule: proof.StaleReceipt, Verifier: v.Name, Line: v.Line, Reason: e.Reason}
	switch {
	case e.State == receipt.Broken:
		fault.Rule = proof.RunFailed
	case e.State == receipt.Missing && !wasVerified && !slices.ContainsFunc(p.baseline.Written.Theorems, answered):
		fault.Rule = proof.Unpinned
	case e.State != receipt.Fresh:
	case e.Graph != nil || sourceLanguage(v.Kind) == "" || !statesMeaning(v.Kind):
		return
	default:
		fault.Reason = fmt.Sprintf("the receipt of %s is of version 1: it does not say which definitions its theorems reach", v.Name)
		if !wasVerified {
			fault.Rule = proof.Unpinned
		}
	}
	p.ReceiptFaults, p.waiting[v.Name] = append(p.ReceiptFaults, fault), fault.Rule != proof.Unpinned
}

func (p pinner) reads(v proofconf.Verifier, file string) bool {
	return sourceLanguage(v.Kind) == proofsrc.LanguageOf(file) && v.Digested().Match(file) && !v.Skips(file)
}

// isPinned leaves out the files of a language that has verifiers, if none of them reads the file.
func (p pinner) isPinned(file string) bool {
	ofLanguage := func(v proofconf.Verifier) bool { return sourceLanguage(v.Kind) == proofsrc.LanguageOf(file) }
	return !slices.ContainsFunc(p.settings.Verifiers, ofLanguage) ||
		slices.ContainsFunc(p.settings.Verifiers, func(v proofconf.Verifier) bool { return p.reads(v, file) }) ||
		slices.ContainsFunc(p.Files.Reviews, func(r accounting.Review) bool { return r.File == file })
}

// verified gives the pins of the verifiers that state what their theorems mean.
func (p pinner) verified() (pins meaning.Pins) {
	if slices.ContainsFunc(p.Receipts, func(e receipt.Evidence) bool { return p.waiting[e.Verifier.Name] && statesMeaning(e.Verifier.Kind) }) {
		return p.baseline.Verified
	}
	var graph meaning.Graph
	for _, e := range p.Receipts {
		if e.State != receipt.Fresh || !statesMeaning(e.Verifier.Kind) {
			continue
		}
		first := len(graph.Statements)
		graph.Add(e.Statements())
		for _, s := range graph.Statements[first:] {
			result, _ := e.Result(cmp.Or(s.Obligation, s.Name))
			pins.Theorems = append(pins.Theorems, theoremOf(e.Verifier, result))
		}
	}
	pinned, definitions := graph.Pin(graph.Statements, rolesOf(p.settings))
	for i, pin := range pinned {
		pin.Text = cmp.Or(pin.Text, p.Source.TextAt(pin.File, pin.Line))
		pins.Theorems[i].Pin = pin
	}
	for i, d := range definitions {
		definitions[i].Text = p.Source.TextAt(d.File, d.Line)
	}
	pins.Definitions = definitions
	return pins
}

func theoremOf(v proofconf.Verifier, result verifier.Result) meaning.Theorem {
	theorem := meaning.Theorem{Verifier: v.Name, Strength: string(strengthOf(result.Status)), Reason: result.Reason}
	for _, axiom := range result.Axioms {
		// To allow a standard axiom is to accept it in any proof.
		if !slices.Contains(verifier.LeanAxioms(), axiom) && (!verifier.CoqStandard(axiom) || !result.Status.Discharges()) {
			theorem.Axioms = append(theorem.Axioms, axiom)
		}
	}
	return theorem
}

func strengthOf(status verifier.Status) accounting.Strength {
	switch status {
	case verifier.Proved:
		return accounting.Proved
	case verifier.Bounded:
		return accounting.Bounded
	default:
		return ""
	}
}

// addResults says of theorems that are pinned from source what a verifier made of them.
func (p pinner) addResults(theorems []meaning.Theorem) {
	results, recorded := map[meaning.Place]meaning.Theorem{}, map[string]meaning.Theorem{}
	for _, e := range p.Receipts {
		for _, result := range e.Results {
			at := meaning.Place{File: result.File, Line: result.Line}
			if old, found := results[at]; e.State == receipt.Fresh && !statesMeaning(e.Verifier.Kind) && (!found || old.Strength != "") {
				results[at] = theoremOf(e.Verifier, result)
			}
		}
	}
	for _, old := range p.baseline.Written.Theorems {
		if p.waiting[old.Verifier] {
			recorded[old.Name] = old
		}
	}
	for i, t := range theorems {
		result, found := results[meaning.Place{File: t.File, Line: t.Line}]
		if !found {
			result = recorded[t.Name]
		}
		result.Pin = t.Pin
		theorems[i] = result
	}
}

// theoremAt names the pinned theorem that a result or a review is about, or gives "".
func (s *State) theoremAt(name, file string, line int) string {
	for _, pins := range []meaning.Pins{s.Verified, s.Written} {
		found := ""
		for _, t := range pins.Theorems {
			if t.File == file && t.Name == name {
				return t.Name
			} else if t.File == file && t.Line == line && line > 0 && found == "" {
				found = t.Name
			}
		}
		if found != "" {
			return found
		}
	}
	return ""
}
