// Package gate is the checker of proofs.
//
// It reads a project's accounting, receipts and sources into a State, at the work tree, a revision or an
// overlay, and package proof judges that state without reading anything. The commands that list trust
// sites, report verifiers' runs and try mutations are checkers here too.
package gate

import (
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/assay-dev/assay/internal/approvers"
	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/read/tree"
)

// Checker runs the gate on each project under the targets.
var Checker = &check.Checker{
	Name:     family,
	InSource: true,
	Rules:    append(proof.Rules(), siteRule, unreadSource, runUnproved),
	Guards:   finding.Catalogue{removedProject, silencedGate, approversChanged, survivedMutation},
	Settings: []config.Section{approvers.Table, proofconf.Table},
	Slow:     true,
	Run:      checkProjects,
}

// Run runs the gate on the project that holds the one path, or the working directory. With a base revision
// the baseline is the one there. Other checkers, such as that of VerifierRuns, report beside it.
func Run(ctx context.Context, req audit.Request, base string, others ...*check.Checker) (*check.Report, error) {
	return inProject(ctx, req, append([]*check.Checker{atRoot(base)}, others...)...)
}

// inProject makes a project the root of a run, so that its own settings and baseline apply.
func inProject(ctx context.Context, req audit.Request, checkers ...*check.Checker) (r *check.Report, err error) {
	if req.Root, err = findProject(append(slices.Clip(req.Paths), ".")[0]); err != nil {
		return nil, err
	}
	req.Paths = nil
	return audit.Run(ctx, req, checkers...)
}

// atRoot is the checker for a root that is itself a project.
func atRoot(base string) *check.Checker {
	return Checker.With(func(_ context.Context, p *check.Pass) (check.Result, error) {
		a := &Audit{alone: true}
		return a, a.gate(p, &Project{p.Root}, ".", base)
	})
}

// checkProjects fails on a project that cannot be read, or else a typing error would get past the gate.
func checkProjects(_ context.Context, p *check.Pass) (check.Result, error) {
	dirs, err := projectsAmongTargets(p)
	a, rev := &Audit{}, ""
	for _, dir := range dirs {
		ratio := path.Join(dir, accounting.RatioPath)
		if p.Changes != nil {
			rev, p.Compared = p.Changes.Rev, append(p.Compared, check.Coverage{Rules: family, Path: dir})
		}
		if p.Changes != nil && p.Tree.Stat(ratio) == tree.Missing {
			p.Insist(removedProject.At(ratio, 1, fmt.Sprintf("the ratio file of %s is gone, and with it every invariant", rev)))
		} else {
			p.Fail(ratio, a.gateIn(p, dir, rev))
		}
	}
	return a, err
}

func (a *Audit) gateIn(p *check.Pass, dir, rev string) error {
	if dir == "." {
		return a.gate(p, &Project{p.Root}, dir, rev)
	}
	open := tree.Open
	if p.Past != "" {
		open = func(dir string) (*tree.Tree, error) { return tree.OpenAsOf(dir, p.Past) }
	}
	files, err := open(p.OSPath(dir))
	if err != nil {
		return err
	}
	root, err := check.NewRoot(files, p.Here, p.Known)
	if err != nil {
		return err
	}
	defer root.Close()
	return a.gate(p, &Project{root}, dir, rev)
}

// gate checks the project in dir, against a revision unless that is empty.
func (a *Audit) gate(p *check.Pass, project *Project, dir, rev string) error {
	state, err := project.State(nil)
	if err != nil {
		return err
	}
	input := proof.Input{Dir: dir, State: state.State}
	var findings []finding.Finding
	if rev != "" {
		if input.Base, findings, err = compareWith(p, project, dir, rev, state.Files.Baseline); err != nil {
			return err
		}
	}
	for _, unread := range state.Source.Skips {
		findings = append(findings, unreadSource.At(path.Join(dir, unread.Path), 1, "its trust sites cannot be counted: "+unread.Reason))
	}
	for _, skip := range project.Tree.Skips() {
		if !project.Config.Exclude.Match(skip.Path) {
			p.Skip(path.Join(dir, skip.Path), skip.Reason)
		}
	}
	found, numbers := proof.Check(input)
	findings = append(findings, found...)
	account := &Account{Summary: numbers, Path: dir}
	if a.Projects = append(a.Projects, account); input.Base != nil {
		account.Base = rev
	}

	// The change under review can edit settings, suppressions and the baseline, so against
	// a revision they have no say over the gate's errors. Nor are they stale for having none.
	if rev != "" {
		for _, f := range findings {
			if f.Severity == finding.Error || f.Rule == approversChanged.ID {
				p.Insist(f)
			} else {
				p.Report(f)
			}
		}
		return nil
	}
	records := []string{accounting.RatioPath, accounting.AssumptionsPath, accounting.ManifestPath, accounting.BaselinePath, config.FileName}
	for _, file := range slices.Concat(records, state.Counted) {
		p.Cover(family, path.Join(dir, file))
	}
	reportAndWatch(p, account, findings)
	return nil
}

// reportAndWatch reports a project's findings, and one more if any of its errors is then silenced.
func reportAndWatch(p *check.Pass, account *Account, findings []finding.Finding) {
	p.Report(findings...)
	errs := slices.DeleteFunc(slices.Clone(p.Findings[len(p.Findings)-len(findings):]), func(f *finding.Finding) bool { return f.Severity != finding.Error })
	p.AfterSift = append(p.AfterSift, func(kept []*finding.Finding) {
		standing := map[*finding.Finding]bool{}
		for _, f := range kept {
			if f.Severity == finding.Error && finding.Family(f.Rule) == family {
				standing[f] = true
			}
		}
		var silenced []string
		for _, f := range errs {
			if !standing[f] {
				silenced = append(silenced, f.Rule)
			}
		}
		if account.Silenced = len(silenced); account.Silenced > 0 {
			p.Insist(silencedFinding(path.Join(account.Path, accounting.RatioPath), silenced))
		}
	})
}

func compareWith(p *check.Pass, project *Project, dir, rev string, baseline *accounting.Baseline) (*proof.Base, []finding.Finding, error) {
	was, err := project.At(rev)
	if err != nil {
		return nil, nil, err
	}
	if was == nil {
		p.Skip(path.Join(dir, accounting.RatioPath), "it is new since "+rev+", so it was held only to its own baseline")
		return nil, nil, nil
	}
	var findings []finding.Finding
	if was.Approvers.changed {
		findings = append(findings, approversChanged.At(path.Join(dir, was.Approvers.file), 1,
			"who may approve a loosened baseline has changed since "+rev))
	}
	base, err := project.against(was, baseline)
	return base, findings, err
}
