package transcript

import (
	"path"
	"strings"
)

// patchIn finds the patch of a command that does nothing but apply it, perhaps after a cd.
func patchIn(command string) (patch, dir string, ok bool) {
	before, rest, found := strings.Cut(command, "*** Begin Patch")
	patch, after, _ := strings.Cut(rest, "*** End Patch")
	if _, folder, changes := strings.Cut(before, "cd "); changes {
		folder, _, _ = strings.Cut(folder, "&&")
		dir = strings.Trim(folder, ` "'`)
	}
	return patch, dir, found && strings.Contains(before, "apply_patch") && len(strings.Fields(after)) <= 1
}

// readPatch reads the format of apply_patch as one edit for each file. Old and New include the context.
func readPatch(patch, dir string) []Edit {
	var edits []Edit
	var before, after strings.Builder
	heading := ""
	endHunk := func() {
		if n := len(edits); n > 0 && before.Len()+after.Len() > 0 {
			if e := &edits[n-1]; e.Whole && e.From == "" {
				e.New += after.String()
			} else {
				e.Hunks = append(e.Hunks, Hunk{heading, before.String(), after.String()})
			}
		}
		before.Reset()
		after.Reset()
	}
	for line := range strings.Lines(patch) {
		header, name, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch {
		case line[0] == '+':
			after.WriteString(line[1:])
		case line[0] == '-':
			before.WriteString(line[1:])
		case line[0] == ' ':
			before.WriteString(line[1:])
			after.WriteString(line[1:])
		case strings.HasPrefix(line, "@@"):
			endHunk()
			heading = strings.TrimPrefix(strings.TrimRight(line[strings.LastIndex(line, "@@")+2:], "\r\n"), " ")
		case header == "*** Update File", header == "*** Add File", header == "*** Delete File", header == "*** Move to":
			endHunk()
			if heading = ""; dir != "" && !path.IsAbs(name) {
				name = path.Join(dir, name)
			}
			edit := Edit{Path: name, Whole: header != "*** Update File", Removed: header == "*** Delete File"}
			if header == "*** Move to" && len(edits) > 0 {
				edit.From = edits[len(edits)-1].Path
			}
			edits = append(edits, edit)
		}
	}
	endHunk()
	for i := range edits {
		edits[i].joinHunks()
	}
	return edits
}

func (e *Edit) joinHunks() {
	if e.Whole {
		return
	}
	var before, after strings.Builder
	for _, h := range e.Hunks {
		before.WriteString(h.Old)
		after.WriteString(h.New)
	}
	e.Old, e.New = before.String(), after.String()
}
