package turn

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// ReadOutside reports whether the agent has read, outside a root, a file whose path ends in a name.
// That is how it comes to cite a dependency's source, or another checkout's, as if it were the project's.
func (l *Log) ReadOutside(root, name string) bool {
	isRooted := func(file string) bool { return strutil.HasAnyPrefix(file, "/", "~", "$") }
	isOutside := func(dir, file string) bool {
		if !isRooted(file) {
			file = path.Join(dir, file)
		}
		return isRooted(file) && !tree.Within(root, file)
	}
	endsInName := func(file string) bool { return file == name || strings.HasSuffix(file, "/"+name) }
	return slices.ContainsFunc(l.events, func(e *Event) bool {
		if e.Kind != Called || e.Out.Failed || e.Out.Declined {
			return false
		}
		if e.Verb == transcript.Look && endsInName(e.Path) {
			return isOutside(e.Dir, e.Path)
		}
		if !e.brings(name) || strings.Contains(e.Out.Output, "No such file") {
			return false
		}
		// A search prints whole paths, or runs in the other folder.
		dir, words := e.Dir, strings.FieldsFunc(e.Text+"\n"+e.Out.Output, func(r rune) bool { return strings.ContainsRune(" \t\n:;()\"'", r) })
		for i, word := range words {
			if i > 0 && words[i-1] == "cd" && isOutside(dir, word) {
				dir = path.Join("/", word)
			} else if endsInName(word) && isOutside(dir, word) {
				return true
			}
		}
		return false
	})
}
