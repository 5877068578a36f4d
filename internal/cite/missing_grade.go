package cite

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/cite/project"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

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
	case kind == match.Source && !src.hasKind(r.path) && len(j.tree.Submodules()) > 0,
		!evidential && path.Ext(r.path) == ".js" && !strings.Contains(r.path, "/") && j.projectOf(j.work).Dependency(stemOf(r.path)).Verdict == project.Holds: // Mermaid.js
		return 0, reasonOtherRepo
	case j.isMissingFolder(r, c, folder):
		isSource := src.hasSourceUnder(folder)
		if told := j.names().Exists(path.Base(r.path)); told && !isSource {
			return 0, reasonNowhere
		}
		return match.Lowered(finding.Warning, count(j.standing.Kind == Record, !isSource, j.genre.doubt() > 0)), ""
	case !link && (!evidential || folder == "") && (kind <= match.Doubtful || kind == match.Binary):
		return 0, reasonNowhere
	case !evidential && !link && folder == "" && (r.fenced() || !strings.Contains(r.path, "/") && len(src.named(r.path)) > 0):
		return 0, reasonNowhere
	case folder == "" && !j.couldBeOurs(src, r):
		return 0, reasonOtherRepo
	}
	a := j.absenceOf(src, r, folder)
	if evidential || link {
		return j.gradeSource(r, a, evidential), ""
	}
	severity, reason := j.gradeMention(r, c, a)
	if severity < finding.Warning && j.isStaleInstruction(src, r, c) {
		return finding.Warning, ""
	}
	return severity, reason
}

// isStaleInstruction reports whether a project's own instructions name a source file that it lacks.
// Other strangers around it, or the same one in other documents, then show only how stale the text is.
func (j *judge) isStaleInstruction(src *source, r *reference, c *claim) bool {
	base := path.Base(r.path)
	if !j.genre.instructs || j.isGeneric() || r.form != backtickForm || match.TypeOf(r.path) != match.Source || c.mood&(prose.Unreal|prose.Yields|prose.Likens) != 0 ||
		!j.isOfThisProject() || j.names().Of(base).Count > 0 || j.introducesPath(r) {
		return false
	}
	if first, _, nested := strings.Cut(r.path, "/"); nested {
		return j.folderOf(src, r) != "" || src.Stat(first) == tree.Directory && first[0] != '.'
	}
	// A bare name may be any tool's, unless it opens an item or stands with the project's own.
	return !isConventional(base) && len(src.named(r.path)) == 0 && (r.at.Start == 0 && r.block.Item || slices.ContainsFunc(j.refs[r.block.Index], func(peer *reference) bool {
		return path.Ext(peer.path) == path.Ext(r.path) && j.exists(peer.path)
	}))
}

// An absence is what the repository shows of a path that it lacks.
type absence struct {
	kind     match.FileType
	folder   string // where it would lie, if that exists
	hasPeers bool   // files of its kind lie there
	told     bool   // code or another document has its name, as of a file that is made or fetched
	steps    int    // of doubt, for the other strangers in the text
}

func (j *judge) absenceOf(src *source, r *reference, folder string) absence {
	a, usage := absence{kind: match.TypeOf(r.path), folder: folder, steps: j.strangenessAt(r.block)}, j.names().Of(path.Base(r.path))
	a.told = len(src.named(r.path)) == 0 && (usage.Count > 0 || j.isInOtherDocument(path.Base(r.path)))
	a.hasPeers = folder != "" && slices.ContainsFunc(src.inFolder(folder), func(name string) bool { return path.Ext(name) == path.Ext(r.path) }) || j.isListedWithPeers(r)
	// An instruction whose other names are real need not say in which folder a source file lies.
	a.hasPeers = a.hasPeers || j.genre.instructs && a.kind == match.Source && r.form == backtickForm && !a.told && src.hasKind(r.path) &&
		!isConventional(path.Base(r.path)) && len(src.named(r.path)) == 0 && j.isWellGrounded()
	if folder != "" && !a.told && (a.steps == 1 && j.grounding.missing < j.grounding.names || r.lines != nil) {
		a.steps = 0 // a few other strangers do not make a file in one of the project's own folders another's
	}
	return a
}

// gradeSource grades a missing file that is linked, or given as evidence.
func (j *judge) gradeSource(r *reference, a absence, evidential bool) finding.Severity {
	if !evidential || a.folder == "" && !j.hasPeers(r) && (a.kind != match.Source || len(j.tree.Submodules()) > 0) {
		return match.Lowered(finding.Warning, a.steps/2+count(a.told && r.form != linkForm))
	}
	steps := a.steps + count(a.folder == "" && (j.genre.plan || a.told)) + 2*count(a.folder == "" && j.genre.plan, a.told && a.kind != match.Source)
	return match.Lowered(finding.Error, (steps+1)/2)
}

// gradeMention grades a missing file that is only named.
func (j *judge) gradeMention(r *reference, c *claim, a absence) (finding.Severity, cause) {
	if a.told && (!a.hasPeers || c.role == mentioned) || a.folder == "" && a.kind != match.Source || j.introducesPath(r) {
		return 0, reasonNowhere
	}
	steps := a.steps + j.genre.doubt() + 2*count(c.mood&prose.Illustrates != 0) +
		count(a.told, !a.hasPeers, !strings.Contains(r.path, "/") && c.role == mentioned, a.kind != match.Source && (!a.hasPeers || a.kind == match.Prose), r.fenced())
	if steps > 2 {
		return 0, reasonNowhere
	}
	if j.genre.instructs && r.form == backtickForm {
		steps = min(steps, 1) // as for a name
	}
	return match.Lowered(finding.Error, steps), ""
}

// gradeEntry weighs an entry of a drawn tree by how true the rest of the tree is. One that the code names may be made when it runs.
func (j *judge) gradeEntry(r *reference) (finding.Severity, cause) {
	const share = 8
	entries := j.refs[r.block.Index]
	missing := len(slices.DeleteFunc(slices.Clone(entries), func(entry *reference) bool { return j.exists(entry.path) }))
	switch kind := match.TypeOf(r.path); {
	case kind != match.Source && j.names().Of(path.Base(r.path)).Count > 0 && !r.hasSource && !j.isAmongSourceFolders(r), path.Base(r.path)[0] == '.':
		return finding.Note, ""
	case kind != match.Source, j.genre.doubt() > 0, len(j.work.named(r.path)) > 0, missing > 1 && share*missing > len(entries):
		return finding.Warning, ""
	}
	return finding.Error, ""
}

// isAmongSourceFolders reports whether a drawn folder would lie beside others below the root, all of which hold code.
func (j *judge) isAmongSourceFolders(r *reference) bool {
	parent, peers := path.Dir(path.Clean(r.path)), 0
	if !strings.HasSuffix(r.path, "/") || parent == "." || j.kindAt(j.lineOf(r)) == Record || j.genre.doubt() > 0 {
		return false
	}
	for _, other := range j.refs[r.block.Index] {
		if !strings.HasSuffix(other.path, "/") || path.Dir(path.Clean(other.path)) != parent {
			continue
		}
		exact, partial, _ := j.resolve(j.work, other)
		if folder := cmp.Or(slices.Concat(exact, partial)...); folder != "" {
			if peers++; !j.work.hasSourceUnder(path.Clean(folder)) {
				return false
			}
		}
	}
	return peers > 0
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

// isListedWithPeers reports whether a bare name stands in a list or a column of a living document, where its neighbours are real files of its kind.
func (j *judge) isListedWithPeers(r *reference) bool {
	const furthest, fewest = 3, 2
	block, peers := r.block, 0
	if j.standing.Kind == Record || strings.Contains(r.path, "/") || !block.Item && block.Kind != markdown.Row {
		return false
	}
	for _, other := range j.Blocks[max(0, block.Index-furthest):min(len(j.Blocks), block.Index+furthest+1)] {
		peers += count(other.Lead == block.Lead && other.Section == block.Section && slices.ContainsFunc(j.refs[other.Index], func(peer *reference) bool {
			return peer.form == r.form && path.Ext(peer.path) == path.Ext(r.path) && j.exists(peer.path)
		}))
	}
	return peers >= fewest
}

// isMissingFolder reports whether a folder is given as lying in a real one, and nothing suggests that a program or a plan makes it.
func (j *judge) isMissingFolder(r *reference, c *claim, parent string) bool {
	name := path.Base(r.path)
	return (strings.HasSuffix(r.path, "/") || path.Ext(name) == "" && match.TypeOf(name) == match.Unknown) && parent != "" && c.role != mentioned && name[0] != '.' &&
		!j.genre.plan && !j.names().Of(name).InPath && j.strangenessAt(r.block) == 0 && !j.introducesPath(r)
}
