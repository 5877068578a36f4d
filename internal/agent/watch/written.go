package watch

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/secret"
	"github.com/assay-dev/assay/internal/sys/parallel"
)

// The hook answers for what a turn did, so it asks the driver twice: about the written files
// as they are, and, if it finds anything, as they were. What both have is not the turn's.

// newFindings gives, by path, what the turn added to the findings of some files and of those that they cite.
func (c *call) newFindings(ctx context.Context, paths []string) map[string][]finding.Finding {
	written := slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		return c.isSettings(path) || c.project.Config.Exclude.Match(path) || c.project.Tree.Stat(path) == tree.Missing || c.project.Tree.Stat(path) == tree.Directory
	})
	slices.Sort(written)
	targets := slices.Clone(written)
	for _, path := range written {
		// Only a secret is worth reading every document for.
		if c.isDataWithSecret(path) {
			targets = append(targets, c.mentioning(path)...)
		}
	}
	if targets = slices.Compact(slices.Sorted(slices.Values(targets))); len(targets) == 0 {
		return nil
	}
	r, err := c.auditWritten(ctx, c.project, targets)
	if err != nil {
		c.unchecked(err.Error())
		return nil
	}
	c.outcome.Checked.Documents += r.Documents
	c.countCitations(r)
	for _, skip := range r.NotChecked {
		if isAmong(written, skip.Path) && markdown.IsDocument(skip.Path) {
			c.unchecked(skip.Path + ": " + skip.Reason)
		}
	}

	found := map[string][]finding.Finding{}
	for _, f := range atRoot(r) {
		if isAmong(written, f.Path) || !markdown.IsDocument(f.Path) {
			found[f.Path] = append(found[f.Path], f)
		}
	}
	faulty := slices.Collect(maps.Keys(found))
	left := make([][]finding.Finding, len(faulty))
	parallel.Each(len(faulty), func(i int) {
		switch path := faulty[i]; {
		case markdown.IsDocument(path):
			left[i] = c.newIn(ctx, path, found[path], []string{path})
		case !c.wasChecked(ctx, path, written):
			left[i] = found[path] // the turn has brought it to light
		case isAmong(written, path):
			left[i] = c.newInData(ctx, path, found[path], targets)
		}
	})
	for i, path := range faulty {
		found[path] = left[i]
	}
	return found
}

// isAmong is for sorted paths, of which a turn can write thousands.
func isAmong(sorted []string, path string) bool {
	_, found := slices.BinarySearch(sorted, path)
	return found
}

func (c *call) auditWritten(ctx context.Context, root *check.Root, targets []string) (*check.Report, error) {
	return audit.RunIn(ctx, root, audit.Request{Paths: targets, Detail: check.Detail{Written: true, Options: c.options}})
}

// findingsIn gives the findings of one file in a root that has some files as they were. What cannot be checked excuses nothing.
func (c *call) findingsIn(ctx context.Context, root *check.Root, path string, targets []string) []finding.Finding {
	r, err := c.auditWritten(ctx, root, targets)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(atRoot(r), func(f finding.Finding) bool { return f.Path != path })
}

// newIn leaves out the findings that one of a file's earlier versions has too.
func (c *call) newIn(ctx context.Context, path string, all []finding.Finding, targets []string) []finding.Finding {
	now, _ := c.project.Tree.Read(path)
	left := all
	for _, old := range c.earlier(path) {
		if now != nil && old.Text == now.Text {
			return nil
		}
		excuse := func(root *check.Root) {
			was := c.findingsIn(ctx, root.With(tree.Overlay{path: []byte(old.Text)}), path, targets)
			excused := without(all, newSince(was, all), finding.Finding.Occurrence)
			left = without(left, excused, finding.Finding.Occurrence)
		}
		excuse(c.project)
		// A text that the code has left behind is taken less at its word, so mending it can bring out what was as wrong before.
		isKept := func(f finding.Finding) bool { return strings.Contains(old.Text, now.Line(f.Line)) }
		if now != nil && markdown.IsDocument(path) && slices.ContainsFunc(left, isKept) && len(c.before()) > 0 {
			if root, err := c.rootBefore(); err == nil {
				excuse(root)
			}
		}
	}
	return left
}

// newInData is newIn for a file of which the mark keeps no copy. If only a command wrote
// it, what it held before is not known, so the user is told and the agent is not held up.
func (c *call) newInData(ctx context.Context, path string, all []finding.Finding, targets []string) []finding.Finding {
	left := c.newIn(ctx, path, all, targets)
	if slices.Contains(c.Turn.Named, path) {
		for i := range left {
			left[i].Severity = min(left[i].Severity, finding.Warning)
		}
	}
	return left
}

// wasChecked reports whether a check before the turn would have reached a data file that has findings now:
// for its own sake, or through a document that the turn left alone, or through an earlier version of one that it wrote.
func (c *call) wasChecked(ctx context.Context, data string, written []string) bool {
	untouched := slices.DeleteFunc(c.mentioning(data), func(doc string) bool { return isAmong(written, doc) })
	if len(c.findingsIn(ctx, c.project, data, append(untouched, data))) > 0 {
		return true
	}
	return slices.ContainsFunc(written, func(doc string) bool {
		return markdown.IsDocument(doc) && slices.ContainsFunc(c.earlier(doc), func(old *tree.File) bool {
			return strings.Contains(old.Text, path.Base(data)) && len(c.findingsIn(ctx, c.project.With(tree.Overlay{doc: []byte(old.Text)}), data, []string{doc})) > 0
		})
	})
}

func (c *call) isSettings(path string) bool {
	return path == config.FileName || path == c.project.Config.BaselinePath()
}

func (c *call) isDataWithSecret(path string) bool {
	if markdown.IsDocument(path) || !secret.IsData(path) {
		return false
	}
	file, err := c.project.Tree.Read(path)
	return err == nil && len(mask.Scan(file.Text)) > 0
}

// mentioning gives the documents that may cite a file, since they hold its name.
func (c *call) mentioning(file string) []string {
	return slices.DeleteFunc(slices.Clone(c.project.Tree.Files()), func(doc string) bool {
		if !c.isDocument(doc) {
			return true
		}
		read, err := c.project.Tree.Read(doc)
		return err != nil || !strings.Contains(read.Text, path.Base(file))
	})
}

// newSince leaves out one finding for each old one: the same finding if it is there,
// else the same fault of a citation, since rewording a sentence does not make its error new.
func newSince(old, now []finding.Finding) []finding.Finding {
	return without(without(now, old, sameness), without(old, now, sameness), fault)
}

// sameness adds to a finding's identity what an edit can change without changing that: the lines that
// are cited decide the severity, and the tokens may stand in a block of code below the citation.
func sameness(f finding.Finding) string {
	data, _ := f.Data.(cite.Data)
	return fmt.Sprint(f.Identity(), f.Severity, data.Tokens)
}

// fault names what is wrong with a citation, whatever the words around it.
func fault(f finding.Finding) string {
	if finding.Family(f.Rule) != finding.Family(cite.RuleMoved.ID) {
		return f.Identity()
	}
	return f.Severity.String() + " " + f.Rule + " " + f.Message
}

// without drops from some findings as many of each key as others has.
func without(findings, others []finding.Finding, key func(finding.Finding) string) []finding.Finding {
	counts := map[string]int{}
	for _, f := range others {
		counts[key(f)]++
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		k := key(f)
		counts[k]--
		return counts[k] >= 0
	})
}
