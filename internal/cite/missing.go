package cite

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/span"
)

// missing decides about a path that names no file. A quarter of all citations do, and most of those are innocent.
func (j *judge) missing(src *source, r *reference, c *claim) outcome {
	if reason := cmp.Or(j.foreign(r), j.excuseForMissing(src, r, c)); reason != "" {
		return unchecked(reason)
	}
	o := j.unexcused(src, r, c)
	// This reads files, so it is asked last, and not for a note.
	if o.verdict.failed() && o.severity > finding.Note && strings.HasSuffix(r.path, "/") && r.form != linkForm && !r.hasSource && j.isMadeByCode(r.path) {
		return unchecked(reasonMadeByCode)
	}
	return o
}

// unexcused looks for a missing file in other places, and grades its absence.
func (j *judge) unexcused(src *source, r *reference, c *claim) outcome {
	if o, ok := j.inUnknownCheckout(src, r, c); ok {
		return o
	}
	if o, ok := j.misplaced(src, r, c); ok {
		return o
	}
	o := outcome{verdict: MissingFile, reason: r.path + " does not exist", commit: src.commit}
	if readings := j.readings(r); len(readings) > 0 {
		o.path = readings[0]
	}
	var reason cause
	if o.severity, reason = j.gradeMissing(src, r, c); o.severity < finding.Warning && j.standing.Kind == Living {
		if moved, ok := j.inNearFolder(src, r, c); ok {
			return moved
		}
	}
	if reason != "" {
		return unchecked(reason)
	}
	if isBuildOutput(r.path) || path.Base(r.path) == ".env" ||
		r.form != linkForm && (isAbsolute(r.path) && !j.namesRepo(r.path) || j.isCompiled(r.path) || j.belongsToLibrary(r)) || c.ownMood&prose.Recalls != 0 {
		return o.atMost(finding.Warning)
	}
	return o
}

// excuseForMissing says why the text does not give a file as being there, or is "".
func (j *judge) excuseForMissing(src *source, r *reference, c *claim) cause {
	mood := c.mood & (prose.Unreal | prose.Yields)
	switch {
	case r.form == linkForm && j.isSiteAddress(src, r):
		return reasonSiteAddress
	case isPlaceholder(r.path) && (c.role != sourced || r.lines == nil && !c.restsOnTokens()), strings.ContainsAny(r.path, "<>{}$…"), strings.Contains(r.path, "..."), strings.Contains(r.path, "path/to/"),
		j.genre.template, r.form != linkForm && (j.genre.prompt && r.lines != nil && !tree.InFolder(j.File.Path, "skills")), !j.standsAlone(r):
		return reasonExample
	case r.form != linkForm && j.isPlacedAbroad(r):
		return reasonOtherRepo
	case r.form == linkForm:
		// A link is meant to work today, whatever the sentence around it says.
		if mood = c.ownMood & prose.Illustrates; j.genre.plan {
			if mood |= c.ownMood & prose.Proposes; r.lines == nil && match.TypeOf(r.path) == match.Source && c.mood&prose.Attests == 0 {
				mood |= prose.Proposes // editors write a plan's new files as links
			}
		}
	case r.lines != nil && !j.genre.plan:
		// Lines are cited from a file that was open.
		mood &= prose.Disowns | c.ownMood&prose.Illustrates
	case j.genre.plan && mood&^prose.Proposes == 0 && j.isNew(j.lineOf(r)) && j.folderOf(src, r) != "" && j.isToBeEdited(r):
		return "" // a plan cannot modify what is not there, and its writer is at hand
	case r.lines == nil && j.genre.plan && c.mood&prose.Attests == 0:
		mood |= prose.Proposes
	case mood == prose.Proposes && j.genre.instructs && j.framings[r.block.Index].mood&^prose.Attests == 0 && j.isToBeEdited(r),
		mood == prose.Yields && c.ownMood&prose.Yields == 0 && c.role != topic && match.TypeOf(r.path) == match.Source && j.folderOf(src, r) != "":
		return "" // an order takes it for granted, and a list of outputs tells of their makers too
	case mood == prose.Illustrates && match.TypeOf(r.path) == match.Source && j.folderOf(src, r) != "" && !j.genre.prompt && j.isWellGrounded():
		return "" // an example from the project, more likely than one that is made up
	}
	if mood == 0 {
		return ""
	}
	return excuseOf(mood)
}

// isToBeEdited reports whether an order is to change a file, or to put something in it.
func (j *judge) isToBeEdited(r *reference) bool {
	s := j.sentenceAt(r.block, r.at.Start)
	before, all := j.prose(s, span.Of(s.Start, r.at.Start)), j.prose(s, s.Span)
	return match.TypeOf(r.path) > match.Doubtful && !hasOneOf(all, "create new move extract split rename should consider") &&
		(hasOneOf(before, "update modify extend") || hasOneOf(before, "add") && lastWord(before) == "to")
}

var repoAfter = memo.Regexp(`^ (?:in|of|from) (?:the )?([\w-]+/[\w-]+)(?:[ ,)]|\.?$)`)

// isPlacedAbroad reports whether a path is followed by the owner and name of another repository.
func (j *judge) isPlacedAbroad(r *reference) bool {
	found := repoAfter().FindStringSubmatch(r.block.Text[r.at.End:min(len(r.block.Text), r.at.End+longestCitation)])
	return found != nil && !j.isRepo(found[1]) && !j.exists(path.Dir(found[1])+"/")
}

// misplaced looks for the one file that has the cited name in another folder, and fits the claim.
func (j *judge) misplaced(src *source, r *reference, c *claim) (outcome, bool) {
	const mostCandidates = 20
	names := src.named(r.path)
	if len(names) > mostCandidates || isAbsolute(r.path) || r.form != linkForm && !r.isWhole && r.lines == nil && c.role != sourced {
		return outcome{}, false
	}
	if first, _, _ := strings.Cut(r.path, "/"); len(first) > len("..") && first[0] == '.' && r.form != linkForm && r.lines == nil && len(src.endingIn(first+"/")) == 0 {
		return outcome{}, false // the folder of a tool that this project does not use, whose files have the names of others'
	}
	names = src.withoutOwn(names)
	var fits []outcome
	for _, name := range names {
		if src.Stat(strings.TrimSuffix(name, "/")) == tree.Missing {
			continue // a link that leads nowhere
		}
		if name == j.File.Path || r.form != linkForm && path.Base(name) != path.Base(r.path) || j.isOtherEntry(src, r, name) {
			continue
		}
		o := j.relocate(src, strings.TrimSuffix(name, "/"), r, c)
		if o.verdict == Moved && (o.footing == onTokens || len(names) == 1 && (r.form == linkForm || r.isWhole && !isConventional(path.Base(name)) || o.footing == onWords)) {
			fits = append(fits, o)
		}
	}
	if len(fits) != 1 {
		return outcome{}, false
	}
	o := fits[0]
	o.reason = fmt.Sprintf("%s does not exist; the file is %s", r.path, o.newPath)
	if src.Stat(o.newPath) == tree.Directory {
		o.reason = fmt.Sprintf("%s does not exist; there is a folder %s", r.path, o.newPath)
	}
	return o, true
}

// isOtherEntry reports whether a drawn tree cannot mean a namesake: it has an entry of its own, or is a folder with no code, whose name says little.
func (j *judge) isOtherEntry(src *source, r *reference, name string) bool {
	name = path.Clean(name)
	return r.form == treeForm && (src.Stat(name) == tree.Directory && !src.hasSourceUnder(name) || slices.ContainsFunc(j.refs[r.block.Index], func(other *reference) bool {
		return other != r && path.Clean(other.path) == name
	}))
}

// inNearFolder looks for the one file of a path's name, where most of the path's folders lead to it as well.
func (j *judge) inNearFolder(src *source, r *reference, c *claim) (outcome, bool) {
	const fewestShared = 2
	names, folders := src.named(r.path), strings.Split(path.Dir(r.path), "/")
	if len(names) != 1 || path.Base(names[0]) != path.Base(r.path) || match.TypeOf(r.path) != match.Source || isConventional(path.Base(r.path)) ||
		r.fenced() || j.genre.doubt() > 0 || !strings.HasPrefix(names[0], folders[0]+"/") {
		return outcome{}, false
	}
	shared := len(slices.DeleteFunc(slices.Clone(folders), func(folder string) bool { return !tree.InFolder(names[0], folder) }))
	if shared < fewestShared || shared < len(folders)-1 {
		return outcome{}, false
	}
	o := j.relocate(src, names[0], r, c)
	o.reason = fmt.Sprintf("%s does not exist; the file is %s", r.path, names[0])
	return o, o.verdict == Moved
}

// relocate judges a citation as if it named another file. It is Moved if it fits there.
func (j *judge) relocate(src *source, name string, r *reference, c *claim) outcome {
	o := j.at(src, name, r, c)
	if o.commit = src.commit; o.verdict == TokenAbsent {
		return o
	}
	o.certain = o.verdict != Moved || o.certain
	o.verdict, o.cause, o.severity, o.newPath = Moved, "", finding.Warning, name
	return o
}
