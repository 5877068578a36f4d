package cite

import (
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// temper allows for the ways of citing that leave doubt about what was meant.
func (j *judge) temper(o outcome, r *reference) outcome {
	switch {
	case !o.verdict.failed():
		return o
	case r.form == insideFenceForm:
		return keepPath(unchecked(reasonExample), o)
	case r.form == carriedForm && o.culprit == nil:
		return keepPath(unchecked(reasonNoFile), o) // the citation that names the file answers for it
	case r.guessed && !o.contradicted && o.unknown == "" && (o.verdict != Moved || o.file != nil && r.lines[0].From > o.file.LineCount() && o.footing == onTokens && o.sought != nil):
		return keepPath(unchecked(reasonNoFile), o)
	case r.form == lineForm && o.verdict == MissingFile:
		return keepPath(unchecked(reasonNoFile), o) // the citation that names the file is reported
	case o.verdict == Moved && o.newPath == "" && j.readingOf(j.sentenceAt(r.block, r.at.Start)).MoodAt(r.at.Start)&prose.Recalls != 0 && o.sought == nil:
		return keepPath(unchecked(reasonAbsence), o) // "lines 24-25 were removed"
	case o.verdict == Moved && o.newPath == "" && r.isNear(o.newLines):
		return keepPath(unchecked(reasonApproximate), o)
	case r.form == lineForm && o.verdict == TokenAbsent && o.sought == nil && !o.held && (r.straysFromOwner() || j.hasOtherFile(r) || isFarPastEnd(r, o)):
		return keepPath(unchecked(reasonNoFile), o)
	case r.form == lineForm && o.newPath != "":
		o.newPath, o.certain = "", false
	}
	if r.form == lineForm && o.culprit != nil && !o.contradicted && o.unknown == "" && !o.held {
		o = o.atMost(finding.Note) // the lines may be of the file that has it
	}
	if j.genre.prompt && (!o.held || o.verdict == MissingFile && j.isWorkflowState(r.path)) && r.form != linkForm && r.lines == nil {
		o = o.atMost(finding.Note)
	} else if r.guessed && o.unknown == "" || !o.held && (j.genre.prompt || r.form != linkForm && j.tellsOfLostCommit(r.block)) {
		o = o.atMost(finding.Warning)
	}
	// A link must work whatever is said of it, and lines that have moved have moved in any language.
	if j.genre.unfamiliar && (o.culprit != nil || o.verdict == MissingFile && r.form != linkForm) {
		o.severity = match.Lowered(o.severity, 1)
	}
	// Whoever has just written a line can settle a doubt about it more cheaply than any reader.
	if o.severity == finding.Note && !o.later && (o.footing != onWords || o.sought != nil || r.lines == nil || r.lines[0].Size() > 1) && j.isNew(j.lineOfFailure(r, o)) {
		o.severity = finding.Warning
	}
	return o
}

// isFarPastEnd reports whether a line number is too large to be a slip, and so is another file's.
func isFarPastEnd(r *reference, o outcome) bool {
	const times = 10
	return o.file != nil && r.lines[0].From > times*o.file.LineCount()
}

// isWorkflowState reports whether a prompt may name a document that its workflow makes and clears: one with no folder, or in another tool's.
func (j *judge) isWorkflowState(name string) bool {
	first, _, nested := strings.Cut(name, "/")
	return markdown.IsDocument(name) && (!nested || len(first) > len("..") && first[0] == '.' && !tree.InFolder(j.File.Path, first))
}
