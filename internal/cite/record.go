package cite

import (
	"slices"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/git"
)

// decideDated judges a committed line of a record. It fails only if it was false when written and has never held since,
// so that no later edit of the code can bring a finding. Drift is how it fails today, if it once held.
func (j *judge) decideDated(r *reference, c *claim) (o, drift outcome) {
	// Once there is drift, the day of writing is the likelier to settle it.
	if j.drifted {
		if then := j.heldAt(j.birthOf(r).commit, r, c); then.decided() {
			return then, drift
		}
	}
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
		drift = noLongerThere(then, r, c)
	} else {
		drift = now
	}
	switch {
	case then.path != "" && !then.verdict.failed():
		return then, drift.after(then)
	case then.path == "" && now.verdict == MissingFile:
		if then = j.missing(born, r, c); then.newPath == "" {
			then.commit = ""
		}
	case then.path == "" && r.lines == nil && now.culprit != nil:
		return planned(now), outcome{} // the file came after the line
	case then.path == "", then.file != nil && now.file != nil && then.file.Text == now.file.Text:
		then = now
	}
	if !then.verdict.failed() {
		return then, outcome{}
	}
	if later := j.heldLater(born.commit, then, r, c); later.decided() {
		return later, outcome{}
	}
	then.certain = then.certain && then.commit == ""
	const fewLines = 5 // may have been added between the writing and the commit
	if then.verdict == Moved && then.newPath == "" && r.lines[0].Distance(then.show) <= fewLines {
		then = then.atMost(finding.Note)
	}
	if then.severity == finding.Error && (j.heldEarlier(born.commit, then, r, c) || then.culprit == nil && j.changedWith(born, then)) {
		then = then.atMost(finding.Warning)
	}
	return then, outcome{}
}

// heldLater looks for a version in which a citation holds. A document is often committed before the work that it tells of.
func (j *judge) heldLater(born string, then outcome, r *reference, c *claim) outcome {
	const mostFiles, mostVersions = 4, 6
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
		if r.lines == nil && slices.ContainsFunc(versions, func(v git.Version) bool { return j.gainedName(then, v.Commit, c) }) {
			return planned(then)
		}
	}
	return outcome{}
}

// gainedName reports whether a file that lacked some of a claim's names has one at a later commit. Then they were all proposed.
func (j *judge) gainedName(then outcome, commit string, c *claim) bool {
	src := j.sourceAt(commit)
	if src == nil || then.file == nil {
		return false
	}
	file, err := j.read(src, then.path)
	return err == nil && slices.ContainsFunc(c.own(match.Name), func(k *match.Key) bool {
		return k.Distinctive() && !then.file.at(nil).Holds(k) && file.at(nil).Holds(k)
	})
}

// planned withdraws a failure, and the names that it answered for with it.
func planned(failed outcome) outcome {
	o := keepPath(unchecked(reasonPlanned), failed)
	o.settled = failed.settled
	return o
}

// heldEarlier reports whether a citation held shortly before its line was committed, when it may have been written.
func (j *judge) heldEarlier(born string, then outcome, r *reference, c *claim) bool {
	const mostVersions = 4
	all := j.history().After("", then.path)
	before := all[:len(all)-len(j.history().After(born, then.path))]
	return j.heldIn(before[max(0, len(before)-mostVersions):], r, c).decided()
}

// changedWith reports whether the commit that brought a line changed the cited file too. Then the lines may be those of a state between the two.
func (j *judge) changedWith(born *source, then outcome) bool {
	before := j.sourceAt(born.commit + "^")
	if before == nil || then.file == nil {
		return false
	}
	old, errOld := before.Read(then.path)
	now, errNow := born.Read(then.path)
	return errOld == nil && errNow == nil && old.Text != now.Text
}

func (j *judge) heldIn(versions []git.Version, r *reference, c *claim) outcome {
	for _, version := range versions {
		if o := j.heldAt(version.Commit, r, c); o.decided() {
			return o
		}
	}
	return outcome{}
}

// heldAt is undecided unless a commit has the cited file, and nothing in it fails the citation.
func (j *judge) heldAt(commit string, r *reference, c *claim) outcome {
	if src := j.sourceAt(commit); src != nil {
		if o := j.in(src, r, c); o.path != "" && !o.verdict.failed() {
			return o
		}
	}
	return outcome{}
}

// driftOf says how a citation that held at a commit fails today. One is enough for a document's note, so the rest are not tried.
func (j *judge) driftOf(then outcome, r *reference, c *claim) outcome {
	if j.drifted {
		return outcome{}
	}
	now := j.in(j.work, r, c)
	if now.verdict == MissingFile {
		return noLongerThere(then, r, c).after(then)
	}
	return j.since(then, now, r, c).after(then)
}

// noLongerThere does not ask where the file went, which is dear, and which nobody needs of a record.
func noLongerThere(then outcome, r *reference, c *claim) outcome {
	if r.lines == nil && r.form != linkForm && c.mood&(prose.Denies|prose.Recalls) != 0 {
		return outcome{}
	}
	return outcome{verdict: MissingFile, severity: finding.Note, path: then.path, held: true, reason: then.path + " is no longer there"}
}
