package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/sys/parallel"
)

// checkFiles gives the new errors in the documents among some files, and what else the user should know of the files.
func (c *call) checkFiles(paths []string) (errs, notices []finding.Finding) {
	found, failures := make([]audit.Written, len(paths)), make([]error, len(paths))
	parallel.Each(len(paths), func(i int) {
		if c.audit.IsDocument(paths[i]) {
			found[i], failures[i] = c.audit.CheckDocument(paths[i], c.earlier)
		}
	})
	for i, path := range paths {
		if err := failures[i]; err == nil && c.audit.IsDocument(path) {
			c.outcome.Checked.Documents++
			c.outcome.Checked.Citations += found[i].Citations
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			c.unchecked(fmt.Sprintf("%s: %v", path, err))
		}
		for _, part := range found[i].Unread {
			c.unchecked(path + ": " + part)
		}
		newErrs, warnings := split(found[i].Findings)
		if len(newErrs) > 0 && c.unknownBefore(path) {
			newErrs, warnings = nil, append(newErrs, warnings...)
		}
		errs, notices = append(errs, newErrs...), append(append(notices, warnings...), c.audit.Added(path, c.earlier)...)
	}
	return errs, notices
}

func (c *call) checkCitations(message string) []finding.Finding {
	if message == "" {
		return nil
	}
	found, err := c.audit.CheckMessage(c.inRoot("."), message, c.Mark.Commit)
	if err != nil {
		c.unchecked("the citations of the last message: " + err.Error())
	}
	for _, part := range found.Unread {
		c.unchecked("some citations of the last message: " + part)
	}
	c.outcome.Checked.Citations += found.Citations
	return c.alsoInProject(message, found.Findings)
}

// alsoInProject keeps the findings that the host's project has too. An agent that has
// stepped into a submodule or another repository may still cite from where it started.
func (c *call) alsoInProject(message string, found []finding.Finding) []finding.Finding {
	if len(found) == 0 || c.event.Project == "" || rootOf(c.event.Project) == c.root {
		return found
	}
	project, err := audit.OpenTurn(rootOf(c.event.Project))
	if err != nil {
		return found
	}
	defer project.Close()
	there, err := project.CheckMessage(".", message, "")
	if err != nil {
		return found
	}
	return slices.DeleteFunc(found, func(f finding.Finding) bool {
		// A file that is here and does not bear the claim out is the one that was meant.
		return f.Rule == cite.RuleMissingFile.ID &&
			!slices.ContainsFunc(there.Findings, func(g finding.Finding) bool { return g.Line == f.Line && g.Column == f.Column })
	})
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
