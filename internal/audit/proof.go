package audit

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/read/tree"
)

const proofFamily = "proof"

// ProofOptions say what the verification gate compares with.
type ProofOptions struct {
	Base string // a revision that holds the baseline; empty for the one in the work tree
}

// A gateRun is what a scope keeps of the gate's run on one project, to see what becomes of its errors.
type gateRun struct {
	dir     string
	summary *ProofSummary
	errors  []*finding.Finding
	firm    bool // nothing may silence them, so they join the scope's findings last
}

// RunProof runs the gate on the project that holds the one path, or the working directory.
func RunProof(opts Options) (*Report, error) {
	return inProject(opts, func(s *scope) error { return s.gate(s.asProject(), ".", nil) })
}

// inProject makes a project the root of a run, so that its own settings and baseline apply.
func inProject(opts Options, check func(*scope) error) (*Report, error) {
	root, err := findProject(append(slices.Clip(opts.Paths), ".")[0])
	if err != nil {
		return nil, err
	}
	opts.Checkers, opts.Root, opts.Paths = Proof, root, nil
	return run(opts, func(s *scope) error {
		s.listFiles()
		s.folders = []string{"."}
		return check(s)
	})
}

// checkProofs runs the gate on each project under the targets. One that cannot be read
// makes the run exit as one that could not run, or a typing error would get past the gate.
func (s *scope) checkProofs() {
	for _, dir := range s.proofProjects() {
		ratio := path.Join(dir, accounting.RatioPath)
		if s.changes != nil && s.tree.Stat(ratio) == tree.Missing {
			f := removedProject.At(ratio, 1, fmt.Sprintf("the ratio file of %s is gone, and with it every invariant", s.opts.Changed))
			s.gates = append(s.gates, gateRun{dir: dir, errors: []*finding.Finding{&f}, firm: true})
			continue
		}
		s.noteTrouble(ratio, s.gateIn(dir))
	}
}

func (s *scope) gateIn(dir string) error {
	if dir == "." {
		return s.gate(s.asProject(), dir, nil)
	}
	inner, err := openScope(group{root: s.osPath(dir)}, s.here, s.opts, &Report{})
	if err != nil {
		return err
	}
	return errors.Join(s.gate(inner.asProject(), dir, nil), inner.tree.Close())
}

// gate checks the project in dir, or a copy of it with some changes.
func (s *scope) gate(p *ProofProject, dir string, changes Overlay) error {
	state, err := p.State(changes)
	if err != nil {
		return err
	}
	rev := cmp.Or(s.opts.Proof.Base, s.opts.Changed)
	input := proof.Input{Dir: dir, State: state.State}
	var findings []finding.Finding
	if rev != "" {
		if input.Base, findings, err = s.gateBase(p, dir, rev, state.Files.Baseline); err != nil {
			return err
		}
	}
	for _, unread := range state.Unread {
		findings = append(findings, unreadSource.At(path.Join(dir, unread.Path), 1, "its trust sites cannot be counted: "+unread.Reason))
	}
	for _, skip := range p.Tree.Skips() {
		if !p.Config.Exclude.Match(skip.Path) {
			s.skip(path.Join(dir, skip.Path), skip.Reason)
		}
	}
	found, numbers := proof.Check(input)
	findings = append(findings, found...)

	ran := gateRun{dir: dir, summary: &ProofSummary{Summary: redacted(numbers), Path: s.shown(dir)}, firm: rev != ""}
	if input.Base != nil {
		ran.summary.Base = rev
	}
	for i := range findings {
		f := &findings[i]
		f.Message, f.Claim, f.Advice = mask.Redact(f.Message), mask.Redact(f.Claim), mask.Redact(f.Advice)
		if f.Severity == finding.Error || f.Rule == approversChanged.ID {
			ran.errors = append(ran.errors, f)
			if ran.firm {
				continue
			}
		}
		s.findings = append(s.findings, f)
	}
	if !ran.firm { // a suppression that was not allowed to act is not stale
		records := []string{accounting.RatioPath, accounting.AssumptionsPath, accounting.ManifestPath, accounting.BaselinePath, config.FileName}
		for _, file := range slices.Concat(records, state.Counted) {
			s.checked[coverage{proofFamily, path.Join(dir, file)}] = true
		}
	}
	s.gates = append(s.gates, ran)
	return nil
}

func (s *scope) gateBase(p *ProofProject, dir, rev string, baseline *accounting.Baseline) (*proof.Base, []finding.Finding, error) {
	was, err := p.At(rev)
	if err != nil {
		return nil, nil, err
	}
	if was == nil {
		s.skip(path.Join(dir, accounting.RatioPath), "it is new since "+rev+", so it was held only to its own baseline")
		return nil, nil, nil
	}
	var findings []finding.Finding
	if was.Approvers.changed {
		findings = append(findings, approversChanged.At(path.Join(dir, was.Approvers.file), 1,
			"who may approve a loosened baseline has changed since "+rev))
	}
	base, err := p.against(was, baseline)
	return base, findings, err
}

// settleGates follows settings, suppressions and the baseline. Against a revision they have no
// say over the gate's errors, since the change under review can edit them. Otherwise they are reported.
func (s *scope) settleGates() {
	if len(s.gates) == 0 {
		return
	}
	standing := map[*finding.Finding]bool{}
	for _, f := range s.findings {
		if f.Severity == finding.Error && finding.Family(f.Rule) == proofFamily {
			standing[f] = true
		}
	}
	for _, ran := range s.gates {
		var silenced []string
		for _, f := range ran.errors {
			switch {
			case ran.firm:
				s.findings = append(s.findings, f)
				if f.Severity == finding.Error { // only the command line may still let the run pass
					s.report.FailOn = min(s.report.FailOn, finding.Threshold(finding.Error))
				}
			case !standing[f]:
				silenced = append(silenced, f.Rule)
			}
		}
		if len(silenced) > 0 {
			s.add(silencedFinding(path.Join(ran.dir, accounting.RatioPath), silenced))
			ran.summary.Silenced = len(silenced)
		}
		if ran.summary != nil {
			s.report.Summary.Proof = s.report.Summary.Proof.with(ran.summary)
		}
	}
}
