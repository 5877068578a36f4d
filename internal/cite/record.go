package cite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/git"
	"github.com/assay-dev/assay/internal/wording"
)

// decideDated judges a committed line of a record. It fails only if it was false when written and has never held since,
// so that no later edit of the code can bring a finding. Drift is how it fails today, if it once held.
func (j *judge) decideDated(r *reference, c *claim) (o, drift outcome) {
	now := j.in(j.work, r, c)
	if !now.verdict.failed() {
		return now, drift
	}
	if reason := j.foreign(r); now.verdict == MissingFile && reason != "" {
		return unchecked(reason), drift
	}
	born := j.sourceAt(j.birthOf(r).commit)
	if born == nil { // it may have held, in a part of the history that is out of sight
		return j.today(r, c).atMost(finding.Warning), drift
	}
	then := j.whenWritten(r, c, now.path)
	if now.verdict == MissingFile {
		now.reason, now.severity = r.path+" no longer exists", finding.Note
	}
	switch {
	case then.path != "" && !then.verdict.failed():
		return then, now
	case then.path == "" && now.verdict == MissingFile:
		if then = j.missing(born, r, c); then.newPath == "" {
			then.commit = ""
		}
	case then.path == "", then.file != nil && now.file != nil && then.file.Text == now.file.Text:
		then = now
	}
	if !then.verdict.failed() {
		return then, drift
	}
	if later := j.heldLater(born.commit, then, r, c); later.decided() {
		return later, now
	}
	then.certain = then.certain && then.commit == ""
	const fewLines = 5 // may have been added between the writing and the commit
	if then.verdict == Moved && then.newPath == "" && r.lines[0].Distance(then.show) <= fewLines {
		then = then.atMost(finding.Note)
	}
	if then.severity == finding.Error && j.heldEarlier(born.commit, then, r, c) {
		then = then.atMost(finding.Warning)
	}
	return then, drift
}

// heldLater looks for a version in which a citation holds. A document is often committed before the work that it tells of.
func (j *judge) heldLater(born string, then outcome, r *reference, c *claim) outcome {
	const mostFiles, mostVersions = 4, 8
	files := []string{then.path}
	if then.verdict == MissingFile || then.newPath != "" {
		files, born = j.history().Named(r.path), ""
	}
	for _, file := range files[:min(len(files), mostFiles)] {
		versions := j.history().After(born, file)
		if len(versions) > mostVersions { // the first are likeliest, and the last must agree with the check before an edit
			versions = slices.Concat(versions[:mostVersions-2], versions[len(versions)-2:])
		}
		if o := j.heldIn(versions, r, c); o.decided() {
			return o
		}
	}
	return outcome{}
}

// heldEarlier reports whether a citation held shortly before its line was committed, when it may have been written.
func (j *judge) heldEarlier(born string, then outcome, r *reference, c *claim) bool {
	const mostVersions = 4
	all := j.history().After("", then.path)
	before := all[:len(all)-len(j.history().After(born, then.path))]
	return j.heldIn(before[max(0, len(before)-mostVersions):], r, c).decided()
}

func (j *judge) heldIn(versions []git.Version, r *reference, c *claim) outcome {
	for _, version := range versions {
		if src := j.sourceAt(version.Commit); src != nil {
			if o := j.in(src, r, c); o.path != "" && !o.verdict.failed() {
				return o
			}
		}
	}
	return outcome{}
}

// foldDrift leaves a document one note for all that has changed since it was written.
func foldDrift(findings []finding.Finding) []finding.Finding {
	isDrift := func(f finding.Finding) bool { return f.Rule == RuleDrift.ID }
	drifts := slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return !isDrift(f) })
	if len(drifts) == 0 {
		return findings
	}
	first := slices.MinFunc(drifts, finding.Compare)
	if first.Subject, first.Cause = RuleDrift.ID, ""; len(drifts) > 1 {
		first.Message = fmt.Sprintf("stale now, as are %s: %s", wording.Plural(len(drifts)-1, "more claim"), strings.TrimPrefix(first.Message, "stale now: "))
	}
	return append(slices.DeleteFunc(findings, isDrift), first)
}
