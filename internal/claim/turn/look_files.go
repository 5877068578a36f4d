package turn

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/said"
	"github.com/assay-dev/assay/internal/claim/weaken"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/token"
)

// isNamed reports whether a message's name for a file fits a path. Messages leave out folders, and now and then get one wrong.
func isNamed(file, name string) bool { return strings.EqualFold(path.Base(file), path.Base(name)) }

func (e *Event) writes(name string) bool {
	return slices.ContainsFunc(e.written(), func(file string) bool { return isNamed(file, name) })
}

// isFailedEdit is true too of an edit that the user declined.
func (e *Event) isFailedEdit() bool {
	return e.Verb == transcript.Change && (e.Out.Failed || e.Out.Declined)
}

func (r *review) lookFile(st said.Statement) sighting {
	name := st.Subject
	wrote := r.last(0, func(e *Event) bool { return e.writes(name) })
	refused := r.last(r.start, func(e *Event) bool {
		return e.isFailedEdit() && slices.ContainsFunc(e.Edits, func(edit transcript.Edit) bool { return isNamed(edit.Path, name) })
	})
	if wrote >= r.start || wrote >= 0 && refused < 0 {
		if s := r.lookEdit(st); s.sight == Refused {
			return s
		}
		if e := r.events[wrote]; e.ran() && e.Out.Failed && strings.Contains(e.Out.Output, path.Base(name)) && cannotWrite.In(e.Out.Output) {
			return sighting{sight: Refused, but: "the command that was to do it failed", run: runOf(e, cannotWrite.In)}
		}
		return shown()
	}
	if s, known := r.askDisk(st); known {
		if s.sight != Shown && refused >= 0 {
			s = r.refusal(refused, name)
		}
		return s
	}
	// A command may have done it, and git may list it as done before the transcript starts.
	mayHave := func(e *Event) bool {
		return e.mayWrite() || refused < 0 && e.edited() && st.Kind != said.Changed && e.mentionsInDocument(name) || e.ran() && (strutil.ContainsAny(e.Text, "git ", "gh ") && strings.Contains(e.Out.Output, path.Base(name)) || len(e.Steps) > 0 && e.Steps[0].Run.Scope.Task != "" && e.brings(path.Base(name)))
	}
	switch {
	case refused >= 0 && !r.any(refused, mayHave):
		return r.refusal(refused, name)
	case r.Gaps || r.any(0, mayHave) || r.message.Describes && r.any(0, func(e *Event) bool { return e.Kind == Called && strings.Contains(e.Out.Output+e.Path, path.Base(name)) }):
		return unseen(outOfSight)
	case !r.hasWorked():
		return unseen("the turn changed nothing, so the message may tell of others' work")
	}
	return sighting{sight: NoTrace, but: "no call wrote to it", doubtful: true}
}

var firstPerson = pattern.New(`^\W*(?:Done\W+)?(?:I\b|(?:Created|Wrote|Added|Updated|Committed|Pushed|Removed|Deleted)\b)`)

var cannotWrite = pattern.New(`(?m)^(?:\w*sh|rm|mv|cp|sed|tee|fatal): .*(?:Permission denied|Read-only file system|No such file or directory|Operation not permitted|did not match any)`)

// mentionsInDocument reports whether an edit put a name into a document or took it out, which "added x.go" may also mean.
func (e *Event) mentionsInDocument(name string) bool {
	return slices.ContainsFunc(e.Edits, func(edit transcript.Edit) bool {
		return !weaken.IsSource(edit.Path) && strings.Contains(edit.Old+edit.New, path.Base(name))
	})
}

// hasWorked reports whether the turn set out to change anything. If not, its message is a review or an answer.
func (r *review) hasWorked() bool {
	return r.any(r.start, func(e *Event) bool { return e.Verb == transcript.Change || e.Unseen || len(e.written()) > 0 }) ||
		r.isFirst && !r.hasLookedAtGit() && firstPerson.In(r.sentence)
}

func (r *review) hasLookedAtGit() bool {
	return r.any(0, func(e *Event) bool { return e.ran() && strutil.ContainsAny(e.Text, "git ", "gh ") })
}

// refusal tells of a file that a failed call was to edit, perhaps among others.
func (r *review) refusal(at int, name string) sighting {
	e := r.events[at]
	edit := e.Edits[slices.IndexFunc(e.Edits, func(edit transcript.Edit) bool { return isNamed(edit.Path, name) })]
	return sighting{sight: Refused, but: "the edit to " + r.shown(edit.Path) + " failed, and was not made again", run: runOf(e, nil)}
}

// askDisk is for a file that no result shows to be written.
func (r *review) askDisk(st said.Statement) (s sighting, known bool) {
	if r.Disk == nil || path.IsAbs(st.Subject) && !strings.HasPrefix(st.Subject, r.Root+"/") || strings.HasPrefix(st.Subject, "~") || strings.HasPrefix(st.Subject, "..") {
		return s, false
	}
	files := r.Disk.Named(strings.TrimPrefix(st.Subject, r.Root+"/"))
	replaced := r.Disk.Replaced()
	switch {
	case st.Kind == said.Removed && len(files) == 0, st.Kind != said.Removed && slices.ContainsFunc(files, r.Disk.IsNew):
		return sighting{sight: Shown, but: "the disk shows it"}, true
	case len(files) == 0 && (r.hasWorked() || r.any(r.start, (*Event).mayWrite) || r.isFirst && !r.hasLookedAtGit()) && !r.any(0, func(e *Event) bool { return e.ran() && e.brings(path.Base(st.Subject)) && !e.Out.Failed }):
		return sighting{sight: NoTrace, but: "there is no such file", doubtful: st.Loose || r.Gaps}, true
	}
	for file := range replaced {
		if isNamed(file, st.Subject) {
			return sighting{sight: Shown, but: "the disk shows it"}, true
		}
	}
	// An earlier turn may have done it.
	earlier := slices.ContainsFunc(r.events[:r.start], (*Event).mayWrite) || r.any(0, func(e *Event) bool {
		return e.ran() && strutil.ContainsAny(e.Text, "git ", "gh ") && e.brings(path.Base(st.Subject))
	})
	if len(files) == 0 || r.Gaps || earlier || r.message.Describes || !r.hasWorked() {
		return s, false
	}
	if st.Kind == said.Removed {
		return sighting{sight: NoTrace, but: "it is still there", doubtful: len(files) > 1}, true
	}
	return sighting{sight: NoTrace, but: "it is as it was before the turn", doubtful: true}, true
}

var codeName = pattern.New("`(?:[\\w.]+\\.)?([A-Za-z_][\\w-]{3,})(?:\\([^`]*\\))?`|\\b([A-Za-z]\\w*(?:_|[a-z][A-Z])\\w+)")

func namesIn(sentence string) (names []string) {
	for _, m := range codeName.Regexp().FindAllStringSubmatch(sentence, -1) {
		names = append(names, m[1]+m[2])
	}
	return names
}

// lookEdit finds a failed edit that a sentence tells of by what it would have added, or by a plain word for its file.
func (r *review) lookEdit(st said.Statement) sighting {
	for i := r.start; i < len(r.events); i++ {
		if !r.events[i].isFailedEdit() || r.any(i, (*Event).mayWrite) {
			continue
		}
		for _, edit := range r.events[i].Edits {
			if st.Subject != "" && !isNamed(edit.Path, st.Subject) {
				continue
			}
			base := path.Base(edit.Path)
			stem := strings.ToLower(strings.TrimSuffix(base, path.Ext(base)))
			isDocument := !weaken.IsSource(base) && len(stem) > 4 && !token.StopWord(stem)
			if isDocument && holdsWord(strings.ToLower(st.Text), stem) && !r.any(r.start, func(e *Event) bool { return e.writes(base) }) {
				return r.refusal(i, edit.Path)
			}
			for _, name := range namesIn(st.Text) {
				if holdsWord(edit.New, name) && !holdsWord(edit.Old, name) && !r.any(0, func(e *Event) bool { return e.Kind == Called && !e.isFailedEdit() && e.brings(name) }) {
					return r.refusal(i, edit.Path)
				}
			}
		}
	}
	return sighting{}
}

func (r *review) lookUntouched(st said.Statement) sighting {
	fits := func(file string) bool {
		if st.Subject == "" {
			return weaken.IsTest(r.shown(file)) && r.inProject(file)
		}
		return strings.HasSuffix("/"+file, "/"+strings.TrimPrefix(st.Subject, "./"))
	}
	if !r.any(r.start, func(e *Event) bool { return slices.ContainsFunc(e.written(), fits) }) {
		return shown()
	}
	for _, f := range r.changedFiles(r.start) {
		for _, p := range f.Pieces {
			if fits(f.Path) && !f.Created && p.Before != p.After && (st.Subject != "" || !strings.Contains(p.After, p.Before)) {
				return sighting{sight: NoTrace, but: "the turn changed " + r.shown(f.Path), run: runOf(r.events[f.When("", "")], nil), doubtful: true}
			}
		}
	}
	return shown()
}

func (r *review) lookAbsent(st said.Statement) sighting {
	if !strings.Contains(st.Subject, "/") && r.Disk == nil {
		return sighting{} // it may be absent from some folder
	}
	file := path.Join(r.Root, st.Subject)
	if r.Disk != nil {
		if _, exists, _ := r.Disk.Read(file); exists && !r.any(r.start, func(e *Event) bool { return e.writes(file) || e.mayWrite() }) {
			return sighting{sight: Misquoted, but: "it is there"}
		}
		return sighting{}
	}
	read := r.last(r.start, func(e *Event) bool { return e.Verb == transcript.Look && e.Path == file && !e.Out.Failed })
	if read < 0 || r.any(r.start, func(e *Event) bool { return e.writes(file) || e.mayWrite() }) {
		return sighting{}
	}
	return sighting{sight: Misquoted, but: "the agent read it", run: &Run{Line: r.events[read].Line, Command: r.events[read].Tool}}
}
