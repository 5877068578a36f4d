// Package notes checks memory that is kept as Markdown: Claude Code's, Cline's, Serena's and basic-memory's.
// It answers for how the notes hang together. What they say of the repository is for package cite.
package notes

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
)

// The systems.
const (
	Claude      = "Claude Code"
	Cline       = "Cline"
	Serena      = "Serena"
	BasicMemory = "basic-memory"
)

// Usual are the places of the folders under a root, where git may well ignore them.
var Usual = []string{".claude/memory", ".claude/agent-memory", ".claude/agent-memory-local", ".serena/memories", "memory-bank", ".memory-bank"}

// A Folder is one system's notes.
type Folder struct {
	System, Dir string
	Notes       []*tree.File // in order of path
	Only        *tree.File   // if set, the one note that is reported on
}

var folderShape = memo.Regexp(`^(?:.*?/)?(?:(\.claude/(?:memory|agent-memory(?:-local)?/[^/]+)|projects/(?:[A-Za-z]-)?-[^/]*/memory)|(\.serena/memories)|(\.?memory[-_]bank))/`)

// FolderOf goes by a note's path alone.
func FolderOf(name string) (system, dir string) {
	if !strings.Contains(name, "memor") || !markdown.IsDocument(name) {
		return "", ""
	}
	found := folderShape().FindStringSubmatch(name)
	if found == nil {
		return "", ""
	}
	return []string{Claude, Serena, Cline}[slices.IndexFunc(found[1:], func(part string) bool { return part != "" })], strings.TrimSuffix(found[0], "/")
}

// IsNote reports whether a path lies in one of the folders of notes.
func IsNote(name string) bool {
	system, _ := FolderOf(name)
	return system != ""
}

// isBasicMemory looks for the three fields that basic-memory writes. A site generator's permalink is a URL's path, beside a layout.
func isBasicMemory(file *tree.File) bool {
	rest, ok := strings.CutPrefix(file.Text, "---\n")
	head, _, _ := strings.Cut(rest, "\n---")
	if !ok || !strings.Contains(head, "permalink:") {
		return false
	}
	fields := markdown.ReadFields(head, 0, len(head))
	link := fields.Value("permalink")
	return link != "" && link[0] != '/' && fields.Get("type") != nil && fields.Get("title") != nil && fields.Get("layout") == nil
}

// Gather sorts documents into folders, and drops those that are no notes. Top is the path of the
// root itself, if that may be such a folder, and else "".
func Gather(docs []*tree.File, top string) (folders []*Folder) {
	byKey := map[string]*Folder{}
	for _, doc := range docs {
		system, dir := FolderOf(doc.Path)
		if system == "" && top != "" {
			system, _ = FolderOf(top + "/" + doc.Path)
			dir = "."
		}
		key := dir
		if system == "" && isBasicMemory(doc) {
			system, dir, key = BasicMemory, path.Dir(doc.Path), BasicMemory
		}
		if system == "" {
			continue
		}
		if byKey[key] == nil {
			byKey[key] = &Folder{System: system, Dir: dir}
		}
		f := byKey[key]
		for f.Notes = append(f.Notes, doc); !tree.Within(f.Dir, doc.Path) && f.Dir != "."; {
			f.Dir = path.Dir(f.Dir)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		folders = append(folders, byKey[key])
	}
	return folders
}
