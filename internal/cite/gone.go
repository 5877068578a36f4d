package cite

import (
	"fmt"

	"github.com/assay-dev/assay/internal/finding"
)

// gone decides about a file that existed when it was cited and does not now.
func (j *judge) gone(then outcome, r *reference, c *claim) outcome {
	move := j.renameOf(then.commit, then.path)
	name := move.to
	if name == "" {
		o := outcome{verdict: MissingFile, severity: finding.Error, path: then.path, held: true, reason: fmt.Sprintf("%s no longer exists; it did at %s", then.path, short(then.commit))}
		switch {
		case r.form == linkForm:
		case r.lines == nil && c.stance&denies != 0:
			return keepPath(unchecked(reasonAbsence), o)
		case r.lines == nil && (!c.sourced || j.plan), c.stance|c.setting != 0:
			o.severity = finding.Warning
		}
		return o
	}
	if r.form != linkForm && r.lines == nil && (c.stance != 0 || j.spellsOut(name, "")) {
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
