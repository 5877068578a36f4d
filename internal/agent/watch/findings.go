package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/checkers"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/web"
)

// openProject reads the settings and the baseline of a root, so that a fault in either is told at once.
func openProject(dir string) (*check.Root, error) {
	root, err := check.OpenRoot(dir, check.Place{}, checkers.All)
	if err != nil {
		return nil, err
	}
	if _, err := root.Baseline(root.Config.BaselinePath()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		root.Close()
		return nil, err
	}
	return root, nil
}

// isDocument reports whether a path names a document that the settings do not exclude.
func (c *call) isDocument(path string) bool {
	return markdown.IsDocument(path) && !c.project.Config.Exclude.Match(path)
}

// checkFiles gives the new errors that some written files have or lead to, and what else the user should know of them.
func (c *call) checkFiles(ctx context.Context, paths []string) (errs, notices []finding.Finding) {
	found, paths := c.newFindings(ctx, paths), slices.Sorted(slices.Values(paths))
	for _, path := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Clone(paths), maps.Keys(found))))) {
		newErrs, warnings := split(found[path])
		if len(newErrs) > 0 && c.unknownBefore(path) {
			newErrs, warnings = nil, append(newErrs, warnings...)
		}
		if errs, notices = append(errs, newErrs...), append(notices, warnings...); isAmong(paths, path) {
			notices = append(notices, c.silenced(path)...)
		}
	}
	return errs, notices
}

// silenced lists the suppressions, baseline entries and settings in a file that none of its earlier versions has.
func (c *call) silenced(path string) []finding.Finding {
	added := audit.Added(c.project, path, nil)
	// Settings can also be removed, so they are compared even when none is left.
	if len(added) == 0 && path != config.FileName {
		return nil
	}
	for i, old := range c.earlier(path) {
		if since := audit.Added(c.project, path, &tree.File{Path: path, Text: old.Text}); i == 0 || len(since) < len(added) {
			added = since
		}
	}
	return added
}

func (c *call) checkMessage(ctx context.Context, message string) []finding.Finding {
	if message == "" {
		return nil
	}
	r, err := audit.RunIn(ctx, c.project, audit.Request{NoBaseline: true, Detail: check.Detail{Options: c.options}},
		cite.Message(c.inRoot("."), message, c.Mark.Commit), web.Message(message))
	if err != nil {
		c.unchecked("the citations of the last message: " + err.Error())
		return nil
	}
	for _, skip := range r.NotChecked {
		if skip.Path == cite.MessagePath {
			c.unchecked("some citations of the last message: " + skip.Reason)
		}
	}
	c.countCitations(r)
	return c.alsoInProject(ctx, message, atRoot(r))
}

// lessOutsiders drops the files that a message cites and the project lacks, if the agent read them elsewhere.
func lessOutsiders(found []finding.Finding, session *claim.Session) []finding.Finding {
	wasRead := session.ReadOutside()
	return slices.DeleteFunc(found, func(f finding.Finding) bool {
		data, ok := f.Data.(cite.Data)
		return ok && f.Rule == cite.RuleMissingFile.ID && data.File != "" && wasRead(data.File)
	})
}

func (c *call) countCitations(r *check.Report) {
	if citations := check.ResultOf[*cite.Audit](r.Results); citations != nil {
		c.outcome.Checked.Citations += citations.Counts.Total()
	}
}

// alsoInProject keeps the findings that the host's project has too. An agent that has
// stepped into a submodule or another repository may still cite from where it started.
func (c *call) alsoInProject(ctx context.Context, message string, found []finding.Finding) []finding.Finding {
	if len(found) == 0 || c.event.Project == "" || rootOf(c.event.Project) == c.root {
		return found
	}
	project, err := openProject(rootOf(c.event.Project))
	if err != nil {
		return found
	}
	defer project.Close()
	there, err := audit.RunIn(ctx, project, audit.Request{NoBaseline: true}, cite.Message(".", message, ""))
	if err != nil {
		return found
	}
	return slices.DeleteFunc(found, func(f finding.Finding) bool {
		// A file that is here and does not bear the claim out is the one that was meant.
		return f.Rule == cite.RuleMissingFile.ID &&
			!slices.ContainsFunc(there.Findings, func(g check.Finding) bool { return g.Line == f.Line && g.Column == f.Column })
	})
}

// sift hands the driver the findings about a transcript, which the hook reads a piece at a time, for the settings to apply.
func sift(ctx context.Context, root *check.Root, findings []finding.Finding) []finding.Finding {
	return siftFor(ctx, root, claim.Checker, findings)
}

func siftFor(ctx context.Context, root *check.Root, checker *check.Checker, findings []finding.Finding) []finding.Finding {
	if len(findings) == 0 {
		return nil
	}
	r, err := audit.RunIn(ctx, root, audit.Request{NoBaseline: true}, checker.With(func(_ context.Context, p *check.Pass) (check.Result, error) {
		p.Report(findings...)
		return nil, nil
	}))
	if err != nil {
		return nil // only the deadline can end it, and the caller sees that
	}
	return atRoot(r)
}

func atRoot(r *check.Report) (findings []finding.Finding) {
	for _, f := range r.Findings {
		findings = append(findings, f.AtRoot())
	}
	return findings
}

// split drops the notes, for which nobody should be interrupted.
func split(findings []finding.Finding) (errs, warnings []finding.Finding) {
	for _, f := range findings {
		switch f.Severity {
		case finding.Error:
			errs = append(errs, f)
		case finding.Warning:
			warnings = append(warnings, f)
		case finding.Note:
		}
	}
	return errs, warnings
}

// tell passes on to the user the findings that this session has not shown yet.
func (c *call) tell(findings []finding.Finding) {
	for _, f := range findings {
		if c.Told.learn(c.toldKey(f)) {
			c.outcome.Notices = append(c.outcome.Notices, f)
		}
	}
}

// toldKey makes news of a claim that a later turn repeats, since it then speaks of other work.
func (c *call) toldKey(f finding.Finding) string {
	if f.Path == transcriptPath {
		return fmt.Sprint(f.Identity(), " ", c.turnNumber)
	}
	return f.Identity()
}

func (c *call) unchecked(what string) {
	if c.Told.learn(shortName(what)) {
		c.outcome.Unchecked = append(c.outcome.Unchecked, what)
	}
}
