package watch

import (
	"context"
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// stale gives the findings of living documents that would not be there, had the turn left the other files alone.
// Written are the files that the turn wrote, sorted.
func (c *call) stale(ctx context.Context, written []string) []finding.Finding {
	var req audit.Request
	options := cite.Options{Predates: func(doc string) bool { return !isAmong(written, doc) }}
	for _, name := range cite.Naming(c.project, c.before()) {
		if markdown.IsDocument(name) {
			req.Paths = append(req.Paths, name)
		} else {
			options.AgentSettings = append(options.AgentSettings, name)
		}
	}
	if len(req.Paths)+len(options.AgentSettings) == 0 {
		return nil
	}
	req.Options = []any{options}
	now, err := faultsOfToday(ctx, c.project, req)
	if len(now) > 0 {
		now, err = c.withoutOlder(ctx, now, req)
	}
	if err != nil {
		c.unchecked("the documents that name what the turn removed: " + err.Error())
	}
	return now
}

// withoutOlder checks the documents as they are against the other files as they were, and drops what fails there too.
func (c *call) withoutOlder(ctx context.Context, now []finding.Finding, req audit.Request) ([]finding.Finding, error) {
	docs := tree.Overlay{}
	req.Paths = nil
	for _, f := range now {
		if file, err := c.project.Tree.Read(f.Path); err == nil && docs[f.Path] == nil && markdown.IsDocument(f.Path) {
			docs[f.Path], req.Paths = file.Raw(), append(req.Paths, f.Path)
		}
	}
	root, err := c.rootBefore()
	if err != nil {
		return nil, err
	}
	then, err := faultsOfToday(ctx, root.With(docs), req)
	if err != nil {
		return nil, err
	}
	return without(now, then, placeOf), nil
}

// placeOf names the words that a finding is about, whichever rule they break.
func placeOf(f finding.Finding) string { return fmt.Sprint(f.Path, ":", f.Line, ":", f.Column) }

// faultsOfToday leaves out notes, records, and lines that have merely shifted.
func faultsOfToday(ctx context.Context, root *check.Root, req audit.Request) ([]finding.Finding, error) {
	req.All = true // for the kind of each document
	r, err := audit.RunIn(ctx, root, req, cite.Checker)
	if err != nil {
		return nil, err
	}
	living := map[string]bool{}
	if citations := check.ResultOf[*cite.Audit](r.Results); citations != nil {
		for _, standing := range citations.Standings {
			living[standing.Path] = standing.Kind == cite.Living
		}
	}
	return slices.DeleteFunc(atRoot(r), func(f finding.Finding) bool {
		return !living[f.Path] && markdown.IsDocument(f.Path) || f.Severity == finding.Note || finding.Family(f.Rule) != finding.Family(cite.RuleMoved.ID) || cite.IsDrift(f)
	}), nil
}

// staleNews splits stale lines into those that the agent is to be sent back for, which it is once, and those for the user.
func (c *call) staleNews(stale []finding.Finding, mayBlock bool) (news, rest []finding.Finding) {
	key := func(f finding.Finding) string { return shortName("stale " + f.Identity()) }
	for _, f := range stale {
		severity, isSet := c.project.Config.Severity[f.Rule]
		if !mayBlock || isSet && severity < finding.Error || slices.Contains(c.Turn.Hinted, key(f)) {
			rest = append(rest, f)
		} else {
			news = append(news, f)
		}
	}
	for _, f := range news {
		c.Turn.Hinted.learn(key(f))
	}
	return news, rest
}
