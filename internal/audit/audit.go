// Package audit is the driver: the commands, the hook, the loop and the MCP server all check through it.
//
// It knows no checker. For each root in which a path lies it
//
//  1. runs the checkers that may own files, reads the documents that are left, and runs the rest;
//  2. sifts the findings: severities from the settings, suppressions, then the baseline;
//  3. with a revision, adds what is new since, and lists what was silenced since;
//  4. turns paths from the root into paths from the working directory.
//
// Last it masks every secret in the report. It writes nothing.
package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/progress"
)

// A Request says what to check.
type Request struct {
	Known check.Set // every checker that assay has
	Paths []string  // files and folders; none means Root, or the working directory
	Root  string    // found from each path if empty
	check.Detail

	Changed       string            // a revision; only what changed since it is reported
	Baseline      string            // a file to use instead of the root's baseline
	NoBaseline    bool              // accept no finding
	NoIgnores     bool              // suppress no finding
	FailOn        finding.Threshold // overrides the settings
	DefaultFailOn finding.Threshold // where the settings give none; an error if zero

	// Records says that the paths hold logs or rows, which are all that is read. So nothing
	// is concluded of the tree around them, such as that a suppression has no use.
	Records bool
}

// Run checks the paths with some checkers, or with all that are known. An error means that it
// could not run; a file that cannot be read is in the report instead.
func Run(ctx context.Context, req Request, checkers ...*check.Checker) (*check.Report, error) {
	out := newPublisher(req, Rules(req.Known))
	err := eachRoot(req, checkers, func(r *run) error {
		if err := r.audit(ctx, r.refuseUnfinished); err != nil {
			return err
		}
		out.add(r)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return out.finish()
}

// RunIn is Run for a root that is open already, and may have an overlay or a mounted folder.
// The paths are from that root, and so are those of the report. It is safe for concurrent use.
func RunIn(ctx context.Context, root *check.Root, req Request, checkers ...*check.Checker) (*check.Report, error) {
	var targets []check.Target
	for _, path := range req.Paths {
		targets = append(targets, check.Target{Path: path, OSPath: root.OSPath(path), IsDir: root.Files.Stat(path) == tree.Directory})
	}
	req.Known = root.Known
	// The hook asks once for each document that a turn wrote.
	rules := check.OfTree(root, func(*tree.Tree) finding.Catalogue { return Rules(root.Known) })
	r, out := newRun(root, targets, req, checkers), newPublisher(req, rules)
	if err := r.audit(ctx, func() error { return nil }); err != nil {
		return nil, err
	}
	out.add(r)
	return out.finish()
}

// A run is the part of a request that lies in one root.
type run struct {
	*check.Pass
	req       Request
	checkers  check.Set
	baseline  baselineFile
	baselined int

	// For the further passes of --changed.
	read []*tree.File    // by the first, in order of path
	only map[string]bool // if set, no other document's findings are wanted
}

func newRun(root *check.Root, targets []check.Target, req Request, checkers check.Set) *run {
	if len(checkers) == 0 {
		checkers = req.Known
	}
	r := &run{Pass: check.NewPass(root, targets, req.Detail), req: req, checkers: checkers}
	if req.Records {
		r.Folders = nil
	}
	return r
}

// audit does all that is done within a root. Once the checkers have read the files, whole says whether those can be trusted.
func (r *run) audit(ctx context.Context, whole func() error) error {
	if err := r.loadBaseline(false); err != nil {
		return err
	}
	if err := r.loadChanges(); err != nil {
		return err
	}
	if err := errors.Join(r.check(ctx), whole()); err != nil {
		return err
	}
	r.sift()
	if r.Changes != nil {
		if err := r.addNew(ctx); err != nil {
			return err
		}
		r.listAdded()
	}
	r.noteGaps(r.Tree)
	r.showSource()
	r.hideCredentials()
	return nil
}

// showSource gives a page the code at which a finding stands.
func (r *run) showSource() {
	if !r.Figures {
		return
	}
	for _, f := range r.Findings {
		if c := r.req.Known.For(f.Rule); c != nil && c.InSource && f.Passages == nil {
			f.Passages = r.PassageAt(finding.AsSource, f.Path, f.Line, nil)
		}
	}
}

// check runs the checkers: those that read no documents first, and each after those that it needs.
func (r *run) check(ctx context.Context) error {
	for _, c := range r.checkers {
		if c.Glance != nil && r.Changes == nil { // under a revision, most that are parsed are passed over
			r.Glances = append(r.Glances, c.Glance(r.Pass))
		}
	}
	started, hasRead := map[*check.Checker]bool{}, false
	var start func(c *check.Checker) error
	start = func(c *check.Checker) error {
		if started[c] || !slices.Contains(r.checkers, c) || c.Slow && r.Written {
			return nil
		}
		started[c] = true
		for _, needed := range c.Needs {
			if err := start(needed); err != nil {
				return err
			}
		}
		if c.Documents && !hasRead {
			hasRead = true
			if err := r.readDocuments(); err != nil {
				return err
			}
		}
		defer progress.Begin(ctx, c.Name).End()
		result, err := c.Run(ctx, r.Pass)
		if result != nil {
			r.Results = append(r.Results, check.Named{Name: c.Name, Result: result})
		}
		return cmp.Or(err, ctx.Err())
	}
	for _, documents := range []bool{false, true} {
		for _, c := range r.checkers {
			if c.Documents != documents {
				continue
			}
			if err := start(c); err != nil {
				return err
			}
		}
	}
	maskIdentities(r.Findings)
	return nil
}

// sift leaves the findings that are to be reported, with their severities.
func (r *run) sift() {
	r.regrade()
	r.suppress()
	r.Findings = r.withoutOldNews(r.Findings)
	r.applyBaseline()
	for _, review := range r.AfterSift {
		review(r.Findings)
	}
	maskIdentities(r.Insisted)
	r.Findings = append(r.Findings, r.Insisted...)
}

func (r *run) regrade() {
	for _, f := range r.Findings {
		f.Severity = cmp.Or(r.Config.Severity[f.Rule], f.Severity)
	}
}

func (r *run) sortFindings() { slices.SortStableFunc(r.Findings, finding.ComparePointers) }

// failOn is the root's own threshold.
func (r *run) failOn() finding.Threshold {
	const atError = finding.Threshold(finding.Error)
	failOn := cmp.Or(r.Config.FailOn, r.req.DefaultFailOn, atError)
	if slices.ContainsFunc(r.Insisted, func(f *finding.Finding) bool { return f.Severity == finding.Error }) {
		return min(failOn, atError)
	}
	return failOn
}

// noteGaps says what the checkers needed of a shallow or partial clone, and it lacked.
func (r *run) noteGaps(t *tree.Tree) {
	for _, reason := range t.Lacked() {
		r.Skip(".git", reason)
	}
}

// eachRoot calls visit for each root in which one of the paths lies.
func eachRoot(req Request, checkers check.Set, visit func(*run) error) error {
	roots, targets, err := groupByRoot(req.Paths, req.Root)
	if err != nil {
		return err
	}
	here, err := check.Here()
	if err != nil {
		return err
	}
	if here.SeveralRoots = len(roots) > 1; here.SeveralRoots && req.Baseline != "" {
		return errors.New("one baseline cannot serve paths in different roots: check them apart, or pass --root")
	}
	for _, dir := range roots {
		root, err := check.OpenRoot(dir, here, req.Known)
		if err != nil {
			return err
		}
		err = visit(newRun(root, targets[dir], req, checkers))
		if root.Close(); err != nil {
			return err
		}
	}
	return nil
}

func groupByRoot(paths []string, root string) (roots []string, targets map[string][]check.Target, err error) {
	if root != "" {
		if root, err = check.ResolveFolder(root); err != nil {
			return nil, nil, fmt.Errorf("--root %w", err)
		}
	}
	if len(paths) == 0 {
		paths = []string{cmp.Or(root, ".")}
	}
	targets = map[string][]check.Target{}
	var errs []error
	named := map[check.Target]bool{}
	for _, path := range paths {
		t, err := check.Resolve(path)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		dir := root
		if dir == "" {
			dir = tree.FindRoot(t.OSPath)
		}
		if targets[dir] == nil {
			roots = append(roots, dir)
		}
		if t.Path = check.Relative(dir, t.OSPath); !named[t] {
			targets[dir], named[t] = append(targets[dir], t), true
		}
	}
	return roots, targets, errors.Join(errs...)
}
