package claim

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/claim/turn"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// Checker judges the claims of named transcripts. A transcript is long, so it is read only once:
// the checker that verifies its structure needs this one, and shows it each record. See Audit.Watch.
var Checker = &check.Checker{
	Name: Family, Rules: Rules(), Settings: []config.Section{runner.Table},
	Run: checkDescription, QuotesSessions: true,
	MayReport: func(*check.Pass, string) bool { return true }, // any file may be named as a transcript
}

// An Audit is what became of the claims in a run's transcripts.
type Audit struct {
	Counts    *Summary     // nil until a transcript is judged
	Unchecked check.Counts // by cause
	Claims    []Judged     // only if all were asked for
	Deeds     []turn.Deed  // likewise
}

// Watch starts to judge a transcript. The caller passes each of its records to add, and then calls done.
func (a *Audit) Watch(p *check.Pass, path string) (add func(*transcript.Record), done func()) {
	opts := Options{Path: path, Config: p.Config, Root: p.Tree.Dir()}
	if at := slices.IndexFunc(p.Targets, func(t check.Target) bool { return t.Path == path }); at >= 0 {
		opts.File = p.Targets[at].OSPath
	}
	return a.Judge(p, opts)
}

// Judge is Watch for a transcript that is no target of the pass.
func (a *Audit) Judge(p *check.Pass, opts Options) (add func(*transcript.Record), done func()) {
	path := opts.Path
	session := NewSession(opts)
	var claims []Judged
	return func(record *transcript.Record) { claims = append(claims, session.Add(record)...) },
		func() { a.add(p, path, append(claims, session.Last()...), session.Deeds()) }
}

func (a *Audit) add(p *check.Pass, path string, claims []Judged, deeds []turn.Deed) {
	a.Counts = cmp.Or(a.Counts, &Summary{})
	p.Cover(Family, path)
	claims, deeds = settleCI(withdraw(claims, deeds), deeds)
	for _, j := range claims {
		a.Counts.Count(j)
		if f, ok := j.Finding(); ok {
			p.Report(f)
		}
		if j.Verdict == Unchecked {
			a.Unchecked.Add(j.Cause.String(), 1)
		}
	}
	for _, d := range deeds {
		a.Counts.Deeds.Count(d)
		if f, ok := d.Finding(); ok {
			p.Report(f)
		}
	}
	if p.All {
		a.Claims, a.Deeds = append(a.Claims, claims...), append(a.Deeds, deeds...)
	}
}

// Merge implements check.Result.
func (a *Audit) Merge(earlier check.Result) {
	if e, ok := earlier.(*Audit); ok {
		s, t := a.Counts, e.Counts
		a.Counts = &Summary{s.Backed + t.Backed, s.Stale + t.Stale, s.Failed + t.Failed, s.NotRun + t.NotRun, s.Unchecked + t.Unchecked, s.Deeds.Plus(t.Deeds)}
		a.Unchecked.Merge(e.Unchecked)
		a.Claims, a.Deeds = append(e.Claims, a.Claims...), append(e.Deeds, a.Deeds...)
	}
	a.Sort()
}

// Sort puts the causes, claims and deeds in the order of a report.
func (a *Audit) Sort() {
	a.Unchecked.Sort()
	slices.SortStableFunc(a.Deeds, func(a, b turn.Deed) int { return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line) })
	slices.SortStableFunc(a.Claims, func(a, b Judged) int { return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line) })
}
