package watch

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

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

// The hook answers for what a turn did, so it asks the driver twice: about the written documents
// as they are, and, if it finds anything, as they were. What both have is not the turn's.

// newFindings gives, by path, what the turn added to the findings of some files and of those that they cite.
func (c *call) newFindings(ctx context.Context, paths []string) map[string][]finding.Finding {
	written := slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		return !c.isDocument(path) || c.project.Tree.Stat(path) == tree.Missing
	})
	docs := slices.Compact(slices.Sorted(slices.Values(slices.Concat(written, c.citersOfSecrets(paths)))))
	if len(docs) == 0 {
		return nil
	}
	r, err := c.audit(ctx, docs, nil)
	if err != nil {
		c.unchecked(err.Error())
		return nil
	}
	c.outcome.Checked.Documents += r.Documents
	c.countCitations(r)
	for _, skip := range r.NotChecked {
		if slices.Contains(written, skip.Path) {
			c.unchecked(skip.Path + ": " + skip.Reason)
		}
	}

	found := map[string][]finding.Finding{}
	for _, f := range atRoot(r) {
		if slices.Contains(written, f.Path) || !slices.Contains(docs, f.Path) {
			found[f.Path] = append(found[f.Path], f)
		}
	}
	faulty := slices.Collect(maps.Keys(found))
	left := make([][]finding.Finding, len(faulty))
	parallel.Each(len(faulty), func(i int) {
		if path := faulty[i]; slices.Contains(written, path) {
			left[i] = c.newInDocument(ctx, path, found[path])
		} else {
			left[i] = c.newInCited(ctx, path, found[path], docs, written)
		}
	})
	for i, path := range faulty {
		found[path] = left[i]
	}
	return found
}

func (c *call) audit(ctx context.Context, docs []string, earlier tree.Overlay) (*check.Report, error) {
	return audit.RunIn(ctx, c.project.With(earlier), audit.Request{Paths: docs, Detail: check.Detail{Written: true}})
}

// findingsThen gives the findings of one file with some files as they were. What cannot be checked excuses nothing.
func (c *call) findingsThen(ctx context.Context, path string, docs []string, earlier tree.Overlay) []finding.Finding {
	r, err := c.audit(ctx, docs, earlier)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(atRoot(r), func(f finding.Finding) bool { return f.Path != path })
}

// newInDocument leaves out the findings that one of the document's earlier versions has too.
func (c *call) newInDocument(ctx context.Context, path string, all []finding.Finding) []finding.Finding {
	now, _ := c.project.Tree.Read(path)
	left := all
	for _, old := range c.earlier(path) {
		if now != nil && old.Text == now.Text {
			return nil
		}
		was := c.findingsThen(ctx, path, []string{path}, tree.Overlay{path: []byte(old.Text)})
		excused := without(all, newSince(was, all), finding.Finding.Occurrence)
		left = without(left, excused, finding.Finding.Occurrence)
	}
	return left
}

// newInCited leaves out the findings that a cited file had while the documents, as they were, cited it.
func (c *call) newInCited(ctx context.Context, path string, all []finding.Finding, docs, written []string) []finding.Finding {
	if slices.Contains(c.Turn.Written, path) || time.Unix(0, c.stamp(path).Modified).After(c.Mark.Time) {
		written = append(slices.Clip(written), path)
	}
	earlier := tree.Overlay{}
	for _, file := range written {
		if earlier[file] = nil; len(c.earlier(file)) > 0 {
			earlier[file] = []byte(c.earlier(file)[0].Text)
		}
	}
	existed := slices.DeleteFunc(slices.Clone(docs), func(doc string) bool {
		text, changed := earlier[doc]
		return changed && text == nil
	})
	return newSince(c.findingsThen(ctx, path, existed, earlier), all)
}

// citersOfSecrets gives the documents that may cite a data file into which the turn wrote a secret.
// Only that is worth reading every document for.
func (c *call) citersOfSecrets(paths []string) (docs []string) {
	holds := func(path string, wanted func(text string) bool) bool {
		file, err := c.project.Tree.Read(path)
		return err == nil && wanted(file.Text)
	}
	for _, data := range paths {
		if markdown.IsDocument(data) || data == config.FileName || data == c.project.Config.BaselinePath() || !secret.IsData(data) ||
			!holds(data, func(text string) bool { return len(mask.Scan(text)) > 0 }) {
			continue
		}
		for _, doc := range c.project.Tree.Files() {
			if c.isDocument(doc) && holds(doc, func(text string) bool { return strings.Contains(text, path.Base(data)) }) {
				docs = append(docs, doc)
			}
		}
	}
	return docs
}

// newSince leaves out one finding for each old one: the same finding if it is there,
// else the same fault of a citation, since rewording a sentence does not make its error new.
func newSince(old, now []finding.Finding) []finding.Finding {
	identity := func(f finding.Finding) string { return f.Identity() }
	fault := func(f finding.Finding) string {
		if finding.Family(f.Rule) != finding.Family(cite.RuleMoved.ID) {
			return f.Identity()
		}
		return f.Severity.String() + " " + f.Rule + " " + f.Message
	}
	return without(without(now, old, identity), without(old, now, identity), fault)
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
