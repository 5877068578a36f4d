package audit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/proof/accounting"
)

// A Verdict says what came of a mutation.
type Verdict string

// Only Caught speaks for the gate.
const (
	Caught     Verdict = "caught"
	Survived   Verdict = "survived"
	NotApplied Verdict = "not checked"
)

// A Mutation is one piece of damage that the gate must notice.
type Mutation struct {
	Kind    string  `json:"kind"`
	What    string  `json:"what"` // the damage in words or, if it cannot be done, why not
	Verdict Verdict `json:"verdict"`
	Rule    string  `json:"rule,omitempty"` // that caught it

	Path    string   `json:"-"` // from the project; empty if it cannot be done
	Line    int      `json:"-"`
	Content []byte   `json:"-"` // of the damaged file
	Rules   []string `json:"-"` // one of these must raise a new error
	Names   string   `json:"-"` // and its message must hold this
}

// MutateSummary counts the verdicts.
type MutateSummary struct {
	Caught     int        `json:"caught"`
	Survived   int        `json:"survived"`
	NotChecked int        `json:"not_checked"`
	Errors     int        `json:"errors_before"` // that the project has with no mutation
	Mutations  []Mutation `json:"mutations"`
}

// TryMutations runs the gate, with the project's own suppressions, on a copy for each mutation that plan gives.
func TryMutations(opts Options, plan func(*ProofProject, ProofState) []Mutation) (*Report, error) {
	return inProject(opts, func(s *scope) error {
		p := s.asProject()
		state, err := p.State(nil)
		if err != nil {
			return err
		}
		before, err := s.trial(nil)
		if err != nil {
			return err
		}
		summary := &MutateSummary{Errors: len(before), Mutations: plan(p, state)}
		for i := range summary.Mutations {
			if err := s.try(&summary.Mutations[i], before, summary); err != nil {
				return err
			}
		}
		s.report.Summary.Mutate = summary
		if summary.Caught+summary.Survived == 0 {
			s.report.Trouble = errors.New("no mutation could be applied, so the gate was not tried: list an invariant in " + s.shown(accounting.RatioPath))
		}
		return nil
	})
}

func (s *scope) try(m *Mutation, before []*finding.Finding, summary *MutateSummary) error {
	m.What = mask.Redact(m.What)
	if m.Path == "" {
		m.Verdict = NotApplied
		summary.NotChecked++
		return nil
	}
	after, err := s.trial(Overlay{m.Path: m.Content})
	if err != nil {
		return fmt.Errorf("in the copy that was made to %s: %w", m.What, err)
	}
	for _, f := range after {
		isNew := !slices.ContainsFunc(before, func(old *finding.Finding) bool { return old.Rule == f.Rule && old.Message == f.Message })
		if isNew && slices.Contains(m.Rules, f.Rule) && strings.Contains(f.Message, m.Names) {
			m.Verdict, m.Rule = Caught, f.Rule
			summary.Caught++
			return nil
		}
	}
	m.Verdict = Survived
	summary.Survived++
	f := survivedMutation.At(m.Path, m.Line, fmt.Sprintf("the gate lets a change %s: no new error of %s", m.What, strings.Join(m.Rules, " or ")))
	f.Subject = m.What
	s.gates = append(s.gates, gateRun{errors: []*finding.Finding{&f}, firm: true})
	return nil
}

// trial gives the errors that `proof check` would be left with on a copy.
func (s *scope) trial(changes Overlay) ([]*finding.Finding, error) {
	t := *s
	t.report, t.findings, t.gates, t.checked = &Report{}, nil, nil, map[coverage]bool{}
	baseline, err := t.loadBaseline()
	if err == nil {
		err = t.gate(s.asProject(), ".", changes)
	}
	if err != nil {
		return nil, err
	}
	t.sift(baseline)
	return slices.DeleteFunc(t.findings, func(f *finding.Finding) bool { return f.Severity != finding.Error }), nil
}
