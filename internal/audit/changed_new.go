package audit

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
)

// A change reaches findings in more ways than can be listed: through a link, a submodule, a name
// that now means another file, a type in another package, a setting. So what --changed has passed
// over is checked both today and at the revision, and whatever only today has is reported too.

// addNew reports the findings that a whole check has today and lacked at the revision.
func (s *scope) addNew(targets []target, baseline baselineFile) error {
	if s.changes == nil {
		return nil
	}
	now := s.whole(targets)
	if err := now.check(); err != nil {
		return err
	}
	now.sift(baseline)
	reported := map[string]bool{}
	for _, f := range s.findings {
		reported[occurrence(*f)] = true
	}
	passedOver := func(f *finding.Finding) bool { return !reported[occurrence(*f)] && !s.gated(f) }
	candidates := slices.DeleteFunc(slices.Clone(now.findings), func(f *finding.Finding) bool { return !passedOver(f) })
	if len(candidates) == 0 {
		return nil
	}

	had := s.findingsThen(targets, now, candidates)
	now.sortFindings() // of several like findings, the last ones count as new
	var added []*finding.Finding
	for _, f := range now.findings {
		identity, weight := f.Identity(), now.weigh(f)
		if at := slices.IndexFunc(had[identity], weight.atMost); at >= 0 {
			had[identity] = slices.Delete(had[identity], at, at+1)
		} else if passedOver(f) {
			added = append(added, f)
		}
	}
	s.admitNew(added, now.cited)
	return nil
}

// whole gives a scope that checks the same targets without a revision, and reports to nobody.
// It repeats neither the dear work that s has done nor the logs that s has verified.
func (s *scope) whole(targets []target) *scope {
	opts := s.opts
	opts.Changed, opts.Progress, opts.Mem.Foreign, opts.Citations, opts.Figures = "", nil, "", false, false
	return &scope{
		group: group{s.root, targets}, here: s.here, opts: opts, report: &Report{}, rules: s.rules,
		tree: s.tree, config: s.config, maskSettings: s.maskSettings,
		checked: map[coverage]bool{}, verified: maps.Clone(s.verified), cited: s.cited, scanned: s.scanned,
	}
}

// gated reports whether a finding is the proof gate's, in a project that has been held to the revision already.
func (s *scope) gated(f *finding.Finding) bool {
	return finding.Family(f.Rule) == proofFamily && slices.ContainsFunc(s.gates, func(ran gateRun) bool { return within(ran.dir, f.Path) })
}

// A weight is how much a finding counts under the settings of its day.
type weight struct {
	severity finding.Severity
	fails    bool
}

func (s *scope) weigh(f *finding.Finding) weight {
	return weight{f.Severity, cmp.Or(s.opts.FailOn, s.config.FailOn, finding.Threshold(finding.Error)).Fails(f.Severity)}
}

func (w weight) atMost(other weight) bool {
	return w.severity <= other.severity && (other.fails || !w.fails)
}

// findingsThen checks the targets at the revision, under its settings and baseline, and gives
// the findings by identity. A revision that cannot be checked had none.
func (s *scope) findingsThen(targets []target, now *scope, wanted []*finding.Finding) map[string][]weight {
	opts := now.opts
	opts.asOf = s.changes.commit
	// Loading Go packages is dear, and of use only for these.
	if !slices.ContainsFunc(wanted, func(f *finding.Finding) bool {
		return slices.Contains([]string{detrule.Family, finding.Family(staleIgnore.ID), finding.Family(staleBaseline.ID)}, finding.Family(f.Rule))
	}) {
		opts.Checkers &^= Det
	}
	then, err := openScope(group{s.root, targets}, s.here, opts, &Report{})
	if err != nil {
		return nil
	}
	defer then.tree.Close()
	then.verified = maps.Clone(s.verified)
	baseline, err := then.readBaseline(true)
	if opts.NoBaseline {
		baseline, err = baselineFile{}, nil
	}
	if errors.Join(err, then.check()) != nil {
		return nil
	}
	then.sift(baseline)
	for _, reason := range then.tree.Lacked() {
		s.skip(gitFolder, reason)
	}
	had := map[string][]weight{}
	for _, f := range then.findings {
		had[f.Identity()] = append(had[f.Identity()], then.weigh(f))
	}
	return had
}

// admitNew reports new findings alone, so that the old ones of their files stay unreported, and counts those files.
func (s *scope) admitNew(findings []*finding.Finding, cited map[string]cite.Result) {
	s.findings = append(s.findings, findings...)
	for _, f := range findings {
		result, isDocument := cited[f.Path]
		if counted := (coverage{citeFamily, f.Path}); isDocument && !s.checked[counted] {
			s.checked[counted] = true
			s.report.Documents++
			s.countCitations(result.Citations)
		}
		if secrets := s.report.Summary.Secret; secrets != nil && finding.Family(f.Rule) == secretFamily {
			if counted := (coverage{secretFamily, f.Path}); !s.checked[counted] {
				s.checked[counted] = true
				secrets.Files++
			}
			secrets.Found++
		}
	}
}
