package cite

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/sys/progress"
)

// Checker checks the citations of documents. It takes Options.
var Checker = &check.Checker{
	Name: "cite", Rules: finding.Catalogue(Rules()).Folded(finding.Backlog), Settings: []config.Section{settingsTable},
	Documents: true, Run: checkDocuments,
	Applies: func(p *check.Pass, selector string) bool { return selector != RuleDrift.ID || !optionsOf(p).Worktree },
}

// An Audit is what became of a run's citations, suppressed or not.
type Audit struct {
	Counts           Counts
	Unchecked        check.Counts // by reason
	Citations        []Citation   // only if all were asked for, or their claims
	Statements       []Citation   // sentences that were checked without one, if the claims were asked for
	UncitedUnchecked check.Counts // by reason
	Tokens           []Citation   // those without a citation, if all were asked for
	Standings        []Standing   // of each document, if all were asked for
	Fixed            check.Counts // edits made by path, which `cite --fix` fills in

	cited map[string][]string // by document, for the checkers that follow in the same root
}

// Counts has the number of citations with each verdict.
type Counts struct {
	Found       int `json:"found"`
	Moved       int `json:"moved"`
	TokenAbsent int `json:"token-absent"`
	MissingFile int `json:"missing-file"`
	Unchecked   int `json:"unchecked"`

	Basis   BasisCounts   `json:"basis"`
	Uncited UncitedCounts `json:"uncited"`
}

// BasisCounts divides the citations that were found by what they rest on.
type BasisCounts struct {
	Tokens int `json:"tokens"`
	Words  int `json:"words"`
	Exists int `json:"exists"`
	Judge  int `json:"judge,omitzero"`
}

func (b *BasisCounts) add(basis Basis) {
	switch basis {
	case BasisTokens:
		b.Tokens++
	case BasisWords:
		b.Words++
	case BasisExists:
		b.Exists++
	case BasisJudge:
		b.Judge++
	}
}

// Failed counts the citations that were checked and did not hold.
func (c Counts) Failed() int { return c.Moved + c.TokenAbsent + c.MissingFile }

// Total counts all citations.
func (c Counts) Total() int { return c.Found + c.Failed() + c.Unchecked }

// CitedBy gives the paths that a document cites, existing or gone.
func (a *Audit) CitedBy(document string) []string { return a.cited[document] }

func optionsOf(p *check.Pass) Options {
	opts := check.Option[Options](p)
	opts.settings = settingsTable.Of(p.Config)
	opts.Passages, opts.listsUncited = p.Passages, p.All
	opts.Worktree, opts.Fresh = opts.Worktree || opts.settings.worktree, p.Written
	return opts
}

// factsOf spares the hook a second reading of what a document cites, when it checks an earlier version.
func factsOf(p *check.Pass) *treeFacts { return check.OfTree(p.Root, newTreeFacts) }

// judged has the result of each document, which --changed needs twice.
type judged struct{ byPath map[string]Result }

// checkDocuments judges more than the changed documents under --changed, since what one cites decides whether the changes touch it.
func checkDocuments(ctx context.Context, p *check.Pass) (check.Result, error) {
	// With nothing at all to check, the summary says that there were no documents.
	if len(p.Prose)+len(p.Admitted) == 0 && metOtherInput(p) {
		return nil, nil
	}
	results := check.Memo[judged](p)
	if results.byPath == nil {
		opts := optionsOf(p)
		step := progress.Count(ctx, len(p.Prose), "documents")
		defer step.End()
		opts.changes, opts.Progress, opts.parse = newChangeSet(p), step.Advance, p.Parse
		results.byPath = map[string]Result{}
		for i, result := range factsOf(p).checkAll(p.Prose, opts) {
			if !result.passedOver {
				results.byPath[p.Prose[i].Path] = result
			}
		}
	}
	a := &Audit{cited: map[string][]string{}}
	for _, doc := range p.Prose {
		path := doc.Path
		result, isJudged := results.byPath[path]
		if !isJudged || !p.Affected(path, result.Cited...) {
			continue
		}
		p.Admit(path, doc)
		if p.Figures && result.quotable {
			showDocument(p, result.Findings)
		}
		a.Add(p, path, result.Findings, result.Citations)
		a.addUncited(result)
		if a.cited[path] = result.Cited; p.All {
			a.Standings = append(a.Standings, result.Standing)
		}
		p.Repair(doc, result.repairs())
		problems := result.Unread // the others are no news to whoever has just written it
		if !p.Written {
			problems, p.Skips = result.Problems, append(p.Skips, result.Skips...)
		}
		for _, problem := range problems {
			p.Skip(path, problem)
		}
	}
	a.addHooks(p)
	p.OnNew = append(p.OnNew, func(f *finding.Finding) {
		result, isDocument := results.byPath[f.Path]
		if _, counted := p.Admitted[f.Path]; isDocument && !counted {
			a.Add(p, f.Path, nil, result.Citations)
			a.addUncited(result)
		}
	})
	return a, nil
}

// showDocument adds the lines around a claim, which tell how it was meant, where there is no evidence to show or the claim only leads in to them.
func showDocument(p *check.Pass, findings []finding.Finding) {
	for i, f := range findings {
		leadsIn := strings.HasSuffix(f.Claim, ":") && f.Passages != nil && !slices.ContainsFunc(f.Passages, func(shown finding.Passage) bool {
			return shown.Role == finding.AsQuoted || shown.Versus != nil
		})
		if leadsIn || f.Evidence == nil && (f.Passages == nil || f.Passages[0].Role == finding.AsManifest) {
			findings[i].Passages = append(p.PassageAt(finding.AsSource, f.Path, f.Line, nil), f.Passages...)
		}
	}
}

func metOtherInput(p *check.Pass) bool {
	return slices.ContainsFunc(p.Results, func(r check.Named) bool { return r.Summary() != nil }) ||
		!p.Written && slices.ContainsFunc(p.Targets, func(t check.Target) bool {
			if t.IsDir {
				return false
			}
			kind, _ := p.KindOf(t)
			return kind.Class != check.Prose
		})
}

// Add reports the findings of a file that was checked whole, and counts its citations.
func (a *Audit) Add(p *check.Pass, path string, findings []finding.Finding, citations []Citation) {
	p.Admit(path, nil)
	p.Cover(finding.Family(RuleMoved.ID), path)
	p.Report(findings...)
	a.Count(p, citations)
}

// Count takes in citations, which may be another checker's.
func (a *Audit) Count(p *check.Pass, citations []Citation) {
	for _, c := range citations {
		switch c.Verdict {
		case Found:
			a.Counts.Found++
			a.Counts.Basis.add(c.Basis)
		case Moved:
			a.Counts.Moved++
		case TokenAbsent:
			a.Counts.TokenAbsent++
		case MissingFile:
			a.Counts.MissingFile++
		case Unchecked:
			a.Counts.Unchecked++
			a.Unchecked.Add(c.Reason, 1)
		}
	}
	if p.All || check.Option[Options](p).Claims {
		a.Citations = append(a.Citations, citations...)
	}
}

func (a *Audit) addUncited(result Result) {
	a.Counts.Uncited, a.Statements = a.Counts.Uncited.plus(result.Uncited), append(a.Statements, result.Statements...)
	a.UncitedUnchecked.Merge(result.UncitedReasons)
	a.Tokens = append(a.Tokens, result.Tokens...)
}

// Merge implements check.Result.
func (a *Audit) Merge(earlier check.Result) {
	e, ok := earlier.(*Audit)
	if !ok {
		e = &Audit{}
	}
	c, d := a.Counts, e.Counts
	a.Counts = Counts{c.Found + d.Found, c.Moved + d.Moved, c.TokenAbsent + d.TokenAbsent, c.MissingFile + d.MissingFile, c.Unchecked + d.Unchecked,
		BasisCounts{c.Basis.Tokens + d.Basis.Tokens, c.Basis.Words + d.Basis.Words, c.Basis.Exists + d.Basis.Exists, c.Basis.Judge + d.Basis.Judge}, c.Uncited.plus(d.Uncited)}
	a.UncitedUnchecked.Merge(e.UncitedUnchecked)
	a.Statements, a.Standings = append(e.Statements, a.Statements...), append(e.Standings, a.Standings...)
	a.Unchecked.Merge(e.Unchecked)
	a.Citations, a.Tokens = append(e.Citations, a.Citations...), append(e.Tokens, a.Tokens...)
	for _, list := range [][]Citation{a.Citations, a.Tokens} {
		slices.SortStableFunc(list, func(a, b Citation) int { return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line) })
	}
}
