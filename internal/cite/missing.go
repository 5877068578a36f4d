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
)

// missing decides about a path that names no file. A quarter of all citations do, and most of those are innocent.
func (j *judge) missing(src *source, r *reference, c *claim) outcome {
	if reason := cmp.Or(j.foreign(r), j.excuseForMissing(src, r, c)); reason != "" {
		return unchecked(reason)
	}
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
	if o.severity, reason = j.gradeMissing(src, r, c); reason != "" {
		return unchecked(reason)
	}
	if isBuildOutput(r.path) || path.Base(r.path) == ".env" || j.genre.template ||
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
	case isPlaceholder(r.path) && c.role != sourced, strings.ContainsAny(r.path, "<>{}$…"), strings.Contains(r.path, "..."), strings.Contains(r.path, "path/to/"),
		r.form != linkForm && (j.genre.template || j.genre.prompt && r.lines != nil && !inFolder(j.File.Path, "skills")), !j.standsAlone(r):
		return reasonExample
	case r.form == linkForm:
		// A link is meant to work today, whatever the sentence around it says.
		if mood = c.ownMood & prose.Illustrates; j.genre.plan {
			mood |= c.ownMood & prose.Proposes
		}
	case r.lines != nil && !j.genre.plan:
		// Lines are cited from a file that was open.
		mood &= prose.Disowns | c.ownMood&prose.Illustrates
	case r.lines == nil && j.genre.plan && c.mood&prose.Attests == 0:
		mood |= prose.Proposes
	case mood == prose.Illustrates && match.TypeOf(r.path) == match.Source && j.folderOf(src, r) != "" && !j.genre.prompt && j.isWellGrounded():
		return "" // an example from the project, more likely than one that is made up
	}
	if mood == 0 {
		return ""
	}
	return excuseOf(mood)
}

// gradeMissing weighs the signs that a path is meant for this repository, or says why they are too few.
func (j *judge) gradeMissing(src *source, r *reference, c *claim) (finding.Severity, cause) {
	link, kind := r.form == linkForm, match.TypeOf(r.path)
	folder := j.folderOf(src, r)
	evidential := r.lines != nil || r.symbol != "" || c.restsOnTokens()
	switch {
	case r.form == treeForm:
		return j.gradeEntry(r)
	case isAbsolute(r.path) && folder == "":
		return 0, reasonOutside
	case link && (r.lines == nil || folder != ""):
		return finding.Error, ""
	case kind == match.Source && !src.hasKind(r.path) && len(j.tree.Submodules()) > 0:
		return 0, reasonOtherRepo
	case strings.HasSuffix(r.path, "/") && folder != "" && c.role == topic && path.Base(r.path)[0] != '.' && !j.genre.plan && !j.names().Of(path.Base(r.path)).Exists() && j.strangenessAt(r.block) == 0 && !j.introducesPath(r):
		return finding.Note, ""
	case !link && (!evidential || folder == "") && (kind <= match.Doubtful || kind == match.Binary):
		return 0, reasonNowhere
	case !evidential && !link && folder == "" && (r.fenced() || !strings.Contains(r.path, "/") && len(src.named(r.path)) > 0):
		return 0, reasonNowhere
	case folder == "" && !j.couldBeOurs(src, r):
		return 0, reasonOtherRepo
	}
	steps := j.strangenessAt(r.block)
	usage := j.names().Of(path.Base(r.path))
	namesakes := len(src.named(r.path)) > 0
	told := !namesakes && (usage.Count > 0 || slices.ContainsFunc(usage.Documents, func(doc string) bool { return doc != j.File.Path }))
	if folder != "" && !told && steps == 1 && j.grounding.missing() < len(j.grounding) {
		steps = 0 // a few other strangers do not make a file in one of the project's own folders another's
	}
	hasPeers := folder != "" && slices.ContainsFunc(src.inFolder(folder), func(name string) bool { return path.Ext(name) == path.Ext(r.path) })
	switch {
	case evidential && (folder != "" || j.hasPeers(r) || kind == match.Source && len(j.tree.Submodules()) == 0):
		if folder == "" && (j.genre.plan || told) {
			steps++
		}
		if folder == "" && j.genre.plan {
			steps += 2
		}
		if told && kind != match.Source {
			steps += 2
		}
		return match.Lowered(finding.Error, (steps+1)/2), ""
	case evidential, link:
		if told && !link {
			steps += 2
		}
		return match.Lowered(finding.Warning, steps/2), ""
	case told && !(hasPeers && c.role != mentioned), folder == "" && kind != match.Source, j.introducesPath(r):
		return 0, reasonNowhere
	}
	for _, doubtful := range []bool{told, !hasPeers, !strings.Contains(r.path, "/") && c.role == mentioned, kind != match.Source && (!hasPeers || kind == match.Prose), r.fenced()} {
		if doubtful {
			steps++
		}
	}
	if steps += j.genre.doubt(); c.mood&prose.Illustrates != 0 {
		steps += 2
	}
	if steps > 2 {
		return 0, reasonNowhere
	}
	return match.Lowered(finding.Error, steps), ""
}

// gradeEntry weighs an entry of a drawn tree by how true the rest of the tree is. One that the code names may be made when it runs.
func (j *judge) gradeEntry(r *reference) (finding.Severity, cause) {
	const share = 8
	entries := j.refs[r.block.Index]
	missing := len(slices.DeleteFunc(slices.Clone(entries), func(entry *reference) bool { return j.exists(entry.path) }))
	switch kind := match.TypeOf(r.path); {
	case kind != match.Source && j.names().Of(path.Base(r.path)).Count > 0, path.Base(r.path)[0] == '.':
		return finding.Note, ""
	case kind != match.Source, j.genre.doubt() > 0, len(j.work.named(r.path)) > 0, missing > 1 && share*missing > len(entries):
		return finding.Warning, ""
	}
	return finding.Error, ""
}

// folderOf returns the folder in which a path would lie, if it names one that exists.
func (j *judge) folderOf(src *source, r *reference) string {
	if !strings.Contains(r.path, "/") {
		return ""
	}
	for _, name := range j.readings(r) {
		if path.Dir(name) != "." && src.Stat(path.Dir(name)) == tree.Directory {
			return path.Dir(name)
		}
	}
	if folders := src.endingIn(path.Dir(strings.TrimPrefix(r.path, "./")) + "/"); len(folders) == 1 && !isAbsolute(r.path) && r.form != linkForm {
		return folders[0]
	}
	return ""
}

// introducesPath reports whether the document elsewhere gives a file as planned, made or gone.
func (j *judge) introducesPath(r *reference) bool {
	return slices.ContainsFunc(slices.Concat(j.refs...), func(other *reference) bool {
		return path.Base(other.path) == path.Base(r.path) && other != r && j.moodAt(j.sentenceAt(other.block, other.at.Start), other.at.Start)&(prose.Unreal|prose.Yields) != 0
	})
}

// hasPeers reports whether files of a bare name's kind stand in the root or beside the document.
func (j *judge) hasPeers(r *reference) bool {
	return !strings.Contains(r.path, "/") && slices.ContainsFunc(j.work.Files(), func(file string) bool {
		return strings.HasSuffix(file, path.Ext(r.path)) && file != j.File.Path && (path.Dir(file) == "." || path.Dir(file) == path.Dir(j.File.Path))
	})
}

// misplaced looks for the one file that has the cited name in another folder, and fits the claim.
func (j *judge) misplaced(src *source, r *reference, c *claim) (outcome, bool) {
	const mostCandidates = 20
	names := src.named(r.path)
	if len(names) > mostCandidates || isAbsolute(r.path) || r.form != linkForm && r.lines == nil && c.role != sourced {
		return outcome{}, false
	}
	names = src.withoutOwn(names)
	var fits []outcome
	for _, name := range names {
		if src.Stat(strings.TrimSuffix(name, "/")) == tree.Missing {
			continue // a link that leads nowhere
		}
		if name == j.File.Path || r.form != linkForm && path.Base(name) != path.Base(r.path) {
			continue
		}
		o := j.relocate(src, strings.TrimSuffix(name, "/"), r, c)
		if o.verdict == Moved && (o.footing == onTokens || len(names) == 1 && (r.form == linkForm || o.footing == onWords)) {
			fits = append(fits, o)
		}
	}
	if len(fits) != 1 {
		return outcome{}, false
	}
	o := fits[0]
	o.reason = fmt.Sprintf("%s does not exist; the file is %s", r.path, o.newPath)
	return o, true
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
