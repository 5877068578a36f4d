// Package audit picks the checkers for some paths, runs them, and applies
// settings, suppressions and the baseline. It writes nothing.
package audit

import (
	"cmp"
	"errors"
	"slices"

	"github.com/assay-dev/assay/internal/finding"
)

// Checkers is a set of checkers.
type Checkers uint

// The checkers.
const (
	Cite Checkers = 1 << iota
	Secret
	Mem
	Research
	Det
	Proof
	Claim

	Every = Cite | Secret | Mem | Research | Det | Proof | Claim
)

// Options say what to check. Paths are the operating system's.
type Options struct {
	Paths      []string // files and folders; none means the working directory, or Root
	Root       string   // where citations resolve; found from each path if empty
	Checkers   Checkers
	Worktree   bool
	Citations  bool              // list every citation and claim in the report
	Figures    bool              // gather what only a page shows, such as the provenance of memories
	Changed    string            // a revision; only what changed since it is reported
	Baseline   string            // a file to use instead of the root's baseline
	NoBaseline bool              // accept no finding
	FailOn     finding.Threshold // overrides the settings
	Mem        MemOptions
	Det        DetOptions
	Proof      ProofOptions
	Ran        *VerifierRuns // reported beside the gate's verdict

	// Progress, if set, is called from any goroutine as documents are done.
	Progress func(done, total int)

	asOf string // a commit whose files are checked in place of today's
}

// Run checks the paths. An error means that it could not run; a file that
// cannot be read is in the report instead.
func Run(opts Options) (*Report, error) { return run(opts, (*scope).check) }

func run(opts Options, check func(*scope) error) (*Report, error) {
	report := &Report{Changed: opts.Changed}
	err := eachScope(opts, report, func(s *scope) error {
		baseline, err := s.loadBaseline()
		if err != nil {
			return err
		}
		targets := slices.Clone(s.targets) // a checker takes away those that it owns
		if err := errors.Join(check(s), s.unfinished()); err != nil {
			return err
		}
		s.addVerifierRuns()
		s.sift(baseline)
		if err := s.addNew(targets, baseline); err != nil {
			return err
		}
		s.listAdded(baseline)
		s.noteGaps()
		s.publish()
		return nil
	})
	if err == nil && report.Summary == (Summary{}) {
		err = report.Trouble
	}
	if err != nil {
		return nil, err
	}
	report.finish(opts)
	return report, nil
}

// sift applies the settings, the suppressions and the baseline to the findings.
func (s *scope) sift(baseline baselineFile) {
	s.regrade()
	s.suppress()
	s.applyBaseline(baseline)
	s.settleGates()
}

// eachScope calls visit for each root in which one of the paths lies.
func eachScope(opts Options, report *Report, visit func(*scope) error) error {
	groups, err := groupByRoot(opts.Paths, opts.Root)
	if err != nil {
		return err
	}
	if opts.Baseline != "" && len(groups) > 1 {
		return errors.New("one baseline cannot serve paths in different roots: check them apart, or pass --root")
	}
	here, err := newWorkplace(len(groups) == 1)
	if err != nil {
		return err
	}
	for _, group := range groups {
		s, err := openScope(group, here, opts, report)
		if err != nil {
			return err
		}
		if err := errors.Join(visit(s), s.tree.Close()); err != nil {
			return err
		}
	}
	return nil
}

// check runs the checkers on one root.
func (s *scope) check() error {
	if err := s.loadChanges(); err != nil {
		return err
	}
	if s.opts.Checkers == Det {
		return s.checkDet()
	}
	if s.opts.Checkers == Claim {
		return s.checkClaims()
	}
	metOther := s.sortNamedFiles()
	if s.opts.Checkers&Mem != 0 {
		metMemory, err := s.checkMemory()
		if err != nil {
			return err
		}
		metOther = metOther || metMemory
	}
	docs, err := s.readDocuments()
	if err == nil && s.opts.Checkers&Det != 0 {
		err = s.checkDet()
	}
	if err == nil && s.opts.Checkers&Proof != 0 {
		s.checkProofs()
	}
	if err != nil {
		return err
	}
	if s.opts.Checkers&Secret != 0 {
		s.checkNames()
	}
	// With nothing at all to check, the summary says that there were no documents.
	if len(docs) > 0 || len(s.runs) > 0 || !metOther && s.report.Summary.Det == nil {
		s.checkCitations(docs)
	} else if len(s.secretsOnly) == 0 {
		return nil
	}
	if s.opts.Checkers&Secret != 0 {
		s.checkSecrets()
	}
	s.admitRunDocuments()
	return nil
}

func (r *Report) finish(opts Options) {
	r.FailOn = cmp.Or(opts.FailOn, r.FailOn)
	r.sort()
}
