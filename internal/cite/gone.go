package cite

import (
	"fmt"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/prose"
)

// gone decides about a file that existed when it was cited and does not now.
func (j *judge) gone(then outcome, r *reference, c *claim) outcome {
	move := j.renameOf(then.commit, then.path)
	name := move.to
	if name == "" {
		o := outcome{verdict: MissingFile, severity: finding.Error, path: then.path, held: true, reason: fmt.Sprintf("%s no longer exists; it did at %s", then.path, short(then.commit))}
		switch {
		case r.form == linkForm:
			if c.ownMood&prose.Recalls != 0 {
				o.severity = finding.Warning
			}
		case r.lines == nil && c.mood&(prose.Denies|prose.Recalls) != 0:
			return keepPath(unchecked(reasonAbsence), o)
		case r.lines == nil && (j.genre.plan || c.role != sourced && (j.standing.Kind == Record || c.mood&prose.Yields != 0 || j.tree.Ignored(then.path))), c.mood&prose.Unreal != 0:
			o.severity = finding.Warning
		}
		return o
	}
	if r.form != linkForm && r.lines == nil && (c.ownMood&prose.Unreal != 0 || j.spellsOut(name, "")) {
		return keepPath(unchecked(reasonAbsence), then) // the text tells of the move itself
	}
	o := j.relocate(j.work, name, r, c)
	if o.verdict == Moved {
		if followed := j.since(then, j.at(j.work, name, r, c), r, c); followed.verdict == Moved {
			o.newLines, o.certain, o.show = followed.newLines, followed.certain, followed.show
		}
		o.reason, o.rename = "", move
	} else {
		o.reason = ", and " + o.reason
	}
	o.reason = fmt.Sprintf("%s was renamed to %s", then.path, name) + o.reason
	return o
}
