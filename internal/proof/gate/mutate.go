package gate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/read/tree"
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

// Trials counts the verdicts.
type Trials struct {
	Caught     int        `json:"caught"`
	Survived   int        `json:"survived"`
	NotChecked int        `json:"not_checked"`
	Errors     int        `json:"errors_before"` // that the project has with no mutation
	Mutations  []Mutation `json:"mutations"`
}

// TryMutations runs the gate, with the project's own suppressions, on a copy for each mutation that plan gives.
func TryMutations(ctx context.Context, req audit.Request, plan func(*Project, State) []Mutation) (*check.Report, error) {
	return inProject(ctx, req, &check.Checker{Name: "proof_mutate", Run: func(ctx context.Context, p *check.Pass) (check.Result, error) {
		// errorsWith gives the errors that `proof check` would be left with on a copy.
		errorsWith := func(changes tree.Overlay) ([]check.Finding, error) {
			r, err := audit.RunIn(ctx, p.With(changes), audit.Request{Paths: []string{"."}, Baseline: req.Baseline, NoBaseline: req.NoBaseline}, atRoot(""))
			if err != nil {
				return nil, err
			}
			return slices.DeleteFunc(r.Findings, func(f check.Finding) bool { return f.Severity != finding.Error }), nil
		}
		project := &Project{p.Root}
		state, err := project.State(nil)
		if err != nil {
			return nil, err
		}
		before, err := errorsWith(nil)
		if err != nil {
			return nil, err
		}
		trials := &Trials{Errors: len(before), Mutations: plan(project, state)}
		for i := range trials.Mutations {
			m := &trials.Mutations[i]
			if m.Path == "" {
				m.Verdict = NotApplied
				trials.NotChecked++
				continue
			}
			after, err := errorsWith(tree.Overlay{m.Path: m.Content})
			if err != nil {
				return nil, fmt.Errorf("in the copy that was made to %s: %w", mask.Redact(m.What), err)
			}
			trials.judge(p, m, before, after)
		}
		if trials.Caught+trials.Survived == 0 {
			p.Trouble = errors.New("no mutation could be applied, so the gate was not tried: list an invariant in " + p.Shown(accounting.RatioPath))
		}
		return trials, nil
	}})
}

func (s *Trials) judge(p *check.Pass, m *Mutation, before, after []check.Finding) {
	for _, f := range after {
		isNew := !slices.ContainsFunc(before, func(old check.Finding) bool { return old.Rule == f.Rule && old.Message == f.Message })
		if isNew && slices.Contains(m.Rules, f.Rule) && strings.Contains(f.Message, m.Names) {
			m.Verdict, m.Rule = Caught, f.Rule
			s.Caught++
			return
		}
	}
	m.Verdict = Survived
	s.Survived++
	f := survivedMutation.At(m.Path, m.Line, fmt.Sprintf("the gate lets a change %s: no new error of %s", m.What, strings.Join(m.Rules, " or ")))
	f.Subject = mask.Redact(m.What)
	p.Insist(f)
}
