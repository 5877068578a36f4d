package gate

import (
	"errors"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/proof/proofsrc"
	"github.com/assay-dev/assay/internal/proof/receipt"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/digest"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// A State is all that the gate reads of a project. Its paths are from the project.
type State struct {
	proof.State
	Receipts receipt.Set
	Loaded
}

// Loaded is the sources in which sites count.
type Loaded struct {
	Source   *proofsrc.Project
	Counted  []string
	excluded []string // the patterns of what was left out
}

// State reads the project as it would be with some changes, or with none as it is.
func (p *Project) State(changes tree.Overlay) (State, error) {
	return p.StateWith(changes, loadSources(p.With(changes).Files, p.Config))
}

// StateWith is State for changes that leave the sources as they were loaded.
func (p *Project) StateWith(changes tree.Overlay, sources Loaded) (State, error) {
	from := p.With(changes).Files
	files, err := accounting.Load(from, ".")
	if err != nil {
		return State{}, p.located("", err)
	}
	return readState(from, p.Config, files, sources), nil
}

// located rewrites errors that start with a path from the project, so that they start with one from the working directory.
func (p *Project) located(prefix string, err error) error {
	lines := strings.Split(mask.Redact(err.Error()), "\n")
	for i, line := range lines {
		if end := strings.IndexAny(line, ": "); end > 0 && strings.HasPrefix(line, "docs/") {
			line = p.Shown(line[:end]) + line[end:]
		}
		lines[i] = prefix + line
	}
	return errors.New(strings.Join(lines, "\n"))
}

// Load reads the sources that the gate counts, which needs no accounting files.
func (p *Project) Load() Loaded { return loadSources(p.Tree, p.Config) }

func loadSources(from tree.Source, settings config.Config) (s Loaded) {
	s.Counted, s.excluded = countedSources(from, settings)
	s.Source = proofsrc.Load(from, s.Counted)
	return s
}

func readState(source tree.Source, settings config.Config, files *accounting.Files, sources Loaded) State {
	s := State{Loaded: sources, Receipts: receipt.LoadAll(source, proofconf.Table.Of(settings).Verifiers)}
	s.Files, s.Sources = files, proofconf.Table.Of(settings).Sources
	s.Excluded = sources.excluded
	s.pin(proofconf.Table.Of(settings))
	s.Outcomes = s.outcomes()
	s.Items = map[string]proof.Parsed{}
	for _, review := range files.Reviews {
		if _, done := s.Items[review.File]; !done {
			s.Items[review.File] = s.proofItems(source, review.File)
		}
	}
	return s
}

// countedSources lists the files in which sites count, and the patterns of what was left out.
// What a verifier reads always counts.
func countedSources(source tree.Source, settings config.Config) (counted, excluded []string) {
	var nested []string
	for _, file := range source.Files() {
		if dir, ok := projectOf(file); ok && dir != "." && !settings.Exclude.Match(file) {
			nested = append(nested, dir)
		}
	}
	for _, file := range source.Files() {
		if proofsrc.LanguageOf(file) == "" || settings.Exclude.Match(file) ||
			slices.ContainsFunc(nested, func(dir string) bool { return tree.Within(dir, file) }) {
			continue
		}
		if sources := proofconf.Table.Of(settings).Sources; sources == nil || sources.Match(file) {
			counted = append(counted, file)
		}
	}
	for _, v := range proofconf.Table.Of(settings).Verifiers {
		for _, file := range receipt.Match(source, v.Digested()) {
			if proofsrc.LanguageOf(file) != "" && !v.Skips(file) {
				counted = append(counted, file)
			}
		}
	}
	slices.Sort(counted)
	return slices.Compact(counted), slices.Concat(settings.Exclude, nested)
}

func (s *State) outcomes() map[string]proof.Outcome {
	receipts, files, setups := s.Receipts, s.Files, accounting.Snapshot{Verifiers: s.Verifiers}
	outcomes := map[string]proof.Outcome{}
	for _, name := range files.Ratio.Obligations() {
		answer := receipts.Lookup(name)
		// With a receipt that cannot be read, nobody knows that its verifier does not refute a reviewed proof.
		unknown := slices.ContainsFunc(receipts, func(e receipt.Evidence) bool { return len(e.Results) == 0 && e.Verifier.MayAnswer(name) })
		reviewed := slices.ContainsFunc(files.Reviews, func(r accounting.Review) bool { return r.Obligation == name })
		if answer.Verifier == "" && reviewed && !unknown {
			continue
		}
		outcomes[name] = proof.Outcome{
			Verifier: answer.Verifier, Strength: strengthOf(answer.Status), Reason: answer.Reason,
			Statement: answer.Statement, Theorem: s.theoremAt(name, answer.File, answer.Line), Setup: setups.SetupOf(answer.Verifier),
		}
	}
	return outcomes
}

// setupDigest covers the settings that decide what a pass means, and not those that pick obligations.
func setupDigest(v proofconf.Verifier) string {
	v.Name, v.Files, v.Obligations = "", nil, nil
	encoded, _ := json.Marshal(v, jsonopt.Classic) // strings and numbers always encode
	return digest.Tagged(string(encoded))
}

// proofItems reads a file that a review names. It need not be among those that count.
func (s *State) proofItems(source tree.Source, name string) proof.Parsed {
	if parsed := s.Source.File(name); parsed != nil {
		return proof.Parsed{Source: parsed}
	}
	file, err := source.Read(name)
	if err != nil {
		return proof.Parsed{Err: errors.New(check.Cause(err))}
	}
	if proofsrc.LanguageOf(name) == "" {
		return proof.Parsed{Err: errors.New("it is not Verus, Kani, Coq, Lean or Dafny source")}
	}
	return proof.Parsed{Source: proofsrc.Parse(file)}
}
