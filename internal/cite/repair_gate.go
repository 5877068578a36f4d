package cite

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/span"
)

// isSure is the gate that every repair passes. A verdict of moved may rest on a hint, since a person
// reads it. An edit must be proved afresh: by the same text at the new place, or by the claim's tokens.
func (j *judge) isSure(r *reference, c *claim, o outcome) bool {
	if !o.certain || r.form == treeForm || len(r.usedAt) > 1 || !j.standsAlone(r) || j.work.Stat(j.File.Path) != tree.Regular {
		return false
	}
	src, repaired := j.sourceOf(o), *r
	if o.newLines != nil {
		repaired.lines = o.newLines
	}
	// The text is compared, since a link may give the document a second name.
	file, err := j.read(src, o.path)
	if o.path == j.File.Path || err == nil && file.Text == j.File.Text {
		return false
	}
	// A repair must not call for another.
	verdict := j.at(src, o.path, &repaired, c).verdict
	if verdict.failed() || o.newPath != "" && j.tellsOfMove(r, c, o.newPath) {
		return false
	}
	if err != nil {
		return o.rename.alike && r.lines == nil
	}
	there := j.weighing(file, repaired.lines, c)
	there.others = j.placesOf(src, c.siblings, o.path)
	var then outcome
	switch {
	case o.newPath == "":
		if o.commit == "" {
			then = j.whenWritten(r, c, o.path)
		}
	case o.rename.to == "":
		// Only the name leads here, and what has spaces may be a command that ends in it.
		if strings.Contains(r.path, " ") && r.form != linkForm || !there.identifiesFile(r.symbol) {
			return false
		}
		if o.newLines == nil {
			return there.keepsOwners(then, r.lines)
		}
	case !o.rename.alike:
		return false
	default:
		then = j.at(j.sourceAt(o.rename.commit), o.rename.from, r, c)
		if r.lines == nil {
			return then.file == nil || there.keepsTokensOf(then.file.at(nil))
		}
	}

	if !there.keepsOwners(then, r.lines) {
		return false
	}
	if then.file != nil && !then.verdict.failed() && there.continues(then.file.at(r.lines)) {
		trusted := !r.guessed || then.footing == onTokens || j.birthOf(r).original
		return trusted && there.bearsOut(verdict)
	}
	if o.newLines == nil {
		return there.holdsSome(anyKind) // a renamed file, at the same lines
	}
	sighted := j.at(src, o.path, r, c)
	return !r.guessed && sighted.verdict == Moved && sighted.certain && slices.Equal(sighted.newLines, o.newLines) &&
		there.marksPlace(sighted.sought, then, r.lines)
}

// sourceOf returns the files that an outcome was judged against.
func (j *judge) sourceOf(o outcome) *source {
	if o.commit != "" {
		return j.sourceAt(o.commit)
	}
	return j.work
}

// standsAlone reports whether a citation is not part of a quoted command or message.
func (j *judge) standsAlone(r *reference) bool {
	return r.form != plainForm || !span.Covered(j.outlineOf(r.block).code, r.at.Start)
}

// tellsOfMove reports whether a sentence names the new path too, and so means the old one as it is.
func (j *judge) tellsOfMove(r *reference, c *claim, newPath string) bool {
	return slices.ContainsFunc(c.siblings, func(other *reference) bool {
		return other.path != r.path && other.path != "" && (endsInPath(newPath, path.Clean(other.path)) || slices.Contains(j.readings(other), newPath))
	})
}

// continues reports whether each range is still mostly the old one. With the claim's token in it, a third is enough.
func (w weighing) continues(old match.Place) bool {
	const slack = 5
	share := 2
	if w.holdsSome(anyKind) {
		share = 3
	}
	for i, from := range old.Cited {
		to := w.Cited[i]
		if from.From > old.LineCount() {
			return false
		}
		sameStart := strings.TrimSpace(old.Line(from.From)) == strings.TrimSpace(w.Line(to.From))
		// A range may grow with the one block that it shows, but not take in others.
		if to.Size() > 2*from.Size()+slack && (!sameStart || to.To > w.ScopeAt(w.CodeFrom(to)).To+slack) {
			return false
		}
		text := w.Lines(to.From, to.To)
		total, kept := 0, 0
		for line := range strings.Lines(old.Lines(from.From, from.To)) {
			if line = strings.TrimSpace(line); saysSomething(line) {
				if total++; strings.Contains(text, line) {
					kept++
				}
			}
		}
		if share*kept < total || total == 0 && !sameStart {
			return false
		}
	}
	return true
}
