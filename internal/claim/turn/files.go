package turn

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/replay"
	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// replay follows the files whose names fit through the log, and gives their changes since an event.
func (r *review) replay(since int, wanted func(file string) bool, names []string) *replay.Files {
	files := &replay.Files{Wanted: wanted}
	for i, e := range r.events {
		if i == since {
			files.Settle()
		}
		switch {
		case e.Kind != Called || e.Out.Declined:
		case e.edited():
			for _, edit := range e.Edits {
				files.Edit(i, edit, e.creates(edit))
			}
		case e.Verb == transcript.Look && e.Path != "" && !e.Out.Failed && wanted(e.Path):
			files.Look(e.Path, e.Out.Output, e.Whole)
		case e.ran() && (strutil.ContainsAny(e.Text, names...) || e.editsUnnamed()):
			files.Shell(i, e.Text, e.Dir, e.Out.Output)
		}
	}
	return files
}

// editsUnnamed reports whether a command may edit files that only its own text, or a whole folder, names.
func (e *Event) editsUnnamed() bool {
	return e.ran() && strutil.ContainsAny(e.Text, "write", "git ", "patch") && e.hasStep(func(s *runner.Step) bool {
		return s.Effect == runner.MayEdit && (len(s.Files) == 0 || slices.Contains(s.Files, s.Dir)) || s.Effect == runner.Opaque && strings.Contains(e.Text, "write")
	})
}

// creates reports whether the result of writing a whole file says that it is new.
func (e *Event) creates(edit transcript.Edit) bool {
	return edit.Whole && (strutil.ContainsAny(strings.ToLower(e.Out.Output[:min(len(e.Out.Output), 40)]), "created") || strings.Contains(e.Out.Output, "\nA "))
}

// changedFiles gives what the events from one on did to the project's files. The disk, if there is one, has the last word.
func (r *review) changedFiles(since int) []*replay.File {
	written, isVague := map[string]bool{}, false
	for _, e := range r.events[since:] {
		for _, file := range e.written() {
			written[file] = true
		}
		isVague = isVague || e.editsUnnamed()
	}
	names := []string{}
	for file := range written {
		names = append(names, path.Base(file))
	}
	if len(names) == 0 && !isVague && r.Disk == nil {
		return nil
	}
	files := r.replay(since, func(file string) bool { return (written[file] || isVague) && r.inProject(file) }, names)
	changed := slices.DeleteFunc(files.All, func(f *replay.File) bool { return len(f.Writes) == 0 })
	if r.Disk != nil && since == r.start {
		changed = r.fromDisk(changed)
	}
	return changed
}

func (r *review) fromDisk(changed []*replay.File) []*replay.File {
	replaced := r.Disk.Replaced()
	for _, file := range slices.Sorted(maps.Keys(replaced)) {
		at := slices.IndexFunc(changed, func(f *replay.File) bool { return f.Path == file })
		if at < 0 {
			// Only a command that does not name its files can have done it.
			by := r.last(r.start, func(e *Event) bool { return e.mayWrite() && e.brings(path.Base(file)) })
			if by < 0 {
				by = r.last(r.start, (*Event).mayWrite)
			}
			if by < 0 {
				continue
			}
			at, changed = len(changed), append(changed, &replay.File{Path: file, Writes: []replay.Write{{At: by}}})
		}
		if now, exists, known := r.Disk.Read(file); known {
			f := changed[at]
			f.Pieces, f.Removed, f.Created, f.Blind = []*replay.Piece{{Before: replaced[file], After: now, First: 1, Whole: true}}, !exists, false, false
		}
	}
	for _, f := range changed {
		if now, exists, _ := r.Disk.Read(f.Path); exists && r.Disk.IsNew(f.Path) {
			f.Pieces, f.Created, f.Blind = []*replay.Piece{{After: now, First: 1, Whole: true}}, true, false
		}
	}
	return changed
}
