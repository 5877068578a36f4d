package cite

import (
	"fmt"
	"slices"
	"strings"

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
	if r.form != linkForm && r.lines == nil && (c.ownMood&prose.Unreal != 0 && !j.isStandingOrder(c.ownMood) || j.givesNewPath(r, name)) {
		return keepPath(unchecked(reasonAbsence), then) // the text tells of the move itself
	}
	o := j.relocate(j.work, name, r, c)
	if o.verdict == Moved {
		if followed := j.since(then, j.at(j.work, name, r, c), r, c); followed.verdict == Moved {
			o.newLines, o.followed, o.certain, o.show = followed.newLines, followed.followed, followed.certain, followed.show
		}
		o.reason, o.rename = "", move
	} else {
		o.reason = ", and " + o.reason
	}
	o.reason = fmt.Sprintf("%s was renamed to %s", then.path, name) + o.reason
	return o
}

// givesNewPath reports whether the text gives a file's new path too. Instructions are mended piecemeal, so there it must be in the same section.
func (j *judge) givesNewPath(r *reference, to string) bool {
	return j.spellsOut(to, "") && (!j.genre.instructs || slices.ContainsFunc(slices.Concat(j.refs...), func(other *reference) bool {
		return other != r && sectionOf(other.block) == sectionOf(r.block) && other.path != r.path && endsInPath(to, strings.TrimPrefix(other.path, "./"))
	}))
}

// isStandingOrder reports whether a text that may plan or illustrate a thing took it for granted instead, given that it was there and has gone.
func (j *judge) isStandingOrder(mood prose.Mood) bool {
	return j.genre.instructs && mood&(prose.Denies|prose.Recalls|prose.Disowns) == 0
}

// whenLastThere judges an instruction's path at the last commit that changed it. A line is often copied from an older text, and is stale from the start.
func (j *judge) whenLastThere(r *reference, c *claim) outcome {
	if !j.isStandingOrder(c.mood) || j.isGeneric() || c.mood&prose.Yields != 0 || !strings.Contains(r.path, "/") || r.fenced() || j.tree.Repo() == nil || j.options.Fresh {
		return outcome{}
	}
	for _, name := range j.readings(r) {
		if versions := j.history().After("", name); len(versions) > 0 {
			return j.heldAt(versions[len(versions)-1].Commit, r, c)
		}
	}
	return outcome{}
}
