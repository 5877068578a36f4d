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
	finish := func() {
		if n := len(edits); n > 0 && !edits[n-1].Whole {
			edits[n-1].Old, edits[n-1].New = before.String(), after.String()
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
		case header == "*** Update File", header == "*** Add File", header == "*** Delete File", header == "*** Move to":
			finish()
			if dir != "" && !path.IsAbs(name) {
				name = path.Join(dir, name)
			}
			edits = append(edits, Edit{Path: name, Whole: header != "*** Update File", Removed: header == "*** Delete File"})
		}
	}
	finish()
	return edits
}
