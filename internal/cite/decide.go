package cite

import (
	"slices"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/sys/span"
)

// decide picks the files to judge a citation against. Drift is what has changed since those, if that spoils the citation.
func (j *judge) decide(r *reference, c *claim) (o, drift outcome) {
	switch {
	case r.form == lineForm && r.path == "":
		return unchecked(reasonNoFile), drift
	case j.hasRivalOwner(r):
		return j.decideAmongOwners(r, c)
	case r.repo != "":
		o = j.decideLinked(r, c)
	case r.path == "":
		// A heading of this very document, which may have left the disk since it was read.
		if o = j.in(j.work, r, c); o.verdict == MissingFile {
			o = unchecked(reasonUnreadable)
		}
	case j.commit == "" && j.kindAt(j.lineOf(r)) == Record && !j.options.Worktree && !j.isNewClaim(r, c):
		o, drift = j.decideDated(r, c)
	case j.commit == "" || j.options.Worktree || j.standing.Kind == Living || j.isNewClaim(r, c) && j.committedLines() != nil:
		o = j.allowForGaps(j.today(r, c), r, c)
		// A repair gives a record the lines of its commit, and must not be undone by the next.
		if o.verdict == Moved && j.named != nil && j.standing.Kind == Record && !j.options.Worktree {
			if then := j.heldAt(j.named.commit, r, c); then.verdict == Found && then.footing == onTokens {
				o, drift = then, o
			}
		}
	case j.named != nil:
		o, drift = j.decidePinned(r, c)
		o = j.allowForGapsPinned(o, r, c)
	default:
		// The named commit is lost, as after a squash. The commit that brought the document stands in for it.
		if o = j.today(r, c).atMost(finding.Warning); o.verdict.failed() {
			if then := j.whenWritten(r, c, ""); then.path != "" && !then.verdict.failed() {
				o, drift = then, o
			} else if then.path != "" && then.verdict == Moved {
				o = then.atMost(finding.Note) // the lost commit had lines of its own
			}
		}
	}
	if drift = j.temper(drift, r); !drift.verdict.failed() || j.drifted {
		drift = outcome{}
	}
	j.drifted = j.drifted || drift.decided()
	return j.temper(o, r), drift
}

// decideAmongOwners tries a line number in each file of its row. One that bears the claim out is meant, or else one whose line nearly does.
func (j *judge) decideAmongOwners(r *reference, c *claim) (o, drift outcome) {
	o = unchecked(reasonNoFile)
	for _, owner := range j.within(r.block, span.Of(0, r.at.Start)) {
		if owner.form == lineForm || !namesFile(owner) {
			continue
		}
		tried := *r
		tried.path, tried.owner = owner.path, nil
		switch there, drifted := j.decide(&tried, c); {
		case there.verdict == Found && (there.footing == onTokens || !o.verdict.failed()):
			if o, drift = there, drifted; there.footing == onTokens {
				return o, drift
			}
		case there.contradicted && r.lines[0].Holds(there.show):
			o, drift = there, drifted
		}
	}
	return o, drift
}

// today judges a citation against the work tree.
func (j *judge) today(r *reference, c *claim) outcome {
	o := j.in(j.work, r, c)
	if o.verdict.failed() || o.file != nil && (r.lines != nil || c.role == sourced) {
		if o.verdict == MissingFile && j.foreign(r) != "" {
			return unchecked(j.foreign(r))
		}
		if o.verdict == MissingFile && r.lines == nil && r.form != linkForm && c.mood&(prose.Proposes|prose.Predicts) != 0 && !j.genre.instructs {
			return j.missing(j.work, r, c) // a plan is not wrong for what became of it, but a standing order is
		}
		then := j.whenWritten(r, c, o.path)
		if o.verdict == MissingFile && then.path == "" {
			if last := j.whenLastThere(r, c); last.path != "" {
				return j.gone(last, r, c).after(last).atMost(finding.Warning)
			}
		}
		if o.verdict == Moved && o.file != nil && then.file != nil && cameLater(c.own(match.Block), then.file, o.file) {
			c.own(match.Block)[0].Excused = true
			clear(j.answers)
			o = j.in(j.work, r, c)
			then = j.whenWritten(r, c, o.path)
		}
		o = j.since(then, o, r, c).after(then)
	}
	if o.verdict == MissingFile && o.reason == "" {
		return j.missing(j.work, r, c)
	}
	return o
}

// cameLater reports whether a fence's code entered the file after the citation was written, which makes it a proposal.
func cameLater(fences []*match.Key, then, now *evidence) bool {
	return fences != nil && !fences[0].Excused && then.at(nil).SpreadOf(fences[0]).Present < now.at(nil).SpreadOf(fences[0]).Present
}

// decidePinned judges a citation at the commit that its document names.
func (j *judge) decidePinned(r *reference, c *claim) (o, drift outcome) {
	o = j.in(j.named, r, c)
	if o.path != "" && !o.verdict.failed() {
		return o, j.driftOf(o, r, c)
	}
	if !o.verdict.failed() {
		return o, drift
	}

	// Agents name HEAD and describe their uncommitted work.
	first := j.work
	if born := j.birthOf(r); born.commit != "" && j.sourceAt(born.commit) != nil {
		first = j.sourceAt(born.commit)
	}
	for _, src := range []*source{first, j.work} {
		later := j.in(src, r, c)
		switch {
		case o.verdict == MissingFile && later.path != "":
			return later.atMost(finding.Warning), drift
		case later.verdict == Found && (later.footing == onTokens || o.sought == nil):
			o.reason += "; it holds in a later version, so the document's commit may be wrong"
			if o.certain, o.later = false, true; src == first {
				return o.atMost(finding.Note), drift
			}
			return o.atMost(finding.Warning), drift
		}
	}
	if o.verdict == MissingFile {
		o = j.missing(j.named, r, c)
	}
	return o, drift
}

// decideLinked judges a link to a code host: at its commit, or against today's files if it names the main branch.
func (j *judge) decideLinked(r *reference, c *claim) outcome {
	ours := j.isRepo(r.repo)
	if isCommitID(r.revision) {
		src := j.sourceAt(r.revision)
		switch {
		case src == nil && ours:
			return unchecked(reasonNoCommit)
		case src == nil:
			return unchecked(reasonOtherRepo)
		}
		o := j.in(src, r, c)
		if o.verdict == MissingFile {
			if reason := j.foreign(r); reason != "" {
				return unchecked(reason)
			}
			o.severity, o.reason = finding.Error, r.path+" does not exist"
		}
		return o
	}
	if !ours {
		return unchecked(reasonOtherRepo)
	}
	if !slices.Contains([]string{"main", "master", "HEAD", "trunk", "develop"}, r.revision) {
		src := j.sourceAt(r.revision)
		if src == nil {
			return unchecked(reasonNoCommit)
		}
		if o := j.in(src, r, c); o.verdict != MissingFile {
			return o.atMost(finding.Warning)
		}
		return unchecked(reasonNoCommit)
	}
	if j.named != nil && !j.options.Worktree {
		o, _ := j.decidePinned(r, c)
		return o.atMost(finding.Warning)
	}
	return j.today(r, c).atMost(finding.Warning)
}

func keepPath(o, from outcome) outcome {
	o.path = from.path
	return o
}
