package audit

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/parallel"
)

// A publisher makes one report of the roots' runs. It is the only way from a checker to a reader,
// so it is where paths change their base and secrets are masked.
type publisher struct {
	req    Request
	report *check.Report
	order  check.Set
	names  []string // every path that the report shows, since a name can hold a secret
}

func newPublisher(req Request, rules finding.Catalogue) *publisher {
	return &publisher{req: req, report: &check.Report{Changed: req.Changed, FailOn: finding.Never, Rules: rules}}
}

func (p *publisher) name(path string) string {
	if len(p.names) == 0 || p.names[len(p.names)-1] != path {
		p.names = append(p.names, path)
	}
	return path
}

// add takes over the outcome of a root.
func (p *publisher) add(r *run) {
	rebase := func(text string, tag pathTag) string {
		switch tag {
		case fromRoot:
			return p.name(r.Shown(text))
		case otherPath:
			return p.name(text)
		default:
			return text
		}
	}
	out := p.report
	out.Findings = slices.Grow(out.Findings, len(r.Findings))
	var paths *check.Paths
	var shown string
	for _, f := range r.Findings {
		if paths == nil || paths.RootPath != f.Path {
			paths, shown = &check.Paths{RootPath: f.Path, RepoPath: p.name(r.repoPath(f.Path))}, rebase(f.Path, fromRoot)
		}
		placed := check.Finding{Finding: f, Paths: paths}
		if f.Path, f.Data = shown, rewrite(f.Data, pathsOnly, rebase); f.Evidence != nil && f.Evidence.Path != "" {
			placed.Paths = &check.Paths{RootPath: paths.RootPath, RepoPath: paths.RepoPath, EvidenceRepoPath: r.repoPath(f.Evidence.Path)}
			f.Evidence = &finding.Excerpt{Path: rebase(f.Evidence.Path, fromRoot), Line: f.Evidence.Line, Text: f.Evidence.Text}
		}
		if f.Passages != nil {
			f.Passages = rewrite(f.Passages, pathsOnly, rebase)
		}
		if f.Cause != "" && r.Here.SeveralRoots {
			f.Cause += " in " + rebase(".", fromRoot) // the same words are another fact in another root
		}
		out.Findings = append(out.Findings, placed)
	}
	for _, skip := range r.Skips {
		out.NotChecked = append(out.NotChecked, finding.Skip{Path: rebase(skip.Path, fromRoot), Reason: skip.Reason})
	}
	for _, named := range r.Results {
		if named.Summary() != nil {
			named.Result = rewrite(named.Result, pathsOnly, rebase)
			p.merge(named)
		}
	}
	if origin, ok := r.origin(); ok {
		out.Origins = append(out.Origins, origin)
	}
	p.order = r.checkers
	out.Repairs = append(out.Repairs, r.Repairs...)
	out.Documents += len(r.Admitted)
	out.Suppressed += r.Suppressed
	out.Baselined += r.baselined
	out.FailOn, out.Trouble = min(out.FailOn, r.failOn()), errors.Join(out.Trouble, r.Trouble)
}

func (p *publisher) merge(named check.Named) {
	results := p.report.Results
	if at := slices.IndexFunc(results, func(earlier check.Named) bool { return earlier.Name == named.Name }); at >= 0 {
		named.Merge(results[at].Result)
		results[at] = named
	} else {
		named.Merge(nil)
		p.report.Results = append(p.report.Results, named)
	}
}

// repoPath is from the top of the repository in which the user stands, or else of the one checked.
func (r *run) repoPath(path string) string {
	fromHere := check.Relative(r.Here.Root, r.OSPath(path))
	if !check.IsFile(path) || tree.LeavesRoot(fromHere) && !r.Here.SeveralRoots {
		return path
	}
	return fromHere
}

// finish gives the report. With trouble and no result at all, the run could not run.
func (p *publisher) finish() (*check.Report, error) {
	out := p.report
	if len(out.Results) == 0 && out.Trouble != nil {
		return nil, out.Trouble
	}
	out.FailOn = cmp.Or(p.req.FailOn, out.FailOn)
	out.SortFindings()
	slices.SortFunc(out.NotChecked, func(a, b finding.Skip) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.Reason, b.Reason))
	})
	out.NotChecked = slices.Compact(out.NotChecked)
	slices.SortFunc(out.Repairs, func(a, b check.Repair) int { return strings.Compare(a.Path, b.Path) })
	position := func(named check.Named) int {
		return slices.IndexFunc(p.order, func(c *check.Checker) bool { return c.Name == named.Name })
	}
	slices.SortFunc(out.Results, func(a, b check.Named) int { return position(a) - position(b) })
	p.mask()
	return out, nil
}

func (p *publisher) mask() {
	out, secrets := p.report, mask.Names(p.names...)
	hide := func(text string, _ pathTag) string { return secrets.Hide(text) }
	chunks := slices.Collect(slices.Chunk(out.Findings, 512))
	parallel.Each(len(chunks), func(i int) { maskFindings(chunks[i], secrets) })
	for i, named := range out.Results {
		out.Results[i].Result = rewrite(named.Result, everyText, hide)
	}
	out.NotChecked, out.Origins = rewrite(out.NotChecked, everyText, hide), rewrite(out.Origins, everyText, hide)
	if out.Changed = secrets.Hide(out.Changed); out.Trouble != nil {
		out.Trouble = maskedError{out.Trouble, secrets.Hide(out.Trouble.Error())}
	}
}

func maskFindings(findings []check.Finding, secrets *mask.Mask) {
	// Neighbours share most of their text, such as a path or some advice, so the last texts are not scanned again.
	var recent [16]struct{ text, hidden string }
	next := 0
	hide := func(text string, _ pathTag) string {
		last := &recent[next%len(recent)]
		if next++; last.text != text {
			last.text, last.hidden = text, secrets.Hide(text)
		}
		return last.hidden
	}
	for i, f := range findings {
		next = 0
		for _, text := range [...]*string{&f.Path, &f.Message, &f.Claim, &f.Advice, &f.Cause} {
			*text = hide(*text, noPath)
		}
		if secrets != nil {
			findings[i].Paths = &check.Paths{RootPath: f.RootPath, RepoPath: secrets.Hide(f.RepoPath), EvidenceRepoPath: secrets.Hide(f.EvidenceRepoPath)}
		}
		if f.Data = rewrite(f.Data, everyText, hide); f.Evidence != nil {
			f.Evidence = rewrite(f.Evidence, everyText, hide)
		}
		if f.Passages != nil {
			f.Passages = rewrite(f.Passages, everyText, hide)
		}
	}
}

// maskIdentities masks, ahead of the rest, the text from which a finding's identity is made.
// Identities are published, and the digest of a password could be tried against a dictionary.
func maskIdentities(findings []*finding.Finding) {
	var none *mask.Mask
	for _, f := range findings {
		if f.Subject == "" {
			f.Claim, f.Message = none.Hide(f.Claim), none.Hide(f.Message)
		}
	}
}

type maskedError struct {
	cause error
	text  string
}

func (e maskedError) Error() string { return e.text }
func (e maskedError) Unwrap() error { return e.cause }
