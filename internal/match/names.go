package match

import (
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/assay-dev/assay/internal/read/own"
	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
)

// MaxScanned is how many bytes of one file are searched for names.
const MaxScanned = 8 << 20

// Names is every name in a repository's files, whatever its case and style. It is safe for concurrent use.
type Names struct {
	tree    *tree.Tree
	files   []string
	tables  // of the code and the paths
	partial bool

	telling   []int32 // those of files that are documents
	documents func() tables
	told      memo.Map[uint64, []string] // by hash: what Documents gave
	searches  atomic.Int64

	ends   func() [][]ends
	kin    memo.Map[string, Kin]
	lost   memo.Map[string, map[uint64]bool] // by blob: its names that today's code lacks
	past   memo.Map[string, formerFiles]     // by commit
	intact [1 << intactBits]atomic.Uint64    // the digests of some runs whose names it has all
}

// ReadNames reads a tree's paths and code once, and keeps none of the text.
func ReadNames(t *tree.Tree) *Names {
	n := &Names{tree: t, files: t.Files()}
	for i, name := range n.files {
		if isDocument(name) {
			n.telling = append(n.telling, int32(i))
		}
	}
	n.tables, n.partial = n.readFiles(len(n.files)-len(n.telling), func(names *reader, scanner *tree.Scanner, name string, i int32) {
		if own.IsState(name) {
			return
		}
		if names.read([]byte(name), inPath, i); TypeOf(name) != Binary && !Tells(name) {
			names.read(othersText(name, scanner.Read(name)), inCode, i)
		}
	})
	n.documents = sync.OnceValue(func() tables {
		all, _ := n.readFiles(len(n.telling), func(names *reader, scanner *tree.Scanner, name string, i int32) {
			if _, isDocument := slices.BinarySearch(n.telling, i); isDocument {
				names.read(othersText(name, scanner.Read(name)), inDocument, i)
			}
		})
		return all
	})
	n.ends = sync.OnceValue(n.hashEnds)
	return n
}

// tables has one from each goroutine that read; merging them would cost more than asking each.
type tables []*table

// readFiles shares the files out, and says whether one could not be read. It makes room for the names of so many texts.
func (n *Names) readFiles(texts int, read func(names *reader, scanner *tree.Scanner, name string, i int32)) (all tables, isPartial bool) {
	var adding sync.Mutex
	isPartial = n.tree.ScanAll(len(n.files), MaxScanned, func() func(*tree.Scanner, int) {
		names := &reader{table: newTable(texts)}
		adding.Lock()
		defer adding.Unlock()
		all = append(all, names.table)
		return func(scanner *tree.Scanner, i int) { read(names, scanner, n.files[i], int32(i)) }
	})
	return all, isPartial
}

// IsPartial reports whether some file of code could not be read, so that a name may be there unseen.
func (n *Names) IsPartial() bool { return n.partial }

// Tells reports whether a file only tells of the project, as a document, a log or a patch does. A name in it need not exist.
func Tells(name string) bool {
	base := strings.ToLower(path.Base(name))
	if strings.HasPrefix(base, "repomix-output") || strings.HasPrefix(base, "repopack-output") { // a copy of the project, packed for a model
		return true
	}
	switch path.Ext(base) {
	case ".jsonl", ".ndjson", ".log", ".diff", ".patch", ".har", ".sarif":
		return true
	case ".html", ".htm":
		return false
	case ".txt":
		return !strings.Contains(base, "requirements") && base != "cmakelists.txt" && base != "constraints.txt"
	}
	return TypeOf(name) == Prose
}

// othersText leaves out what is no text, and what assay wrote, which repeats the names that it found nowhere.
func othersText(name string, raw []byte) []byte {
	switch {
	case text.Check(raw) != nil:
		return nil
	case text.Recoded(raw):
		raw = []byte(text.Decode(raw))
	}
	if TypeOf(name) == Source {
		return raw
	}
	whole := unsafe.String(unsafe.SliceData(raw), len(raw)) // Sift keeps none of it
	if others, _ := own.Sift(whole); others != whole {
		return []byte(others)
	}
	return raw
}

// Usage is where a name stands in the repository.
type Usage struct {
	Files        []string // the first few that hold it, documents aside
	Count        int      // how many do
	Declaring    string   // the first that seems to declare it, or ""
	Declarations int      // how many seem to
	InPath       bool     // a file or folder is named so
}

// Exists reports whether anything but a document has the name.
func (u Usage) Exists() bool { return u.Count > 0 || u.InPath }

// Of looks one name up.
func (n *Names) Of(name string) (u Usage) {
	hash := hashOf(name)
	u = Usage{Files: n.paths(n.firstFiles(hash, inCode, keptFiles)), Count: n.count(hash, inCode), InPath: n.count(hash, inPath) > 0}
	if declaring := n.paths(n.firstFiles(hash, inDeclaration, 1)); declaring != nil {
		u.Declaring, u.Declarations = declaring[0], n.count(hash, inDeclaration)
	}
	return u
}

func (n *Names) paths(files []int32) (paths []string) {
	for _, i := range files {
		paths = append(paths, n.files[i])
	}
	return paths
}

func (all tables) count(hash uint64, in setting) (files int) {
	for _, t := range all {
		files += int(t.find(hash, in).count)
	}
	return files
}

// firstFiles gives up to keptFiles.
func (all tables) firstFiles(hash uint64, in setting, most int) (files []int32) {
	for _, t := range all {
		files = t.filesOf(t.find(hash, in), files)
	}
	slices.Sort(files)
	return files[:min(len(files), most)]
}

// Has reports whether the repository knows a name, flag or route, as written or in one of the forms that tools derive from it.
func (n *Names) Has(key *Key) bool {
	return !slices.ContainsFunc(key.Segments(), func(name string) bool {
		return !slices.ContainsFunc(n.sourcesOf(key, name), n.Exists)
	})
}

// Exists is Of(name).Exists(), without the cost of listing files.
func (n *Names) Exists(name string) bool {
	hash := hashOf(name)
	return n.count(hash, inCode) > 0 || n.count(hash, inPath) > 0
}

// sourcesOf lists a name and those from which a framework would make it: the field of an accessor or of a
// prefixed environment variable, the flag that "no-" turns off, the singular of a table.
func (n *Names) sourcesOf(key *Key, name string) []string {
	sources, parts := []string{name, name + "s", strings.TrimSuffix(name, "s")}, Parts(name)
	switch {
	case len(parts) < 2:
	case strings.Contains(strings.Trim(name, "_"), "__"): // a nested setting, as the environment spells it
		sources = append(sources, name[strings.LastIndex(strings.TrimRight(name, "_"), "__"):])
	case parts[0] == "no" && key.Kind == Flag, len(parts) > 2 && (parts[0] == "get" || parts[0] == "set") && !strings.Contains(name, "_") && isLower(name[0]):
		sources = append(sources, strings.Join(parts[1:], ""))
	case len(parts) > 2 && name == strings.ToUpper(name):
		sources = append(sources, strings.Join(parts[1:], ""))
	case parts[len(parts)-1] == "path" || parts[len(parts)-1] == "url":
		if key.Owner == "" && strings.Contains(name, "_") && isLower(name[0]) && n.Of("routes.rb").InPath { // a helper that Rails makes for a route
			sources = append(sources, parts[len(parts)-2])
		}
	}
	return sources
}
